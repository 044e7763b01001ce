"""How good a ranking is, given which rows are relevant: precision, recall and nDCG."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.similarity.top_k import require_k


def discount(rank: int) -> float:
    """1 / log2(rank + 1): what a relevant result is worth at a rank, counted from 1."""
    return 1 / math.log2(rank + 1)


def discounted_gain(gains: Iterable[float]) -> float:
    """DCG: the sum of each rank's gain times its discount."""
    return sum(gain * discount(rank) for rank, gain in enumerate(gains, start=1))


@dataclass(frozen=True)
class JudgedRanking:
    """The first k ranks of one query's results. With no relevant row, only precision is defined."""

    gains: tuple[float, ...]
    """The relevance at each rank; 0 where the ranking has ended."""
    ideal_gains: tuple[float, ...]
    """The relevance of every relevant row, greatest first."""

    @property
    def k(self) -> int:
        """How many ranks are judged."""
        return len(self.gains)

    @property
    def relevant_ranks(self) -> list[int]:
        """The ranks, from 1, that hold a relevant row."""
        return [rank for rank, gain in enumerate(self.gains, start=1) if gain]

    @property
    def precision(self) -> float:
        """Relevant results / k."""
        return len(self.relevant_ranks) / self.k

    @property
    def recall(self) -> float:
        """Relevant results / relevant rows."""
        return len(self.relevant_ranks) / (len(self.ideal_gains) or math.nan)

    @property
    def dcg(self) -> float:
        """The discounted gain of this ranking."""
        return discounted_gain(self.gains)

    @property
    def ideal_dcg(self) -> float:
        """The discounted gain of the best ranking there could be."""
        return discounted_gain(self.ideal_gains[: self.k])

    @property
    def ndcg(self) -> float:
        """DCG / ideal DCG."""
        return self.dcg / (self.ideal_dcg or math.nan)


def judge(
    ranking: Iterable[int], relevant: Iterable[int] | Mapping[int, float], k: int = 10
) -> JudgedRanking:
    """Judge one row of the `indices` that a search gave.

    `relevant` lists the relevant rows, or maps each to its gain, which is higher for a better row.
    """
    require_k(k)
    gains = dict(relevant) if isinstance(relevant, Mapping) else dict.fromkeys(relevant, 1.0)
    if not all(row >= 0 and gain >= 0 for row, gain in gains.items()):
        raise TextlabError(_("Relevant rows and their gains cannot be negative."))
    ideal = sorted(filter(None, gains.values()), reverse=True)
    # A row that is listed twice gains only once.
    found = [gains.pop(row, 0.0) for row in list(ranking)[:k]]
    return JudgedRanking((*found, *[0.0] * (k - len(found))), tuple(ideal))
