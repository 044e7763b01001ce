"""Texts that are copies of each other, exactly or nearly, in time linear in their length."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from textlab.data._overlap import join_overlapping
from textlab.i18n import N_
from textlab.runtime.arrays import Bools, Ints
from textlab.text.cleaning import CLEANERS, MARKUP, Step
from textlab.text.informal import drop_addresses
from textlab.text.tokenizing import Tokens, as_texts, tokenize_corpus

_STEPS = (
    MARKUP,
    Step("addresses", N_("Drop addresses"), drop_addresses),
    *CLEANERS["standard"][1:],
)
_DIGIT = re.compile(r"\d")
_NEGATOR = re.compile(r"not?|never|cannot|\w+n't|n[ãa]o|nunca|nem")


@dataclass(frozen=True, eq=False)
class Duplicates:
    """For each row, the first row of its group. A row with no copy, or a blank one, has itself."""

    exact: Ints
    """Groups of texts that differ at most in case and spacing."""
    near: Ints
    """Groups of near-copies, each of which holds whole `exact` groups."""

    @property
    def is_copy(self) -> Bools:
        """Whether each row repeats an earlier one, exactly or nearly."""
        repeats: Bools = self.near != np.arange(len(self.near))
        return repeats

    def groups(self) -> list[Ints]:
        """The rows of each group of two or more near-copies, the largest group first."""
        sizes = np.bincount(self.near)[self.near]
        rows = np.lexsort((self.near, -sizes))[: (sizes > 1).sum()]
        return np.split(rows, np.flatnonzero(np.diff(self.near[rows])) + 1) if len(rows) else []


def find_duplicates(texts: Iterable[str], threshold: float = 0.7) -> Duplicates:
    """Group `texts` with their copies and near-copies, and those with theirs.

    Punctuation and addresses are ignored, as are numbers and codes beside two words or more. Two
    texts are then near-copies if they share `threshold` of their words and pairs of words (the
    Jaccard index), unless only one is negated. Words that many texts have, such as a signature's,
    count for less.
    """
    texts = as_texts(texts)
    keys = [" ".join(text.lower().split()) or row for row, text in enumerate(texts)]
    groups, firsts = _numbered(keys)
    tokens = _without_numbers(tokenize_corpus([texts[row] for row in firsts], _STEPS))
    is_negator = np.array([bool(_NEGATOR.fullmatch(word)) for word in tokens.words], bool)
    roots = join_overlapping(tokens, _count(tokens, is_negator[tokens.ids]) > 0, threshold)
    return Duplicates(exact=firsts[groups], near=firsts[roots[groups]])


def _numbered(keys: list[str | int]) -> tuple[Ints, Ints]:
    """Each key's number, in the order first seen, and the first row of each number."""
    numbers = pd.factorize(np.array(keys, object))[0]
    return numbers, np.unique(numbers, return_index=True)[1]


def _count(tokens: Tokens, chosen: Bools) -> Ints:
    """How many of each text's tokens are `chosen`."""
    return np.diff(np.searchsorted(np.flatnonzero(chosen), tokens.offsets))


def _without_numbers(tokens: Tokens) -> Tokens:
    """A ticket number or a date does not make a new text, but "5 stars" is not "1 stars"."""
    is_word = np.array([not _DIGIT.search(word) for word in tokens.words], bool)[tokens.ids]
    kept = is_word | (_count(tokens, is_word) < 2).repeat(tokens.lengths)
    return Tokens(tokens.words, tokens.ids[kept], np.append(0, _count(tokens, kept).cumsum()))
