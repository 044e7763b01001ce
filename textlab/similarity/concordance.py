"""Where a query's terms stand in a text, and the excerpt that shows them best."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import regex

from textlab.text.cleaning import UNSPACED, Step, clean
from textlab.text.excerpts import readable

_LETTERS = rf"[[\p{{L}}\p{{M}}\p{{N}}\xad]--{UNSPACED}]+"
_WORD = regex.compile(rf"(?V1)({_LETTERS}(?:['’‘´`]{_LETTERS})*|(?=[^\s\p{{P}}])\X)")
"""What the standard cleaner makes one token of, as it is spelled in the text."""


class Stretch(NamedTuple):
    """Some of an excerpt, and the term that it spells; "" between matches."""

    text: str
    term: str = ""


def plain(stretches: Iterable[Stretch]) -> str:
    """An excerpt without its marks."""
    return "".join([stretch.text for stretch in stretches])


class Concordance:
    """A text as it is read, without markup, and the term of each of its words."""

    def __init__(self, text: str, steps: Sequence[Step]) -> None:
        self.text = readable(text)
        pieces = _WORD.split(self.text)  # A gap, a word, a gap and so on.
        words, spellings = pieces[1::2], dict.fromkeys(pieces[1::2], 0)
        self._terms: dict[str, int] = {}
        cleaned = clean("\n".join(spellings), steps).split("\n")
        for spelling, line in zip(spellings, cleaned, strict=False):
            term = line.strip().partition(" ")[0]
            spellings[spelling] = self._terms.setdefault(term, len(self._terms))
        self._ids = np.fromiter(map(spellings.get, words), np.int32)
        self._spans = np.fromiter(map(len, pieces[:-1]), np.int32).cumsum().reshape(-1, 2)

    def excerpt(self, weights: Mapping[str, float], length: int) -> list[Stretch]:
        """The `length` characters or so whose different terms weigh most, cut at each match."""
        terms = {self._terms[term]: term for term in weights if term in self._terms}
        is_wanted = np.zeros(len(self._terms), bool)
        is_wanted[list(terms)] = True
        is_match = is_wanted[self._ids]
        firsts, lasts = self._spans[is_match].T.tolist()
        found = list(map(terms.__getitem__, self._ids[is_match].tolist()))
        place = _best_start(firsts, found, weights, length) if len(self.text) > length else 0
        start, end = self._around(place, length)

        stretches, done = [Stretch("…")] * (start > 0), start
        for first, last, term in zip(firsts, lasts, found, strict=True):
            if first >= start and last <= end:
                stretches += [Stretch(self.text[done:first]), Stretch(self.text[first:last], term)]
                done = last
        stretches.append(Stretch(self.text[done:end] + "…" * (end < len(self.text))))
        return stretches

    def _around(self, place: int, length: int) -> tuple[int, int]:
        """A span that starts a little before `place`, cut between words where there are spaces."""
        start = max(0, min(place - length // 6, len(self.text) - length))
        end = min(start + length, len(self.text))
        if start:
            start = self.text.find(" ", start - 1, place) + 1 or start
        if end < len(self.text):
            end = max(end, self.text.find(" ", end, end + length // 6))
        return start, end


def _best_start(
    starts: Sequence[int], terms: Sequence[str], weights: Mapping[str, float], length: int
) -> int:
    """Of the matches' `starts`, the first from which a window's different terms weigh most."""
    following: dict[str, int] = {}
    most, best = -math.inf, 0
    for start, term in zip(reversed(starts), reversed(terms), strict=True):
        following[term] = start
        reach = start + length * 3 // 4  # The rest is for some words before the match.
        worth = math.fsum([weights[t] for t, at in following.items() if at < reach])
        if worth >= most:
            most, best = worth, start
    return best
