"""Heatmaps of cosines, and where one of them comes from."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import plotly.graph_objects as go

from textlab.charts import palette
from textlab.charts.blocks import chip, note, number, table
from textlab.charts.figures import Figure, plain, plot
from textlab.charts.markup import Html, join, tag
from textlab.i18n import _, figure
from textlab.runtime.arrays import Floats
from textlab.similarity.cosine import SharedColumns

MAX_WRITTEN = 8
MAX_NAMED = 20
MAX_SHARED = 8
MAX_UNKNOWN = 12
_SCALE = [[0, "rgba(20,153,139,0.04)"], [1, "rgba(20,153,139,0.85)"]]


@dataclass(frozen=True)
class Side:
    """The texts along one axis."""

    title: str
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
) -> Figure:
    """A cell for each pair, with the chosen one outlined and the labels along the edges."""
    n_rows, n_columns = cosines.shape
    is_small = n_rows <= MAX_WRITTEN
    # A text's cosine with itself is 1, which would leave every other cell pale.
    others = cosines[~np.eye(n_rows, n_columns, dtype=bool)] if rows is columns else cosines
    others = others[np.isfinite(others)]
    cells = go.Heatmap(
        z=cosines,
        x0=1,
        y0=1,
        zmin=float(others.min(initial=0)),
        zmax=1 if is_small else float(others.max(initial=0.01)),
        colorscale=_SCALE,
        showscale=not is_small,
        colorbar={"thickness": 10, "outlinewidth": 0, "title": _("cosine")},
        hoverinfo="skip",
        xgap=2 * is_small,
        ygap=2 * is_small,
    )
    # A heatmap sends no selection, so invisible points lie on top of its cells.
    y, x = np.indices(cosines.shape).reshape(2, -1) + 1
    points = go.Scatter(
        x=x,
        y=y,
        text=[_written(value, ".2f" if is_small else ".3f") for value in cosines.ravel().tolist()],
        mode="markers+text" if is_small else "markers",
        textfont={"size": 14},
        marker={"color": "rgba(0,0,0,0)", "size": 300 / max(cosines.shape), "symbol": "square"},
        hovertemplate="%{y}, %{x}: %{text}<extra></extra>",
        showlegend=False,
    )
    row, column = cell
    outline = {
        "type": "rect",
        "x0": column + 0.5,
        "x1": column + 1.5,
        "y0": row + 0.5,
        "y1": row + 1.5,
        "line": {"color": palette.YOURS, "width": 3},
    }
    margin = 0.5 if is_small else 1.5  # In cells, for the marks of the labels.
    edges = _edges(rows, columns, colours, 0.5 - margin / 2)
    ticks = [i for i in range(1, max(cosines.shape) + 1) if is_small or i == 1 or i % 5 == 0]
    axis = {"showgrid": False, "zeroline": False, "tickvals": ticks}
    start = 0.5 - margin if edges else 0.5
    y_axis = axis | {"title": rows.title, "range": [n_rows + 0.5, start]}
    if with_names and n_rows <= MAX_NAMED:
        names = [f"{plain(name)}  <b>{i}</b>" for i, name in enumerate(rows.names, 1)]
        y_axis |= {"title": None, "tickvals": list(range(1, n_rows + 1)), "ticktext": names}
    elif n_rows <= MAX_NAMED:
        y_axis["title"] = None
    return plot(
        [cells, points, *edges],
        x=axis | {"title": columns.title, "range": [start, n_columns + 0.5]},
        y=y_axis,
        height=max(220, 70 + 40 * n_rows) + 50 * bool(edges) if is_small else 430,
        shapes=[outline],
        showlegend=0 < len(edges) <= 6,
        dragmode=False,
        minreducedwidth=220,  # On a phone, the names give way to the cells.
    )


def _written(cosine: float, spec: str) -> str:
    return "–" if math.isnan(cosine) else figure(cosine, spec)


def _edges(rows: Side, columns: Side, colours: Mapping[str, str], at: float) -> list[go.Scatter]:
    marks: list[tuple[str, float, float]]
    marks = [(label, at, i) for i, label in enumerate(rows.labels, 1)]
    marks += [(label, i, at) for i, label in enumerate(columns.labels, 1)]
    return [
        go.Scatter(
            x=[x for label, x, _y in marks if label == name],
            y=[y for label, _x, y in marks if label == name],
            name=plain(name[:30]),
            mode="markers",
            marker={"color": colours[name], "size": 7, "symbol": palette.symbol(place)},
            hoverinfo="name",
        )
        for place, name in enumerate(colours)
        if name in rows.labels or name in columns.labels
    ]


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
