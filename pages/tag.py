"""Tag: name your categories, label the rows that the tagger asks for, and see every row tagged."""

import json
from collections import Counter
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from textlab.charts import tag as pictures
from textlab.charts.blocks import (
    MAX_SHOWN_CHARACTERS,
    chip,
    listing,
    note,
    notice,
    percent,
    picture,
)
from textlab.charts.markup import Content, tag
from textlab.i18n import _
from textlab.models.tagging.categories import NO_CATEGORY, split_label
from textlab.models.tagging.labelling import ActiveLearner, Answer
from textlab.runtime.arrays import Ints
from textlab.tables.analysis.tag_columns import label_column
from textlab.teaching import tag as teaching
from textlab.text.excerpts import excerpt, readable
from textlab.ui import tag_parts
from textlab.ui.cached import pools
from textlab.ui.cached.tags import (
    keep,
    labelling_of,
    learner_of,
    pool_of,
    rows_to_tag,
    work_elsewhere,
)
from textlab.ui.corpus import Corpus
from textlab.ui.corpus_input import current_corpus
from textlab.ui.exercises import STUDY, show_code, try_this
from textlab.ui.export import savable
from textlab.ui.page import Folds, live_above, page, section
from textlab.ui.paging import page_slice
from textlab.ui.report import offer_report
from textlab.ui.settings import Setting
from textlab.ui.widgets import component, show, show_pickable

ROWS_ON_A_PAGE = 10
_KEYS = component("keys")


def body() -> None:
    corpus = current_corpus()
    tag_parts.take_topics_if_wanted(corpus)
    if elsewhere := work_elsewhere(corpus):
        show(notice(elsewhere))
    controls = st.container(horizontal=True, vertical_alignment="center")
    if has_categories := bool(labelling_of(corpus).categories):
        with controls:
            tag_parts.category_popovers(corpus)
    else:
        show(notice(_("Name your categories, and every row gets a first guess at once.")))
        tag_parts.category_form(corpus)
    pools.say_what_is_read(corpus, rows_to_tag(corpus))
    pool_of(corpus)
    if has_categories:
        _KEYS(key="keys")
        live_above(STUDY, label_rows, controls)


def label_rows(opened: Folds, controls: DeltaGenerator) -> None:
    corpus = current_corpus()
    with controls:
        tag_parts.several_toggle(corpus)
    learner, on_pick = learner_of(corpus, pool_of(corpus)), partial(act, corpus)
    left, right = st.columns([4, 3])
    with left:
        show_pickable("card", partial(on_pick, learner.question), card(corpus, learner))
        show(notice(learner.quality().sentence), resumed(corpus))
    places = places_by_category(learner)
    listed = listed_setting(corpus).value
    with right:
        rows = {name: len(found) for name, found in places.items()}
        labelled = Counter(
            name for given in learner.labelling.labelled for name in given.categories
        )
        with savable("tags", partial(tally_numbers, rows, labelled)):
            source = _("{corpus}, N = {n:,}", corpus=corpus.title, n=len(learner.rows))
            tally = pictures.tally(rows, labelled, len(learner.rows), listed, source)
            show_pickable("tally", partial(on_pick, None), tally)
    with controls:
        tag_parts.save_button(corpus, learner.tagger)

    title = _("Rows tagged “{name}”", name=pictures.shown_name(listed))
    if listed in places and (part := section("rows", title)):
        with part:
            show(note(_("The surest come first.")))
            rows_name, found = f"tag-{corpus.key}-{listed}", places[listed]
            shown = found[page_slice(rows_name, len(found), ROWS_ON_A_PAGE)]
            show_pickable("rows", partial(on_pick, None), row_list(corpus, learner, shown))
    offer_report(corpus)
    try_this(lambda: teaching.exercises(learner), opened)
    show_code(lambda: teaching.code(corpus.source, learner, len(corpus)), opened)


