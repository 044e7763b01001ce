"""Counting words and pairs quickly, beneath `subwords`.

The textbook counts every pair again after each merge. Here each pair keeps the places where it
stands, so a merge touches only those. Once a pair exists its count can only fall, so a heap of
outdated counts still finds the commonest: count the top one again until it stays on top.
"""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from textlab.runtime.arrays import Ints

Pair = tuple[str, str]

_NO_PIECE = -1
"""Stands between words, and where a piece has become part of the one before it."""
_BLOCK_TEXTS = 25_000


def count_between_spaces(texts: Sequence[str]) -> Iterator[tuple[str, int]]:
    """Cuts the texts before each space, and counts equal stretches within each block of texts."""
    import pyarrow as pa
    import pyarrow.compute as pc

    for start in range(0, len(texts), _BLOCK_TEXTS):
        # The byte FF is never part of UTF-8, so it can mark the cuts.
        marked = [
            text.encode(errors="surrogatepass").replace(b" ", b"\xff ")
            for text in texts[start : start + _BLOCK_TEXTS]
        ]
        stretches = pc.split_pattern(pa.array(marked, pa.large_binary()), b"\xff").flatten()
        values, counts = (column.to_pylist() for column in pc.value_counts(stretches).flatten())
        for value, count in zip(values, counts, strict=True):
            yield value.decode(errors="surrogatepass"), count


class _Entry(NamedTuple):
    """Sorts the commonest pair first, and of equals the first seen."""

    negated_count: int
    first_place: int
    left: int
    right: int
    places: Ints


class PairTable:
    """The distinct words in one row, as a linked list of pieces, with a heap of their pairs."""

    def __init__(self, counts: Mapping[str, int]) -> None:
        lengths = np.fromiter(map(len, counts), np.int64, len(counts))
        code_points = np.frombuffer("".join(counts).encode("utf-32-le", "surrogatepass"), "<u4")
        alphabet, characters = np.unique(code_points, return_inverse=True)
        self._names = [chr(code) for code in alphabet.tolist()]
        self._pieces = np.insert(characters, np.cumsum(lengths), _NO_PIECE)
        self._weights = np.fromiter(counts.values(), np.int64, len(counts)).repeat(lengths + 1)
        places = np.arange(len(self._pieces))
        self._before, self._after = places - 1, places + 1
        self._heap: list[_Entry] = []
        self._add_pairs_at(places[:-1])

    def commonest(self) -> tuple[Pair, int] | None:
        """The commonest pair of neighbours and its count, or `None` if no pair is left."""
        while self._heap:
            negated_count, _first, left, right, places = self._heap[0]
            intact = (self._pieces[places] == left) & (self._pieces[self._after[places]] == right)
            if intact.all():
                return (self._names[left], self._names[right]), -negated_count
            heapq.heappop(self._heap)
            if len(places := places[intact]):
                count = int(self._weights[places].sum())
                heapq.heappush(self._heap, _Entry(-count, int(places[0]), left, right, places))
        return None

    def merge_commonest(self) -> None:
        """Join the pair that `commonest` has just given, wherever it stands."""
        entry = heapq.heappop(self._heap)
        places = self._without_overlaps(entry.places)
        absorbed = self._after[places]
        self._pieces[places], self._pieces[absorbed] = len(self._names), _NO_PIECE
        self._names.append(self._names[entry.left] + self._names[entry.right])
        self._after[places] = self._after[absorbed]
        self._before[self._after[places]] = places
        self._add_pairs_at(np.union1d(self._before[places], places))

    def _without_overlaps(self, places: Ints) -> Ints:
        """In `aaaa` the pair `a a` stands three times, and every other one is merged."""
        order = np.arange(len(places))
        starts_run = np.append(True, self._after[places[:-1]] != places[1:])
        kept: Ints = places[(order - np.maximum.accumulate(order * starts_run)) % 2 == 0]
        return kept

    def _add_pairs_at(self, places: Ints) -> None:
        """Put the pairs that start at these places, which must be new ones, on the heap."""
        places = places[self._pieces[places] != _NO_PIECE]
        places = places[self._pieces[self._after[places]] != _NO_PIECE]
        keys = self._pieces[places] * len(self._names) + self._pieces[self._after[places]]
        order = np.argsort(keys, kind="stable")
        keys, places = keys[order], places[order]
        starts = np.flatnonzero(np.diff(keys, prepend=-1))
        for (start, end), key, count, first in zip(
            pairwise([*starts.tolist(), len(keys)]),
            keys[starts].tolist(),
            np.add.reduceat(self._weights[places], starts).tolist(),
            places[starts].tolist(),
            strict=True,
        ):
            left, right = divmod(key, len(self._names))
            heapq.heappush(self._heap, _Entry(-count, first, left, right, places[start:end]))
