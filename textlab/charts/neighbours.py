"""A vote of neighbours, and accuracy for each k."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from textlab.charts import palette
from textlab.charts.blocks import chip, note, percent
from textlab.charts.lines import Axis, Line, chart, level, stretched, swatch
from textlab.charts.markup import Content, Html, join, tag
from textlab.i18n import _, figure
from textlab.models.nearest import best_k, k_choices
from textlab.runtime.arrays import Array, Floats, Ints
from textlab.similarity.votes import Vote
from textlab.text.excerpts import excerpt

LESSON_K = 50
MAX_BALLOTS = 100
MAX_CLASSES = 5
_DASHES = ("none", "7 4", "2 3", "9 3 2 3", "12 5")


def vote(result: Vote, colours: Mapping[str, str], labels: Array, with_ballots: bool) -> Html:
    """The winner, a mark for each of the neighbours' `labels`, and what decided the vote."""
    if result.weights is None:
        margin = _("{n:,} of {k:,} votes", n=int(result.counts[0]), k=result.k)
    else:
        margin = _(
            "{weight:.3f} of {total:.3f} in weight",
            weight=float(result.weights[0]),
            total=float(result.weights.sum()),
        )
    verdict = tag("p.tl-verdict", chip(result.winner, "label", colours[result.winner]), margin)
    ballots = [
        tag("i", label[:1], style=f"--colour:{colours[label]}", title=label)
        for label in labels[:MAX_BALLOTS]
    ]
    if len(labels) > MAX_BALLOTS:
        ballots.append(tag("small", _("{n:,} more", n=len(labels) - MAX_BALLOTS)))
    marks = tag("div.tl-ballots", ballots) if with_ballots else None
    return join(verdict, marks, _tally(result) if with_ballots else None, _tie(result))


def _tally(result: Vote) -> Html | None:
    """Each class's total, unless the verdict has said it all."""
    if result.weights is None and len(result.classes) <= 2:
        return None
    totals = [figure(int(count)) for count in result.counts]
    if result.weights is not None:
        totals = [
            _("{weight:.3f} from {n}", weight=float(weight), n=count)
            for weight, count in zip(result.weights, totals, strict=True)
        ]
    parts = [f"{label} {total}" for label, total in zip(result.classes, totals, strict=True)]
    if len(parts) > MAX_CLASSES:
        parts[MAX_CLASSES:] = [_("{n:,} more", n=len(parts) - MAX_CLASSES)]
    if result.weights is None:
        return note(_("Votes: {tally}.", tally="; ".join(parts)))
    return note(_("Each text's vote weighs its cosine: {tally}.", tally="; ".join(parts)))


def _tie(result: Vote) -> Html | None:
    if not result.tied:
        return None
    sums = result.summed_similarities[: len(result.tied)].tolist()
    if result.counts[0] > result.counts[1 : len(sums)].max():
        return note(_("A tie. The label with more neighbours wins."))
    if sums[0] == sums[1]:
        return note(_("A tie, in summed similarity too. The first of these texts decides."))
    parts = [
        _("{label} {sum:.3f}", label=label, sum=total)
        for label, total in zip(result.tied[:MAX_CLASSES], sums, strict=False)
    ]
    return note(_("A tie. The greater summed similarity wins: {sums}.", sums="; ".join(parts)))


@dataclass(frozen=True, eq=False)
class Curve:
    """One representation's validation accuracy for every k; item 0 is for k = 1."""

    title: str
    place: int
    """Its place among all representations, which gives it its colour and dashes."""
    accuracies: Floats


@dataclass(frozen=True)
class Chosen:
    """The accuracy at the chosen k, with the ends of its 95% interval."""

    k: int
    accuracy: float
    low: float
    high: float


@dataclass(frozen=True)
class _Axes:
    """From k and accuracy to places between 0 and 1, rightwards and upwards."""

    last_k: int
    log: bool
    bottom: float
    top: float

    def x(self, k: float) -> float:
        return math.log(k) / math.log(self.last_k) if self.log else k / self.last_k

    def y(self, accuracy: float) -> float:
        return (float(accuracy) - self.bottom) / (self.top - self.bottom)

    def point(self, k: float, accuracy: float) -> tuple[str, str]:
        """As SVG wants it."""
        return f"{self.x(k):.2%}", f"{1 - self.y(accuracy):.2%}"


