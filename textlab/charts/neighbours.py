"""A vote of neighbours, and accuracy for each k."""

from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go

from textlab.charts import palette
from textlab.charts.blocks import chip, note
from textlab.charts.figures import Figure, plain, plot
from textlab.charts.markup import Html, join, tag
from textlab.i18n import _
from textlab.runtime.arrays import Floats
from textlab.similarity.votes import Vote

LESSON_K = 50
MAX_BALLOTS = 100
_DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot")


def vote(result: Vote, colours: Mapping[str, str], labels: Sequence[str] = ()) -> Html:
    """The winner, then a mark for each of the neighbours' `labels`, nearest first."""
    votes = _("{n:,} of {k:,} votes", n=int(result.counts[0]), k=result.k)
    verdict = tag("p.tl-verdict", chip(result.winner, "label", colours[result.winner]), votes)
    ballots = "".join(
        tag("i", label[:1], style=f"--colour:{colours[label]}", title=label)
        for label in labels[:MAX_BALLOTS]
    )
    tie = None
    if result.tied:
        sums = [
            _("{label} {sum:.3f}", label=label, sum=float(total))
            for label, total in zip(result.tied, result.summed_similarities, strict=False)
        ]
        tie = note(_("A tie. The greater summed similarity wins: {sums}.", sums="; ".join(sums)))
    return join(verdict, tag("div.tl-ballots", Html(ballots)) if ballots else None, tie)


def accuracy_curves(
    curves: Mapping[tuple[int, str], Floats],
    k: int,
    chosen: tuple[float, float, float] | None,
    baseline: float,
    log: bool,
) -> Figure:
    """A line for each (place among the methods, name), with a star on its best k.

    `chosen` is the accuracy at `k` with the ends of its interval.
    """
    last = max(map(len, curves.values()))
    last = last if log else min(last, max(LESSON_K, k))
    traces = []
    for (place, name), curve in curves.items():
        curve, colour = curve[:last], palette.CATEGORIES[place]
        best = int(curve.argmax()) + 1
        spread = np.geomspace(1, len(curve), 120) if log else np.linspace(1, len(curve), 120)
        ks = np.unique([*spread.round().astype(int), best, min(k, len(curve))])
        traces.append(
            go.Scatter(
                x=ks,
                y=curve[ks - 1],
                name=_("{method}, best k = {k:,}", method=plain(name), k=best),
                mode="lines+markers",
                line={"color": colour, "width": 2.5, "dash": _DASHES[place]},
                marker={"symbol": "star", "size": np.where(ks == best, 15, 0), "opacity": 1},
                hovertemplate="k = %{x}: %{y:.1%}<extra></extra>",
            )
        )
    if chosen:
        accuracy, low, high = chosen
        traces.append(
            go.Scatter(
                x=[k],
                y=[accuracy],
                error_y={"array": [high - accuracy], "arrayminus": [accuracy - low], "width": 6},
                name=_("k = {k:,}, with its 95% interval", k=k),
                mode="markers",
                marker={"color": palette.YOURS, "size": 10},
                hovertemplate="k = %{x}: %{y:.1%}<extra></extra>",
            )
        )
    traces.append(
        go.Scatter(
            x=[1, last],
            y=[baseline] * 2,
            name=_("Majority baseline"),
            mode="lines",
            line={"color": palette.NEUTRAL, "width": 1.5},
            hoverinfo="y",
        )
    )
    axis = {"type": "log", "dtick": 1} if log else {"range": [0, last * 1.02]}
    return plot(
        traces,
        x={"title": _("k, the number of neighbours"), **axis},
        y={"title": _("Validation accuracy"), "tickformat": ".0%"},
        height=420,
    )
