"""What Doc2Vec learns from, the vector that it gives, and a map of a corpus."""

from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go

from textlab.charts import palette
from textlab.charts.blocks import chip, meter, note, number, picture, table
from textlab.charts.figures import Figure, plain, plot
from textlab.charts.markup import Content, Html, join, tag
from textlab.i18n import _
from textlab.runtime.arrays import Array, Bools, Floats
from textlab.text.vocabulary import UNKNOWN
from textlab.vectors.projection import Projection

WINDOW = 2
MAX_WORDS = 40


def diagram(tokens: Sequence[str], known: Bools, target: int) -> Html:
    """What each method predicts the word at `target` from. Every known word is a button."""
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
        return tag("div", tag("b", name), *flow, note(gives))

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


def corpus_map(
    projection: Projection,
    points: Floats,
    labels: Array,
    names: Array,
    colours: Mapping[str, str],
    yours: Floats,
    neighbours: Floats,
) -> Figure:
    """Named texts as dots by label, and the sentence joined to its numbered neighbours."""
    traces = [
        go.Scatter(
            x=points[labels == name, 0],
            y=points[labels == name, 1],
            name=plain(name[:30]) or _("no label"),
            mode="markers",
            marker={
                "color": colours.get(name, palette.NEUTRAL),
                "symbol": palette.symbol(place),
                "size": 6 if len(points) > 100 else 11,
                "opacity": 0.55,
            },
            hovertext=[plain(text) for text in names[labels == name]],
            hoverinfo="text+name",
            showlegend=len(colours) <= 8,
        )
        for place, name in enumerate([*colours, ""])
        if (labels == name).any()
    ]
    spokes = np.stack([np.broadcast_to(yours, neighbours.shape), neighbours], axis=1).reshape(-1, 2)
    pink = {"color": palette.YOURS}
    traces += [
        go.Scatter(
            x=spokes[:, 0],
            y=spokes[:, 1],
            mode="lines",
            line=pink,
            hoverinfo="skip",
            showlegend=False,
        ),
        go.Scatter(
            x=neighbours[:, 0],
            y=neighbours[:, 1],
            text=[str(rank + 1) for rank in range(len(neighbours))],
            mode="markers+text",
            marker=pink | {"size": 19},
            textfont={"color": "white", "size": 13},
            hoverinfo="skip",
            showlegend=False,
        ),
        go.Scatter(
            x=yours[:1],
            y=yours[1:],
            name=_("Your sentence"),
            mode="markers",
            marker=pink | {"size": 24, "symbol": "star", "line": {"color": "white", "width": 1}},
            hoverinfo="name",
        ),
    ]
    labelled = _("Direction that separates the labels")
    titles = (
        labelled if projection.label_axes else _("Direction of most spread"),
        labelled if projection.label_axes == 2 else _("Direction of most remaining spread"),
    )
    x, y = ({"title": title, "zeroline": False, "showgrid": False} for title in titles)
    return plot(traces, x, y, height=400)


def similar_words(found: Sequence[tuple[str, float]]) -> Html:
    """Words with their cosines."""
    return join(
        table([], [(word, meter(cosine), number(cosine, 3)) for word, cosine in found], "meters")
    )
