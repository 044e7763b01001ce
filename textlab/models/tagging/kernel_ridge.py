"""Kernel ridge regression: a text's score is a weighted sum of its likenesses to the examples.

    weights = (K + λI)⁻¹ Y        scores = k(text, examples) · weights

K holds the likeness of each example to each other, and Y has a 1 where an example is in a category.
There is nothing to iterate, so the model can be solved again after every answer.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import linalg

from textlab.models.hybrid import HybridVectors
from textlab.runtime.arrays import Floats, Ints

STEEPNESS = 1.5
RIDGE = 0.5
BLOCK_CELLS = 4_000_000
REMEMBERED_CELLS = 40_000_000


def likeness(rows: HybridVectors, columns: HybridVectors) -> Floats:
    """A Gaussian kernel, (exp(1.5 × similarity) − 1) / (exp(1.5) − 1): near examples count most."""
    likenesses: Floats = np.expm1(STEEPNESS * rows.similarities(columns))
    likenesses /= float(np.expm1(STEEPNESS))
    return likenesses


def score(rows: HybridVectors, examples: HybridVectors, weights: Floats) -> Floats:
    """A score for each row and category, in bounded memory."""
    return np.vstack([likeness(rows[part], examples) @ weights for part in _parts(rows, examples)])


class Kernel:
    """The likeness of all `vectors` to those that are examples, remembered from fit to fit."""

    def __init__(self, vectors: HybridVectors) -> None:
        self.vectors = vectors
        self._known: dict[int, Floats] = {}

    def among(self, examples: Ints) -> Floats:
        """K: the likeness of each example to each other."""
        if known := self._recall(examples):
            return np.array([likenesses[examples] for likenesses in known])
        chosen = self.vectors[examples]
        square = np.empty((len(chosen), len(chosen)), np.float32)
        for part in _parts(chosen, chosen):
            square[part] = likeness(chosen[part], chosen)
        return square

    def scores(self, examples: Ints, weights: Floats) -> Floats:
        """`score` for all the vectors."""
        if known := self._recall(examples):
            scores: Floats = np.array(known).T @ weights
            return scores
        return score(self.vectors, self.vectors[examples], weights)

    def nearest(self, examples: Ints) -> Floats:
        """Each vector's greatest likeness to an example, and at least 0."""
        greatest = np.zeros(len(self.vectors), np.float32)
        if known := self._recall(examples):
            np.max(known, axis=0, initial=0, out=greatest)
        elif len(examples):
            chosen = self.vectors[examples]
            for part in _parts(self.vectors, chosen):
                greatest[part] = likeness(self.vectors[part], chosen).max(axis=1, initial=0)
        return greatest

    def row(self, place: int) -> Floats:
        """The likeness of one of the vectors to all."""
        return likeness(self.vectors, self.vectors[place : place + 1])[:, 0]

    def _recall(self, examples: Ints) -> list[Floats]:
        """Each example's likeness to all the vectors; nothing, if that is too much to keep."""
        if len(examples) * len(self.vectors) > REMEMBERED_CELLS:
            return []
        # Threads may share a kernel, so a full memory is replaced and never emptied.
        if (len(self._known) + len(examples)) * len(self.vectors) > 2 * REMEMBERED_CELLS:
            self._known = {}
        known = self._known
        if new := sorted({example for example in examples.tolist() if example not in known}):
            found = likeness(self.vectors, self.vectors[np.array(new)])
            known.update(zip(new, np.ascontiguousarray(found.T), strict=True))
        return [known[example] for example in examples.tolist()]


@dataclass(frozen=True, eq=False)
class Solution:
    """A weight for each example and category."""

    weights: Floats
    left_out: Floats
    """For the examples asked for, the scores that each would get if it were not an example."""


def solve(among: Floats, targets: Floats, leave_out: Ints) -> Solution:
    """Solve for the weights. Overwrites `among`.

    Example i, left out, scores Yᵢ − weightsᵢ / (K + λI)⁻¹ᵢᵢ.
    """
    among[np.diag_indices_from(among)] += RIDGE
    factor = linalg.cho_factor(among.T, overwrite_a=True, check_finite=False)
    weights = linalg.cho_solve(factor, targets, check_finite=False)
    units = (np.arange(len(targets))[:, None] == leave_out).astype(np.float32)
    inverse = linalg.cho_solve(factor, units, check_finite=False)
    diagonal = inverse[leave_out, np.arange(len(leave_out))]
    return Solution(weights, targets[leave_out] - weights[leave_out] / diagonal[:, None])


def _parts(rows: HybridVectors, columns: HybridVectors) -> Iterator[slice]:
    step = max(1, BLOCK_CELLS // len(columns))
    return (slice(start, start + step) for start in range(0, max(1, len(rows)), step))
