"""Neighbours: the k nearest texts vote on the sentence, and validation chooses k."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from textlab.charts import neighbours as pictures
from textlab.charts.blocks import listing, note, picture
from textlab.charts.markup import tag
from textlab.charts.similarity import left_out_words
from textlab.i18n import N_, _
from textlab.models.evaluation import wilson_interval
from textlab.models.nearest import K_CHOICES, k_choices, unknown_words
from textlab.runtime.arrays import Array, Floats
from textlab.tables.writing import FORMATS, table_bytes
from textlab.teaching import neighbours as teaching
from textlab.teaching.exercise import Exercise
from textlab.ui.cached import neighbours, representations, sentence_sample
from textlab.ui.corpus import Corpus
from textlab.ui.corpus_input import current_corpus, require_scorable
from textlab.ui.exercises import STUDY, show_code, try_this
from textlab.ui.export import savable
from textlab.ui.mistakes import show_mistakes
from textlab.ui.page import (
    PRESENTER,
    Folds,
    guarded,
    input_place,
    live_above,
    page,
    sentence_input,
    wait_with,
)
from textlab.ui.representation_input import SHOW_ALL, narrowed, plain_titles, titles
from textlab.ui.row_numbers import numbers_of, row_with
from textlab.ui.settings import Choice, Choices, Number, Switch
from textlab.ui.tasks import outcome, required
from textlab.ui.widgets import popover, show, show_pickable, toolbar
from textlab.vectors.representations import REPRESENTATIONS, Representation

N_LISTED = 50
LOG = Switch("log", N_("Log axis, to every k"), False)
WEIGHTED = Switch("weighted", N_("Nearer texts count more (similarity-weighted votes)"), False)


@dataclass(frozen=True)
class Model:
    """Everything that decides a vote."""

    corpus: Corpus
    representation: Representation
    k: int
    weights: str

    def why_at_last_k(self, accuracies: Floats) -> str:
        baseline, dense = self.corpus.baseline, self.representation.dense
        return teaching.why_at_last_k(float(accuracies[-1]), baseline, self.weights, dense)


def body() -> None:
    corpus = current_corpus()
    options = titles() if SHOW_ALL.value else titles() | plain_titles()
    method = narrowed(
        partial(Choice, "method", N_("Representation"), "tfidf"), options, plain_titles()
    )
    others = Choices("curves", N_("Curves to compare"), ["dm", "tfidf"], titles())
    last = int(numbers_of(corpus)[-1])
    own_row = Number("query", N_("Ask about this row of the corpus instead (0 for no)"), 0, 0, last)
    wanted = {method.value, *others.value}
    corpus = sentence_sample.shared_by(corpus, wanted)
    n_rows = len(corpus.split.train)
    k = Number("k", "k", 30 if corpus.can_be_scored else 3, 1, max(n_rows, K_CHOICES[-1]))
    box = input_place()
    with toolbar():
        representation = representations.chosen(
            corpus, method.buttons(label_visibility="collapsed")
        )
        if panel := popover("votes", _("Settings")):
            with panel:
                for switch in (SHOW_ALL, WEIGHTED, LOG):
                    switch.toggle()
                others.pills()
                own_row.field()
        stops = k_choices(max(n_rows, 2))
        k.slider(stops, format_func=lambda k: f"k = {k}", label_visibility="collapsed")
    if reason := representations.misfit(corpus, representation):
        raise wait_with(reason)
    representations.await_vectors(corpus, representation)

    model = Model(corpus, representation, k.value, "similarity" if WEIGHTED.value else "uniform")
    left, right = st.columns([11, 10], gap="medium")
    predicted, mistakes = None, st.container()
    sections = {"all": N_("More neighbours, and download")} | STUDY
    live_above(sections, query, box, model, own_row.value, place=left)
    with right, guarded():
        require_scorable(corpus)
        curves(model, wanted, k)
        predicted = final_test(model)
    if predicted is not None:
        title = representations.title(representation)
        name = _("test accuracy of {method} at k = {k:,}", method=title, k=model.k)
        with mistakes:
            show_mistakes(corpus, predicted, name)


def query(opened: Folds, box: DeltaGenerator, model: Model, row_number: int) -> None:
    """The vote on the corpus's row with this number or, for 0, on the typed sentence."""
    corpus, representation = model.corpus, model.representation
    with box:
        own_row = row_with(corpus, row_number) if row_number else -1
        if own_row < 0:
            text = sentence_input(corpus)
        else:
            text = corpus.texts[own_row]
            show(listing((corpus.label_chip(own_row), corpus.document(own_row))))
    if own_row < 0 and not text.strip():
        raise wait_with(_("Type a sentence in the box above."))
    find = partial(neighbours.find, corpus, representation, text, own_row=own_row)
    found = find(model.k)
    unknown = unknown_words(representations.encoder(corpus, representation), text)
    with savable("neighbours", found.frame):
        show(
            picture(
                _("The nearest texts"),
                f"{representations.title(representation)} · {corpus.title}",
                pictures.asked_about(text if own_row < 0 else corpus.opening(own_row, 200)),
                found.vote(model.weights),
                left_out_words([*map(corpus.masked, unknown)]),
                found.listing(3 if PRESENTER.value else 5),
            )
        )
    if not (n := len(found.rows)):
        return
    if part := opened.get("all"):
        with part:
            st.download_button(
                _("Download all {n:,} for Excel", n=n),
                lambda: table_bytes(found.frame(), "csv"),
                "neighbours.csv",
                FORMATS["csv"],
                on_click="ignore",
            )
            cut = note(_("These are the first {n}. The download has them all.", n=N_LISTED))
            show(
                tag("div.tl-tall", found.listing(N_LISTED), tabindex=0),
                cut if n > N_LISTED else None,
            )

    def exercises() -> list[Exercise]:
        everyone = find(len(corpus.split.train))
        curve = representations.curve_task(corpus, representation, model.weights)
        accuracies = curve.ready() if corpus.can_be_scored else None
        asked = [*teaching.exercises(everyone.labels, everyone.similarities)]
        if accuracies is not None:
            why = model.why_at_last_k(accuracies)
            asked[2:] = [teaching.on_large_k(accuracies, corpus.baseline, why)]
        return asked

    try_this(exercises, opened)
    show_code(
        lambda: teaching.code(
            corpus.source,
            sentence_sample.rows_as_code(corpus),
            representation,
            (model.k, model.weights),
            f"corpus.text[{own_row}]" if own_row >= 0 else repr(text),
            own_row if own_row >= 0 else corpus.row_behind(text),
        ),
        opened,
    )


