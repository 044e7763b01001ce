"""What the classifier sees of a text: its word n-grams, and the pieces of its words.

A feature's value is tf × factor × scale ÷ norm. The factor comes from `negation`, the scale from
`fitting`, and the norm gives each of the two kinds of feature a fixed length in every row.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numpy as np

from textlab.classifier.clauses import ANY_LANGUAGE, ENGLISH, LEGACY, LEGACY_ENGLISH
from textlab.classifier.feature_rows import Bag
from textlab.classifier.negation import Scopes, find_scopes, roles_of
from textlab.runtime.arrays import Array, Bools, Floats, Ints
from textlab.runtime.threads import Progress, map_blocks, silent
from textlab.storage import expect
from textlab.text._numbering import Numbered, substitute
from textlab.text.cleaning import Cleaner
from textlab.text.tokenizing import Tokens, cut
from textlab.vectors.terms import BLOCK_TOKENS, Terms

T = TypeVar("T")

ROW_LENGTHS = (1.0, 0.8)
"""The length of a row's word n-grams, and of its pieces."""
LEAST_NORM = 1.0
"""A text that says little, such as "the", is not stretched to full length and a sure verdict."""
SHORT, LONG = 20, 60


@dataclass(frozen=True)
class Reading:
    """Tokenized texts, with what is worked out just once for each distinct word."""

    tokens: Tokens
    word_ids: Ints
    ignored: Bools
    roles: Ints | None
    pieces: Numbered | None

    @property
    def known(self) -> Bools:
        """For each of `tokens.words`, whether the model has it, if only to ignore it."""
        return (self.word_ids >= 0) | self.ignored

    def map(self, work: Callable[["Reading"], T], progress: Progress = silent) -> list[T]:
        """`work` on the texts, a block at a time, on all cores."""
        blocks = [self.tokens.rows(*rows) for rows in cut(self.tokens.offsets, BLOCK_TOKENS)]
        return map_blocks(lambda block: work(replace(self, tokens=block)), blocks, progress)

    def scopes(self) -> Scopes:
        """Each token's factor."""
        if self.roles is None:
            return Scopes.plain(self.tokens)
        return find_scopes(self.tokens, self.roles, shortness(self.tokens.lengths))


