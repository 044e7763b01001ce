"""What every Plotly figure shares."""

from collections.abc import Sequence
from html import escape
from typing import Any, TypeAlias

import plotly.graph_objects as go

from textlab.i18n import figure

Figure: TypeAlias = go.Figure


def plain(text: str) -> str:
    """Text that Plotly shows literally: it would read HTML, `%{…}` and `$…$`."""
    return escape(text, quote=False).replace("%", "&#37;").replace("$", "&#36;")


def plot(
    traces: Sequence[Any], x: dict[str, Any], y: dict[str, Any], height: int = 340, **layout: Any
) -> Figure:
    """A figure with titled axes that takes its fonts and background from the page's theme."""
    marks = figure(1000.0, ",.1f")
    axis = {"fixedrange": True, "automargin": True, "tickfont": {"size": 13}}
    shared = {
        "template": {},
        "height": height,
        "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "font": {"size": 13}},
        "separators": marks[5] + marks[1],
        "xaxis": axis | x,
        "yaxis": axis | y,
    }
    return go.Figure(traces, shared | layout)
