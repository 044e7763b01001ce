"""Neighbours: the k nearest texts vote on the sentence, and validation chooses k."""

import numpy as np
import streamlit as st

from textlab.charts import neighbours as pictures
from textlab.charts import scores
from textlab.charts.blocks import beside, heading, listing, note, picture
from textlab.charts.markup import tag
from textlab.i18n import N_, _
from textlab.models.evaluation import evaluate, wilson_interval
from textlab.models.nearest import TITLES, Space
from textlab.tables.writing import FORMATS, table_bytes
from textlab.teaching import geometry, scripts
from textlab.ui.cached import neighbours, representations
from textlab.ui.corpus import Corpus
from textlab.ui.corpus_input import current_corpus, require_scorable
from textlab.ui.exercises import show_code, try_this
from textlab.ui.page import PRESENTER, guarded, live, page, sentence_input, wait_with
from textlab.ui.settings import Choice, Choices, Number, Switch, translated
from textlab.ui.tasks import outcome, required
from textlab.ui.widgets import folded, popover, show, show_figure, show_pickable, toolbar

OFFERED = {name: TITLES[name] for name in ("dm", "tfidf", "binary", "nb", "dbow", "joined")}
STOPS = [*range(1, 51), 60, 75, 100, 150, 200, 300, 500, 1000, 2000, 5000, 10_000, 20_000]
LOG = Switch("log", N_("Log axis, to every k"), False)
WEIGHTED = Switch("weighted", N_("Nearer texts count more (similarity-weighted votes)"), False)


def body() -> None:
    corpus = current_corpus()
    method = Choice("method", N_("Representation"), "tfidf", translated(OFFERED))
    own_row = Number(
        "query", N_("Ask about this row of the corpus instead (0 for no)"), 0, 0, len(corpus)
    )
    with toolbar():
        space = representations.chosen(corpus, method.buttons(label_visibility="collapsed"))
        if panel := popover("votes", _("Settings")):
            with panel:
                WEIGHTED.toggle()
                own_row.field()
        k = Number("k", "k", 30 if corpus.can_be_scored else 3, 1, STOPS[-1]).slider(
            STOPS, format_func=lambda k: f"k = {k}", label_visibility="collapsed"
        )
    if reason := representations.misfit(corpus, space):
        raise wait_with(reason)
    representations.await_vectors(corpus, space)

    weights = "similarity" if WEIGHTED.value else "uniform"
    left, right = st.columns([11, 10], gap="medium")
    with left:
        live(query, corpus, space, k, weights, own_row.value - 1)
    with right, guarded():
        require_scorable(corpus)
        above = st.container()
        others = Choices("curves", N_("Curves to compare"), ["dm", "tfidf"], translated(OFFERED))
        wanted = {space.name, *others.pills()}
        LOG.toggle()
        with above:
            curves(corpus, space, wanted, k, weights)
    if corpus.can_be_scored:
        final_test(corpus, space, k, weights)


def query(corpus: Corpus, space: Space, k: int, weights: str, own_row: int) -> None:
    if own_row < 0:
        text = sentence_input(corpus)
    else:
        text = corpus.texts[own_row]
        show(listing((corpus.label_chip(own_row), corpus.document(own_row))))
    found = neighbours.find(corpus, space, text, k, own_row)
    n = len(found.rows)
    capped = note(_("k is capped at {n:,}: there are no more training texts.", n=n))
    source = f"{representations.title(space)} · {corpus.title}"
    body = (
        found.vote(weights),
        capped if 0 < n < k else None,
        found.listing(3 if PRESENTER.value else 5),
    )
    show(picture(_("The nearest texts"), source, *body))
    if PRESENTER.value or not n:
        return
    if section := folded("all", _("More neighbours, and download")):
        with section:
            st.download_button(
                _("Download all {n:,} for Excel", n=n),
                lambda: table_bytes(found.frame(), "csv"),
                "neighbours.csv",
                FORMATS["csv"],
                on_click="ignore",
            )
            show(tag("div.tl-tall", found.listing(50), tabindex=0))
    labels, train = corpus.labels, corpus.split.train
    try_this(lambda: geometry.on_neighbours(labels[found.rows], found.similarities, labels[train]))
    show_code(lambda: scripts.for_neighbours(corpus.source, space, k, weights, text, own_row))


def curves(corpus: Corpus, space: Space, wanted: set[str], k: int, weights: str) -> None:
    found, chosen = {}, None
    labels = corpus.labels[corpus.split.validation]
    for place, name in enumerate(OFFERED):
        other = representations.chosen(corpus, name)
        if name not in wanted or representations.misfit(corpus, other):
            continue
        with guarded():
            representations.await_vectors(corpus, other)
            label = _("Trying every k with {method}", method=representations.title(other))
            curve = required(
                f"curve-{name}", representations.curve_task(corpus, other, weights), label
            )
            found[place, representations.title(other)] = curve
            if other == space:
                k = min(k, len(curve))
                accuracy = float(curve[k - 1])
                chosen = accuracy, *wilson_interval(round(accuracy * len(labels)), len(labels))
    if not found:
        return
    title = _("Accuracy on {n:,} validation texts of {corpus}", n=len(labels), corpus=corpus.title)
    show_figure(pictures.accuracy_curves(found, k, chosen, corpus.baseline, LOG.value), title)
    if chosen:
        at_k = _(
            "At k = {k:,}: {accuracy:.1%} ({low:.1%} to {high:.1%}).",
            k=k,
            accuracy=chosen[0],
            low=chosen[1],
            high=chosen[2],
        )
        show(note(f"{title}. ", tag("b", at_k)))


def final_test(corpus: Corpus, space: Space, k: int, weights: str) -> None:
    task, rows = representations.testing_task(corpus, space, weights, k), corpus.split.test
    show(
        heading(_("The final test")),
        note(
            _("Choose k on validation, then test once. Trying many here would flatter the result.")
        ),
    )
    if st.button(_("Test this k"), type="primary"):
        st.session_state["tested"] = task.key
    if st.session_state.get("tested") != task.key:
        return
    if (predicted := outcome("test", task, _("Testing"))) is None:
        return
    result = evaluate(corpus.labels[rows], predicted)
    n = len(result.classes)
    cell = Number(
        "cell", "", [*scores.commonest_mistakes(result), 0][0], 0, n * n - 1, private=True
    )
    true, guess = (result.classes[i] for i in divmod(cell.value, n))
    inside = rows[np.flatnonzero((corpus.labels[rows] == true) & (predicted == guess))]
    caption = _(
        "True {true}, predicted {guess}: {n:,} texts", true=true, guess=guess, n=len(inside)
    )
    texts = tag("div.tl-tall", listing(*map(corpus.document, inside[:50])), tabindex=0)
    show_pickable(
        "confusion",
        lambda picked: cell.set(int(picked)),
        scores.headline(
            result,
            _("test accuracy of {method} at k = {k:,}", method=representations.title(space), k=k),
        ),
        beside(
            [scores.confusion(result, cell.value), note(_("Choose a cell to read its texts."))],
            [tag("b", caption), texts],
        ),
    )


page(_("Neighbours"), _("The k most similar texts vote on your sentence's label."), body)
