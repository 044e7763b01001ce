"""Compiled loops that split bytes on white space and number the words, beneath `tokenizing`."""

from typing import NamedTuple

import numpy as np

from textlab.runtime.arrays import Array, Ints
from textlab.runtime.kernels import kernel

SPREAD = np.uint64(0x9E3779B97F4A7C15)
"""2**64 over the golden ratio. Multiplying by it scatters keys over a hash table."""
END_OF_TEXT = b"\xff"
"""No UTF-8 holds this byte, so it can separate texts that have line breaks in them."""

_SPACES = np.uint64(0x2020202020202020)
_LONG = np.uint64(0xFF << 56)
_KEY_BYTES = 16
# numba checks a signed index for being negative, so the hot loops count in unsigned numbers.
_ONE, _EIGHT = np.uint64(1), np.uint64(8)


class Numbered(NamedTuple):
    """Line `i` is the words `ids[offsets[i]:offsets[i + 1]]`."""

    ids: Ints
    offsets: Ints


class WordTable:
    """A hash table that numbers words as they first appear, over any number of pieces of text."""

    def __init__(self) -> None:
        self._size = 0
        self._slots = np.zeros(0, np.uint32)
        self._keys = np.empty((0, 2), np.uint64)
        self._starts = np.zeros(1, np.uint64)
        self._letters = np.empty(0, np.uint8)

    def __len__(self) -> int:
        return self._size

    @property
    def words(self) -> bytes:
        """Word `j` is line `j`."""
        return self._letters[: self._starts[self._size]].tobytes()

    def number(self, lines: bytes, ending: bytes = b"\n") -> Numbered:
        """The ids of the words of `lines`, each of which has its `ending`."""
        data = np.frombuffer(lines + b" " * _KEY_BYTES, np.uint8)
        n, n_lines = _measure(data, ending[0])
        edges = np.empty(2 * n + 1, np.uint32 if len(data) < 2**32 else np.uint64)
        offsets = np.zeros(n_lines + 1, np.int64)
        _find_edges(data, ending[0], edges, offsets)
        self._make_room(n, len(data))
        # A view of the eight bytes that start at each byte, so most words are read in two steps.
        eights = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))
        ids, table = np.empty(n, np.int32), (self._slots, self._keys, self._starts, self._letters)
        self._size = _number(data, eights, edges, ids, self._size, *table)
        return Numbered(ids, offsets)

    def _make_room(self, n_words: int, n_bytes: int) -> None:
        """Enough for the worst case, in which every word is new."""
        used = int(self._starts[self._size])
        if used + n_bytes > len(self._letters):
            self._letters = _grown(self._letters[:used], 2 * used + n_bytes)
        if self._size + n_words >= len(self._keys):
            capacity = 1 << (self._size + n_words).bit_length()
            self._keys = _grown(self._keys[: self._size], capacity)
            self._starts = _grown(self._starts[: self._size + 1], capacity + 1)
            self._slots = np.zeros(2 * capacity, np.uint32)
            _refill(self._keys[: self._size], self._slots)


def substitute(ids: Ints, offsets: Ints, lines: Numbered) -> Numbered:
    """Replace each id by the words on that line of `lines`."""
    new = Numbered(
        np.empty(substituted_size(ids, lines), np.int32), np.zeros(len(offsets), np.int64)
    )
    substitute_into(ids, offsets, lines, new)
    return new


def substituted_size(ids: Ints, lines: Numbered) -> int:
    """How many words `substitute` gives."""
    return _total(ids, np.diff(lines.offsets).astype(np.int32))


def substitute_into(ids: Ints, offsets: Ints, lines: Numbered, new: Numbered) -> None:
    """`substitute`, into arrays of the right sizes."""
    _substitute(ids, offsets, lines.ids, lines.offsets, new.ids, new.offsets)


def _grown(array: Array, length: int) -> Array:
    grown = np.empty((length, *array.shape[1:]), array.dtype)
    grown[: len(array)] = array
    return grown


@kernel()
def _is_space(byte: np.uint8) -> bool:
    """ASCII white space, or `END_OF_TEXT`."""
    return bool((byte == 32) | (np.uint8(byte - 9) < 5) | (byte == 255))


@kernel()
def _measure(data: Array, ending: int) -> tuple[int, int]:
    """How many words and lines there are, so that no array is larger than it need be."""
    n_words = n_lines = 0
    # Sums of one byte let the processor add dozens at a time.
    for start in range(0, len(data) - 1, 128):
        run, words, lines = data[start : start + 129], np.uint8(0), np.uint8(0)
        for i in range(len(run) - 1):
            words = np.uint8(words + (_is_space(run[i]) < _is_space(run[i + 1])))
            lines = np.uint8(lines + (run[i] == np.uint8(ending)))
        n_words, n_lines = n_words + int(words), n_lines + int(lines)
    return n_words, n_lines


