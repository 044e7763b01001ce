"""The document-term matrix, and how it is stored."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix

from textlab.charts import palette
from textlab.charts.blocks import meter, note, number, percent, scrolling, table
from textlab.charts.legends import colour_scale
from textlab.charts.markup import Html, join, tag
from textlab.i18n import _, figure
from textlab.runtime.arrays import Floats, Ints

MAX_COLUMNS = 60
SMALL_COLUMNS = 24
"""Up to so many columns leave room for a number in each cell."""
TINY_COLUMNS = 13
"""Up to so many leave room to write the terms across."""
MAX_CELLS = 24


@dataclass(frozen=True)
class Storage:
    """The size of a matrix, and what CSR stores of it."""

    n_rows: int
    n_columns: int
    n_stored: int
    sparse_bytes: int

    @property
    def n_cells(self) -> int:
        """Zeros included."""
        return self.n_rows * self.n_columns

    @property
    def dense_bytes(self) -> int:
        """At eight bytes a weight."""
        return 8 * self.n_cells


def fitting_columns(matrix: csr_matrix) -> Ints:
    """As many columns as fit: the last row's, the last one (`[UNK]`), then those most in use."""
    last = matrix.shape[1] - 1
    own = matrix[-1].indices[: MAX_COLUMNS - 1]
    used, n_rows = np.unique(matrix.indices, return_counts=True)
    wanted = [*own, last, *used[np.argsort(-n_rows, kind="stable")], *range(min(last, MAX_COLUMNS))]
    return np.sort(list(dict.fromkeys(wanted))[:MAX_COLUMNS])


def heatmap(
    weights: Floats, rows: Sequence[str], terms: Sequence[str], chosen: int, footnote: str
) -> Html:
    """A shaded cell for each weight. The last row is the user's; each row's name is a button."""
    largest = float(np.abs(weights).max(initial=0)) or 1
    is_small = len(terms) <= SMALL_COLUMNS
    digits_fit = is_small or (largest < 100 and bool((weights == weights.round()).all()))
    darkest = 0.5 if digits_fit else 0.85  # Digits stay legible.
    head = tag("tr", tag("td"), [tag("th", tag("span", term[:14]), title=term) for term in terms])
    body = []
    for i, (name, row) in enumerate(zip(rows, weights, strict=True)):
        cells = [Html('<td data-zero="0"></td>' if is_small else "<td></td>")] * len(terms)
        for j in np.flatnonzero(row).tolist():
            cells[j] = tag(
                "td.minus" if row[j] < 0 else "td.plus",
                number(row[j], 2 + (largest < 0.1)) if digits_fit else "−" if row[j] < 0 else None,
                style=f"--share:{0.15 + darkest * abs(row[j]) / largest:.0%}",
                title=f"{terms[j]}: {number(row[j])}",
            )
        button = tag("button", name, data_pick=i, aria_pressed=str(i == chosen).lower(), dir="auto")
        body.append(tag("tr.yours" if i == len(rows) - 1 else "tr", tag("th", button), cells))
    scale = colour_scale("0", number(largest, 2), 0.15 + darkest)
    kind = ".small" * is_small + ".tiny" * (len(terms) <= TINY_COLUMNS)
    return join(
        scrolling(tag(f"table.tl-matrix{kind}", head, body)),
        tag("div.tl-foot", note(footnote), scale),
    )


def csr_row(matrix: csr_matrix, row: int, terms: Sequence[str]) -> Html:
    """What CSR stores for one row, whose first stored columns are named `terms`."""
    start, end = matrix.indptr[row : row + 2].tolist()
    cells = slice(start, start + len(terms))
    more = ["…"] * (end > cells.stop)
    pointers = [
        tag("mark" if i in (row, row + 1) else "span", str(n)) for i, n in enumerate(matrix.indptr)
    ]
    stored = [
        [_("term"), *terms, *more],
        ["indices", *map(str, matrix.indices[cells]), *more],
        ["data", *(number(value, 3) for value in matrix.data[cells]), *more],
    ]
    return join(
        table([], stored, "csr") if terms else tag("p", _("This row is all zeros.")),
        tag("div.tl-indptr", tag("span", "indptr"), pointers),
        note(
            _(
                "Zeros are not stored. For the rows above, indptr says that this row fills places "
                "{start} up to {end} of two long lists: indices (the columns) and data (the "
                "weights).",
                start=start,
                end=end,
            )
        ),
    )


def sizes(storage: Storage) -> str:
    """Dense against sparse storage, in a line."""
    return _(
        "The whole matrix takes {dense} dense, and {sparse} sparse.",
        dense=_size(storage.dense_bytes),
        sparse=_size(storage.sparse_bytes),
    )


def memory(storage: Storage) -> Html:
    """Dense against sparse storage, and why they differ."""
    dense, sparse = storage.dense_bytes, storage.sparse_bytes
    rows = [
        (_("Dense"), meter(dense / max(dense, sparse), palette.NEUTRAL), _size(dense)),
        (_("Sparse (CSR)"), meter(sparse / max(dense, sparse)), _size(sparse)),
    ]
    summary = _(
        "{rows:,} documents × {columns:,} terms make {cells:,} cells, and {share} of them are not "
        "zero. Dense takes 8 bytes for every cell; CSR takes 12 for each of those, and 4 a row.",
        rows=storage.n_rows,
        columns=storage.n_columns,
        cells=storage.n_cells,
        share=percent(storage.n_stored / storage.n_cells, 2),
    )
    return join(table([], rows, "meters"), note(summary))


def two_rows(counts: Floats, terms: Sequence[str]) -> Html:
    """The rows of two sentences, with the cells that differ marked."""
    differs = counts[0] != counts[1]
    rows = [
        [
            name,
            *(tag("mark" if d else "span", number(n)) for n, d in zip(row, differs, strict=True)),
        ]
        for name, row in zip("AB", counts, strict=True)
    ]
    verdict = _("The same row: a bag of words forgets their order.")
    if differs.any():
        verdict = _("Different rows, in {n} of {total} columns.", n=differs.sum(), total=len(terms))
    return join(table(["", *terms], rows), tag("p", tag("b", verdict)))


def _size(n_bytes: float) -> str:
    power = min(4, (len(str(int(n_bytes))) - 1) // 3)
    return f"{figure(n_bytes / 1000**power, '.3g')} {('B', 'kB', 'MB', 'GB', 'TB')[power]}"
