"""What Doc2Vec learns from, the vector that it gives, and a map of a corpus."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from textlab.charts import palette
from textlab.charts.blocks import chip, meter, note, number, picture, table
from textlab.charts.legends import class_legend
from textlab.charts.markup import Content, Html, tag
from textlab.i18n import _
from textlab.runtime.arrays import Array, Bools, Floats, Ints
from textlab.text.vocabulary import UNKNOWN
from textlab.vectors.projection import Projection

WINDOW = 2
MAX_WORDS = 40
_UNITS = 1000
"""Units of the map's drawing in a unit vector: browsers do not draw text smaller than one."""


def diagram(tokens: Sequence[str], known: Bools, target: int, chosen: str) -> Html:
    """What each method, and so the `chosen` one, predicts the word at `target` from."""
    # As in training, unknown words are gone before the window is laid over the text.
    places = np.flatnonzero(known).tolist()
    at = places.index(target)
    window = places[max(0, at - WINDOW) : at] + places[at + 1 : at + 1 + WINDOW]
    words = [
        tag(
            "button.tl-chip.context" if i in window else "button.tl-chip",
            token,
            data_pick=i,
            aria_pressed=str(i == target).lower(),
        )
        if known[i]
        else chip([token, " ", tag("small", UNKNOWN)], "unknown")
        for i, token in enumerate(tokens[:MAX_WORDS])
    ]
    context = [chip(tokens[i], "context") for i in window]
    text = chip(_("this text's vector"), "document")

    def method(name: str, inputs: Content, arrow: str, gives: str) -> Html:
        flow = (
            tag("div.tl-chips", inputs or note(_("No word is next to it."))),
            tag("i", f"↓ {arrow}"),
            chip(tokens[target], "target"),
        )
        return tag("div.chosen" if name == chosen else "div", tag("b", name), *flow, note(gives))

    averaged = _("average, then predict")
    return picture(
        _("What predicts what"),
        [
            tag("span.tl-unsaved", _("Choose a word."), " "),
            _("The window here is {n} words on each side.", n=WINDOW),
        ],
        tag("div.tl-chips.tl-sentence", words),
        tag(
            "div.tl-methods",
            method("CBOW (Word2Vec)", context, averaged, _("Learns word vectors only.")),
            method("PV-DM", [text, context], averaged, _("Learns word and text vectors.")),
            method("PV-DBOW", text, _("predict"), _("Learns text vectors only.")),
        ),
    )


def vector(values: Floats, source: str) -> Html:
    """A bar for each dimension, up or down from zero."""
    largest = float(np.abs(values).max())
    bars = [
        tag("i", style=f"--share:{value / largest:.3f}", title=f"{place}: {number(value)}")
        for place, value in enumerate(values.tolist(), start=1)
    ]
    start = "  ".join(number(value, 3) for value in values[:5].tolist())
    return picture(
        _("Your sentence as {n} numbers: {start} …", n=len(values), start=start),
        source,
        tag("div.tl-vector", bars, role="img", aria_label=_("A bar for each dimension")),
        note(
            _(
                "The model stays frozen while this vector is nudged until it predicts the "
                "sentence's words. It is then scaled to length 1. No single bar has a meaning."
            )
        ),
    )


@dataclass(frozen=True, eq=False)
class Map:
    """Named texts, placed on a plane. A text without a vector is not among them."""

    projection: Projection
    rows: Ints
    points: Floats
    labels: Array
    names: Sequence[str]
    colours: Mapping[str, str]

    @cached_property
    def dots(self) -> Html:
        """The texts, in the shape and colour of their labels."""
        symbols = palette.symbols(self.colours)
        dots = [
            tag(
                "text",
                symbols.get(label, "●"),
                tag("title", f"{label}: {name}" if label else name),
                x=x,
                y=y,
                fill=self.colours.get(label, palette.NEUTRAL),
            )
            for (x, y), label, name in zip(
                _in_drawing(self.points), self.labels, self.names, strict=True
            )
        ]
        return tag("g.many" if len(dots) > 100 else "g.few", dots)


def corpus_map(texts: Map, yours: Floats, neighbours: Floats) -> Html:
    """The map, with the sentence as a star that is joined to its numbered neighbours."""
    (x, y), *around = _in_drawing(np.vstack([yours, neighbours]))
    everything = np.array(_in_drawing(np.vstack([texts.points, yours, neighbours])))
    side = 1.1 * max(np.ptp(everything, axis=0).max(), _UNITS / 10)
    left, top = (everything.min(axis=0) + everything.max(axis=0) - side) / 2
    drawing = tag(
        "svg",
        texts.dots,
        [tag("line", x1=x, y1=y, x2=to_x, y2=to_y) for to_x, to_y in around],
        [
            (tag("circle", cx=at_x, cy=at_y, r="0.7em"), tag("text.rank", str(n), x=at_x, y=at_y))
            for n, (at_x, at_y) in enumerate(around, start=1)
        ],
        tag("text.yours", "★", x=x, y=y),
        viewBox=f"{left:.0f} {top:.0f} {side:.0f} {side:.0f}",
        font_size=f"{side / 30:.1f}",
        role="img",
        aria_label=_("Map of the texts"),
    )
    n_labelled, labelled = texts.projection.label_axes, _("Direction that separates the labels")
    across = labelled if n_labelled else _("Direction of most spread")
    up = labelled if n_labelled == 2 else _("Direction of most remaining spread")
    star = tag("div.tl-legend", tag("span", tag("b.yours", "★"), _("Your sentence")))
    key = tag("div.tl-legend", class_legend(texts.colours, set(texts.labels)), star)
    return tag("div.tl-plane-map", key, tag("span.up", up), drawing, tag("span.across", across))


def _in_drawing(points: Floats) -> list[list[int]]:
    """SVG's y points down."""
    return [[round(_UNITS * x), round(-_UNITS * y)] for x, y in points.tolist()]


def similar_words(found: Sequence[tuple[str, float]]) -> Html:
    """Words with their cosines."""
    return table([], [(word, meter(cosine), number(cosine, 3)) for word, cosine in found], "meters")
