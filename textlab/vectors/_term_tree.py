"""Compiled loops over the tree of n-grams, beneath `terms`."""

import numpy as np

from textlab.runtime.arrays import Array, Bools, Ints
from textlab.runtime.threads import kernel
from textlab.text._numbering import SPREAD


@kernel()
def _first_slot(key: np.uint64, mask: np.uint64) -> np.uint64:
    return (key ^ key >> np.uint64(29)) * SPREAD >> np.uint64(32) & mask


@kernel()
def fill(keys: Array, slots: Array) -> None:
    """Give each key the first free slot of a hash table."""
    mask = np.uint64(len(slots) - 1)
    for place in range(len(keys)):
        slot = _first_slot(keys[place], mask)
        while slots[slot] >= 0:
            slot = slot + np.uint64(1) & mask
        slots[slot] = place


@kernel()
def descend(nodes: Array, offsets: Array, keys: Array, slots: Array, n_words: int) -> None:
    """From the words in column 0 of `nodes`, fill in the node of each longer n-gram."""
    mask = np.uint64(len(slots) - 1)
    for n in range(1, nodes.shape[1]):
        for row in range(len(offsets) - 1):
            starts = range(offsets[row], offsets[row + 1] - n)
            # A first look, with no branch, lets the processor wait for many cache misses at once.
            for i in starts:
                key = np.uint64(np.int64(nodes[i, n - 1]) << 32 | nodes[i + n, 0])
                nodes[i, n] = slots[_first_slot(key, mask)]
            for i in starts:
                key = np.uint64(np.int64(nodes[i, n - 1]) << 32 | nodes[i + n, 0])
                place, slot = nodes[i, n], _first_slot(key, mask)
                while place >= 0 and keys[place] != key:
                    slot = slot + np.uint64(1) & mask
                    place = slots[slot]
                nodes[i, n] = n_words + place if place >= 0 else -1


@kernel()
def _add_to_parents(parents: Array, sizes: Array) -> None:
    n_words = len(sizes) - len(parents)
    for i in range(len(parents) - 1, -1, -1):
        sizes[parents[i]] += sizes[n_words + i]


def subtree_sizes(parents: Ints, is_term: Bools) -> Ints:
    """How many terms begin with each node's n-gram."""
    sizes = is_term.astype(np.int32)
    if len(parents):
        _add_to_parents(parents, sizes)
    return sizes


@kernel()
def _place_children(parents: Array, is_term: Array, sizes: Array, places: Array) -> None:
    n_words = len(sizes) - len(parents)
    for i in range(len(parents)):
        node = n_words + i
        if i and parents[i] == parents[i - 1]:
            places[node] = places[node - 1] + sizes[node - 1]
        else:
            places[node] = places[parents[i]] + is_term[parents[i]]


def alphabetical_places(parents: Ints, is_term: Bools, sizes: Ints) -> Ints:
    """How many terms come before each node: a term, then all that begin with it, then the next."""
    places = np.cumsum(sizes, dtype=np.int32) - sizes
    if len(parents):
        _place_children(parents, is_term, sizes, places)
    return places
