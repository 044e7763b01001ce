"""The document-term matrix of counts."""

import numpy as np
from scipy.sparse import csr_matrix

from textlab.runtime.arrays import Array, Ints, compact
from textlab.runtime.threads import map_blocks
from textlab.text.tokenizing import Tokens
from textlab.vectors._counting import count_runs, tally
from textlab.vectors.terms import Terms, blocks_of


def count_terms(
    tokens: Tokens, terms: Terms, unknown_column: bool = False, word_ids: Ints | None = None
) -> csr_matrix:
    """How often each term (column) occurs in each document (row).

    With `unknown_column`, one more column counts the terms that have none of their own. The counts
    have the smallest unsigned type that holds them, so widen them before any arithmetic.
    `word_ids` is `terms.ids_of(tokens.words)`, for a caller who has it.
    """
    word_ids = terms.ids_of(tokens.words) if word_ids is None else word_ids
    n_columns, stride = len(terms) + unknown_column, len(terms) + 2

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
        n = count_runs(
            cells, block.offsets * columns.shape[1], stride, n_columns, indices, counts, sizes
        )
        return indices[:n].copy(), compact(counts[:n]), sizes

    indices, counts, sizes = zip(*map_blocks(count, blocks_of(tokens.offsets)), strict=True)
    indptr = np.concatenate([[0], *sizes]).cumsum()
    cells = np.concatenate(counts), np.concatenate(indices), indptr
    return csr_matrix(cells, shape=(len(tokens), n_columns))


def document_frequency(counts: csr_matrix) -> Ints:
    """In how many documents each term occurs."""
    frequency = np.zeros(counts.shape[1], np.int64)
    tally(counts.indices, frequency)
    return frequency


def first_positions(tokens: Tokens, terms: Terms) -> Ints:
    """Where in the corpus each term is first seen."""
    columns = terms.locate(tokens).ravel()
    positions = np.full(len(terms) + 2, len(columns))
    np.minimum.at(positions, columns, np.arange(len(columns)))
    return positions[: len(terms)]
