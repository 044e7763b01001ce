"""Texts to tokens: clean, then split on white space."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, repeat, takewhile
from typing import NamedTuple

import numpy as np

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.runtime.arrays import Ints, listed
from textlab.runtime.kernels import is_left_to_python
from textlab.runtime.threads import THREADS, map_blocks
from textlab.text._numbering import (
    END_OF_TEXT,
    Numbered,
    WordTable,
    substitute,
    substitute_into,
    substituted_size,
)
from textlab.text.cleaning import Cleaner, Step, StopWords, clean, steps_of

_BLOCK_CHARACTERS = 250_000
_BLOCKS_FOR_A_THREAD = 6
_SENTENCE_CHARACTERS = 1_000
_CHARACTERS_PER_CALL = 50
"""Cleaning an empty text takes as long as cleaning so many more characters."""
_LINES = re.compile(rb"(?s).{1,300000}[^\n]*\n?")
"""Whole lines, a few at a time: a cleaning step may need twelve times their size."""
_OTHER_SPACES = "\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(
    map(chr, range(0x2000, 0x200B))
)


def tokenize(
    text: str, cleaner: Cleaner = "standard", stop_words: StopWords = None, stem: str | None = None
) -> list[str]:
    """The tokens of one text, in order."""
    return clean(as_texts([text])[0], steps_of(cleaner, stop_words, stem)).split()


@dataclass(frozen=True)
class Tokens:
    """A tokenized corpus. Text `i` is `ids[offsets[i]:offsets[i + 1]]`, as places in `words`."""

    words: list[str]
    """The distinct tokens, in the order first seen."""
    ids: Ints
    offsets: Ints

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, row: int) -> list[str]:
        return [self.words[i] for i in self.ids[self.offsets[row] : self.offsets[row + 1]]]

    @property
    def lengths(self) -> Ints:
        """How many tokens each document has."""
        return np.diff(self.offsets)

    @property
    def counts(self) -> Ints:
        """How often each of `words` occurs."""
        return np.bincount(self.ids, minlength=len(self.words))

    def rows(self, start: int, end: int) -> "Tokens":
        """The documents from `start` up to `end`, without copying."""
        offsets = self.offsets[start : end + 1]
        return Tokens(self.words, self.ids[offsets[0] : offsets[-1]], offsets - offsets[0])


Texts = Iterable[str] | Tokens


def tokenize_corpus(
    texts: Iterable[str],
    cleaner: Cleaner = "standard",
    stop_words: StopWords = None,
    stem: str | None = None,
) -> Tokens:
    """What `tokenize` gives for each text, but cleaning each distinct word only once."""
    texts, steps = as_texts(texts), steps_of(cleaner, stop_words, stem)
    ends = np.append(0, np.fromiter(map(len, texts), np.int64, len(texts)).cumsum())
    is_one_sentence = len(texts) == 1 and len(texts[0]) < _SENTENCE_CHARACTERS
    if is_one_sentence or is_left_to_python(int(ends[-1]) + _CHARACTERS_PER_CALL * len(texts)):
        return _one_by_one(texts, steps)
    spanning = tuple(takewhile(lambda step: step.spans_words, steps))
    raw_words, shares = _split_on_all_cores(texts, cut(ends, _BLOCK_CHARACTERS), spanning)
    words, cleaned = _cleaned(raw_words, steps[len(spanning) :])
    pieces = []
    for share in shares:
        own = substitute(share.raw_ids, np.arange(len(share.raw_ids) + 1), cleaned)
        pieces += [(block, own) for block in share.blocks]
    return Tokens(words, *_joined(pieces))


def as_tokens(texts: Texts, cleaner: Cleaner) -> Tokens:
    """Lets several estimators share one tokenized corpus."""
    return texts if isinstance(texts, Tokens) else tokenize_corpus(texts, cleaner)


def cut(offsets: Ints, size: int) -> list[tuple[int, int]]:
    """Ranges of rows that each span about `size` of `offsets`; always at least one range."""
    n_rows = len(offsets) - 1
    if offsets[-1] <= size:
        return [(0, n_rows)]
    inner = np.searchsorted(offsets, np.arange(size, offsets[-1], size)).tolist()
    return list(pairwise([0, *sorted(set(inner) - {n_rows}), n_rows]))


def as_texts(texts: Iterable[str]) -> list[str]:
    """`texts` as a list, or an error for the usual slips: one bare string, a table, a NaN."""
    is_list = isinstance(texts, Iterable) and not isinstance(texts, str | bytes | Mapping)
    if not is_list or getattr(texts, "ndim", 1) != 1:
        raise TextlabError(
            _("Expected a list or a column of texts, not a {kind}.", kind=type(texts).__name__)
        )
    texts = listed(texts)
    if not all(map(isinstance, texts, repeat(str))):
        row, text = next((i, text) for i, text in enumerate(texts) if not isinstance(text, str))
        raise TextlabError(
            _("Text {row} is {value!r}, which is not a string.", row=row, value=text)
        )
    return texts


def _one_by_one(texts: list[str], steps: Sequence[Step]) -> Tokens:
    """For so little text, setting up the compiled loops takes longer than the work."""
    places: dict[str, int] = {}
    ids, offsets = [], [0]
    for text in texts:
        words = clean(text.encode(errors="replace").decode(), steps).split()
        ids += [places.setdefault(word, len(places)) for word in words]
        offsets.append(len(ids))
    return Tokens(list(places), np.array(ids, np.int32), np.array(offsets))


class _Share(NamedTuple):
    """One thread's texts, split on white space but not yet cleaned, under its own ids."""

    blocks: list[Numbered]
    raw_ids: Ints
    """For each of those ids, the word's place among the whole corpus's raw words."""


