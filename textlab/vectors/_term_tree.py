"""Fast walks over the tree of n-grams, beneath `terms`."""

from collections.abc import Iterator

import numpy as np

from textlab.runtime.arrays import Array, Bools, Ints, find
from textlab.runtime.kernels import kernel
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


def descend_by_bisection(nodes: Array, offsets: Array, keys: Array, n_words: int) -> None:
    """`descend` for a few tokens, which would not repay filling a hash table. `keys` are sorted."""
    ends = offsets[1:].repeat(np.diff(offsets))
    for n in range(1, nodes.shape[1]):
        i = np.flatnonzero(np.arange(len(nodes)) + n < ends)
        wanted = (nodes[i, n - 1].astype(np.int64) << 32 | nodes[i + n, 0]).view(np.uint64)
        places = find(wanted, keys)
        nodes[i, n] = np.where(places >= 0, n_words + places, -1)


def levels(parents: Ints, n_words: int) -> Iterator[tuple[slice, Ints]]:
    """The nodes of the bigrams with their parents, then those of the trigrams, and so on."""
    start = 0
    while start < (end := int(parents.searchsorted(np.int32(n_words + start)))):
        yield slice(n_words + start, n_words + end), parents[start:end]
        start = end


def subtree_sizes(parents: Ints, is_term: Bools) -> Ints:
    """How many terms begin with each node's n-gram."""
    sizes = is_term.astype(np.int32)
    for nodes, their_parents in reversed(list(levels(parents, len(sizes) - len(parents)))):
        np.add.at(sizes, their_parents, sizes[nodes].copy())
    return sizes


def alphabetical_places(parents: Ints, is_term: Bools) -> Ints:
    """How many terms come before each node: a term, then all that begin with it, then the next."""
    sizes, n_words = subtree_sizes(parents, is_term), len(is_term) - len(parents)
    # Before a node come the subtrees of the earlier nodes of its level, and some shorter terms.
    places = np.empty_like(sizes)
    places[:n_words] = sizes[:n_words].cumsum() - sizes[:n_words]
    shorter, above = np.zeros_like(sizes), slice(0, n_words)
    for nodes, their_parents in levels(parents, n_words):
        shorter[above] += is_term[above].cumsum(dtype=np.int32)
        shorter[nodes] = shorter.take(their_parents)
        places[nodes] = shorter[nodes] + sizes[nodes].cumsum(dtype=np.int32) - sizes[nodes]
        above = nodes
    return places
