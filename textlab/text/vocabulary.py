"""Tokens to ids and back."""

from collections.abc import Iterable
from typing import Self

import numpy as np

from textlab.errors import TextlabError, choose
from textlab.i18n import _
from textlab.runtime.arrays import Floats, Ints
from textlab.runtime.estimator import Estimator
from textlab.text.cleaning import Cleaner, StopWords, steps_of
from textlab.text.tokenizing import Texts, as_tokens, tokenize

UNKNOWN = "[UNK]"
RESERVED = ("", UNKNOWN)
UNKNOWN_ID = RESERVED.index(UNKNOWN)


class Vocabulary(Estimator):
    """Id 0 is padding, id 1 is `[UNK]`, and words take the ids from 2.

    `keep` orders the words: the most `"frequent"` or the `"first"` seen take the lowest ids, and
    stay when `max_size` (which counts the two reserved entries) cuts the list. The reserved entries
    are reached by id only, so a typed `[UNK]` is a word like any other.
    """

    def __init__(
        self,
        max_size: int | None = None,
        keep: str = "frequent",
        cleaner: Cleaner = "standard",
        stop_words: StopWords = None,
        stem: str | None = None,
    ) -> None:
        self.max_size = max_size
        self.keep = keep
        self.cleaner = cleaner
        self.stop_words = stop_words
        self.stem = stem

    def fit(self, texts: Texts, labels: object = None) -> Self:
        """Learn `tokens_`, the token of each id, and `counts_`, how often each was seen."""
        by_frequency = choose("keep", self.keep, {"frequent": True, "first": False})
        if self.max_size is not None and not (
            isinstance(self.max_size, int | np.integer) and self.max_size > len(RESERVED)
        ):
            raise TextlabError(_("max_size must be at least 3: padding and [UNK] take two ids."))
        steps = steps_of(self.cleaner, self.stop_words, self.stem)
        tokens = as_tokens(texts, steps)
        counts = tokens.counts
        order = np.argsort(-counts, kind="stable") if by_frequency else np.arange(len(counts))
        kept = order[: self.max_size and self.max_size - len(RESERVED)]
        words = [tokens.words[i] for i in kept]
        self.steps_, self.tokens_ = steps, [*RESERVED, *words]
        self.counts_ = np.concatenate([[0, counts.sum() - counts[kept].sum()], counts[kept]])
        self._ids = {word: i for i, word in enumerate(words, start=len(RESERVED))}
        return self

    def encode(self, text: str | Iterable[str]) -> list[int]:
        """The ids of a text, or of a list of tokens."""
        self._require_fitted()
        tokens = tokenize(text, self.steps_) if isinstance(text, str) else text
        return [self._ids.get(token, UNKNOWN_ID) for token in tokens]

    def decode(self, ids: Iterable[int]) -> list[str]:
        """The token of each id. `[UNK]` shows where a word was lost."""
        self._require_fitted()
        ids = list(ids)
        if not all(isinstance(i, int | np.integer) and 0 <= i < len(self) for i in ids):
            raise TextlabError(_("Ids run from 0 to {last}.", last=len(self) - 1))
        return [self.tokens_[i] for i in ids]

    def unknown_rate(self, texts: Texts) -> Floats:
        """Entry `i` is the share of the tokens of `texts` that ids 0 to `i` leave unknown."""
        self._require_fitted()
        tokens = as_tokens(texts, self.steps_)
        ids: Ints = np.array(self.encode(tokens.words), dtype=int)[tokens.ids]
        known = np.bincount(ids[ids != UNKNOWN_ID], minlength=len(self))
        return 1 - np.cumsum(known) / max(1, len(ids))

    def __len__(self) -> int:
        self._require_fitted()
        return len(self.tokens_)

    def __bool__(self) -> bool:
        return True  # Not `len`, which an unfitted vocabulary does not have.

    def __contains__(self, token: str) -> bool:
        self._require_fitted()
        return token in self._ids
