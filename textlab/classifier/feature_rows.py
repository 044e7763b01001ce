"""Rows of features that remember which tokens they came from, so that they can be explained."""

from dataclasses import dataclass

import numpy as np

from textlab.runtime.arrays import Array, Floats, Ints
from textlab.runtime.threads import kernel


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
        _gather(found, starts, offsets, token_factors, n_columns, slots, *outputs)
        n = indptr[-1]
        return cls(indptr, columns[:n], counts[:n], factors[:n], starts, cells)

    def credit(self, amounts: Floats, token_factors: Floats, are_ngrams: bool) -> Floats:
        """For each token, its part of the cells' `amounts`, which are for a factor of 1.

        With `are_ngrams`, a token's nth occurrence is n tokens long, and they share it equally.
        """
        pushes = np.zeros(len(token_factors))
        _credit(self.starts, self.cells, amounts, token_factors, are_ngrams, pushes)
        return pushes


def multiply(indptr: Ints, columns: Ints, values: Floats, weights: Floats) -> Floats:
    """Sparse rows times `weights`. SciPy would first copy the weights to the rows' precision."""
    scores = np.zeros((len(indptr) - 1, weights.shape[1]))
    _multiply(indptr, columns, values, weights, scores)
    return scores


@kernel()
def _multiply(indptr: Array, columns: Array, values: Array, weights: Array, scores: Array) -> None:
    for row in range(len(scores)):
        for i in range(indptr[row], indptr[row + 1]):
            column, value = columns[i], values[i]
            for k in range(weights.shape[1]):
                scores[row, k] += value * weights[column, k]


@kernel()
def _gather(
    found: Array,
    starts: Array,
    offsets: Array,
    token_factors: Array,
    n_columns: int,
    slots: Array,
    indptr: Array,
    columns: Array,
    counts: Array,
    factors: Array,
    cells: Array,
) -> None:
    """`slots` is a hash table of cells. Those of earlier texts count as empty: no need to clear."""
    n, mask = 0, len(slots) - 1
    for row in range(len(offsets) - 1):
        first = n
        for token in range(offsets[row], offsets[row + 1]):
            for i in range(starts[token], starts[token + 1]):
                column, cells[i] = found[i], -1
                if column >= n_columns:
                    continue
                slot = (column * 0x9E3779B1 >> 12) & mask
                while slots[slot] >= first and columns[slots[slot]] != column:
                    slot = (slot + 1) & mask
                if slots[slot] < first:
                    slots[slot], columns[n], counts[n], factors[n] = n, column, 0, 0.0
                    n += 1
                cell = cells[i] = slots[slot]
                counts[cell] += 1
                factors[cell] += token_factors[token]
        indptr[row + 1] = n


@kernel()
def _credit(
    starts: Array, cells: Array, amounts: Array, factors: Array, are_ngrams: bool, pushes: Array
) -> None:
    for token in range(len(pushes)):
        for i in range(starts[token], starts[token + 1]):
            if cells[i] >= 0:
                length = i - starts[token] + 1 if are_ngrams else 1
                for j in range(token, token + length):
                    pushes[j] += amounts[cells[i]] * factors[token] / length
