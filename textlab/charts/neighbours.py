"""A vote of neighbours, and accuracy for each k."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from textlab.charts import palette
from textlab.charts.blocks import chip, note, percent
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

    @property
    def style(self) -> str:
        """The CSS of its line."""
        colour = palette.CATEGORIES[self.place % len(palette.CATEGORIES)]
        return f"--colour:{colour};--dashes:{_DASHES[self.place % len(_DASHES)]}"


@dataclass(frozen=True)
class Chosen:
    """The accuracy at the chosen k, with the ends of its 95% interval."""

    k: int
    accuracy: float
    low: float
    high: float


@dataclass(frozen=True)
class _Axes:
    """From k and accuracy to percentages of the plot's width and height."""

    last_k: int
    log: bool
    bottom: float
    top: float

    def x(self, k: float) -> float:
        share = math.log(k) / math.log(self.last_k) if self.log else k / self.last_k
        return round(100 * share, 2)

    def y(self, accuracy: float) -> float:
        return round(100 * (self.top - float(accuracy)) / (self.top - self.bottom), 2)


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

    drawing = tag(
        "svg",
        _grid(axes, ticks),
        _level("baseline", axes.y(baseline)),
        [_line(curve, ks, axes) for curve in curves],
        _marker(chosen, axes) if chosen else None,
        _targets(curves, k_choices(last), axes),
        role="img",
        aria_label=_("Validation accuracy"),
    )
    key: list[Content] = [_entry(curve, last) for curve in curves]
    if chosen:
        at_k = _("k = {k:,}, with its 95% interval", k=chosen.k)
        key.append(tag("span", tag("i.chosen", "●"), at_k))
    key.append(tag("span", _swatch("baseline"), _("Majority baseline")))
    axis = tag("p", _("k, the number of neighbours"))
    return tag("div.tl-curves", tag("div.key", key), tag("div.plot", drawing), axis)


def _level(kind: str, y: float) -> Html:
    return tag(f"line.{kind}", x1=0, x2="100%", y1=f"{y}%", y2=f"{y}%")


def _grid(axes: _Axes, ticks: list[float]) -> Iterator[Html]:
    for tick in ticks:
        yield _level("grid", axes.y(tick))
        yield tag("text", percent(tick, 0), x=-7, y=f"{axes.y(tick)}%", dy=4, text_anchor="end")
    power = 10 ** max(0, math.floor(math.log10(axes.last_k / 5)))
    step = next(n * power for n in (1, 2, 5, 10) if axes.last_k / (n * power) <= 5)
    ks = [10**i for i in range(8)] if axes.log else range(step, axes.last_k + 1, step)
    for k in ks:
        if k <= axes.last_k:
            yield tag("text", figure(k), x=f"{axes.x(k)}%", y="100%", dy=18, text_anchor="middle")


def _line(curve: Curve, ks: Ints, axes: _Axes) -> Html:
    points = zip(ks.tolist(), curve.accuracies[ks - 1].tolist(), strict=True)
    path = tag("polyline.curve", points=" ".join(f"{axes.x(k)},{axes.y(a)}" for k, a in points))
    best, star = best_k(curve.accuracies), None
    if best <= ks[-1]:
        x, y = axes.x(best), axes.y(curve.accuracies[best - 1])
        star = tag("text.star", "★", x=f"{x}%", y=f"{y}%", dy=6, text_anchor="middle")
    stretched = tag("svg", path, viewBox="0 0 100 100", preserveAspectRatio="none")
    return tag("g", stretched, star, style=curve.style)


def _marker(chosen: Chosen, axes: _Axes) -> Html:
    x = f"{axes.x(chosen.k)}%"
    y, low, high = (f"{axes.y(value)}%" for value in (chosen.accuracy, chosen.low, chosen.high))
    whisker = tag("line", x1=x, x2=x, y1=low, y2=high)
    return tag("g.chosen", whisker, tag("circle", cx=x, cy=y, r=4.5))


def _targets(curves: Sequence[Curve], ks: list[int], axes: _Axes) -> Iterator[Html]:
    """An invisible strip around each k, which gives its accuracies and picks it."""
    places = [axes.x(k) for k in ks]
    edges = [0, *((a + b) / 2 for a, b in pairwise(places)), 100]
    for k, left, right in zip(ks, edges, edges[1:], strict=False):
        values = " · ".join(percent(curve.accuracies[k - 1]) for curve in curves)
        strip = {"x": f"{left:.2f}%", "width": f"{right - left:.2f}%", "height": "100%"}
        yield tag("rect", tag("title", f"k = {figure(k)}: {values}"), data_pick=k, **strip)


def _entry(curve: Curve, last_k: int) -> Html:
    best = best_k(curve.accuracies)
    name = _("{method}, best k = {k:,}", method=curve.title, k=best)
    where = tag("small", _("(beyond this plot)")) if best > last_k else tag("i.star", "★")
    return tag("button", _swatch("curve"), name, where, data_pick=best, style=curve.style)


def _swatch(kind: str) -> Html:
    return tag("svg", _level(kind, 50), aria_hidden="true")


def asked_about(text: str) -> Html:
    """The query, for a saved picture only: on the page it stands right above."""
    return tag("p.tl-only-saved", f"“{excerpt(text, 200)}”")