def listed_setting(corpus: Corpus) -> Setting[str]:
    return Setting(f"tag-{corpus.key}", "", "", private=True)


def act(corpus: Corpus, question: Answer | None, picked: str) -> None:
    labelling = labelling_of(corpus)
    match json.loads(picked):
        case [pictures.ANSWER, int(row), *names] if 0 <= row < len(corpus):
            at_random = question is not None and question.row == row and question.at_random
            keep(corpus, labelling.answered(Answer(row, tuple(sorted(names)), at_random)))
        case [pictures.UNDO]:
            keep(corpus, labelling.undone())
        case [pictures.ASK, int(row)]:
            keep(corpus, replace(labelling, asked=Answer(row)))
        case [pictures.LIST, str(name)]:
            listed_setting(corpus).set(name)


def card(corpus: Corpus, learner: ActiveLearner) -> Content:
    labelling, question = learner.labelling, learner.question
    undo = None
    if labelling.answers:
        last = ", ".join(map(pictures.shown_name, labelling.answers[-1].categories)) or _("Skip")
        words = _("Undo: {answer}", answer=excerpt(last, 24))
        undo = pictures.action("U", words, pictures.pick(pictures.UNDO))
    progress = _("Labelled: {n:,}", n=len(labelling.labelled))
    if question is None:
        done = note(
            _("Every text has a label or was skipped. Change any of them in the list below.")
        )
        return picture(_("All done"), progress, done, tag("div.tl-choices", undo))

    names, (guess, likeliest) = list(labelling.categories), learner.suggestion(question.row)
    if len(names) > pictures.N_KEYS:
        names = list(dict.fromkeys([*likeliest[: pictures.N_KEYS], *names]))
    if question.at_random:  # Seeing the guess would sway the answer that is to measure it.
        guess, progress = (), _("A random row, to measure the tagger") + " · " + progress
    text = corpus.masked(excerpt(readable(corpus.texts[question.row]), MAX_SHOWN_CHARACTERS))
    return pictures.card(question.row, text, progress, names, guess, labelling.multiple, undo)


def resumed(corpus: Corpus) -> Content:
    if not corpus.private:
        return None
    if corpus.table and (column := label_column(corpus.table.frame, corpus.table.text_column)):
        return note(_("The work goes on from the labels in the column {name}.", name=column))
    return note(_("To go on another day, download every row below, and upload that file then."))


def places_by_category(learner: ActiveLearner) -> dict[str, Ints]:
    """The places of each category's rows, the surest first."""
    order = np.argsort(-learner.chances.max(axis=1), kind="stable")
    codes, tags = pd.factorize(learner.tags[order])
    split = [split_label(label) for label in tags]
    places = {
        name: order[np.array([name in names for names in split])[codes]]
        for name in (*learner.labelling.categories, NO_CATEGORY)
    }
    return {name: found for name, found in places.items() if name != NO_CATEGORY or len(found)}


def tally_numbers(rows: dict[str, int], labelled: Counter[str]) -> pd.DataFrame:
    counts = {name: (n, labelled[name]) for name, n in rows.items()}
    return pd.DataFrame.from_dict(counts, "index", columns=["rows", "labelled"]).rename_axis("tag")


def row_list(corpus: Corpus, learner: ActiveLearner, places: Ints) -> Content:
    def entry(place: int, row: int) -> Content:
        answer = learner.labelling.latest.get(row)
        is_copy_of_labelled = learner.tags[place] != learner.guesses[place]
        is_labelled = (answer and answer.categories) or is_copy_of_labelled
        chance = min(learner.chances[place].max(), 0.99)
        sure = _("your label") if is_labelled else percent(chance, 0)
        ask = tag("button.tl-relabel", _("Label it"), data_pick=pictures.pick(pictures.ASK, row))
        return [chip(sure), corpus.document(row, length=220), ask]

    return listing(*map(entry, places.tolist(), learner.rows[places].tolist()))


page(_("Tag"), _("Your own categories, learned from their names and a few labels."), body)
