"""Texts to tokens: clean, then split on white space."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

import numpy as np

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.runtime.arrays import Ints, compact
from textlab.runtime.threads import map_blocks
from textlab.text._numbering import Numbered, number_words, substitute
from textlab.text.cleaning import Cleaner, Step, StopWords, clean, steps_of

_BLOCK_CHARACTERS = 2_000_000
_SENTENCE_CHARACTERS = 1_000
_LINES = re.compile(rb"(?s).{1,100000}[^\n]*\n?")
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


def tokenize_corpus(
    texts: Iterable[str],
    cleaner: Cleaner = "standard",
    stop_words: StopWords = None,
    stem: str | None = None,
) -> Tokens:
    """What `tokenize` gives for each text, but cleaning each distinct word only once."""
    texts, steps = as_texts(texts), steps_of(cleaner, stop_words, stem)
    if len(texts) == 1 and len(texts[0]) < _SENTENCE_CHARACTERS:
        return _one_sentence(texts[0], steps)
    spanning = tuple(takewhile(lambda step: step.spans_words, steps))
    ends = np.cumsum([0, *map(len, texts)])
    blocks = map_blocks(
        lambda rows: _split(texts[rows[0] : rows[1]], spanning), cut(ends, _BLOCK_CHARACTERS)
    )
    raw = number_words(block.words for block in blocks)
    cleaned = (_cleaned(part[0], steps[len(spanning) :]) for part in _LINES.finditer(raw.words))
    tokens = number_words(cleaned)
    return Tokens(tokens.words.decode().split(), *_joined(blocks, raw.ids, tokens))


def as_tokens(
    texts: Iterable[str] | Tokens, cleaner: Cleaner, stop_words: StopWords = None
) -> Tokens:
    """Lets several estimators share one tokenized corpus."""
    return texts if isinstance(texts, Tokens) else tokenize_corpus(texts, cleaner, stop_words)


def cut(offsets: Ints, size: int) -> list[tuple[int, int]]:
    """Ranges of rows that each span about `size` of `offsets`; always at least one range."""
    n_rows = len(offsets) - 1
    inner = np.searchsorted(offsets, np.arange(size, offsets[-1], size)).tolist()
    return list(pairwise([0, *sorted(set(inner) - {n_rows}), n_rows]))


def as_texts(texts: Iterable[str]) -> list[str]:
    """`texts` as a list, or an error for the usual slips: one bare string, a table, a NaN."""
    if isinstance(texts, str | bytes | Mapping) or getattr(texts, "ndim", 1) != 1:
        raise TextlabError(
            _("Expected a list or a column of texts, not a {kind}.", kind=type(texts).__name__)
        )
    listed: list[str] = texts.tolist() if hasattr(texts, "tolist") else list(texts)
    for row, text in enumerate(listed):
        if not isinstance(text, str):
            raise TextlabError(
                _("Text {row} is {value!r}, which is not a string.", row=row, value=text)
            )
    return listed


def _one_sentence(text: str, steps: Sequence[Step]) -> Tokens:
    """For so little text, setting up the compiled loops takes longer than the work."""
    places: dict[str, int] = {}
    words = clean(text.encode(errors="replace").decode(), steps).split()
    ids = [places.setdefault(word, len(places)) for word in words]
    return Tokens(list(places), np.array(ids, np.int32), np.array([0, len(ids)]))


def _split(texts: Sequence[str], spanning: Sequence[Step]) -> Numbered:
    lines = (clean(text, spanning).replace("\n", " ").encode(errors="replace") for text in texts)
    block = number_words(lines, b"\n")
    return block._replace(ids=compact(block.ids))


def _cleaned(words: bytes, steps: Sequence[Step]) -> bytes:
    cleaned = clean(words.decode(), steps)
    for space in _OTHER_SPACES:
        cleaned = cleaned.replace(space, " ")
    return cleaned.encode()


def _joined(blocks: Sequence[Numbered], raw_ids: Ints, tokens: Numbered) -> tuple[Ints, Ints]:
    """The corpus's ids and offsets. `raw_ids` gives each block's words their line of `tokens`."""
    lines = np.split(raw_ids, np.cumsum([block.words.count(b"\n") for block in blocks[:-1]]))
    n_tokens = np.diff(tokens.offsets).astype(np.int32)
    sizes = [n_tokens[own].take(block.ids).sum() for own, block in zip(lines, blocks, strict=True)]
    ids = np.empty(sum(sizes), np.int32)
    parts = np.split(ids, np.cumsum(sizes[:-1]))

    def fill(i: int) -> Ints:
        parts[i][:], offsets = substitute(lines[i].take(blocks[i].ids), blocks[i].offsets, tokens)
        return np.diff(offsets)

    return ids, np.concatenate([[0], *map_blocks(fill, range(len(blocks)))]).cumsum()
