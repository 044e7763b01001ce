"""Dense rows for `top_k`, with their compiled loops. Importing this starts numba.

The rows are stored as `panels[row // PANEL, column, row % PANEL]`. A zero row is stored as NaN,
which is never greater than anything, and so never found.
"""

import math

import numpy as np
from scipy import sparse

from textlab.runtime.arrays import Floats, Ints, aligned_zeros
from textlab.runtime.kernels import kernel
from textlab.runtime.threads import THREADS, map_blocks
from textlab.similarity._dense_product import GROUP, PANEL, multiply
from textlab.similarity._top_k import NOTHING, push
from textlab.similarity.cosine import Rows, require_finite

BLOCK_NUMBERS = 3_000_000
"""How many of the rows' numbers a thread stores at a time."""
BLOCK_BYTES = 600_000
"""How much of dense queries and their neighbours each thread holds: what fits its cache."""


class DenseRows:
    """Panels of unit rows. Each is multiplied with a block of queries while it is in the cache."""

    def __init__(self, rows: Floats) -> None:
        self._panels = aligned_zeros(-(-len(rows) // PANEL), rows.shape[1], PANEL)
        step = max(1, BLOCK_NUMBERS // PANEL // max(rows.shape[1], 1))

        def store_block(start: int) -> Floats:
            part = rows[start * PANEL : (start + step) * PANEL]
            lengths = _lengths(part)
            _store_panels(part, lengths, self._panels[start : start + step])
            return lengths

        lengths = map_blocks(store_block, range(0, max(len(self._panels), 1), step))
        self.zero_rows = np.flatnonzero(np.concatenate(lengths) == 0)

    def prepare(self, queries: Rows, k: int) -> tuple[Rows, int]:
        """The queries as `best` needs them, and how many it should get at a time."""
        queries = queries.toarray() if sparse.issparse(queries) else queries
        lengths = _lengths(queries)
        lengths[lengths == 0] = np.nan
        fitting = max(1, BLOCK_BYTES // (4 * queries.shape[1] + 8 * k + 1))
        # Equal blocks, as many for each thread; but a few queries are not worth a thread.
        n_blocks = max(1, math.ceil(len(queries) / fitting / THREADS)) * THREADS
        step = max(len(queries) / n_blocks, min(fitting, 64))
        return (queries / lengths[:, None]).astype(np.float32), math.ceil(step / GROUP) * GROUP

    def best(self, queries: Rows, block: slice, left_out: Ints, k: int) -> Ints:
        """The keys of the `k` nearest rows to each query of the block, in no order."""
        groups = np.full((-(-len(left_out) // GROUP) * GROUP, queries.shape[1]), np.nan, np.float32)
        groups[: len(left_out)] = queries[block]
        keys = np.full((len(left_out), k), NOTHING)
        _search_panels(groups, self._panels, left_out, keys)
        return keys


def _lengths(rows: Floats) -> Floats:
    lengths = np.empty(len(rows))
    _measure_rows(rows, lengths)
    require_finite(lengths)
    return lengths


@kernel(error_model="numpy")
def _store_panels(rows: Floats, lengths: Floats, panels: Floats) -> None:
    """Put the rows, each divided by its length, into `panels`. NaN fills the last one."""
    for panel in range(len(panels)):
        if (panel + 1) * PANEL > len(rows):
            panels[panel] = np.nan
        # A few columns at a time, so that both the reads and the writes stay in the cache.
        for start in range(0, rows.shape[1], 32):
            for row in range(panel * PANEL, min((panel + 1) * PANEL, len(rows))):
                scale = 1 / lengths[row]
                for column in range(start, min(start + 32, rows.shape[1])):
                    panels[panel, np.uint64(column), row - panel * PANEL] = (
                        rows[row, np.uint64(column)] * scale
                    )


@kernel(fastmath={"reassoc", "contract"})
def _measure_rows(rows: Floats, lengths: Floats) -> None:
    """The length of each row, in double precision."""
    for row in range(len(rows)):
        total = 0.0
        for column in range(rows.shape[1]):
            total += np.float64(rows[row, column]) ** 2
        lengths[row] = np.sqrt(total)


@kernel()
def _search_panels(queries: Floats, panels: Floats, left_out: Ints, keys: Ints) -> None:
    """Fill each query's row of `keys` with its best rows. Queries come in whole groups."""
    scores = np.empty((GROUP, PANEL), np.float32)
    worst = np.full(len(queries), -np.inf, np.float32)
    for panel in range(len(panels)):
        for first in range(0, len(queries), GROUP):
            multiply(queries[first : first + GROUP], panels[panel], scores)
            for member in range(GROUP):
                query, better = first + member, False
                for j in range(PANEL):
                    better |= scores[member, j] > worst[query]
                if not better:
                    continue
                for j in range(PANEL):
                    score, row = scores[member, j], panel * PANEL + j
                    if score > worst[query] and row != left_out[query]:
                        worst[query] = push(keys, query, min(max(score, -1), 1), row)
