"""Compiled loops that split bytes on white space and number the words, beneath `tokenizing`."""

from typing import NamedTuple

import numpy as np

from textlab.arrays import Array, Ints
from textlab.parallel import kernel

_SPREAD = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio: Fibonacci hashing.


class Numbered(NamedTuple):
    """Line `i` is the words `ids[offsets[i]:offsets[i + 1]]`; word `j` is line `j` of `words`."""

    ids: Ints
    offsets: Ints
    words: bytes


def number_words(lines: bytes) -> Numbered:
    """Number the words of UTF-8 `lines`, which each end in a line break, as they first appear."""
    most = len(lines) // 2 + 1
    # Memory that is never written to costs nothing, so each array is sized for the worst case.
    ids, offsets = np.empty(most, np.int32), np.zeros(len(lines) + 1, np.int64)
    words = np.empty(len(lines), np.uint8)
    n_lines, n_bytes = _number(
        np.frombuffer(lines, np.uint8),
        np.zeros(1 << most.bit_length(), np.int32),
        np.empty(most, np.uint64),
        np.zeros(most + 1, np.int64),
        ids,
        offsets,
        words,
    )
    return Numbered(ids[: offsets[n_lines]], offsets[: n_lines + 1], words[:n_bytes].tobytes())


def substitute(ids: Ints, offsets: Ints, lines: Numbered) -> tuple[Ints, Ints]:
    """Replace each id by the words on that line of `lines`; gives the new ids and offsets."""
    new_offsets = np.zeros(len(offsets), np.int64)
    _substitute(ids, offsets, lines.ids, lines.offsets, np.empty(0, np.int32), new_offsets)
    new_ids = np.empty(new_offsets[-1], np.int32)
    _substitute(ids, offsets, lines.ids, lines.offsets, new_ids, new_offsets)
    return new_ids, new_offsets


@kernel()
def _number(
    data: Array, slots: Array, keys: Array, starts: Array, ids: Array, offsets: Array, words: Array
) -> tuple[int, int]:
    """A word's key is its bytes as a number in base 257, so up to seven bytes it is unique."""
    mask = np.uint64(len(slots) - 1)
    n_ids = n_words = n_lines = length = 0
    key = np.uint64(0)
    for end in range(len(data)):
        byte = data[end]
        if byte > 32 or not (byte == 32 or 9 <= byte <= 13):
            key = key * np.uint64(257) + np.uint64(byte + 1)
            length += 1
            continue
        if length:
            slot = (key * _SPREAD >> np.uint64(32)) & mask
            while True:
                word = slots[slot] - 1
                if word < 0:
                    word, n_words = n_words, n_words + 1
                    slots[slot], keys[word] = n_words, key
                    for i in range(length):
                        words[starts[word] + i] = data[end - length + i]
                    words[starts[word] + length] = 10
                    starts[n_words] = starts[word] + length + 1
                    break
                if keys[word] == key and starts[word + 1] - starts[word] == length + 1:
                    i = 0 if length > 7 else length
                    while i < length and words[starts[word] + i] == data[end - length + i]:
                        i += 1
                    if i == length:
                        break
                slot = (slot + np.uint64(1)) & mask
            ids[n_ids] = word
            n_ids += 1
            key, length = np.uint64(0), 0
        if byte == 10:
            n_lines += 1
            offsets[n_lines] = n_ids
    return n_lines, starts[n_words]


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
