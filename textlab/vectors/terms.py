"""The words and n-grams that have a column, kept as a tree of integers.

Node `i < len(words)` is the word `words[i]`. Each later node is its parent's n-gram and one more
word. Nodes come shortest first, then in alphabetical order, so bisection leads from a node and a
word to the child; for many tokens, a hash table does so faster. No n-gram is ever built as a string
unless its name is asked for.
"""

from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import compress, islice, repeat
from typing import Any

import numpy as np

from textlab.runtime.arrays import Array, Bools, Ints
from textlab.runtime.kernels import is_left_to_python
from textlab.runtime.threads import map_blocks
from textlab.storage import expect
from textlab.text.tokenizing import Tokens, cut
from textlab.vectors._term_tree import (
    alphabetical_places,
    descend,
    descend_by_bisection,
    fill,
    levels,
    subtree_sizes,
)

BLOCK_TOKENS = 100_000
"""How many tokens a thread takes at a time: few enough to stay in the processor's cache."""
LONGEST_SAVED = 100
"""The most words in an n-gram of a saved model."""


def blocks_of(offsets: Ints) -> list[tuple[int, int]]:
    """Ranges of rows for threads to share. For two blocks' work, threads cost what they save."""
    return cut(offsets, BLOCK_TOKENS * (2 if offsets[-1] <= 2 * BLOCK_TOKENS else 1))


