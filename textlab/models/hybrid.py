"""Vectors of meaning and of spelling, side by side.

A sentence vector knows that "late" is like "delayed", but blurs the product names and jargon of
one file. TF-IDF over pieces of words keeps those, through inflections and typos. So

    similarity = 0.6 × cosine of the sentence vectors + 0.4 × cosine of the TF-IDF vectors

The file's mean is first taken from each sentence vector, since what all texts share tells none
of them apart. Without the sentence model, the similarity is the second cosine alone.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.runtime.arrays import Array, Floats, Ints
from textlab.similarity.cosine import unit_rows
from textlab.storage import expect
from textlab.text.tokenizing import Tokens
from textlab.vectors.weighting import smooth_idf

MEANING_SHARE = 0.6
PIECE_LENGTH = 4
MAX_WORDS = 300
"""TF-IDF reads this many words of a text, which bounds the memory that long texts take."""


@dataclass(frozen=True, eq=False)
class HybridVectors:
    """A row for each text, in two parts that are scaled so that a dot product is the similarity."""

    meaning: Floats
    """It has no columns without the sentence model."""
    spelling: sparse.csr_array

    def __len__(self) -> int:
        return len(self.meaning)

    def __getitem__(self, rows: Ints | slice) -> "HybridVectors":
        return HybridVectors(self.meaning[rows], self.spelling[rows])

    def followed_by(self, other: "HybridVectors") -> "HybridVectors":
        """These rows, then those of `other`."""
        spelling = sparse.vstack([self.spelling, other.spelling], format="csr")
        return HybridVectors(np.vstack([self.meaning, other.meaning]), spelling)

    def similarities(self, other: "HybridVectors") -> Floats:
        """A row for each of these texts, and a column for each of `other`."""
        total: Floats = self.meaning @ other.meaning.T
        if len(other) == 1:  # One dense column is several times as fast, as after each label.
            total += self.spelling @ other.spelling.toarray().T
        else:
            total += (self.spelling @ other.spelling.T).toarray()
        return total

    def joined(self) -> sparse.csr_array:
        """Both parts as one matrix."""
        return sparse.hstack([sparse.csr_array(self.meaning), self.spelling], format="csr")

    def to_parts(self) -> dict[str, Array]:
        """Arrays for `storage.save_model`."""
        cells = self.spelling.tocoo()
        return {"meaning": self.meaning, "cells": np.array(cells.coords), "values": cells.data}

    @classmethod
    def from_parts(cls, arrays: Mapping[str, Array], space: "HybridSpace") -> Self:
        """The reverse of `to_parts`, inside `storage.load_model`."""
        meaning, values = arrays["meaning"], arrays["values"]
        expect(meaning.shape[1:] == space.centre.shape and meaning.dtype == values.dtype == "f4")
        shape = len(meaning), len(space.idf)
        return cls(meaning, sparse.coo_array((values, tuple(arrays["cells"])), shape).tocsr())


@dataclass(frozen=True, eq=False)
class HybridSpace:
    """What is learned from a file in order to give any text its `HybridVectors`."""

    centre: Floats
    """The mean sentence vector; empty without the sentence model."""
    columns: dict[str, int]
    """The column of each piece."""
    idf: Floats

    @classmethod
    def of(cls, tokens: Tokens, sentences: Floats) -> Self:
        """Learn from texts and their sentence vectors."""
        pieces = sorted({piece for word in tokens.words for piece in pieces_of(word)})
        columns = {piece: column for column, piece in enumerate(pieces)}
        counts = count_words(tokens) @ _count_pieces(tokens.words, columns)
        idf = smooth_idf(np.bincount(counts.indices, minlength=len(pieces)), len(tokens))
        # The mean of a handful of texts is mostly their own meaning, so it is shrunk towards 0.
        centre = sentences.sum(axis=0, dtype=float) / (len(sentences) + 5)
        return cls(centre.astype(np.float32), columns, idf.astype(np.float32))

    @property
    def uses_sentences(self) -> bool:
        """Whether the vectors have a part for meaning."""
        return len(self.centre) > 0

    def place(self, tokens: Tokens, sentences: Floats) -> HybridVectors:
        """The vectors of texts. Each depends on its own text alone."""
        if sentences.shape[1:] != self.centre.shape:
            raise TextlabError(
                _(
                    "The vectors have {found} columns, but the model learned from {wanted}.",
                    found=sentences.shape[1],
                    wanted=len(self.centre),
                )
            )
        share = MEANING_SHARE if self.uses_sentences else 0
        weights = count_words(tokens) @ self.pieces_in(tokens.words)
        weights.data = (1 + np.log(weights.data)) * self.idf[weights.indices]
        spelling = unit_rows(weights) * np.sqrt(1 - share)
        meaning = sentences - self.centre
        lengths = np.linalg.norm(meaning, axis=1, keepdims=True)
        meaning *= sentences.any(axis=1, keepdims=True) * share**0.5 / np.maximum(lengths, 1e-9)
        return HybridVectors(meaning.astype(np.float32), spelling.astype(np.float32))

    def pieces_in(self, words: Sequence[str]) -> sparse.csr_array:
        """How often each word (row) holds each known piece (column)."""
        return _count_pieces(words, self.columns)

    def to_parts(self) -> tuple[list[str], dict[str, Array]]:
        """Settings and arrays for `storage.save_model`."""
        return list(self.columns), {"centre": self.centre, "idf": self.idf}

    @classmethod
    def from_parts(cls, pieces: list[Any], arrays: Mapping[str, Array]) -> Self:
        """The reverse of `to_parts`, inside `storage.load_model`."""
        centre, idf = arrays["centre"], arrays["idf"]
        expect(centre.ndim == 1 and idf.shape == (len(pieces),) and centre.dtype == idf.dtype)
        return cls(centre, {piece: column for column, piece in enumerate(pieces)}, idf)


def pieces_of(word: str) -> list[str]:
    """`late` gives ` lat`, `late` and `ate `. A word too short for that is one piece."""
    padded = f" {word} "
    return [padded[i : i + PIECE_LENGTH] for i in range(max(1, len(padded) - PIECE_LENGTH + 1))]


def count_words(tokens: Tokens) -> sparse.csr_array:
    """How often each text (row) uses each of `tokens.words` among its first `MAX_WORDS`."""
    rows = np.arange(len(tokens)).repeat(tokens.lengths)
    early = np.arange(len(rows)) - tokens.offsets[rows] < MAX_WORDS
    return _tally(rows[early], tokens.ids[early], (len(tokens), len(tokens.words)))


def as_sentence_vectors(vectors: ArrayLike, n_texts: int) -> Floats:
    """A caller's ready vectors, checked, at unit length."""
    rows = np.asarray(vectors, np.float32)
    if rows.ndim != 2 or len(rows) != n_texts or not np.isfinite(rows).all():
        raise TextlabError(
            _("vectors needs a row of finite numbers for each of the {n:,} texts.", n=n_texts)
        )
    unit: Floats = rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-12)
    return unit


def _count_pieces(words: Sequence[str], columns: Mapping[str, int]) -> sparse.csr_array:
    known = [[columns[p] for p in pieces_of(word) if p in columns] for word in words]
    rows = np.arange(len(words)).repeat(np.fromiter(map(len, known), int))
    return _tally(rows, np.fromiter(chain.from_iterable(known), int), (len(words), len(columns)))


def _tally(rows: Ints, columns: Ints, shape: tuple[int, int]) -> sparse.csr_array:
    cells = rows.astype(np.int32), columns.astype(np.int32)
    return sparse.csr_array((np.ones(len(rows), np.float32), cells), shape)
