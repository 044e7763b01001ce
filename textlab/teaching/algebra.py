"""The matrix operations that lead to cosine similarity, each with one cell worked out."""

from collections.abc import Callable
from dataclasses import dataclass

from textlab.i18n import N_
from textlab.runtime.arrays import Floats
from textlab.similarity.cosine import cosine_matrix, unit_rows

SCALE = 2

Products = list[tuple[float, ...]]
"""A sum of products, as the factors of each."""


@dataclass(frozen=True)
class Operation:
    """What is done to the matrices A and B."""

    title: str
    formula: str
    meaning: str
    apply: Callable[[Floats, Floats], Floats]
    cell: Callable[[Floats, Floats, int, int], Products]


def _row_by_row(a: Floats, b: Floats, i: int, j: int) -> Products:
    return list(zip(a[i], b[j], strict=True))


OPERATIONS = {
    "sum": Operation(
        N_("Sum"),
        "A + B",
        N_("Cells in the same place are added. Adding two rows of counts joins two texts."),
        lambda a, b: a + b,
        lambda a, b, i, j: [(a[i, j],), (b[i, j],)],
    ),
    "scale": Operation(
        N_("Scaling"),
        f"{SCALE} × A",
        N_("Every cell is multiplied. Each row gets longer, but keeps its direction."),
        lambda a, b: SCALE * a,
        lambda a, b, i, j: [(SCALE, a[i, j])],
    ),
    "elementwise": Operation(
        N_("Element-wise"),
        "A ∘ B",
        N_("Cells in the same place are multiplied. Add up one row, and you have a dot product."),
        lambda a, b: a * b,
        lambda a, b, i, j: [(a[i, j], b[i, j])],
    ),
    "transpose": Operation(
        N_("Transpose"),
        "Bᵀ",
        N_("Rows become columns."),
        lambda a, b: b.T,
        lambda a, b, i, j: [(b[j, i],)],
    ),
    "product": Operation(
        N_("Product"),
        "A Bᵀ",
        N_(
            "Each cell is the dot product of a row of A with a column of Bᵀ, which is a row of B. "
            "So one product compares every row with every row."
        ),
        lambda a, b: a @ b.T,
        _row_by_row,
    ),
    "cosines": Operation(
        N_("All cosines"),
        "Â B̂ᵀ",
        N_(
            "The hat means that each row is first divided by its norm. Between unit vectors the "
            "dot product is the cosine, so one matrix product gives all the cosines at once."
        ),
        cosine_matrix,
        lambda a, b, i, j: _row_by_row(unit_rows(a), unit_rows(b), i, j),
    ),
}

SPECIAL_MATRICES = {
    N_("Symmetric"): N_(
        "Equal to its own transpose. The cosines of some texts with themselves are symmetric, "
        "because the angle from a to b is the angle from b to a."
    ),
    N_("Identity"): N_("Ones on the diagonal and zeros elsewhere. It changes nothing: A I = A."),
    N_("Inverse"): N_(
        "The matrix that undoes another: A A⁻¹ = I. Only a square matrix can have one, and only if "
        "none of its rows is a combination of the others."
    ),
    N_("Co-occurrence"): N_(
        "A row and a column for each word; a cell counts how often the two occur together. In "
        "“red cat” and “red dog”, red meets cat once and dog once, and cat never meets dog. If X "
        "is the presence matrix, XᵀX counts this for each pair."
    ),
    N_("Covariance"): N_(
        "How each pair of columns rises and falls together. Subtract each column's mean from X; "
        "with n rows it is then XᵀX ÷ (n − 1). Its diagonal holds the variances."
    ),
}
