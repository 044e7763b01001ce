"""A line chart that fills the width it is given, while its text keeps the page's size."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from textlab.charts.markup import Html, tag
from textlab.runtime.arrays import Floats


class Axis(NamedTuple):
    """A title, and the place of each tick's text. Places run from 0 to 1, rightwards or upwards."""

    title: str
    ticks: Mapping[str, float]


class Line(NamedTuple):
    """Places along both axes. `dashes` is an SVG dash array, so that colour is not needed."""

    name: str
    x: Floats
    y: Floats
    colour: str
    dashes: str = "none"

    @property
    def style(self) -> str:
        """The CSS of the line, and of its sample in the key."""
        return f"--colour:{self.colour};--dashes:{self.dashes}"


def line_chart(lines: Sequence[Line], x: Axis, y: Axis) -> Html:
    """The lines over a grid, below their key."""
    sample = tag("svg", _level("curve", "50%"), aria_hidden="true")
    key = [tag("span", sample, line.name, style=line.style) for line in lines]
    ticks = [
        tag("text", text, x=f"{place:.1%}", y="100%", dy="1.4em", text_anchor="middle")
        for text, place in x.ticks.items()
    ]
    for text, place in y.ticks.items():
        height = f"{1 - place:.1%}"
        label = tag("text", text, x=-7, y=height, dy="0.3em", text_anchor="end")
        ticks += [_level("grid", height), label]
    stretched = tag("svg", map(_polyline, lines), viewBox="0 0 1 1", preserveAspectRatio="none")
    plot = tag("div.plot", tag("svg", ticks, stretched, role="img", aria_label=y.title))
    return tag("div.tl-curves", tag("div.key", key), plot, tag("p", x.title))


def _level(kind: str, y: str) -> Html:
    return tag(f"line.{kind}", x1=0, x2="100%", y1=y, y2=y)


def _polyline(line: Line) -> Html:
    places = zip(line.x.tolist(), line.y.tolist(), strict=True)
    points = " ".join(f"{x:.3f},{1 - y:.3f}" for x, y in places)
    return tag("polyline.curve", points=points, style=line.style)