class Terms:
    """Terms in alphabetical order, a column each. A node that is not `is_term` is only a prefix."""

    def __init__(
        self,
        words: list[str],
        parents: Ints,
        last_words: Ints,
        is_term: Bools,
        ngram_range: tuple[int, int],
    ) -> None:
        self.words = words
        self.ngram_range = ngram_range
        self._parents = parents.astype(np.int32, copy=False)
        self._last_words = last_words.astype(np.int32, copy=False)
        self._is_term = is_term
        self._size = int(is_term.sum())

    def __len__(self) -> int:
        return self._size

    @classmethod
    def of(
        cls, tokens: Tokens, ngram_range: tuple[int, int], min_count: int = 1
    ) -> tuple["Terms", Ints]:
        """Every word of `tokens`, and every n-gram that occurs at least `min_count` times.

        Also gives `ids_of(tokens.words)`, which is known by then without looking any word up.
        """
        shortest, longest = ngram_range
        order = _alphabetical_order(tokens.words)
        words, no_nodes = np.array(tokens.words, object)[order].tolist(), np.empty(0, np.int32)
        word_ids = np.empty(len(words), np.int32)
        word_ids[order] = np.arange(len(words))
        terms = cls(words, no_nodes, no_nodes, np.full(len(words), shortest == 1), ngram_range)
        for n in range(2, longest + 1):
            parents, last_words = terms._continuations(tokens, word_ids, n, min_count)
            terms = cls(
                words,
                np.concatenate([terms._parents, parents]),
                np.concatenate([terms._last_words, last_words]),
                np.concatenate([terms._is_term, np.full(len(parents), n >= shortest)]),
                ngram_range,
            )
        return terms, word_ids

    def ids_of(self, words: Iterable[str]) -> Ints:
        """The place of each word in `self.words`, or -1."""
        return np.fromiter(map(self._word_ids.get, words, repeat(-1)), np.int32)

    def locate(self, tokens: Tokens, word_ids: Ints | None = None) -> Ints:
        """The column of the term that starts at each token (rows), for each length (columns).

        An unknown term gets `len(self)`, and one that would pass the end of its document gets
        `len(self) + 1`. Blocks of one corpus can share their `word_ids`, from `ids_of`.
        """
        shortest, longest = self.ngram_range
        word_ids = self.ids_of(tokens.words) if word_ids is None else word_ids
        nodes = self._nodes(word_ids.take(tokens.ids), tokens.offsets, longest)
        return self._columns.take(nodes[:, shortest - 1 :])

    def select(self, columns: Bools) -> "Terms":
        """Only these columns, without the nodes and words that nothing needs any more."""
        is_term = np.append(columns, False)[self._columns[:-2].clip(max=len(self))]
        n_words = len(self.words)
        needed = subtree_sizes(self._parents, is_term) > 0
        kept = needed[n_words:]
        needed[self._last_words[kept]] = True
        renumbered = np.cumsum(needed) - 1
        return Terms(
            list(compress(self.words, needed[:n_words])),
            renumbered[self._parents[kept]],
            renumbered[self._last_words[kept]],
            is_term[needed],
            self.ngram_range,
        )

    def names(self, columns: Ints | None = None) -> list[str]:
        """The terms in these columns, or in all, with a space between the words of an n-gram."""
        nodes = self._term_nodes if columns is None else self._term_nodes[columns]
        words = self._word_array
        endings = np.full(len(nodes), "", dtype=object)
        nodes = nodes.copy()
        while (longer := np.flatnonzero(nodes >= len(words))).size:
            ngrams = nodes[longer] - len(words)
            endings[longer] = " " + words[self._last_words[ngrams]] + endings[longer]
            nodes[longer] = self._parents[ngrams]
        return list(words[nodes] + endings)

    def to_parts(self) -> tuple[dict[str, Any], dict[str, Array]]:
        """Settings and arrays for `storage.save_model`."""
        settings = {"words": self.words, "ngram_range": self.ngram_range}
        n_children = np.bincount(self._parents, minlength=len(self._is_term)).astype(np.int32)
        return settings, {
            "n_children": n_children,
            "last_words": self._last_words,
            "is_term": self._is_term,
        }

    @classmethod
    def from_parts(cls, settings: Mapping[str, Any], arrays: Mapping[str, Array]) -> "Terms":
        """The reverse of `to_parts`, inside `storage.load_model`."""
        words, (shortest, longest) = settings["words"], settings["ngram_range"]
        n_children, last_words, is_term = (
            arrays[name] for name in ("n_children", "last_words", "is_term")
        )
        expect(
            all(isinstance(word, str) for word in words)
            and 1 <= shortest <= longest <= LONGEST_SAVED
        )
        expect(is_term.dtype == bool and n_children.dtype == last_words.dtype == np.int32)
        expect(is_term.shape == n_children.shape == (len(words) + len(last_words),))
        expect(last_words.shape == (n_children.sum(),))
        expect(((last_words >= 0) & (last_words < len(words))).all())
        has_children = np.flatnonzero(n_children != 0)
        parents = has_children.astype(np.int32).repeat(n_children[has_children])
        # Every node must be reached from a word, in fewer steps than the longest n-gram has words.
        reached = islice(levels(parents, len(words)), int(longest) - 1)
        expect(sum(len(level) for _nodes, level in reached) == len(parents))
        return cls(words, parents, last_words, is_term, (int(shortest), int(longest)))

    @cached_property
    def _word_ids(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @cached_property
    def _word_array(self) -> Array:
        return np.array(self.words, object)

    @cached_property
    def _columns(self) -> Ints:
        """The column of each node, then those of the nodes -2 (past the end) and -1 (unknown)."""
        places = alphabetical_places(self._parents, self._is_term)
        columns = np.where(self._is_term, places, np.int32(len(self)))
        return np.append(columns, np.array([len(self) + 1, len(self)], np.int32))

    @cached_property
    def _keys(self) -> Array:
        """Each n-gram's parent and last word, as one number."""
        keys = np.left_shift(self._parents, 32, dtype=np.int64)
        keys |= self._last_words
        return keys.view(np.uint64)

    @cached_property
    def _slots(self) -> Array:
        """A hash table of places among the keys."""
        slots = np.full(2 << len(self._keys).bit_length(), -1, np.int32)
        fill(self._keys, slots)
        return slots

    @cached_property
    def _term_nodes(self) -> Ints:
        nodes = np.empty(len(self), np.int32)
        nodes[self._columns[:-2][self._is_term]] = np.flatnonzero(self._is_term)
        return nodes

    def _nodes(self, word_ids: Ints, offsets: Ints, longest: int) -> Ints:
        nodes = np.full((len(word_ids), longest), -2, np.int32)
        nodes[:, 0] = word_ids
        if longest > 1 and is_left_to_python(len(word_ids)):
            descend_by_bisection(nodes, offsets, self._keys, len(self.words))
        elif longest > 1:
            descend(nodes, offsets, self._keys, self._slots, len(self.words))
        return nodes

    def _continuations(
        self, tokens: Tokens, word_ids: Ints, n: int, min_count: int
    ) -> tuple[Ints, Ints]:
        """The parents and last words of the `n`-grams, sorted, given the tree of shorter ones."""

        def pack(rows: tuple[int, int]) -> Ints:
            block = tokens.rows(*rows)
            nodes = self._nodes(word_ids.take(block.ids), block.offsets, n - 1)
            # An n-gram is no commoner than the two shorter ones that it is made of.
            possible = (nodes[:-1, -1] >= 0) & (nodes[1:, -1] >= 0)
            starts = block.offsets[(block.offsets > 0) & (block.offsets < len(nodes))]
            possible[starts - 1] = False
            at = np.flatnonzero(possible)
            packed: Ints = nodes[at, -1].astype(np.int64) << 32 | nodes[at + n - 1, 0]
            return packed

        packed = np.concatenate(map_blocks(pack, blocks_of(tokens.offsets)))
        packed.sort()
        firsts = np.flatnonzero(np.append(True, packed[1:] != packed[:-1])[: len(packed)])
        common = packed[firsts[np.diff(firsts, append=len(packed)) >= min_count]]
        return common >> 32, common & 0xFFFFFFFF


def _alphabetical_order(words: list[str]) -> Ints:
    """Sorting by the first eight bytes, as numbers, leaves Python's slower sort only the ties."""
    beginnings = np.array([*map(str.encode, words)], "S8").view(">u8").astype(np.uint64)
    order = beginnings.argsort()
    repeats = np.diff(beginnings[order]) == 0
    tied = np.flatnonzero(np.append(repeats, False) | np.append(False, repeats))
    order[tied] = sorted(order[tied].tolist(), key=words.__getitem__)
    return order
