"""The k rows with the greatest cosine to each query: exact, in bounded memory, on all cores.

The cosines of a query with all rows are a weighted sum of the columns that the query uses. Columns
that many rows use (`the`, or any column of a dense matrix) are stored whole and added a tile at a
time. The others are stored as lists of the rows that use them. Each cosine is summed in an order
that depends on the query alone, so identical rows tie exactly and a batch changes nothing, neither
of which a BLAS matrix product can promise.
"""

import math
from numbers import Integral
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.runtime.arrays import Floats, Ints
from textlab.runtime.threads import Progress, map_blocks, silent
from textlab.similarity._top_k import NOTHING, TILE, add_columns, keep_best, store_columns
from textlab.similarity.cosine import Rows, unit_rows

COMMON_SHARE = 1 / 8
"""A column that this share of the rows use is quicker to add whole than row by row."""
BLOCK_SCORES = 3_000_000
"""How many cosines each thread holds at a time."""


class Neighbors(NamedTuple):
    """A row for each query, best first. NaN and -1 fill the places that have no neighbour."""

    similarities: Floats
    indices: Ints


class CosineIndex:
    """Rows arranged for searching. It never changes, so any number of threads may share it.

    A zero row has no cosine: it is nobody's neighbour, and as a query it finds none.
    """

    def __init__(self, rows: Rows) -> None:
        rows = _unit_csr(rows)
        self.n_rows, self.n_columns = rows.shape
        self._zero_rows = np.flatnonzero(np.diff(rows.indptr) == 0)
        self.n_searchable = self.n_rows - len(self._zero_rows)

        uses = np.bincount(rows.indices, minlength=self.n_columns)
        common = uses > COMMON_SHARE * max(self.n_rows, TILE)
        starts = np.concatenate([[0], np.cumsum(np.where(common, 0, uses))])
        self._columns = (
            np.where(common, np.cumsum(common) - 1, -1).astype(np.int32),
            _aligned_zeros(-(-self.n_rows // TILE), common.sum(), TILE),
            starts,
            np.empty(starts[-1], np.uint32),
            np.empty(starts[-1], np.float32),
        )
        store_columns(rows.indptr, rows.indices, rows.data, *self._columns, starts.copy())

    def search(
        self, queries: Rows, k: int, leave_out: ArrayLike | None = None, progress: Progress = silent
    ) -> Neighbors:
        """The `k` nearest rows to each query; among equals, the lower row number comes first.

        `leave_out` names, for each query, a row that may not be its neighbour (-1 for none).
        `k` is capped at the number of rows that can be found.
        """
        require_k(k)
        queries = _unit_csr(queries)
        n_queries, n_columns = queries.shape
        if n_columns != self.n_columns:
            raise TextlabError(
                _(
                    "The queries have {found} columns, but the training rows have {wanted}.",
                    found=n_columns,
                    wanted=self.n_columns,
                )
            )
        left_out = self._left_out(leave_out, n_queries)
        each_loses_one = n_queries > 0 and left_out.min() >= 0
        k = min(k, self.n_searchable - int(each_loses_one))
        found = Neighbors(np.empty((n_queries, k), np.float32), np.empty((n_queries, k), np.int32))
        width = -(-self.n_rows // TILE) * TILE
        step = max(1, min(256, BLOCK_SCORES // max(width, 1)))

        def search_block(start: int) -> None:
            block = slice(start, start + step)
            bounds = queries.indptr[start : start + step + 1]
            scores = np.empty((len(bounds) - 1, width), np.float32)
            add_columns(bounds, queries.indices, queries.data, *self._columns, scores)
            scores[:, self.n_rows :] = scores[:, self._zero_rows] = -np.inf
            scores[np.diff(bounds) == 0] = -np.inf
            leaving = np.flatnonzero(left_out[block] >= 0)
            scores[leaving, left_out[block][leaving]] = -np.inf
            found.similarities[block], found.indices[block] = _best(scores, k)

        if k > 0:
            map_blocks(search_block, range(0, n_queries, step), progress)
        return found

    def _left_out(self, leave_out: ArrayLike | None, n_queries: int) -> Ints:
        """The row that each query must skip, or -1 if it could not be found anyway."""
        if leave_out is None:
            return np.full(n_queries, -1)
        rows = np.atleast_1d(leave_out)
        whole = rows.shape == (n_queries,) and rows.dtype.kind in "iu"
        if not whole or ((rows < -1) | (rows >= self.n_rows)).any():
            raise TextlabError(_("leave_out needs one training row number, or -1, for each query."))
        return np.where(np.isin(rows, self._zero_rows), -1, rows.astype(int))


def require_k(k: object) -> None:
    """Refuse a number of neighbours that is not 1, 2, 3, …"""
    if not isinstance(k, Integral) or int(k) < 1:
        raise TextlabError(_("k must be a whole number of at least 1, not {k!r}.", k=k))


def _unit_csr(rows: Rows) -> sparse.csr_array:
    """Unit rows in the one form that the loops are compiled for, with no stored zeros."""
    rows = unit_rows(rows)
    if sparse.issparse(rows):
        columns, bounds = rows.indices.astype(np.int32, copy=False), rows.indptr
        values = rows.data
    else:  # SciPy's own conversion takes as long as a search.
        columns = np.tile(np.arange(rows.shape[1], dtype=np.int32), len(rows))
        bounds, values = np.arange(len(rows) + 1, dtype=np.int32) * rows.shape[1], rows.ravel()
    csr = sparse.csr_array(
        (values.astype(np.float32), columns, bounds.astype(np.int32)), rows.shape
    )
    csr.eliminate_zeros()
    return csr


def _aligned_zeros(*shape: int) -> Floats:
    """Zeros that start on a 64-byte cache line, so that no wide load straddles two."""
    memory = np.zeros(math.prod(shape) + 16, np.float32)
    return memory[-memory.ctypes.data % 64 // 4 :][: math.prod(shape)].reshape(shape)


def _best(scores: Floats, k: int) -> Neighbors:
    """The `k` greatest finite scores of each row, and their columns."""
    keys = np.full((len(scores), k), NOTHING)
    keep_best(scores, keys)
    keys = np.sort(keys, axis=1)[:, ::-1]
    indices = ~keys.astype(np.int32)
    similarities = np.take_along_axis(scores, indices, axis=1)
    similarities[indices < 0] = np.nan
    return Neighbors(similarities, indices)
