"""Similarity: the cosine of every pair of texts, under representations side by side."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from textlab.charts import formula
from textlab.charts import similarity as pictures
from textlab.charts.blocks import beside, heading, listing, note, number, picture
from textlab.charts.markup import Content, tag
from textlab.i18n import N_, _
from textlab.models.nearest import unknown_words, why_zero
from textlab.runtime.arrays import Floats
from textlab.similarity.cosine import Rows, cosine_matrix, row_norms, shared_columns
from textlab.teaching import similarity as teaching
from textlab.ui.cached import representations, sentences
from textlab.ui.corpus_input import current_corpus
from textlab.ui.exercises import show_code, try_this
from textlab.ui.export import savable
from textlab.ui.formula import YOURS, your_formula
from textlab.ui.page import guarded, page, wait_with
from textlab.ui.representation_input import titles
from textlab.ui.settings import Choice, Number
from textlab.ui.similarity_grid import Grid, choose_texts
from textlab.ui.widgets import show, show_pickable, toolbar
from textlab.vectors.representations import REPRESENTATIONS, Encoder, Representation, weighted_by
from textlab.vectors.vectorizer import Vectorizer


@dataclass(frozen=True, eq=False)
class Panel:
    """The grid's texts under one representation."""

    representation: Representation
    encoder: Encoder
    rows: Rows
    columns: Rows
    cosines: Floats


def body() -> None:
    corpus = current_corpus()
    grid = choose_texts(corpus)
    n_rows, n_columns = len(grid.rows.texts), len(grid.columns.texts)
    first_row, first_column = grid.opening_cell()
    row = Number("row_at", N_("Row"), first_row + 1, 1, n_rows)
    column = Number("column_at", N_("Column"), first_column + 1, 1, n_columns)
    cell = row.value - 1, column.value - 1
    sides = opening_sides(grid)
    options = titles() | {YOURS: _("Your formula")}
    menus = [Choice(side, N_("Representation"), name, options) for side, name in sides.items()]
    names = [menu.value for menu in menus]
    used = {name: representations.chosen(corpus, name) for name in names if name != YOURS}
    if YOURS in names:
        weighting = your_formula()
        used[YOURS] = weighted_by(weighting, formula.title(weighting))

    panels: list[Panel] = []
    # The first heatmap also carries the names of the rows.
    widths = [2.05 if len(sides) == 3 else 1.5, *[1] * (len(sides) - 1)]
    with savable("similarity", lambda: numbers(grid, panels)):
        places = st.columns(widths if n_rows <= pictures.MAX_NAMED else len(sides))
        for i, (place, menu) in enumerate(zip(places, menus, strict=True)):
            with place, guarded():
                if (name := menu.menu(label_visibility="collapsed")) in names[:i]:
                    raise wait_with(_("Choose another representation to compare with."))
                panel = compare(grid, used[name])
                drawn = heatmap(grid, panel, cell, with_names=not panels)
                show_pickable(menu.name, partial(pick, row, column), drawn)
                panels.append(panel)

    with st.container(key="section-pair"):
        with toolbar():
            show(heading(_("The chosen pair")))
            row.field(width=130)
            column.field(width=130)
        workings: list[Content] = [working(grid, panel, cell) for panel in panels]
        if any(panel.representation.dense for panel in panels):
            no_words = _(
                "A model's dimensions are not words, so there are none to list. Each model has its "
                "own range of cosines: compare cells within one map, not across maps."
            )
            workings.append(note(no_words))
        show(listing(*grid.pair(*cell)), beside(workings[:1], workings[1:]))
    tfidf = partial(representations.vectorizer, corpus, REPRESENTATIONS["tfidf"])
    try_this(lambda: teaching.exercises(tfidf(), *grid.texts_of(*cell)))
    compared = [panel.representation for panel in panels]
    show_code(lambda: teaching.code(corpus.source, compared, *grid.as_code()))


def opening_sides(grid: Grid) -> dict[str, str]:
    """Words beside meaning. The shipped Doc2Vec is left out where it would show little."""
    corpus = grid.corpus
    is_unreadable = representations.misfit(corpus, representations.chosen(corpus, "dbow"))
    if grid.is_small:
        return {
            "left": "tfidf",
            "middle": "count" if is_unreadable else "dbow",
            "right": "sentences",
        }
    by_sentences = is_unreadable or (corpus.private and sentences.is_available())
    return {"left": "tfidf", "right": "sentences" if by_sentences else "dbow"}


def compare(grid: Grid, representation: Representation) -> Panel:
    if reason := representations.misfit(grid.corpus, representation):
        raise wait_with(reason)
    representations.await_model(grid.corpus, representation)
    encoder, rows, columns = grid.encode(representation)
    return Panel(representation, encoder, rows, columns, cosine_matrix(rows, columns))


def heatmap(grid: Grid, panel: Panel, cell: tuple[int, int], with_names: bool) -> Content:
    corpus, representation = grid.corpus, panel.representation
    has_learned = representation.needs_corpus and not representation.pretrained
    cells = pictures.heatmap(
        panel.cosines, grid.rows, grid.columns, corpus.colours, cell, with_names
    )
    axes = note(_("Each row is a validation text, and each column a training text."))
    unknown = [] if grid.places else unknown_words(panel.encoder, "\n".join(grid.rows.texts))
    return picture(
        representations.title(representation),
        corpus.title if grid.places or has_learned else "",
        None if grid.rows is grid.columns else axes,
        cells,
        pictures.left_out_words(unknown),
    )


def working(grid: Grid, panel: Panel, cell: tuple[int, int]) -> Content:
    """Where the cosine of the chosen cell comes from."""
    encoder, texts, masked = panel.encoder, grid.texts_of(*cell), grid.corpus.masked
    vectors = panel.rows[[cell[0]]], panel.columns[[cell[1]]]
    name = f"{representations.title(panel.representation)}: {number(panel.cosines[cell])}"
    unknown = pictures.left_out_words([*map(masked, unknown_words(encoder, "\n".join(texts)))])
    why: Content = None
    if np.isnan(panel.cosines[cell]):
        zero = 1 if row_norms(vectors[0])[0] else 0
        why = note(
            _(
                "Text {n} is a zero vector, so the cosine is undefined. {reason}",
                n=cell[zero] + 1,
                reason=why_zero(encoder, texts[zero]),
            )
        )
    elif isinstance(encoder, Vectorizer):
        shared = shared_columns(*vectors)
        terms = encoder.names(shared.columns[: pictures.MAX_SHARED])
        why = pictures.shared_words(shared, [*map(masked, terms)])
    return tag("p", tag("b", name)), why, unknown


def numbers(grid: Grid, panels: list[Panel]) -> pd.DataFrame:
    rows, columns = np.indices((len(grid.rows.names), len(grid.columns.names))).reshape(2, -1)
    pairs = {
        "row": rows + 1,
        "column": columns + 1,
        "row text": np.take(grid.rows.names, rows),
        "column text": np.take(grid.columns.names, columns),
    }
    cosines = {representations.title(p.representation): p.cosines.ravel() for p in panels}
    return pd.DataFrame(pairs | cosines)


def pick(row: Number[int], column: Number[int], picked: str) -> None:
    for setting, place in zip((row, column), picked.split(), strict=True):
        setting.set(int(place))


page(_("Similarity"), _("Each cell is the cosine of two texts. Choose one to see why."), body)
