"""Texts to tokens: clean, then split on white space."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

import numpy as np

from textlab.arrays import Ints
from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.parallel import map_blocks
from textlab.text.cleaning import Cleaner, Step, clean, steps_of
from textlab.text.numbering import Numbered, number_words, substitute

_BLOCK_CHARACTERS = 4_000_000
_SENTENCE_CHARACTERS = 1_000
_OTHER_SPACES = "\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(
    map(chr, range(0x2000, 0x200B))
)


def tokenize(text: str, cleaner: Cleaner = "standard", stop_words: str | None = None) -> list[str]:
    """The tokens of one text, in order."""
    return clean(as_texts([text])[0], steps_of(cleaner, stop_words)).split()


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

    def rows(self, start: int, end: int) -> "Tokens":
        """The documents from `start` up to `end`, without copying."""
        offsets = self.offsets[start : end + 1]
        return Tokens(self.words, self.ids[offsets[0] : offsets[-1]], offsets - offsets[0])


def tokenize_corpus(
    texts: Iterable[str], cleaner: Cleaner = "standard", stop_words: str | None = None
) -> Tokens:
    """What `tokenize` gives for each text, but cleaning each distinct word only once."""
    texts, steps = as_texts(texts), steps_of(cleaner, stop_words)
    if len(texts) == 1 and len(texts[0]) < _SENTENCE_CHARACTERS:
        return _one_sentence(texts[0], steps)
    spanning = tuple(takewhile(lambda step: step.spans_words, steps))
    ends = np.cumsum([0, *map(len, texts)])
    blocks = map_blocks(
        lambda rows: _split(texts[rows[0] : rows[1]], spanning), cut(ends, _BLOCK_CHARACTERS)
    )
    raw = number_words(b"".join(block.words for block in blocks))
    cleaned = clean(raw.words.decode(), steps[len(spanning) :])
    for space in _OTHER_SPACES:
        cleaned = cleaned.replace(space, " ")
    tokens = number_words(cleaned.encode())

    firsts = np.cumsum([0, *(block.words.count(b"\n") for block in blocks)])
    ids, offsets = zip(
        *map_blocks(
            lambda i: substitute(raw.ids[firsts[i] :][blocks[i].ids], blocks[i].offsets, tokens),
            range(len(blocks)),
        ),
        strict=True,
    )
    return Tokens(
        tokens.words.decode().split(),
        np.concatenate(ids),
        np.concatenate([[0], *map(np.diff, offsets)]).cumsum(),
    )


def as_tokens(texts: Iterable[str] | Tokens, cleaner: Cleaner, stop_words: str | None) -> Tokens:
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
    lines = [clean(text, spanning).replace("\n", " ").encode(errors="replace") for text in texts]
    return number_words(b"\n".join([*lines, b""]))