def accuracy_curves(
    curves: Sequence[Curve], k: int, chosen: Chosen | None, baseline: float, log: bool
) -> Html:
    """A line for each curve, with a star on its best k. Any k in the picture can be picked."""
    last = len(curves[0].accuracies)
    last = last if log else min(last, max(LESSON_K, k))
    spread = (np.geomspace if log else np.linspace)(1, last, 100).round().astype(int)
    ks = np.unique([*spread, *k_choices(last), min(k, last)])
    heights = [baseline, *([chosen.low, chosen.high] if chosen else [])]
    heights += [end(curve.accuracies[ks - 1]) for curve in curves for end in (np.min, np.max)]
    step = next(s for s in (0.02, 0.05, 0.1, 0.2) if (max(heights) - min(heights)) / s <= 7)
    lowest, highest = math.ceil(min(heights) / step - 1.2), math.floor(max(heights) / step + 1.1)
    ticks = [step * i for i in range(max(lowest, 0), min(highest, round(1 / step)) + 1)]
    axes = _Axes(max(last, 2), log, ticks[0], ticks[-1])

    lines = {curve: _line(curve, ks, axes) for curve in curves}
    key: list[Content] = [_entry(curve, line, last) for curve, line in lines.items()]
    if chosen:
        at_k = _("k = {k:,}, with its 95% interval", k=chosen.k)
        key.append(tag("span", tag("i.chosen", "●"), at_k))
    key.append(tag("span", swatch("baseline"), _("Majority baseline")))
    return chart(
        Axis(_("k, the number of neighbours"), {figure(k): axes.x(k) for k in _k_ticks(axes)}),
        Axis(_("Validation accuracy"), {percent(tick, 0): axes.y(tick) for tick in ticks}),
        key,
        level("baseline", axes.y(baseline)),
        stretched(list(lines.values())),
        [_star(curve, line, axes) for curve, line in lines.items()],
        _marker(chosen, axes) if chosen else None,
        _targets(curves, k_choices(last), axes),
    )


def _k_ticks(axes: _Axes) -> Sequence[int]:
    if axes.log:
        return [10**i for i in range(len(str(axes.last_k)))]
    power = 10 ** max(0, math.floor(math.log10(axes.last_k / 5)))
    step = next(n * power for n in (1, 2, 5, 10) if axes.last_k / (n * power) <= 5)
    return range(step, axes.last_k + 1, step)


def _line(curve: Curve, ks: Ints, axes: _Axes) -> Line:
    return Line(
        curve.title,
        np.array([axes.x(k) for k in ks.tolist()]),
        np.array([axes.y(accuracy) for accuracy in curve.accuracies[ks - 1].tolist()]),
        palette.CATEGORIES[curve.place % len(palette.CATEGORIES)],
        _DASHES[curve.place % len(_DASHES)],
    )


def _star(curve: Curve, line: Line, axes: _Axes) -> Html | None:
    if (best := best_k(curve.accuracies)) > axes.last_k:
        return None
    x, y = axes.point(best, curve.accuracies[best - 1])
    return tag("text.star", "★", x=x, y=y, dy=6, text_anchor="middle", style=line.style)


def _marker(chosen: Chosen, axes: _Axes) -> Html:
    x, y = axes.point(chosen.k, chosen.accuracy)
    low, high = (axes.point(chosen.k, end)[1] for end in (chosen.low, chosen.high))
    whisker = tag("line", x1=x, x2=x, y1=low, y2=high)
    return tag("g.chosen", whisker, tag("circle", cx=x, cy=y, r=4.5))


def _targets(curves: Sequence[Curve], ks: list[int], axes: _Axes) -> Iterator[Html]:
    """An invisible strip around each k, which gives its accuracies and picks it."""
    places = [axes.x(k) for k in ks]
    edges = [0, *((a + b) / 2 for a, b in pairwise(places)), 1]
    for k, left, right in zip(ks, edges, edges[1:], strict=False):
        values = " · ".join(percent(float(curve.accuracies[k - 1])) for curve in curves)
        strip = {"x": f"{left:.2%}", "width": f"{right - left:.2%}", "height": "100%"}
        yield tag("rect", tag("title", f"k = {figure(k)}: {values}"), data_pick=k, **strip)


def _entry(curve: Curve, line: Line, last_k: int) -> Html:
    best = best_k(curve.accuracies)
    name = _("{method}, best k = {k:,}", method=curve.title, k=best)
    where = tag("small", _("(beyond this plot)")) if best > last_k else tag("i.star", "★")
    return tag("button", swatch("curve"), name, where, data_pick=best, style=line.style)


def asked_about(text: str) -> Html:
    """The query, for a saved picture only: on the page it stands right above."""
    return tag("p.tl-only-saved", f"“{excerpt(text, 200)}”")
