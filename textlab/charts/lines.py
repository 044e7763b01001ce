"""A line chart that fills the width it is given, while its text keeps the page's size."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from textlab.charts.markup import Content, Html, tag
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
    key = [tag("span", swatch("curve"), line.name, style=line.style) for line in lines]
    return chart(x, y, key, stretched(lines))


def chart(x: Axis, y: Axis, key: Content, *marks: Content) -> Html:
    """SVG `marks` over a grid. They give their places in percent, from the top left."""
    ticks = [
        tag("text", text, x=f"{place:.1%}", y="100%", dy="1.4em", text_anchor="middle")
        for text, place in x.ticks.items()
    ]
    for text, place in y.ticks.items():
        label = tag("text", text, x=-7, y=f"{1 - place:.2%}", dy="0.3em", text_anchor="end")
        ticks += [level("grid", place), label]
    plot = tag("div.plot", tag("svg", ticks, marks, role="img", aria_label=y.title))
    return tag("div.tl-curves", tag("div.key", key), plot, tag("p", x.title))


def stretched(lines: Sequence[Line]) -> Html:
    """The lines, as a mark."""
    return tag("svg", map(_polyline, lines), viewBox="0 0 1 1", preserveAspectRatio="none")


def swatch(kind: str) -> Html:
    """A sample of a line, for the key."""
    return tag("svg", level(kind, 0.5), aria_hidden="true")


def level(kind: str, place: float) -> Html:
    """A mark across the whole width."""
    y = f"{1 - place:.2%}"
    return tag(f"line.{kind}", x1=0, x2="100%", y1=y, y2=y)


def _polyline(line: Line) -> Html:
    places = zip(line.x.tolist(), line.y.tolist(), strict=True)
    points = " ".join(f"{x:.3f},{1 - y:.3f}" for x, y in places)
    return tag("polyline.curve", points=points, style=line.style)