@dataclass(frozen=True)
class Features:
    """The columns: first the word n-grams, then the pieces, which are n-grams of characters."""

    ngrams: Terms
    pieces: Terms | None
    negation: bool
    presence: bool
    """Whether tf is 1 however often a term occurs, rather than 1 + ln(count)."""
    ignored: frozenset[str] = frozenset()
    """Words that are in no feature, and so can change no score."""
    legacy: bool = False
    """Whether texts are read as format 1 did, with no rules for informal writing and emoji."""

    def __len__(self) -> int:
        return len(self.ngrams) + len(self.pieces or ())

    @property
    def kinds(self) -> list[slice]:
        """The columns of each kind of feature."""
        n = len(self.ngrams)
        return [slice(0, n), slice(n, n + len(self.pieces))] if self.pieces else [slice(0, n)]

    @property
    def cleaner(self) -> Cleaner:
        """What turns a text into this model's tokens."""
        return cleaner_for(self.negation, self.legacy)

    def read(self, tokens: Tokens) -> Reading:
        """Look up the words of `tokens`."""
        ignored, pieces = np.zeros(len(tokens.words), bool), None
        if self.ignored:
            ignored[:] = [word.removesuffix("'s") in self.ignored for word in tokens.words]
        if self.pieces:
            letters = spell(np.where(ignored, "", np.array(tokens.words, object)).tolist())
            columns = self.pieces.locate(letters)
            known = columns < len(self.pieces)
            ends = np.append(0, known.sum(axis=1).cumsum())
            pieces = Numbered(columns[known], ends[letters.offsets])
        roles = roles_of(tokens.words, self.legacy) if self.negation else None
        word_ids = np.where(ignored, np.int32(-1), self.ngrams.ids_of(tokens.words))
        return Reading(tokens, word_ids, ignored, roles, pieces)

    def bags(self, reading: Reading, factors: Floats) -> list[Bag]:
        """The terms of each kind in each text. An n-gram takes the factor of its first token."""
        tokens = reading.tokens
        each_token = np.arange(len(tokens.ids) + 1)
        columns = self.ngrams.locate(tokens, reading.word_ids)
        found = [(columns.ravel(), each_token * columns.shape[1])]
        if reading.pieces:
            found.append(substitute(tokens.ids, each_token, reading.pieces))
        return [
            Bag.of(*occurrences, tokens.offsets, factors, kind.stop - kind.start)
            for occurrences, kind in zip(found, self.kinds, strict=True)
        ]

    def tf_shares(self, bag: Bag) -> Floats:
        """tf / count. Occurrences share a term's tf, so its factor is the mean of theirs."""
        counts: Floats = bag.counts.astype(float)
        shares: Floats = (1 if self.presence else 1 + np.log(counts)) / counts
        return shares

    def to_parts(self) -> tuple[dict[str, Any], dict[str, Array]]:
        """Settings and arrays for `storage.save_model`."""
        settings: dict[str, Any] = {
            "negation": self.negation,
            "presence": self.presence,
            "ignored": sorted(self.ignored),
            "legacy": self.legacy,
        }
        arrays: dict[str, Array] = {}
        for name, terms in (("ngrams", self.ngrams), ("pieces", self.pieces)):
            if terms:
                settings[name], parts = terms.to_parts()
                arrays |= {f"{name}.{key}": array for key, array in parts.items()}
        return settings, arrays

    @classmethod
    def from_parts(cls, settings: Mapping[str, Any], arrays: Mapping[str, Array]) -> "Features":
        """The reverse of `to_parts`, inside `storage.load_model`."""

        def terms(name: str) -> Terms:
            parts = {key.removeprefix(f"{name}."): array for key, array in arrays.items()}
            return Terms.from_parts(settings[name], parts)

        ngrams, pieces = terms("ngrams"), terms("pieces") if "pieces" in settings else None
        expect(ngrams.ngram_range[0] == 1)
        negation, presence = bool(settings["negation"]), bool(settings["presence"])
        # Format 1 has neither of these two.
        ignored, legacy = frozenset(settings.get("ignored", ())), bool(settings.get("legacy", True))
        return cls(ngrams, pieces, negation, presence, ignored, legacy)


def cleaner_for(negation: bool, legacy: bool = False) -> Cleaner:
    """The cleaner of a model with these settings."""
    if legacy:
        return LEGACY_ENGLISH if negation else LEGACY
    return ENGLISH if negation else ANY_LANGUAGE


def scaling(indptr: Ints, values: Floats, scales: Floats, lengths: Floats) -> Floats:
    """scale ÷ norm for each cell: what turns `values` into scaled rows of these `lengths`."""
    sizes = np.diff(indptr)
    filled = sizes > 0
    norms = np.sqrt(np.add.reduceat(np.square(values * scales), indptr[:-1][filled]))
    norms = np.maximum(norms, LEAST_NORM) / lengths[filled].astype(norms.dtype)
    scaled: Floats = scales / norms.repeat(sizes[filled])
    return scaled


def shortness(n_tokens: Ints) -> Floats:
    """1 for a text of up to `SHORT` tokens, falling to 0 at `LONG`."""
    return np.interp(n_tokens, (SHORT, LONG), (1, 0))


def row_lengths(short: Floats) -> list[Floats]:
    """For each kind of feature, each row's length. A short row shares it with its second copy."""
    return [length / np.hypot(1, short) for length in ROW_LENGTHS]


def spell(words: list[str]) -> Tokens:
    """Each word as a document of characters, between `<` and `>`."""
    marked = "".join([f"<{word}>" for word in words]).encode("utf-32-le")
    codes, ids = np.unique(np.frombuffer(marked, "<u4"), return_inverse=True)
    offsets = np.cumsum([0, *(len(word) + 2 for word in words)])
    return Tokens(list(map(chr, codes)), ids.astype(np.int32), offsets)
