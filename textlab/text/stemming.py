"""Snowball stemming: `connected`, `connecting` and `connection` all become `connect`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import Stemmer

from textlab.errors import choose

LANGUAGES = {name: name for name in Stemmer.algorithms()}
_SPACES = re.compile(r"(\s+)")


@dataclass(frozen=True)
class Merge:
    """Different words that stemming makes one term."""

    stem: str
    counts: dict[str, int]
    """How often each of the words occurs, the most frequent first."""


def stems(words: Iterable[str], language: str) -> list[str]:
    """The stem of each lower-case word."""
    # A stemmer may not be shared between threads, and costs next to nothing without its cache.
    stemmer = Stemmer.Stemmer(choose("stem", language, LANGUAGES), 0)
    return list(stemmer.stemWords(words))


def stem_text(language: str, text: str) -> str:
    """`text` with each word replaced by its stem, and its white space as it was."""
    parts = _SPACES.split(text.encode(errors="replace").decode())
    parts[::2] = stems(parts[::2], language)
    return "".join(parts)


def merges(counts: Mapping[str, int], language: str) -> list[Merge]:
    """The stems that several of these words share, those that gain the most occurrences first."""
    words = sorted(counts, key=lambda word: -counts[word])
    groups: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for word, stem in zip(words, stems(words, language), strict=True):
        groups[stem][word] = counts[word]
    found = [Merge(stem, group) for stem, group in groups.items() if len(group) > 1]
    return sorted(found, key=lambda merge: max(merge.counts.values()) - sum(merge.counts.values()))
