"""For each term, the texts that have it."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_matrix

from textlab.runtime.arrays import Ints
from textlab.text.cleaning import StopWords, steps_of
from textlab.text.tokenizing import Texts, as_tokens
from textlab.vectors.vectorizer import Vectorizer


class Postings(NamedTuple):
    """The rows that have a term, in ascending order, and how often each has it."""

    rows: Ints
    counts: Ints


class InvertedIndex:
    """The matrix of counts, read by column. Every way of scoring by words starts from it."""

    def __init__(self, texts: Texts, stop_words: StopWords = None, stem: str | None = None) -> None:
        self.steps = steps_of("standard", stop_words, stem)
        tokens = as_tokens(texts, self.steps)
        self.vectorizer = Vectorizer("count", stop_words=stop_words, stem=stem, dtype=np.float32)
        self.counts = self.vectorizer.fit_transform(tokens)
        self.lengths = tokens.lengths

    def column(self, term: str) -> int:
        """The column of a cleaned term, or -1 if no text has it."""
        return int(self.vectorizer.terms_.ids_of([term])[0])

    def postings(self, term: str) -> Postings:
        """The postings of a cleaned term."""
        column, matrix = self.column(term), self._by_column
        span = slice(*matrix.indptr[column : column + 2]) if column >= 0 else slice(0)
        return Postings(matrix.indices[span], matrix.data[span].astype(int))

    @cached_property
    def _by_column(self) -> csc_matrix:
        return self.counts.tocsc()
