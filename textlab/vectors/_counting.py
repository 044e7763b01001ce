"""Compiled loops beneath `counting`."""

import numpy as np

from textlab.runtime.arrays import Array
from textlab.runtime.kernels import kernel


@kernel(steps=lambda cells, *rest: len(cells))
def count_runs(
    cells: Array,
    offsets: Array,
    stride: int,
    n_columns: int,
    indices: Array,
    counts: Array,
    sizes: Array,
) -> int:
    """Turn each run of equal `cells` into a column and a count; gives how many there are."""
    n = 0
    for row in range(len(sizes)):
        first, previous, run = n, -1, 0
        for i in range(offsets[row], offsets[row + 1]):
            column = cells[i] - row * stride
            if column >= n_columns:
                break
            # Arithmetic instead of a branch, which the processor would guess wrong half the time.
            is_new = column != previous
            n += is_new
            run = run * (not is_new) + 1
            indices[n - 1], counts[n - 1], previous = column, run, column
        sizes[row] = n - first
    return n


@kernel(steps=lambda columns, totals: len(columns))
def tally(columns: Array, totals: Array) -> None:
    """Add 1 to the total of each of `columns`."""
    for i in range(len(columns)):
        totals[np.uint64(columns[i])] += 1
