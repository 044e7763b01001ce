"""Compiled loops that split bytes on white space and number the words, beneath `tokenizing`."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from textlab.runtime.arrays import Array, Ints
from textlab.runtime.threads import kernel

SPREAD = np.uint64(0x9E3779B97F4A7C15)
"""2**64 over the golden ratio. Multiplying by it scatters keys over a hash table."""

_SPACES = np.uint64(0x2020202020202020)
_LONG = np.uint64(1 << 63)


class Numbered(NamedTuple):
    """Line `i` is the words `ids[offsets[i]:offsets[i + 1]]`; word `j` is line `j` of `words`."""

    ids: Ints
    offsets: Ints
    words: bytes


def number_words(parts: Iterable[bytes], ending: bytes = b"") -> Numbered:
    """Number words as they first appear. With its `ending`, each part is whole lines of UTF-8."""
    data = np.frombuffer(ending.join([*parts, b" " * 8]), np.uint8)
    n, n_lines = _measure(data)
    edges = np.empty(2 * n + 1, np.uint32 if len(data) < 2**32 else np.uint64)
    offsets = np.zeros(n_lines + 1, np.int64)
    _find_edges(data, edges, offsets)
    spans = edges[:-1].reshape(n, 2)
    # A view of the eight bytes that start at each byte, so most words are read in one step.
    eights = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))
    ids, firsts = np.empty(n, np.int32), np.empty(n, np.uint32)
    slots = np.zeros(1 << (n + n // 4).bit_length(), np.uint32)
    firsts = firsts[: _number(eights, spans, slots, np.empty(n, np.uint64), ids, firsts)]
    words = np.empty(int(np.diff(spans.take(firsts, 0)).sum()) + len(firsts), np.uint8)
    _copy_words(data, spans, firsts, words)
    return Numbered(ids, offsets, words.tobytes())


def substitute(ids: Ints, offsets: Ints, lines: Numbered) -> tuple[Ints, Ints]:
    """Replace each id by the words on that line of `lines`; gives the new ids and offsets."""
    new_offsets = np.zeros(len(offsets), np.int64)
    _substitute(ids, offsets, lines.ids, lines.offsets, np.empty(0, np.int32), new_offsets)
    new_ids = np.empty(new_offsets[-1], np.int32)
    _substitute(ids, offsets, lines.ids, lines.offsets, new_ids, new_offsets)
    return new_ids, new_offsets


@kernel()
def _is_space(byte: np.uint8) -> bool:
    return bool((byte == 32) | (np.uint8(byte - 9) < 5))


@kernel()
def _measure(data: Array) -> tuple[int, int]:
    """How many words and lines there are, so that no array is larger than it need be."""
    n_words = n_lines = 0
    for i in range(len(data) - 1):
        n_words += _is_space(data[i]) < _is_space(data[i + 1])
        n_lines += data[i] == 10
    return n_words, n_lines


@kernel()
def _find_edges(data: Array, edges: Array, offsets: Array) -> None:
    """Where words start and end, and how many words come before each line."""
    n, line, was_space = np.uint64(0), 0, True
    for i in range(len(data)):
        # Arithmetic is faster here than a branch that is hard to guess.
        is_space = _is_space(data[i])
        edges[n] = i
        n += np.uint64(is_space != was_space)
        was_space = is_space
        if data[i] == 10:
            line += 1
            offsets[line] = n >> np.uint64(1)


@kernel()
def _piece(eight: np.uint64, length: np.uint64) -> np.uint64:
    """The first `length` bytes, seven at most, padded with spaces."""
    padding = ~np.uint64(0) << np.uint64(8) * min(length, np.uint64(7))
    return eight & ~padding | _SPACES & padding


@kernel()
def _number(
    eights: Array, spans: Array, slots: Array, keys: Array, ids: Array, firsts: Array
) -> int:
    """A hash table. A short word is its own key; longer ones with equal keys are compared."""
    mask, seven, n_words = np.uint64(len(slots) - 1), np.uint64(7), 0
    for i in range(len(spans)):
        start, end = np.uint64(spans[i, 0]), np.uint64(spans[i, 1])
        key, at = _piece(eights[start], end - start), start + seven
        while at < end:
            key = (key ^ key >> np.uint64(29)) * SPREAD + _piece(eights[at], end - at) | _LONG
            at += seven
        slot = (key ^ key >> np.uint64(32)) * SPREAD >> np.uint64(32) & mask
        while slots[slot]:
            word = np.uint64(slots[slot] - 1)
            if keys[word] == key:
                if not key & _LONG:
                    break
                other = np.uint64(spans[firsts[word], 0])
                at, same = start, spans[firsts[word], 1] - other == end - start
                while same and at < end:
                    same = _piece(eights[at], end - at) == _piece(eights[other], end - at)
                    at, other = at + seven, other + seven
                if same:
                    break
            slot = slot + np.uint64(1) & mask
        if not slots[slot]:
            keys[n_words], firsts[n_words] = key, i
            n_words += 1
            slots[slot] = n_words
        ids[i] = slots[slot] - 1
    return n_words


@kernel()
def _copy_words(data: Array, spans: Array, firsts: Array, words: Array) -> None:
    n = 0
    for first in firsts:
        for at in range(spans[first, 0], spans[first, 1]):
            words[n] = data[at]
            n += 1
        words[n] = 10
        n += 1


@kernel()
def _substitute(
    ids: Array, offsets: Array, runs: Array, run_offsets: Array, out: Array, out_offsets: Array
) -> None:
    """With an empty `out`, only measures."""
    n = 0
    for row in range(len(offsets) - 1):
        for i in range(offsets[row], offsets[row + 1]):
            start, end = run_offsets[ids[i]], run_offsets[ids[i] + 1]
            if len(out):
                for j in range(end - start):
                    out[n + j] = runs[start + j]
            n += end - start
        out_offsets[row + 1] = n
