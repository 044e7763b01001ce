"""Two vectors as arrows, and the arithmetic of their cosine."""

import math
from collections.abc import Iterator

import numpy as np

from textlab.charts import palette
from textlab.charts.blocks import equation, note, notice, number, tiles
from textlab.charts.markup import Html, join, tag
from textlab.i18n import _, figure
from textlab.runtime.arrays import Floats
from textlab.similarity.cosine import angle, cosine, dot, norm

_SIDE, _CORNER = 400, 30
"""The drawing's width in its own units, and the margin around an origin in its corner."""
_COLOURS = {"a": palette.WEIGHT, "b": palette.YOURS}


def short(value: float) -> str:
    """A number without trailing zeros."""
    return figure(round(float(value), 4) + 0.0, ",.10g").replace("-", "−")


def factor(value: float) -> str:
    """A number in a product, in brackets if it is negative."""
    return f"({short(value)})" if value < 0 else short(value)


def plane(a: Floats, b: Floats, least_reach: float) -> Html:
    """Arrows that can be dragged anywhere, with the origin in the middle."""
    return _plane(a, b, ("x", "y"), least_reach, _SIDE / 2, draggable=True)


def quadrant(a: Floats, b: Floats, words: tuple[str, str]) -> Html:
    """Arrows of counts. None is negative, so the origin is in the corner."""
    return _plane(a, b, words, 2.5, _SIDE - _CORNER, draggable=False)


def _plane(
    a: Floats, b: Floats, axes: tuple[str, str], least_reach: float, room: float, draggable: bool
) -> Html:
    """`room` is how far the drawing extends above the origin, and to its right."""
    reach = max(least_reach, 1.07 * float(np.abs([a, b]).max()))
    tick = next(
        t for t in (0.5, 1, 2, 5, 10, 20, 50, math.inf) if reach / t <= 8 and (t >= 1 or reach < 2)
    )
    scale = np.array([1, -1]) * room / reach
    return tag(
        "svg.tl-plane",
        _grid(reach, tick, axes, room),
        tag("circle.unit", r=room / reach) if reach < 2 else None,
        _arc(a * scale, b * scale, angle(a, b)),
        [_arrow(name, vector * scale, draggable) for name, vector in (("a", a), ("b", b))],
        viewBox=f"{room - _SIDE} {-room} {_SIDE} {_SIDE}",
        data_reach=reach,
        data_step=0.1 if reach < 2 else tick / 2,
        role="img",
        aria_label=_("Two arrows from the origin"),
    )


def _grid(reach: float, tick: float, axes: tuple[str, str], room: float) -> Iterator[Html]:
    steps, behind = int(reach / tick), _SIDE - room
    for i in range(-steps, steps + 1):
        at = i * tick * room / reach if i else 0
        if at < -behind:
            continue
        across = f"M{at} {-room}V{behind}M{-behind} {-at}H{room}"
        yield tag("path.grid" if i else "path.axis", d=across)
        if i and i % (2 if steps > 4 else 1) == 0 and 10 - behind < at < room - 10:
            yield tag("text.tick", short(i * tick), x=at, y=15, text_anchor="middle")
            yield tag("text.tick", short(i * tick), x=-6, y=4 - at, text_anchor="end")
    yield tag("text", axes[0][:20], x=room - 4, y=-8, text_anchor="end")
    yield tag("text", axes[1][:20], x=8, y=16 - room)


def _arrow(name: str, tip: Floats, draggable: bool) -> Html:
    length, turn = norm(tip), math.degrees(math.atan2(tip[1], tip[0]))
    shape = f"M0 -1.7H{length - 12}V-6.5L{length} 0L{length - 12} 6.5V1.7H0Z"
    # Each name keeps to its own side, so the two stay apart when the arrows coincide.
    side = math.radians(turn + (65 if name == "a" else -65))
    x, y = tip + 19 * np.array([math.cos(side), math.sin(side)])
    return tag(
        "g",
        tag("path", d=shape, transform=f"rotate({turn})") if length else tag("circle", r=4),
        tag("text.name", name, x=x, y=y + 6, text_anchor="middle"),
        tag("circle.handle", cx=tip[0], cy=tip[1], r=14, data_drag=name) if draggable else None,
        style=f"color:{_COLOURS[name]};fill:currentColor",
    )


def _arc(a: Floats, b: Floats, degrees: float) -> Html | None:
    if math.isnan(degrees):
        return None
    radius = min(40, norm(a) * 0.6, norm(b) * 0.6)
    (ax, ay), (bx, by) = a * radius / norm(a), b * radius / norm(b)
    clockwise = int(ax * by - ay * bx > 0)
    return tag("path.arc", d=f"M0 0L{ax} {ay}A{radius} {radius} 0 0 {clockwise} {bx} {by}Z")


def arithmetic(a: Floats, b: Floats) -> Html:
    """The dot product, both norms and the cosine, with the numbers filled in."""
    products = " + ".join(f"{factor(x)} × {factor(y)}" for x, y in zip(a, b, strict=True))
    dot_product = (short(dot(a, b)), _("a · b, dot product"))
    norms = [(short(norm(v)), _("|{name}|, norm", name=name)) for name, v in (("a", a), ("b", b))]
    steps = [
        equation(f"{products} =", dot_product),
        *(
            equation(f"√({' + '.join(f'{factor(x)}²' for x in vector)}) =", length)
            for vector, length in zip((a, b), norms, strict=True)
        ),
    ]
    if math.isnan(cosine(a, b)):
        undefined = _("A zero vector has no direction, so the cosine is undefined, not 0.")
        return join(notice(undefined), steps)
    result = (number(round(cosine(a, b), 12)), _("cosine"))
    return join(
        tiles(result, (f"{figure(angle(a, b), '.1f')}°", _("angle"))),
        steps,
        equation(dot_product, "÷ (", norms[0], "×", norms[1], ") =", result),
        note(_("1 is the same direction, 0 a right angle, −1 opposite. Length does not matter.")),
    )
