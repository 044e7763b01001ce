"""The k rows with the greatest cosine to each query: exact, in bounded memory, on all cores.

Each cosine is summed in an order that depends on the query alone, so identical rows tie exactly and
a batch changes nothing, neither of which a BLAS matrix product can promise.
"""

from numbers import Integral
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.runtime.arrays import Floats, Ints, aligned_zeros
from textlab.runtime.threads import Progress, map_blocks, silent
from textlab.similarity import _top_k as loops
from textlab.similarity._top_k import NOTHING, TILE
from textlab.similarity.cosine import Rows, as_matrix, as_rows, unit_rows

if TYPE_CHECKING:
    from textlab.similarity._dense_rows import DenseRows

COMMON_SHARE = 1 / 8
"""A column that this share of the rows use is quicker to add whole than row by row."""
BLOCK_SCORES = 3_000_000
"""How many cosines of sparse rows each thread holds at a time."""


class Neighbors(NamedTuple):
    """A row for each query, best first. NaN and -1 fill the places that have no neighbour."""

    similarities: Floats
    indices: Ints


class _Index:
    """Rows arranged for searching. It never changes, so any number of threads may share it."""

    def __init__(self, stored: "_SparseRows | DenseRows", shape: tuple[int, int]) -> None:
        self._rows = stored
        self.n_rows, self.n_columns = shape
        self.n_searchable = self.n_rows - len(stored.zero_rows)

    def search(
        self, queries: Rows, k: int, leave_out: ArrayLike | None = None, progress: Progress = silent
    ) -> Neighbors:
        """The `k` nearest rows to each query; among equals, the lower row number comes first.

        `leave_out` names, for each query, a row that may not be its neighbour (-1 for none).
        `k` is capped at the number of rows that can be found.
        """
        require_k(k)
        queries = as_matrix(queries)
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
        prepared, step = self._rows.prepare(queries, k)

        def search_block(start: int) -> None:
            block = slice(start, start + step)
            keys = self._rows.best(prepared, block, left_out[block], k)
            found.similarities[block], found.indices[block] = _sorted(keys)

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
        return np.where(np.isin(rows, self._rows.zero_rows), -1, rows.astype(int))


class CosineIndex(_Index):
    """Finds the rows with the greatest cosine, whether they are sparse or dense.

    A zero row has no cosine: it is nobody's neighbour, and as a query it finds none.
    """

    def __init__(self, rows: Rows) -> None:
        from textlab.similarity._dense_rows import DenseRows

        rows = as_matrix(rows)
        stored = _SparseRows(rows) if sparse.issparse(rows) else DenseRows(rows)
        super().__init__(stored, rows.shape)


class DotIndex(_Index):
    """Finds the sparse rows with the greatest dot product, of those where it is above 0."""

    def __init__(self, rows: Rows) -> None:
        rows = as_matrix(rows)
        self._unscaled = _UnscaledRows(rows)
        super().__init__(self._unscaled, rows.shape)

    def products(self, queries: Rows) -> Floats:
        """Each query's dot product with every row, which is quicker than ranking them all."""
        queries = _compact_csr(as_rows(queries))
        return self._unscaled.products(queries, queries.indptr)[:, : self.n_rows]


def best_of(scores: Floats, k: int) -> Neighbors:
    """The `k` greatest scores of each row, with their columns. NaN and -inf are left out."""
    require_k(k)
    padded = np.full((len(scores), -(-scores.shape[1] // TILE) * TILE), -np.inf, np.float32)
    padded[:, : scores.shape[1]] = scores
    keys = np.full((len(scores), k), NOTHING)
    loops.keep_best(padded, np.full(len(scores), -1), np.inf, keys)
    return _sorted(keys)


class _SparseRows:
    """The dot products of a query with all rows are a weighted sum of the columns that it uses.

    Columns that many rows use, such as `the`, are stored whole and added a tile at a time. The
    others are stored as lists of the rows that use them.
    """

    _scale = staticmethod(unit_rows)

    def __init__(self, rows: Rows) -> None:
        rows = _compact_csr(self._scale(rows))
        self._n_rows, n_columns = rows.shape
        self._width = -(-self._n_rows // TILE) * TILE
        self.zero_rows = np.flatnonzero(np.diff(rows.indptr) == 0)

        uses = np.bincount(rows.indices, minlength=n_columns)
        common = uses > COMMON_SHARE * max(self._n_rows, TILE)
        starts = np.concatenate([[0], np.cumsum(np.where(common, 0, uses))])
        self._columns = (
            np.where(common, np.cumsum(common) - 1, -1).astype(np.int32),
            aligned_zeros(self._width // TILE, common.sum(), TILE),
            starts,
            np.empty(starts[-1], np.uint32),
            np.empty(starts[-1], np.float32),
        )
        loops.store_columns(rows.indptr, rows.indices, rows.data, *self._columns, starts.copy())

    def prepare(self, queries: Rows, k: int) -> tuple[Rows, int]:
        """The queries as `best` needs them, and how many it should get at a time."""
        step = max(1, min(256, BLOCK_SCORES // max(self._width, 1)))
        return _compact_csr(self._scale(queries)), step

    def best(self, queries: Rows, block: slice, left_out: Ints, k: int) -> Ints:
        """The keys of the `k` nearest rows to each query of the block, in no order."""
        bounds = queries.indptr[block.start : block.stop + 1]
        scores = self.products(queries, bounds)
        scores[:, self._n_rows :] = scores[:, self.zero_rows] = -np.inf
        scores[np.diff(bounds) == 0] = -np.inf
        keys = np.full((len(scores), k), NOTHING)
        loops.keep_best(scores, left_out, 1.0, keys)
        return keys

    def products(self, queries: Rows, bounds: Ints) -> Floats:
        """The dot products of the queries within these `bounds`, padded to whole tiles."""
        scores = np.empty((len(bounds) - 1, self._width), np.float32)
        loops.add_columns(bounds, queries.indices, queries.data, *self._columns, scores)
        return scores


class _UnscaledRows(_SparseRows):
    """Sparse rows as they are, for queries of a few columns."""

    _scale = staticmethod(as_rows)

    def __init__(self, rows: Rows) -> None:
        super().__init__(rows)
        self._peaks = np.abs(self._columns[1]).max(axis=0, initial=0).max(axis=1)

    def best(self, queries: Rows, block: slice, left_out: Ints, k: int) -> Ints:
        """The keys of the `k` best rows for each query of the block, in no order."""
        bounds = queries.indptr[block.start : block.stop + 1]
        keys = np.full((len(left_out), k), NOTHING)
        loops.best_products(
            bounds, queries.indices, queries.data, *self._columns, self._peaks, left_out, keys
        )
        return keys


def require_k(k: object) -> None:
    """Refuse a number of neighbours that is not 1, 2, 3, …"""
    if not isinstance(k, Integral) or int(k) < 1:
        raise TextlabError(_("k must be a whole number of at least 1, not {k!r}.", k=k))


def _sorted(keys: Ints) -> Neighbors:
    found = Neighbors(np.empty(keys.shape, np.float32), np.empty(keys.shape, np.int32))
    keys.sort(axis=1)
    loops.read_keys(keys, *found)
    return found


def _compact_csr(rows: Rows) -> sparse.csr_array:
    """Rows in the one form that the loops are compiled for, with no stored zeros."""
    rows = sparse.csr_array(rows)
    columns, bounds = rows.indices.astype(np.int32), rows.indptr.astype(np.int32)
    csr = sparse.csr_array((rows.data.astype(np.float32), columns, bounds), rows.shape)
    csr.eliminate_zeros()
    return csr
