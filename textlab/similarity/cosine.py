"""The cosine of the angle between two vectors, as on the whiteboard.

    cos(a, b) = a · b / (|a| |b|)

A zero vector points nowhere, so its cosine with anything is undefined: NaN, never 0.
"""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.runtime.arrays import Floats, Ints

Rows: TypeAlias = Any
"""A vector in each row: a SciPy sparse matrix, or anything that NumPy reads as a 2-D array."""


def dot(a: ArrayLike, b: ArrayLike) -> float:
    """a · b = a₁b₁ + a₂b₂ + …"""
    return float(np.dot(np.asarray(a, float), np.asarray(b, float)))


def norm(a: ArrayLike) -> float:
    """|a| = √(a · a), the length of the arrow."""
    return float(np.sqrt(dot(a, a)))


def cosine(a: ArrayLike, b: ArrayLike) -> float:
    """a · b / (|a| |b|), clipped because rounding can give 1.0000000000000002."""
    lengths = norm(a) * norm(b)
    return float(np.clip(dot(a, b) / lengths, -1, 1)) if lengths else np.nan


def angle(a: ArrayLike, b: ArrayLike) -> float:
    """The angle between two vectors, from 0 to 180 degrees."""
    return float(np.degrees(np.arccos(cosine(a, b))))


def row_norms(rows: Rows) -> Floats:
    """The length of each row."""
    rows = as_rows(rows)
    squares = rows.power(2) if sparse.issparse(rows) else rows**2
    return np.asarray(np.sqrt(squares.sum(axis=1)), float)


def unit_rows(rows: Rows) -> Rows:
    """Each row divided by its length. A zero row stays zero."""
    rows = as_rows(rows)
    lengths = row_norms(rows)
    lengths[lengths == 0] = 1
    if sparse.issparse(rows):
        values = rows.data / np.repeat(lengths, np.diff(rows.indptr))
        return sparse.csr_array((values, rows.indices.copy(), rows.indptr.copy()), rows.shape)
    return rows / lengths[:, None]


def cosine_matrix(a: Rows, b: Rows | None = None) -> Floats:
    """The cosine of every row of `a` with every row of `b` (or of `a`): one product, Â B̂ᵀ."""
    b = a if b is None else b
    product = unit_rows(a) @ unit_rows(b).T
    cosines: Floats = np.clip(product.toarray() if sparse.issparse(product) else product, -1, 1)
    cosines[row_norms(a) == 0, :] = np.nan
    cosines[:, row_norms(b) == 0] = np.nan
    return cosines


def side_by_side(a: Rows, b: Rows, weight: float = 0.5) -> Rows:
    """Two representations of the same texts as one sparse matrix: [Â, weight × B̂].

    Its cosines are a weighted mean of theirs, (cos_a + weight² cos_b) / (1 + weight²).
    """
    parts = sparse.csr_array(unit_rows(a)), sparse.csr_array(weight * unit_rows(b))
    return sparse.hstack(parts, format="csr")


@dataclass(frozen=True, eq=False)
class SharedColumns:
    """The columns that two unit vectors both use, largest product first."""

    columns: Ints
    a: Floats
    b: Floats
    products: Floats
    """a × b in each column. They add up to the cosine."""


def shared_columns(a: Rows, b: Rows) -> SharedColumns:
    """Where the cosine of two vectors comes from. Each may be a matrix of one row."""
    a, b = (unit_rows(sparse.csr_array(np.reshape(vector, (1, -1)))) for vector in (a, b))
    columns, in_a, in_b = np.intersect1d(a.indices, b.indices, return_indices=True)
    a, b = a.data[in_a], b.data[in_b]
    products = a * b
    order = np.argsort(-products, kind="stable")
    order = order[products[order] != 0]
    return SharedColumns(columns[order], a[order], b[order], products[order])


def as_rows(rows: Rows) -> Rows:
    """`as_matrix`, in double precision and known to be finite."""
    rows = as_matrix(rows)
    require_finite(rows.data if sparse.issparse(rows) else rows)
    return rows if sparse.issparse(rows) else rows.astype(float, copy=False)


def as_matrix(rows: Rows) -> Rows:
    """`rows` as CSR with each column once and in order, or as a C-ordered 2-D array of floats.

    Only an array that is in single precision stays so.
    """
    if sparse.issparse(rows):
        rows = rows.tocsr()
        if not rows.has_canonical_format:
            rows = rows.astype(float, copy=True)
            rows.sum_duplicates()
        values = rows.data.astype(float, copy=False)
        rows = sparse.csr_array((values, rows.indices, rows.indptr), shape=rows.shape)
        rows.has_canonical_format = True
    else:
        try:
            rows = np.asarray(rows)
            kind = np.float32 if rows.dtype == np.float32 else float
            rows = rows.astype(
                kind, "C", "unsafe" if rows.dtype == object else "same_kind", copy=False
            )
        except (TypeError, ValueError) as error:
            raise TextlabError(_("Expected rows of numbers. Vectorize texts first.")) from error
    if rows.ndim != 2:
        raise TextlabError(_("Expected a matrix, with one vector in each row."))
    return rows


def require_finite(numbers: Floats) -> None:
    """Refuse NaN and infinity."""
    if not np.isfinite(numbers).all():
        raise TextlabError(_("The vectors hold NaN or infinity. Use finite numbers."))