def curves(model: Model, wanted: set[str], k: Number[int]) -> None:
    corpus, found, chosen, why = model.corpus, [], None, ""
    n = len(corpus.split.validation)
    above = st.container()
    for place, name in enumerate(REPRESENTATIONS):
        if name not in wanted:
            continue
        other = representations.chosen(corpus, name)
        if representations.misfit(corpus, other):
            continue
        with guarded():
            representations.await_vectors(corpus, other)
            task = representations.curve_task(corpus, other, model.weights)
            label = _("Trying every k with {method}", method=representations.title(other))
            accuracies = required(f"curve-{name}", task, label)
            found.append(pictures.Curve(representations.title(other), place, accuracies))
            if name == model.representation.name:
                at = min(model.k, len(accuracies))
                accuracy = float(accuracies[at - 1])
                chosen = pictures.Chosen(at, accuracy, *wilson_interval(round(accuracy * n), n))
                if LOG.value or at == len(accuracies):
                    why = model.why_at_last_k(accuracies)
    if not found:
        return

    def numbers() -> pd.DataFrame:
        ks = np.array(k_choices(len(found[0].accuracies)))
        return pd.DataFrame({"k": ks} | {curve.title: curve.accuracies[ks - 1] for curve in found})

    drawn = picture(
        _("Validation accuracy"),
        _("{n:,} texts of {corpus}", n=n, corpus=corpus.title),
        pictures.accuracy_curves(found, model.k, chosen, corpus.baseline, LOG.value),
        note(tag("b", at_k(chosen)), " ", why) if chosen else None,
    )
    with above, savable("accuracy-by-k", numbers):
        show_pickable("curves", lambda picked: k.set(int(picked)), drawn)
    sentence_sample.say_why(corpus)


def at_k(chosen: pictures.Chosen) -> str:
    return _(
        "At k = {k:,}: {accuracy:.1%} ({low:.1%} to {high:.1%}).",
        k=chosen.k,
        accuracy=chosen.accuracy,
        low=chosen.low,
        high=chosen.high,
    )


def final_test(model: Model) -> Array | None:
    """The predictions for the test rows, once the visitor has asked for them."""
    corpus = model.corpus
    task = representations.testing_task(corpus, model.representation, model.weights, model.k)
    with st.container(key="section-test", horizontal=True, vertical_alignment="center"):
        if st.button(_("Test this k"), type="primary"):
            st.session_state["tested"] = task.key
        is_asked = st.session_state.get("tested") == task.key
        predicted = outcome("test", task, _("Testing")) if is_asked else None
        advice = _(
            "Choose k on validation, then test once. Trying many here would flatter the result."
        )
        if predicted is not None:
            accuracy = float(np.mean(predicted == corpus.labels[corpus.split.test]))
            advice = _(
                "{accuracy:.1%} on the test texts. The mistakes are below.", accuracy=accuracy
            )
        show(note(advice))
    return predicted


page(_("Neighbours"), _("The k most similar texts vote on your sentence's label."), body)