def _split_on_all_cores(
    texts: list[str], blocks: list[tuple[int, int]], spanning: Sequence[Step]
) -> tuple[bytes, list[_Share]]:
    """The distinct raw words, one on each line, and the texts as ids."""
    n_shares = min(THREADS, -(-len(blocks) // _BLOCKS_FOR_A_THREAD))
    tables = [WordTable() for _share in range(n_shares)]

    def split(share: int) -> list[Numbered]:
        own = blocks[len(blocks) * share // n_shares : len(blocks) * (share + 1) // n_shares]
        lines = (_encoded(texts[start:end], spanning) for start, end in own)
        return [tables[share].number(block, END_OF_TEXT) for block in lines]

    numbered = map_blocks(split, range(n_shares))
    # The first table takes in the others' words.
    raw_ids: list[Ints] = [np.arange(len(tables[0]), dtype=np.int32)]
    raw_ids += [tables[0].number(table.words).ids for table in tables[1:]]
    return tables[0].words, list(map(_Share, numbered, raw_ids))


def _encoded(texts: Iterable[str], spanning: Sequence[Step]) -> bytes:
    for step in spanning:
        texts = map(step.apply, texts)
    return END_OF_TEXT.join([*map(str.encode, texts, repeat("utf-8"), repeat("replace")), b""])


def _cleaned(words: bytes, steps: Sequence[Step]) -> tuple[list[str], Numbered]:
    """The distinct tokens, and which of them each line of `words` turns into."""
    table, parts = WordTable(), []
    for lines in _LINES.findall(words) or [b""]:
        cleaned = clean(lines.decode(), steps)
        for space in _OTHER_SPACES:
            cleaned = cleaned.replace(space, " ")
        parts.append(table.number(cleaned.encode()))
    ids = np.concatenate([part.ids for part in parts])
    return table.words.decode().split(), Numbered(ids, _offsets([part.offsets for part in parts]))


def _joined(pieces: Sequence[tuple[Numbered, Numbered]]) -> Numbered:
    """The corpus's tokens, from each block of words and the tokens of each of those words."""
    sizes = [substituted_size(block.ids, tokens) for block, tokens in pieces]
    ids = np.empty(sum(sizes), np.int32)
    parts = np.split(ids, np.cumsum(sizes[:-1]))

    def fill(i: int) -> Ints:
        block, tokens = pieces[i]
        offsets = np.zeros_like(block.offsets)
        substitute_into(*block, tokens, Numbered(parts[i], offsets))
        return offsets

    return Numbered(ids, _offsets(map_blocks(fill, range(len(pieces)))))


def _offsets(parts: Sequence[Ints]) -> Ints:
    """The offsets of several blocks, one after another."""
    return np.concatenate([[0], *map(np.diff, parts)]).cumsum()
