"""The Matrix page's other input: a typed table of counts, weighed by "Your formula"."""

import numpy as np
import pandas as pd
import streamlit as st

from textlab.charts import count_table as pictures
from textlab.charts import formula
from textlab.charts.blocks import heading, note, picture
from textlab.charts.markup import Content
from textlab.i18n import N_, _
from textlab.similarity.cosine import cosine_matrix
from textlab.teaching import count_table as teaching
from textlab.teaching.count_table import PUBLISHED
from textlab.ui.exercises import show_code, try_this
from textlab.ui.export import savable
from textlab.ui.formula import reset_formula, your_formula
from textlab.ui.page import PRESENTER
from textlab.ui.settings import Choice, Number, Text
from textlab.ui.widgets import show, show_pickable
from textlab.vectors.count_table import CountTable
from textlab.vectors.weighting import Weighting

MAX_TYPED = 20_000


def published_buttons() -> str:
    """Which textbook's table to start from. Choosing one brings back its counts and formula."""
    titles = {name: _(table.title) for name, table in PUBLISHED.items()}
    choice = Choice("table", N_("Published table"), "novels", titles)
    return choice.buttons(label_visibility="collapsed", on_change=_start_again)


def count_table(name: str) -> None:
    """The table's box, its weights, the arithmetic of one, and the documents' cosines."""
    published = PUBLISHED[name]
    weighting = your_formula(published.formula)
    left, right = st.columns([2, 3])
    with left:
        typed = _counts(published.typed).box(height=190, max_chars=MAX_TYPED)
        how = _("A term and its counts on each line. A column df and a line for N are optional.")
        if not PRESENTER.value:
            show(note(how))
    with right:
        table = CountTable.parse(typed[:MAX_TYPED])
        weights = table.weights(weighting)
        cell = Number("cell", "", int(weights.argmax()), 0, weights.size - 1)
        chosen = divmod(cell.value, len(table.documents))
        idf = None if weighting.idf == "none" else table.idf(weighting)
        credit = [_(published.credit)] * (typed == published.typed)
        drawn = picture(
            _("Weights: {weighting}", weighting=formula.title(weighting)),
            " · ".join([*credit, _("N = {n:,}", n=table.n_documents)]),
            pictures.weights(table, weights, idf, chosen, with_hint=not PRESENTER.value),
        )
        with savable("weights", lambda: pd.DataFrame(weights, table.terms, table.documents)):
            show_pickable("table", lambda picked: cell.set(int(picked)), drawn)
    left, right = st.columns(2, gap="large")
    with left:
        show(_arithmetic(table, weighting, *chosen))
    cosines, names = cosine_matrix(weights.T, weights.T), table.documents
    with right, savable("cosines", lambda: pd.DataFrame(cosines, names, names)):
        show(heading(_("Cosine of each pair of documents")), pictures.cosines(names, cosines))
    try_this(lambda: teaching.exercises(table, weighting, chosen))
    show_code(lambda: teaching.code(typed, weighting))


def _arithmetic(table: CountTable, weighting: Weighting, row: int, column: int) -> Content:
    title = _(
        "The weight of “{word}” in {document}",
        word=table.terms[row],
        document=table.documents[column],
    )
    if not table.counts[row, column]:
        return heading(title), note(_("A count of 0 weighs 0 under every formula."))
    text = table.weigh(column, weighting)
    term = text.terms[np.count_nonzero(table.counts[:row, column])]
    return heading(title), formula.arithmetic(term, text)


def _counts(default: str = "") -> Text:
    return Text("counts", N_("Counts to edit or paste"), default)


def _start_again() -> None:
    _counts().reset()
    reset_formula()
