"""Heatmaps of cosines, and where one of them comes from."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from textlab.charts import palette
from textlab.charts.blocks import chip, note, number, table
from textlab.charts.legends import class_legend, colour_scale
from textlab.charts.markup import Content, Html, join, tag
from textlab.i18n import _, figure
from textlab.runtime.arrays import Floats
from textlab.similarity.cosine import SharedColumns

MAX_WRITTEN = 8
MAX_NUMBERED_COLUMNS = 12
MAX_NAMED = 20
MAX_SHARED = 8
MAX_UNKNOWN = 12
_PALEST, _DARKEST = 0.04, 0.75


@dataclass(frozen=True)
class Side:
    """The texts along one axis."""

    texts: Sequence[str]
    names: Sequence[str]
    """A title or the first words of each."""
    labels: Sequence[str]


def heatmap(
    cosines: Floats,
    rows: Side,
    columns: Side,
    colours: Mapping[str, str],
    cell: tuple[int, int],
    with_names: bool,
) -> Html:
    """A cell for each pair, with the chosen one outlined and the labels along the edges.

    A cell's pick is its row and column, from 1.
    """
    n_rows, n_columns = cosines.shape
    is_written = n_rows <= MAX_WRITTEN
    # A text's cosine with itself is 1, which would leave every other cell pale.
    others = cosines[~np.eye(n_rows, dtype=bool)] if rows is columns else cosines
    others = others[np.isfinite(others)]
    low, high = float(others.min(initial=0)), 1.0
    if not is_written and len(others) and np.ptp(others) > 0.01:
        low, high = float(others.min()), float(others.max())
    shades = np.nan_to_num(np.interp(cosines, (low, high), (_PALEST, _DARKEST)))
    symbols = palette.symbols(colours)

    def mark(selector: str, label: str) -> Html:
        style = f"color:{colours[label]}" if label else None
        return tag(selector, symbols.get(label), style=style, title=label or None)

    corner = tag("span.corner")
    parts: list[Content] = [
        corner,
        [tag("span.column", n) for n in _numbers(n_columns, MAX_NUMBERED_COLUMNS)],
    ]
    if any(columns.labels):
        parts += [corner, [mark("span.column.mark", label) for label in columns.labels]]
    for row, n in enumerate(_numbers(n_rows, MAX_NAMED)):
        name = rows.names[row] if with_names and n_rows <= MAX_NAMED else ""
        parts += [
            tag("span.name", name, dir="auto"),
            tag("span.row", n),
            mark("span.mark", rows.labels[row]),
            _cells(row, cosines[row], shades[row], cell, is_written),
        ]
    grid = tag(
        "div.tl-heatmap.written" if is_written else "div.tl-heatmap",
        parts,
        style=f"--rows:{n_rows};--columns:{n_columns}",
    )
    shown = {*rows.labels, *columns.labels}
    scale = None if is_written else colour_scale(_written(low), _written(high), _DARKEST)
    legend = class_legend(colours, shown)
    return join(grid, tag("div.tl-foot", legend, scale) if legend or scale else None)


def _numbers(n: int, room: int) -> Iterator[str]:
    """1 to `n` or, if that is more than there is `room` for, 1 and every fifth."""
    return (str(i) if n <= room or i == 1 or i % 5 == 0 else "" for i in range(1, n + 1))


def _cells(
    row: int, cosines: Floats, shades: Floats, chosen: tuple[int, int], is_written: bool
) -> Html:
    """Written out without `tag`, as a map has up to 2,500 cells and none holds a user's text."""
    cells = []
    for column, (cosine, shade) in enumerate(zip(cosines.tolist(), shades.tolist(), strict=True)):
        kind = ' class="chosen"' if (row, column) == chosen else ""
        cells.append(
            f'<i data-pick="{row + 1} {column + 1}" title="{_written(cosine, ".3f")}" '
            f'style="--share:{shade:.0%}"{kind}>{_written(cosine) if is_written else ""}</i>'
        )
    return Html("".join(cells))


def _written(cosine: float, spec: str = ".2f") -> str:
    return "–" if math.isnan(cosine) else figure(cosine, spec).replace("-", "−")


def left_out_words(words: Sequence[str]) -> Html | None:
    """The words that an encoder does not know, and that so count for nothing in a cosine."""
    if not words:
        return None
    chips = [chip(word, "unknown") for word in words[:MAX_UNKNOWN]]
    rest = _("{n:,} more", n=len(words) - MAX_UNKNOWN) if len(words) > MAX_UNKNOWN else None
    return tag("p.tl-note.tl-chips", _("Unknown, so left out:"), chips, rest)


def shared_words(shared: SharedColumns, terms: Sequence[str]) -> Html:
    """The largest products, named by `terms`, then the rest, adding up to the cosine."""
    if not len(shared.products):
        return note(_("They share no word that has a weight, so every product is 0."))
    rows = [
        (term, number(a), number(b), number(product))
        for term, a, b, product in zip(terms, shared.a, shared.b, shared.products, strict=False)
    ]
    if len(rest := shared.products[len(terms) :]):
        rows.append((_("{n:,} more", n=len(rest)), "", "", number(rest.sum())))
    rows.append((_("cosine"), "", "", number(shared.products.sum())))
    return join(
        table(
            [_("shared word"), _("in the first"), _("in the second"), _("product")], rows, "total"
        ),
        note(_("Each text's weights are first scaled to length 1.")),
    )
