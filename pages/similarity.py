"""Similarity: the cosine of every pair of texts, under two representations side by side."""

from functools import partial

import numpy as np
import streamlit as st

from textlab.charts import similarity as pictures
from textlab.charts.blocks import beside, heading, listing, note, notice, number
from textlab.charts.markup import Content, tag
from textlab.i18n import N_, _
from textlab.models.nearest import TITLES, Space
from textlab.similarity.cosine import cosine_matrix, shared_columns
from textlab.teaching import geometry, scripts
from textlab.ui import similarity_grid
from textlab.ui.cached import representations
from textlab.ui.corpus import Corpus
from textlab.ui.corpus_input import current_corpus
from textlab.ui.exercises import show_code, try_this
from textlab.ui.page import PRESENTER, guarded, page
from textlab.ui.settings import Choice, Number, translated
from textlab.ui.widgets import show, show_figure, toolbar
from textlab.vectors.doc2vec.embedder import METHODS

OFFERED = {name: TITLES[name] for name in ("count", "tfidf", "dm", "dbow")}


def body() -> None:
    corpus = current_corpus()
    grid = similarity_grid.choose_texts(corpus)
    row = Number("row_at", N_("Row"), 1, 1, len(grid.rows.texts))
    column = Number(
        "column_at", N_("Column"), min(2, len(grid.columns.texts)), 1, len(grid.columns.texts)
    )
    for method in METHODS:
        representations.await_model(corpus, representations.chosen(corpus, method))
    used, workings = [], []
    for place, side, default in zip(
        st.columns(2), ("left", "right"), ("tfidf", "dbow"), strict=True
    ):
        with place, guarded():
            choice = Choice(side, N_("Representation"), default, translated(OFFERED))
            space = representations.chosen(corpus, choice.buttons(label_visibility="collapsed"))
            if reason := representations.misfit(corpus, space):
                show(notice(reason))
                continue
            cell = row.value - 1, column.value - 1
            workings.append(heatmap(corpus, space, grid, cell, side, partial(pick, row, column)))
            used.append(space)

    show(heading(_("The chosen pair")))
    with toolbar():
        cell = row.field(width=130) - 1, column.field(width=130) - 1
    show(listing(*grid.pair(corpus, *cell)), beside(*workings))
    if not PRESENTER.value:
        first, second = grid.rows.texts[cell[0]], grid.columns.texts[cell[1]]
        fitted = (representations.vectorizer(corpus, Space(name)) for name in ("count", "tfidf"))
        try_this(lambda: geometry.on_similarity(next(fitted), next(fitted), first, second))
        show_code(lambda: scripts.for_similarity(corpus.source, used, *grid.as_code()))


def heatmap(
    corpus: Corpus,
    space: Space,
    grid: similarity_grid.Grid,
    cell: tuple[int, int],
    side: str,
    on_pick: partial[None],
) -> Content:
    """Draw one heatmap, and return the working of its chosen cell."""
    a, b = (similarity_grid.encode(corpus, space, texts) for texts in (grid.rows, grid.columns))
    cosines = cosine_matrix(a, b)
    title = _("{method} on {corpus}", method=representations.title(space), corpus=corpus.title)
    show(note(title))
    show_figure(
        pictures.heatmap(cosines, grid.rows, grid.columns, corpus.colours, cell),
        title,
        key=side,
        on_select=partial(on_pick, side),
        selection_mode="points",
    )
    name = tag("p", tag("b", f"{representations.title(space)}: {number(cosines[cell])}"))
    if np.isnan(cosines[cell]):
        return name, note(_("One of the two has no known words, so the cosine is undefined."))
    if space.is_doc2vec:
        why = _(
            "Doc2Vec's dimensions are not words, so there are none to list. Its cosines run "
            "higher, above all for short texts: compare cells within one map, not across the two."
        )
        return name, note(why)
    shared = shared_columns(a[cell[0]], b[cell[1]])
    terms = representations.vectorizer(corpus, space).names(shared.columns[: pictures.MAX_SHARED])
    return name, pictures.shared_words(shared, [*map(corpus.masked, terms)])


def pick(row: Number[int], column: Number[int], side: str) -> None:
    for point in st.session_state[side].selection.points:
        if point["curve_number"] == 1:
            row.set(int(point["y"]))
            column.set(int(point["x"]))


page(_("Similarity"), _("Each cell is the cosine of two texts. Choose one to see why."), body)