@kernel()
def _find_edges(data: Array, ending: int, edges: Array, offsets: Array) -> None:
    """Where words start and end, and how many words come before each line."""
    is_edge = np.empty(len(data), np.uint8)
    is_edge[0] = not _is_space(data[0])
    for i in range(len(data) - 1):
        is_edge[i + 1] = _is_space(data[i]) != _is_space(data[i + 1])
    n, line = np.uint64(0), 0
    for i in range(len(data)):
        # Arithmetic is faster here than a branch that is hard to guess.
        edges[n] = i
        n += np.uint64(is_edge[i])
        if data[i] == ending:
            line += 1
            offsets[line] = n >> _ONE


@kernel()
def _padded(eight: np.uint64, length: np.uint64) -> np.uint64:
    """The first `length` bytes, eight at most, and spaces after them."""
    half = np.uint64(4) * min(length, _EIGHT)  # A shift by all 64 bits at once is undefined.
    padding = ~np.uint64(0) << half << half
    return eight & ~padding | _SPACES & padding


@kernel()
def _first_slot(first: np.uint64, second: np.uint64, mask: np.uint64) -> np.uint64:
    mixed = first * SPREAD + second
    return (mixed ^ mixed >> np.uint64(32)) * SPREAD >> np.uint64(32) & mask


@kernel()
def _refill(keys: Array, slots: Array) -> None:
    mask = np.uint64(len(slots) - 1)
    for word in range(len(keys)):
        slot = _first_slot(keys[word, 0], keys[word, 1], mask)
        while slots[slot]:
            slot = slot + _ONE & mask
        slots[slot] = word + 1


@kernel()
def _number(
    data: Array,
    eights: Array,
    edges: Array,
    ids: Array,
    size: int,
    slots: Array,
    keys: Array,
    starts: Array,
    letters: Array,
) -> int:
    """A word of under 16 bytes is its own key; longer ones with equal keys are compared."""
    mask, n_words = np.uint64(len(slots) - 1), np.uint64(size)
    own, places = np.empty((256, 2), np.uint64), np.empty(256, np.uint64)
    for batch in range(0, len(ids), len(own)):
        spans, found = edges[2 * batch :], ids[batch : batch + len(own)]
        for i in range(len(found)):
            start, end = np.uint64(spans[2 * i]), np.uint64(spans[2 * i + 1])
            first = _padded(eights[start], end - start)
            second = _padded(eights[start + _EIGHT], max(end - start, _EIGHT) - _EIGHT)
            if end - start >= _KEY_BYTES:
                for piece in range(start + _EIGHT, end, _EIGHT):
                    rest = _padded(eights[piece], end - np.uint64(piece))
                    second = (second ^ second >> np.uint64(29)) * SPREAD + rest | _LONG
            own[i, 0], own[i, 1], places[i] = first, second, _first_slot(first, second, mask)
        # A first look, with no branch, lets the processor wait for many cache misses at once.
        for i in range(len(found)):
            found[i] = slots[places[i]]
        for i in range(len(found)):
            word = np.uint64(max(found[i], 1) - 1)
            is_it = (
                (keys[word, 0] == own[i, 0]) & (keys[word, 1] == own[i, 1]) & (own[i, 1] < _LONG)
            )
            found[i] = found[i] * is_it - 1
        for i in range(len(found)):
            if found[i] >= 0:
                continue
            start, slot = np.uint64(spans[2 * i]), places[i]
            length = np.uint64(spans[2 * i + 1]) - start
            while slots[slot]:
                word = np.uint64(slots[slot] - 1)
                if keys[word, 0] == own[i, 0] and keys[word, 1] == own[i, 1]:
                    at, same = np.uint64(0), starts[word + _ONE] - starts[word] == length + _ONE
                    while same and at < length:
                        same, at = letters[starts[word] + at] == data[start + at], at + _ONE
                    if same:
                        break
                slot = slot + _ONE & mask
            if not slots[slot]:
                keys[n_words, 0], keys[n_words, 1], to = own[i, 0], own[i, 1], starts[n_words]
                for letter in range(length):
                    letters[to + letter] = data[start + letter]
                letters[to + length] = 10
                n_words += _ONE
                slots[slot], starts[n_words] = n_words, to + length + _ONE
            found[i] = slots[slot] - 1
    return int(n_words)


@kernel(steps=lambda ids, sizes: len(ids))
def _total(ids: Array, sizes: Array) -> int:
    total = 0
    for i in range(len(ids)):
        total += sizes[np.uint64(ids[i])]
    return total


@kernel(steps=lambda ids, *rest: 20 * len(ids))
def _substitute(
    ids: Array, offsets: Array, runs: Array, run_offsets: Array, out: Array, out_offsets: Array
) -> None:
    n = np.uint64(0)
    for row in range(len(offsets) - 1):
        for i in range(np.uint64(offsets[row]), np.uint64(offsets[row + 1])):
            line = np.uint64(ids[i])
            at, end = np.uint64(run_offsets[line]), np.uint64(run_offsets[line + _ONE])
            if at + _ONE == end:  # Most words are one token, and need no loop.
                out[n] = runs[at]
                n += _ONE
                continue
            while at < end:
                out[n] = runs[at]
                n, at = n + _ONE, at + _ONE
        out_offsets[row + 1] = n
