"""Sentiment by group: counts, intervals, and which differences are more than noise."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum

import numpy as np
import pandas as pd

from textlab.models.evaluation import SIGNIFICANCE, Z_95, wilson_interval
from textlab.runtime.arrays import Bools, Floats, Ints

VERDICTS = ("negative", "neutral", "positive")


class Standing(Enum):
    """How a group's share of negative verdicts compares with that of all other groups together."""

    MORE = "more"
    FEWER = "fewer"
    NOISE = "noise"


@dataclass(frozen=True)
class Group:
    """The verdicts on one group's texts."""

    name: str
    rows: int
    """With those that got no verdict."""
    counts: Mapping[str, int]
    """How many texts got each of `VERDICTS`."""
    standing: Standing = Standing.NOISE

    @property
    def negative(self) -> int:
        """How many texts were judged negative."""
        return self.counts["negative"]

    @property
    def judged(self) -> int:
        """How many texts got a verdict."""
        return sum(self.counts.values())

    @property
    def is_mostly_unjudged(self) -> bool:
        """Whether `share` is of so few of the texts that, shown alone, it would mislead."""
        return 0 < self.judged < self.rows / 2

    @property
    def share(self) -> float:
        """negative / judged, or NaN if no text got a verdict."""
        return self.negative / self.judged if self.judged else float("nan")

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% confidence interval of `share`."""
        return wilson_interval(self.negative, self.judged)


def overall(name: str, verdicts: pd.Series) -> Group:
    """All the texts as one group."""
    return Group(name, len(verdicts), {v: int((verdicts == v).sum()) for v in VERDICTS})


def sentiment_by_group(groups: pd.Categorical, verdicts: pd.Series) -> list[Group]:
    """A `Group` for each category, in order. A row whose group is missing is left out.

    Each group is tested against the rest by Fisher's exact test. Among many groups one would pass
    by chance, so Holm's method holds that risk to 5% for all of them together.
    """

    def count(rows: Bools) -> Ints:
        return np.bincount(groups.codes[rows & (groups.codes >= 0)], minlength=n_groups)

    n_groups = len(groups.categories)
    sizes = count(np.ones(len(groups), bool))
    counts = np.array([count((verdicts == verdict).to_numpy()) for verdict in VERDICTS])
    negative, judged = counts[0], counts.sum(axis=0)
    standings = np.full(n_groups, Standing.NOISE)
    if len(tested := np.flatnonzero(judged)) > 1:
        p_values = fisher_against_rest(negative[tested], judged[tested])
        # Of two groups, each is the other's rest: that is one test, not two.
        real = tested[holm(p_values) if len(tested) > 2 else p_values < SIGNIFICANCE]
        above = negative[real] / judged[real] > negative.sum() / judged.sum()
        standings[real] = np.where(above, np.array(Standing.MORE), np.array(Standing.FEWER))
    return [
        Group(str(name), int(sizes[i]), dict(zip(VERDICTS, own, strict=True)), standings[i])
        for i, (name, own) in enumerate(zip(groups.categories, counts.T.tolist(), strict=True))
    ]


def trend(periods: Sequence[Group]) -> Standing:
    """Whether later periods have more negative verdicts or fewer, by the Cochran–Armitage test.

    z = Σ t · negative / √(p (1 − p) Σ t² · judged), where t is a period's place less the mean place
    and p the overall share. A slow drift passes this test before any one period stands out.
    """
    negative, judged = np.array([(period.negative, period.judged) for period in periods]).T
    if np.count_nonzero(judged) < 3:
        return Standing.NOISE
    t = np.arange(len(periods)) - np.average(np.arange(len(periods)), weights=judged)
    p = negative.sum() / judged.sum()
    if abs(lean := t @ negative) <= Z_95 * np.sqrt(p * (1 - p) * (t**2 @ judged)) or p == 1:
        return Standing.NOISE
    return Standing.MORE if lean > 0 else Standing.FEWER


def fisher_against_rest(hits: Ints, sizes: Ints) -> Floats:
    """For each group, twice the chance of a count of hits as far out, were rows dealt at random."""
    from scipy.stats import hypergeom

    urn = sizes.sum(), hits.sum(), sizes
    tail = np.minimum(hypergeom.cdf(hits, *urn), hypergeom.sf(hits - 1, *urn))
    p_values: Floats = np.minimum(1.0, 2 * tail)
    return p_values


def holm(p_values: Floats) -> Bools:
    """Which of m tests pass: the smallest p must be under 0.05 / m, the next 0.05 / (m − 1), …"""
    order = np.argsort(p_values, kind="stable")
    passes = np.empty(len(order), bool)
    passes[order] = np.logical_and.accumulate(
        p_values[order] < SIGNIFICANCE / np.arange(len(order), 0, -1)
    )
    return passes
