"""Topics: what the texts are about, beside a map of them, and the key phrases of the chosen one."""

from dataclasses import replace

import numpy as np
import pandas as pd
import streamlit as st

from textlab.charts import topics as pictures
from textlab.charts.blocks import beside, heading, listing, note
from textlab.charts.markup import Content, tag
from textlab.i18n import N_, _
from textlab.models.groups.shares import Group, sentiment_by_group
from textlab.models.topics.topic_model import Topic
from textlab.runtime.arrays import Ints
from textlab.teaching import topics as teaching
from textlab.ui import topic_parts
from textlab.ui.cached import pools
from textlab.ui.cached.topics import Topics, topics_of
from textlab.ui.cached.verdicts import verdicts_of
from textlab.ui.corpus import Corpus
from textlab.ui.corpus_input import current_corpus
from textlab.ui.exercises import show_code, try_this
from textlab.ui.export import savable
from textlab.ui.page import page, section, wait_with
from textlab.ui.report import offer_report
from textlab.ui.settings import Switch
from textlab.ui.tasks import outcome, required
from textlab.ui.topic_parts import PHRASE, TOPIC
from textlab.ui.widgets import show_pickable

COMPLAINTS = Switch("complaints", N_("Only the complaints"), False)


def body() -> None:
    corpus = current_corpus()
    controls = st.container(horizontal=True, vertical_alignment="center")
    with controls:
        number_slot = st.container(horizontal=True, vertical_alignment="center", width="content")
        only_complaints = COMPLAINTS.toggle()
    pools.say_what_is_read(corpus, pools.rows(corpus))
    topics = topics_of(corpus, complaints(corpus) if only_complaints else None)
    with number_slot:
        topic_parts.number_control(topics)
    model = topics.model
    chosen = TOPIC.value - 1 if TOPIC.value <= len(model.topics_) else 0
    with controls:
        topic_parts.edit_controls(topics, chosen)
    topic_parts.say_what_waits(topics)

    groups = None if only_complaints else sentiment(corpus, topics)
    with savable("topics", lambda: numbers(topics, groups)):
        show_pickable("topics", pick, overview(corpus, topics, groups, chosen))
    if part := section("phrases", f"{chosen + 1}. {corpus.masked(model.topics_[chosen].name)}"):
        with part:
            show_pickable("phrases", pick, details(corpus, topics, chosen))
            topic_parts.rows_table(corpus, topics.rows_of(chosen))
    topic_parts.duplicates_section(corpus)
    offer_report(corpus, shows_progress=False)
    try_this(lambda: teaching.exercises(model.topics_[chosen], len(model.topics_)))
    show_code(
        lambda: teaching.code(
            corpus.source, topics.rows, len(corpus), topics.number.value, model.uses_sentences_
        )
    )


def complaints(corpus: Corpus) -> Ints:
    verdicts = required("verdicts", verdicts_of(corpus), _("Classifying")).names
    places = np.flatnonzero(verdicts.to_numpy()[pools.rows(corpus)] == "negative")
    if not len(places):
        raise wait_with(_("No text has a negative verdict. Turn off Only the complaints."))
    return places


def sentiment(corpus: Corpus, topics: Topics) -> list[Group] | None:
    if (verdicts := outcome("verdicts", verdicts_of(corpus), _("Classifying"))) is None:
        return None
    return sentiment_by_group(topics.model.row_topics(), verdicts.names.iloc[topics.rows])


def pick(picked: str) -> None:
    kind, place = picked.split()
    PHRASE.set(int(place) + 1 if kind == pictures.PICK_PHRASE else 1)
    if kind == pictures.PICK_TOPIC:
        TOPIC.set(int(place) + 1)


def overview(corpus: Corpus, topics: Topics, groups: list[Group] | None, chosen: int) -> Content:
    model = topics.model
    places = pictures.anchors(topics.map, model.labels_, len(model.topics_))
    hues = pictures.colours(places)
    openings = corpus.memo.get(
        (corpus.key, "openings on the map", topics.map.rows.tobytes(), len(topics.rows)),
        lambda: [corpus.name_of(row, 80) for row in topics.rows[topics.map.rows]],
    )

    def quote(place: int) -> str:
        return corpus.opening(topics.rows[place], 140)

    source = _("{corpus}, N = {n:,}", corpus=corpus.title, n=len(topics.rows))
    return tag(
        "div.tl-overview",
        pictures.by_size(
            [masked(corpus, topic) for topic in model.topics_], groups, hues, chosen, quote, source
        ),
        pictures.scatter(topics.map, model.labels_, places, hues, chosen, openings),
    )


def details(corpus: Corpus, topics: Topics, chosen: int) -> Content:
    topic = masked(corpus, topics.model.topics_[chosen])
    phrase = next(iter(topic.phrases[PHRASE.value - 1 :] or topic.phrases), None)
    word = phrase.text if phrase else ""
    quotes = listing(*(corpus.document(row, word, 240) for row in topics.rows[topic.examples]))
    if phrase is None:
        return [note(_("These texts share no phrase.")), quotes]
    arithmetic = [
        tag("b", _("The weight of “{word}”", word=word)),
        pictures.arithmetic(phrase, len(topics.model.topics_)),
    ]
    bars = [tag("b", _("Key phrases")), pictures.phrase_bars(topic.phrases, phrase)]
    return [beside(bars, arithmetic), heading(_("Typical quotes")), quotes]


def masked(corpus: Corpus, topic: Topic) -> Topic:
    phrases = [replace(phrase, text=corpus.masked(phrase.text)) for phrase in topic.phrases]
    return replace(topic, name=corpus.masked(topic.name), phrases=phrases)


def numbers(topics: Topics, groups: list[Group] | None) -> pd.DataFrame:
    summary = topics.model.summary()
    summary["phrases"] = summary["phrases"].str.join(", ")
    summary["examples"] = summary["examples"].str.join("\n")
    return summary.assign(negative=[group.share for group in groups]) if groups else summary


page(_("Topics"), _("What the texts are about, found without any labels."), body)
