"""A typed table of counts as weights, and the cosines of its documents."""

import math

from textlab.charts.blocks import number, scrolling
from textlab.charts.markup import Content, Html, join, tag
from textlab.i18n import _, figure
from textlab.runtime.arrays import Floats
from textlab.vectors.count_table import CountTable


def weights(
    table: CountTable, weights: Floats, idf: Floats | None, chosen: tuple[int, int], with_hint: bool
) -> Html:
    """A row for each term, as the textbooks print it. Each weight is a button."""
    largest = weights.max() or 1

    def cell(row: int, column: int) -> Html:
        button = tag(
            "button",
            number(weights[row, column], 3),
            data_pick=row * len(table.documents) + column,
            aria_pressed=str((row, column) == chosen).lower(),
        )
        return _shaded(button, weights[row, column] / largest)

    rows = []
    for row, term in enumerate(table.terms):
        rarity = [] if idf is None else [number(table.df[row]), number(idf[row], 3)]
        cells = [cell(row, column) for column in range(len(table.documents))]
        rows.append((term, [*cells, *(tag("td", value) for value in rarity)]))
    head = [*table.documents, *([] if idf is None else ["df", "idf"])]
    hint = tag("p.tl-note.tl-unsaved", _("Choose a weight to see its arithmetic."))
    return join(_grid(head, rows), hint if with_hint else None)


def cosines(documents: list[str], cosines: Floats) -> Html:
    """Every pair of documents. A document without weights has no cosine."""

    def cell(value: float) -> Html:
        return _shaded("–", 0) if math.isnan(value) else _shaded(figure(value, ".2f"), value)

    rows = [(name, [*map(cell, row)]) for name, row in zip(documents, cosines, strict=True)]
    return _grid(documents, rows)


def _shaded(content: Content, share: float) -> Html:
    return tag("td", content, style=f"--share:{0.06 + 0.5 * share:.0%}")


def _grid(head: list[str], rows: list[tuple[str, list[Html]]]) -> Html:
    top = tag("tr", tag("td"), [tag("th", name, scope="col") for name in head])
    body = [tag("tr", tag("th", name, scope="row"), cells) for name, cells in rows]
    return scrolling(tag("table.tl-counts", top, body))
