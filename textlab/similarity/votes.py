"""From neighbours to a class. One search at the largest k serves every smaller k.

Each of the k nearest rows votes for its class, with weight 1 (`uniform`) or with its similarity
(`similarity`; a negative one counts as 0). The greatest total wins. A tie goes to the class with
more neighbours, then to the greater summed similarity, then to the class of the nearest of them.

A cosine of exactly 0 means nothing in common. Such rows come in row order, which is no evidence, so
they do not vote, and neither does any row behind them.

`found` is what a search returned, and `labels` has the class of each row that was searched.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from textlab.data.labels import require_rows_to_score
from textlab.errors import TextlabError, choose
from textlab.i18n import _
from textlab.runtime.arrays import Array, Floats, Ints
from textlab.runtime.estimator import require_one_label_each
from textlab.runtime.threads import map_blocks
from textlab.similarity._votes import count_votes
from textlab.similarity.top_k import require_k

Found = tuple[Floats, Ints]

WEIGHS_BY_SIMILARITY = {"uniform": False, "similarity": True}
BLOCK_VOTES = 500_000
"""How many votes are counted at a time."""


@dataclass(frozen=True, eq=False)
class Vote:
    """One query's vote. The arrays follow `classes`: those that got a vote, the winner first."""

    winner: Any
    """None for a query without neighbours."""
    k: int
    """How many neighbours voted, which is fewer than were asked for if too few are related."""
    classes: Array
    counts: Ints
    summed_similarities: Floats
    shares: Floats
    """Of the total weight, which decides the vote."""
    tied: tuple[Any, ...]
    """The classes that drew for first place, if any did."""
    weights: Floats | None = None
    """Each class's total, if the votes were weighed by similarity rather than counted."""


def voters(found: Found) -> Found:
    """The neighbours that may vote; the others get the row -1."""
    similarities, indices = found
    unrelated = np.logical_or.accumulate(similarities == 0, axis=-1)
    return similarities, np.where(unrelated, -1, indices)


def vote(found: Found, labels: ArrayLike, k: int, weights: str = "uniform", query: int = 0) -> Vote:
    """How the `k` nearest neighbours of one query voted."""
    similarities, indices = _first(found, k)
    similarities, indices = voters((similarities[query], indices[query]))
    similarities, indices = similarities[indices >= 0], indices[indices >= 0]
    if not len(indices):
        return Vote(None, 0, np.empty(0, object), indices, similarities, similarities, ())
    theirs = labels.iloc[indices] if isinstance(labels, pd.Series) else np.take(labels, indices)
    alone = similarities[None], np.arange(len(indices))[None]
    classes, codes = encode(theirs)
    share = _shares(alone, codes, len(classes), weights)[0]
    winner = _leaders(alone, codes, weights)[0, -1]
    counts, sums = np.bincount(codes), np.bincount(codes, similarities).astype(float)
    order = np.lexsort((-sums, -share, np.arange(len(classes)) != winner))
    best = classes[order][share[order] == share.max()].tolist()
    tied = tuple(best) if len(best) > 1 else ()
    is_weighed = WEIGHS_BY_SIMILARITY[weights] and similarities[0] > 0
    weighed = np.bincount(codes, np.fmax(similarities, 0)).astype(float)
    totals = weighed[order] if is_weighed else None
    classes, counts, sums, share = classes[order], counts[order], sums[order], share[order]
    return Vote(best[0], len(codes), classes, counts, sums, share, tied, totals)


def predictions(found: Found, labels: ArrayLike, k: int, weights: str = "uniform") -> Array:
    """The winning class of each query. A query without neighbours gets the commonest class."""
    classes, codes = encode(labels)
    winners = _by_block(_first(found, k), codes, weights, lambda _rows, led: led[:, -1].copy())
    return classes.take(np.concatenate(winners))


def shares(found: Found, labels: ArrayLike, k: int, weights: str = "uniform") -> Floats:
    """Each class's share of each query's vote, with the classes in sorted order.

    Neighbours that all weigh 0 count equally. A query without any gets the shares among all rows.
    """
    classes, codes = encode(labels)
    return _shares(_first(found, k), codes, len(classes), weights)


def _shares(found: Found, codes: Ints, n_classes: int, weights: str) -> Floats:
    similarities, indices = voters(found)
    weight = (indices >= 0).astype(float)
    if choose("weights", weights, WEIGHS_BY_SIMILARITY):
        np.fmax(similarities, 0, out=weight, where=similarities[:, :1] > 0)
    totals = np.zeros((len(indices), n_classes))
    np.add.at(totals, (np.arange(len(indices))[:, None], codes[indices]), weight)
    totals[~totals.any(axis=1)] = np.bincount(codes)
    totals /= totals.sum(axis=1, keepdims=True)
    return totals


def accuracy_by_k(
    found: Found, labels: ArrayLike, true_labels: ArrayLike, weights: str = "uniform"
) -> Floats:
    """The accuracy of `predictions` for every k that was searched; item 0 is for k = 1."""
    classes, codes = encode(labels)
    truth = pd.Index(classes).get_indexer(np.ravel(true_labels))
    require_one_label_each(len(found[1]), len(truth))
    require_rows_to_score(len(truth))
    right = _by_block(
        found, codes, weights, lambda rows, led: (led[:, 1:] == truth[rows, None]).sum(axis=0)
    )
    return np.asarray(np.sum(right, axis=0) / len(truth))


def encode(labels: ArrayLike) -> tuple[Array, Ints]:
    """The classes in sorted order, and each label's place among them."""
    codes, classes = pd.factorize(np.ravel(labels), sort=True)
    if (codes < 0).any():
        raise TextlabError(_("Some labels are missing. Leave those rows out."))
    return np.asarray(classes), codes


def _first(found: Found, k: int) -> Found:
    require_k(k)
    return found[0][:, :k], found[1][:, :k]


def _by_block(
    found: Found, codes: Ints, weights: str, reduce: Callable[[slice, Ints], Ints]
) -> list[Ints]:
    """`reduce(rows, their leaders)` for each block of queries."""
    similarities, indices = found
    step = max(1, BLOCK_VOTES // max(indices.shape[1], 1))
    return map_blocks(
        lambda rows: reduce(rows, _leaders((similarities[rows], indices[rows]), codes, weights)),
        [slice(start, start + step) for start in range(0, max(len(indices), 1), step)],
    )


def _leaders(found: Found, codes: Ints, weights: str) -> Ints:
    """The class that leads each query's vote after 0, 1, 2, … neighbours."""
    similarities, indices = voters(found)
    sizes = np.bincount(codes)
    leaders = np.full((len(indices), indices.shape[1] + 1), sizes.argmax(), np.int32)
    count_votes(
        np.array(similarities, np.float32, order="C"),
        np.append(codes, -1).astype(np.int32)[indices],
        choose("weights", weights, WEIGHS_BY_SIMILARITY),
        np.empty((len(sizes), 4)),
        leaders,
    )
    return leaders
