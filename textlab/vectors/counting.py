"""The document-term matrix of counts."""

import numpy as np
from scipy.sparse import csr_matrix

from textlab.runtime.arrays import Array, Ints, compact
from textlab.runtime.threads import kernel, map_blocks
from textlab.text.tokenizing import Tokens, cut
from textlab.vectors.terms import BLOCK_TOKENS, Terms


def count_terms(tokens: Tokens, terms: Terms, unknown_column: bool = False) -> csr_matrix:
    """How often each term (column) occurs in each document (row).

    With `unknown_column`, one more column counts the terms that have none of their own. The counts
    have the smallest unsigned type that holds them, so widen them before any arithmetic.
    """
    word_ids, n_columns = terms.adopt(tokens), len(terms) + unknown_column
    stride = len(terms) + 2

    def count(rows: tuple[int, int]) -> tuple[Ints, Ints, Ints]:
        block = tokens.rows(*rows)
        columns = terms.locate(block, word_ids)
        # Numbering the cells row by row lets one sort bring equal terms of a row together.
        kind = np.int32 if len(block) * stride < 2**31 else np.int64
        row_starts: Array = np.arange(len(block), dtype=kind) * stride
        cells = columns.ravel() + row_starts.repeat(block.lengths * columns.shape[1])
        cells.sort()
        indices, counts = np.empty((2, len(cells)), np.int32)
        sizes = np.empty(len(block), np.int64)
        n = _runs(
            cells, block.offsets * columns.shape[1], stride, n_columns, indices, counts, sizes
        )
        return indices[:n].copy(), compact(counts[:n]), sizes

    indices, counts, sizes = zip(*map_blocks(count, cut(tokens.offsets, BLOCK_TOKENS)), strict=True)
    indptr = np.concatenate([[0], *sizes]).cumsum()
    cells = np.concatenate(counts), np.concatenate(indices), indptr
    return csr_matrix(cells, shape=(len(tokens), n_columns))


def document_frequency(counts: csr_matrix) -> Ints:
    """In how many documents each term occurs."""
    frequency = np.zeros(counts.shape[1], np.int64)
    np.add.at(frequency, counts.indices, 1)
    return frequency


def first_positions(tokens: Tokens, terms: Terms) -> Ints:
    """Where in the corpus each term is first seen."""
    columns = terms.locate(tokens).ravel()
    positions = np.full(len(terms) + 2, len(columns))
    np.minimum.at(positions, columns, np.arange(len(columns)))
    return positions[: len(terms)]


@kernel()
def _runs(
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
