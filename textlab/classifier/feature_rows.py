"""Rows of features that remember which tokens they came from, so that they can be explained."""

from dataclasses import dataclass

import numpy as np

from textlab.classifier import _loops
from textlab.runtime.arrays import Floats, Ints


@dataclass(frozen=True)
class Bag:
    """The terms of some texts. A cell is one term in one text, however often it occurs there."""

    indptr: Ints
    """Text `i` has the cells from `indptr[i]` up to `indptr[i + 1]`."""
    columns: Ints
    """For each cell, its term."""
    counts: Ints
    """For each cell, how often the term occurs."""
    factors: Floats
    """For each cell, the sum of the factors of the tokens where it starts."""
    starts: Ints
    """Token `j` starts the occurrences from `starts[j]` up to `starts[j + 1]`."""
    cells: Ints
    """For each occurrence, its cell, or -1 for an unknown term."""

    @classmethod
    def of(
        cls, found: Ints, starts: Ints, offsets: Ints, token_factors: Floats, n_columns: int
    ) -> "Bag":
        """Gather occurrences, given the column `found` for each (`n_columns` or more for none)."""
        columns, counts, cells = np.empty((3, len(found)), np.int32)
        factors, indptr = np.empty(len(found)), np.zeros(len(offsets), np.int64)
        longest = int(np.diff(starts[offsets]).max(initial=0))
        slots = np.full(2 << longest.bit_length(), -1, np.int32)
        outputs = (indptr, columns, counts, factors, cells)
        _loops.gather(found, starts, offsets, token_factors, n_columns, slots, *outputs)
        n = indptr[-1]
        return cls(indptr, columns[:n], counts[:n], factors[:n], starts, cells)

    def credit(self, amounts: Floats, token_factors: Floats, are_ngrams: bool) -> Floats:
        """For each token, its part of the cells' `amounts`, which are for a factor of 1.

        With `are_ngrams`, a token's nth occurrence is n tokens long, and they share it equally.
        """
        pushes = np.zeros(len(token_factors))
        _loops.credit(self.cells, self.starts, amounts, token_factors, are_ngrams, pushes)
        return pushes


def multiply(indptr: Ints, columns: Ints, values: Floats, weights: Floats) -> Floats:
    """Sparse rows times `weights`. SciPy would first copy the weights to the rows' precision."""
    scores = np.zeros((len(indptr) - 1, weights.shape[1]))
    _loops.multiply(weights, values, columns, indptr, scores)
    return scores
