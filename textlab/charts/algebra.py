"""Small matrices, written as on the whiteboard."""

import math
from collections.abc import Sequence

from textlab.charts.arrows import factor, short
from textlab.charts.blocks import equation
from textlab.charts.markup import Html, tag
from textlab.i18n import _
from textlab.runtime.arrays import Floats


def bracketed(name: str, values: Floats, chosen: int | None = None) -> Html:
    """A matrix in brackets. Where a cell is `chosen`, counting row by row, each is a button."""
    cells = [
        tag("span", _cell(value))
        if chosen is None
        else tag("button", _cell(value), data_pick=i, aria_pressed=str(i == chosen).lower())
        for i, value in enumerate(values.ravel().tolist())
    ]
    grid = tag("div", cells, style=f"--columns:{values.shape[1]}")
    return tag("div.tl-bracketed", tag("b", f"{name} ="), grid)


def worked_cell(products: Sequence[Sequence[float]], value: float, row: int, column: int) -> Html:
    """One cell of a result, as a sum of products."""
    *firsts, last = (" × ".join(map(factor, factors)) for factors in products)
    place = _("row {row}, column {column}", row=row + 1, column=column + 1)
    if math.isnan(value):
        return equation(_("A zero row has no cosine:"), (_cell(value), place))
    return equation(*(f"{product} +" for product in firsts), f"{last} =", (_cell(value), place))


def _cell(value: float) -> str:
    return "–" if math.isnan(value) else short(value)
