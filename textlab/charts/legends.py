"""What a picture's colours and shapes stand for."""

from collections.abc import Collection, Mapping

from textlab.charts import palette
from textlab.charts.markup import Html, tag
from textlab.text.excerpts import excerpt

MAX_CLASSES = 8


def class_legend(colours: Mapping[str, str], shown: Collection[str]) -> Html | None:
    """The shape and colour of each class that is `shown`, unless they are too many to list."""
    entries = [
        tag("span", tag("b", symbol, style=f"color:{colours[name]}"), excerpt(name, 30))
        for name, symbol in palette.symbols(colours).items()
        if name in shown
    ]
    return tag("div.tl-legend", entries) if 0 < len(entries) <= MAX_CLASSES else None


def colour_scale(low: str, high: str, darkest: float) -> Html:
    """A heatmap's shades, from its palest value to the one that gets the share `darkest`."""
    return tag("div.tl-scale", low, tag("i", style=f"--share:{darkest:.0%}"), high)
