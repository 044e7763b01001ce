"""Joining texts whose features overlap, without comparing every pair.

Near-copies share their rarest features. So each text is filed under a few of those, and compared
only with the latest texts that were filed under two of the same.
"""

import numpy as np

from textlab.runtime.arrays import Array, Bools, Ints
from textlab.runtime.kernels import kernel
from textlab.text.tokenizing import Tokens

RAREST, LATEST = 12, 6
COMMON = 20
"""A feature that is in more than one text of so many counts for less, down to 0 if in all."""


def join_overlapping(tokens: Tokens, kinds: Bools, threshold: float) -> Ints:
    """For each text, the first that a chain of overlapping texts of its kind leads to."""
    n, size = len(tokens), 1024 << (len(tokens.ids) // 512).bit_length()
    features, indptr = np.empty(2 * len(tokens.ids) + n, np.int32), np.zeros(n + 1, np.int64)
    df, marks = np.zeros((2, len(tokens.words) + size), np.int32)
    _features(tokens.ids, tokens.offsets, size, features, indptr, df, marks)
    weights = np.minimum(1, np.log((n + COMMON) / np.arange(0.5, n + 1)) / np.log(COMMON))
    marks[:], roots = -1, np.arange(n)
    _join(features, indptr, df, weights, kinds, threshold, marks, roots)
    return roots


@kernel()
def _features(
    ids: Array, offsets: Array, size: int, features: Array, indptr: Array, df: Array, marks: Array
) -> None:
    """Each text's distinct words, and its pairs of words hashed into `size` further columns."""
    n, n_words = 0, len(df) - size
    for row in range(len(offsets) - 1):
        start, end = offsets[row], offsets[row + 1]
        for i in range(start, end):
            # A lone word pairs with itself, so that it has two features to be found by.
            following = ids[min(i + 1, end - 1)]
            pair = ((np.int64(ids[i]) * 0x9E3779B1 + following) * 0x85EBCA6B >> 16) & (size - 1)
            for k in range(2 if i + 1 < end or i == start else 1):
                feature = n_words + pair if k else np.int64(ids[i])
                if marks[feature] <= row:
                    marks[feature], features[n] = row + 1, feature
                    df[feature] += 1
                    n += 1
        indptr[row + 1] = n


@kernel()
def _join(
    features: Array,
    indptr: Array,
    df: Array,
    weights: Array,
    kinds: Array,
    threshold: float,
    marks: Array,
    roots: Array,
) -> None:
    # Each feature has a linked list of entries, the latest first. Entry e belongs to e // RAREST.
    latest, earlier = np.full(len(df), -1, np.int32), np.full(len(roots) * RAREST, -1, np.int32)
    totals, met = np.zeros(len(roots)), np.full(len(roots), -1)
    rarest = np.empty(RAREST + 1, np.int64)
    for row in range(len(roots)):
        found = 0
        for feature in features[indptr[row] : indptr[row + 1]]:
            marks[feature] = row
            totals[row] += weights[df[feature]]
            if df[feature] > 1:
                place, key = found, np.int64(df[feature]) << 32 | feature
                while place and rarest[place - 1] > key:
                    rarest[place] = rarest[place - 1]
                    place -= 1
                rarest[place], found = key, min(found + 1, RAREST)
        for rank in range(found):
            filed = rarest[rank] & 0xFFFFFFFF
            entry = earlier[row * RAREST + rank] = latest[filed]
            latest[filed] = row * RAREST + rank
            for _ in range(LATEST):
                if entry < 0:
                    break
                other, entry = entry // RAREST, earlier[entry]
                met[other] = max(met[other] + 1, row * RAREST)
                if met[other] != row * RAREST + 1 or kinds[other] != kinds[row]:
                    continue
                shared = 0.0
                for feature in features[indptr[other] : indptr[other + 1]]:
                    if marks[feature] == row:
                        shared += weights[df[feature]]
                if shared >= threshold * (totals[row] + totals[other] - shared) - 1e-9:
                    first, second = _root(roots, row), _root(roots, other)
                    roots[max(first, second)] = min(first, second)
    for row in range(len(roots)):
        roots[row] = roots[roots[row]]


@kernel()
def _root(roots: Array, row: int) -> int:
    while roots[row] != row:
        roots[row] = roots[roots[row]]
        row = roots[row]
    return row
