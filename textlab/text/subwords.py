"""Byte-pair encoding: pieces of words, learned from a corpus, that can spell any text.

Start from single characters. Join the commonest pair of neighbours into one new piece, and repeat
(Sennrich, Haddow and Birch 2016). A new word is spelled by making the same merges, in order.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from numbers import Integral
from typing import Self

import regex

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.runtime.estimator import Estimator
from textlab.runtime.threads import Progress, silent
from textlab.text._pairs import Pair, PairTable, count_between_spaces
from textlab.text.tokenizing import as_texts

WORD = regex.compile(r" ?(?:[\p{L}\p{M}]{1,64}|\p{N}{1,64}|[^\s\p{L}\p{M}\p{N}]{1,64})|\s")
"""Merges stay inside a run of letters, of digits or of symbols, with the space before it."""

BYTES = [chr(byte) if byte < 128 else f"<0x{byte:02X}>" for byte in range(256)]
"""The first 256 pieces. They spell, in UTF-8, any character that the corpus did not have."""


def count_words(texts: Iterable[str]) -> Counter[str]:
    """How often each match of `WORD` occurs, in the order first seen."""
    counts: Counter[str] = Counter()
    for stretch, count in count_between_spaces(as_texts(texts)):
        for word in WORD.findall(stretch):
            counts[word] += count
    return counts


def merge(pieces: Sequence[str], pair: Pair) -> list[str]:
    """`pieces` with each occurrence of `pair` joined, from left to right."""
    merged: list[str] = []
    for piece in pieces:
        if merged and (merged[-1], piece) == pair:
            merged[-1] += piece
        else:
            merged.append(piece)
    return merged


class BytePairEncoder(Estimator):
    """Splits any text into known pieces, and joins them back without loss.

    Nothing is cleaned: case, punctuation and white space all survive. A piece that starts a word
    carries the space before it. Learning stops before `n_merges` if every word is one piece.
    """

    merges_: list[Pair]
    counts_: list[int]
    pieces_: list[str]
    _ids: dict[str, int]
    _ranks: dict[Pair, int]

    def __init__(self, n_merges: int = 1000) -> None:
        self.n_merges = n_merges

    def fit(self, texts: Iterable[str], y: object = None) -> Self:
        """Learn from the words of `texts`; see `fit_words`."""
        return self.fit_words(count_words(texts))

    def fit_words(self, counts: Mapping[str, int], progress: Progress = silent) -> Self:
        """Learn from a table of words and their counts, as textbooks give it.

        `merges_` has the pairs in the order learned, `counts_` how often each then occurred, and
        `pieces_` the piece of each id. Of equally common pairs, the first seen is merged.
        """
        if not isinstance(self.n_merges, Integral) or self.n_merges < 0:
            raise TextlabError(_("n_merges must be a whole number from 0."))
        if not all(isinstance(n, Integral) and n > 0 for n in counts.values()):
            raise TextlabError(_("Each word's count must be a whole number from 1."))
        if not any(counts):
            raise TextlabError(_("There is no text to learn pieces from."))

        table = PairTable(counts)
        self.merges_, self.counts_ = [], []
        while len(self.merges_) < self.n_merges and (commonest := table.commonest()):
            pair, count = commonest
            table.merge_commonest()
            self.merges_.append(pair)
            self.counts_.append(count)
            progress(len(self.merges_) / self.n_merges)

        characters = sorted(set("".join(counts)) - set(BYTES))
        self.pieces_ = [*BYTES, *characters, *(left + right for left, right in self.merges_)]
        self._ids = {piece: i for i, piece in enumerate(self.pieces_)}
        self._ranks = {pair: rank for rank, pair in enumerate(self.merges_)}
        return self

    def steps(self, word: str) -> Iterator[tuple[int, list[str]]]:
        """The word's characters at step 0, then its pieces after each merge that changes them."""
        self._require_fitted()
        pieces = [piece for character in word for piece in self._spell(character)]
        yield 0, pieces
        while ranks := [self._ranks[pair] for pair in pairwise(pieces) if pair in self._ranks]:
            pieces = merge(pieces, self.merges_[min(ranks)])
            yield min(ranks) + 1, pieces

    def split(self, word: str, n_merges: int | None = None) -> list[str]:
        """The pieces of one word, after the first `n_merges` or after all."""
        return [p for step, p in self.steps(word) if n_merges is None or step <= n_merges][-1]

    def tokenize(self, text: str) -> list[str]:
        """The pieces of a text."""
        self._require_fitted()
        words = WORD.findall(as_texts([text])[0])
        pieces = {word: self.split(word) for word in set(words)}
        return [piece for word in words for piece in pieces[word]]

    def encode(self, text: str) -> list[int]:
        """The id of each piece of a text."""
        return [self._ids[piece] for piece in self.tokenize(text)]

    def decode(self, ids: Iterable[int]) -> str:
        """The text that `encode` was given. Bytes that spell no character become `�`."""
        self._require_fitted()
        ids = list(ids)
        if not all(isinstance(i, Integral) and 0 <= i < len(self.pieces_) for i in ids):
            raise TextlabError(_("Ids run from 0 to {last}.", last=len(self.pieces_) - 1))
        data = b"".join(bytes([i]) if i < len(BYTES) else _utf8(self.pieces_[i]) for i in ids)
        try:
            return data.decode(errors="surrogatepass")
        except UnicodeDecodeError:
            return data.decode(errors="replace")

    def _spell(self, character: str) -> list[str]:
        return [character] if character in self._ids else [BYTES[i] for i in _utf8(character)]


def _utf8(text: str) -> bytes:
    """Half an emoji (a lone surrogate), as cut-off texts have, is kept like any character."""
    return text.encode(errors="surrogatepass")
