"""The vector of a new text, found by gradient descent while the network stays frozen.

For each word w of the text, the context h is the text's vector d (PV-DBOW), or the mean of d and
the vectors of the words around w (PV-DM). Then, for w and for a few noise words drawn at random,

    d += rate × (truth − σ(h · u)) × u

where u is that word's output vector, and truth is 1 for w and 0 for noise. These are gensim's
steps. But d starts at zero, and the random numbers are seeded by the text's own words, so a text
gets the same vector in any thread, process or batch.
"""

from typing import NamedTuple

import numpy as np

from textlab.runtime.arrays import Floats, Ints
from textlab.runtime.kernels import kernel
from textlab.runtime.threads import Progress, map_blocks, silent
from textlab.text.tokenizing import cut
from textlab.vectors.doc2vec.network import LONGEST_PIECE, Network

BLOCK_TOKENS = 20_000
LANES = 16
"""Vectors are padded with zeros to a multiple of this, which the processor adds in one go."""
SATURATED = 6
"""As in word2vec, a word teaches nothing once |h · u| reaches this."""
FINENESS = 100
SIGMOID = 1 / (1 + np.exp(-np.arange(-SATURATED * FINENESS, SATURATED * FINENESS + 1) / FINENESS))
SIGMOID = SIGMOID.astype(np.float32)


class _Tables(NamedTuple):
    inputs: Floats
    outputs: Floats
    keep: Floats
    noise: Ints
    window: int


class _Room(NamedTuple):
    """One thread's working memory. A row of `targets` is a true word, then its noise words."""

    random: Ints
    targets: Ints
    running_sums: Floats
    context: Floats
    scores: Floats


class Inference:
    """A network laid out for the compiled loop. It never changes, so threads may share it."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._tables = _Tables(
            _padded(network.word_vectors),
            _padded(network.output_vectors),
            keep_probability(network.counts, network.sample),
            noise_table(network.counts, network.noise_exponent),
            network.window,
        )

    def vectors(self, ids: Ints, offsets: Ints, steps: int, progress: Progress = silent) -> Floats:
        """A vector for each text `ids[offsets[i]:offsets[i + 1]]`, after `steps` passes over it."""
        network = self._network
        rates = np.linspace(network.first_rate, network.last_rate, steps, dtype=np.float32)
        vectors = np.zeros((len(offsets) - 1, self._tables.outputs.shape[1]), np.float32)

        def infer_block(rows: tuple[int, int]) -> None:
            bounds = offsets[rows[0] : rows[1] + 1]
            longest = min(np.diff(bounds).max(initial=0), LONGEST_PIECE)
            room = _Room(
                random=np.zeros(1, np.uint64),
                targets=np.empty((longest, 1 + network.negative), np.uint32),
                running_sums=np.zeros((longest + 1, vectors.shape[1]), np.float32),
                context=np.empty(vectors.shape[1], np.float32),
                scores=np.empty(1 + network.negative, np.float32),
            )
            _infer(ids, bounds, self._tables, rates, room, vectors[rows[0] : rows[1]])

        map_blocks(infer_block, cut(offsets, BLOCK_TOKENS), progress)
        return vectors[:, : network.output_vectors.shape[1]]


def keep_probability(counts: Ints, sample: float) -> Floats:
    """√r + r with r = sample / the word's share of the corpus, so `the` is mostly skipped."""
    ratio = sample * counts.sum() / counts if sample else np.ones(len(counts))
    return np.asarray(np.minimum(np.sqrt(ratio) + ratio, 1), np.float32)


def noise_table(counts: Ints, exponent: float) -> Ints:
    """Word ids, each repeated in proportion to count ^ exponent, to draw noise words from."""
    cumulative = np.cumsum(counts.astype(float) ** exponent)
    size = max(2**16, 8 * len(counts))
    places = (np.arange(size) + 0.5) / size * cumulative[-1]
    return np.asarray(np.searchsorted(cumulative, places), np.uint32)


def _padded(vectors: Floats) -> Floats:
    return np.pad(
        np.ascontiguousarray(vectors, np.float32), ((0, 0), (0, -vectors.shape[1] % LANES))
    )


@kernel(fastmath=True)
def _infer(
    ids: Ints, bounds: Ints, tables: _Tables, rates: Floats, room: _Room, vectors: Floats
) -> None:
    for text in range(len(vectors)):
        start, end = bounds[text], bounds[text + 1]
        room.random[0] = 0
        for i in range(start, end):
            room.random[0] ^= np.uint64(_draw(room.random, 2**32) + ids[i])
        n_seen = 0
        for step in range(len(rates)):
            # A short text of common words could be skipped in every pass, and stay at zero.
            keep_all = n_seen == 0 and step == len(rates) - 1
            for piece in range(start, end, LONGEST_PIECE):
                n = _choose_targets(ids[piece:end][:LONGEST_PIECE], tables, keep_all, room)
                _descend(vectors[text], n, tables, rates[step], room)
                n_seen += n


@kernel(fastmath=True)
def _choose_targets(ids: Ints, tables: _Tables, keep_all: bool, room: _Room) -> int:
    """Give each word that is not skipped a row of `targets`, and return how many there are."""
    targets, random, n = room.targets, room.random, 0
    for word in ids:
        targets[n, 0] = word
        n += (_draw(random, 2**24) < tables.keep[word] * 2**24) | keep_all
    for i in range(n):
        for t in range(1, targets.shape[1]):
            targets[i, t] = tables.noise[_draw(random, len(tables.noise))]
    return n


@kernel(fastmath=True, error_model="numpy")
def _descend(vector: Floats, n: int, tables: _Tables, rate: float, room: _Room) -> None:
    """One gradient step for each of the first `n` rows of `targets`."""
    inputs, outputs, size = tables.inputs, tables.outputs, len(vector)
    random, targets, sums, context, scores = room
    if len(inputs):  # With running sums, a window of any width costs one subtraction.
        for i in range(n):
            word = targets[i, 0]
            for j in range(size):
                sums[i + 1, j] = sums[i, j] + inputs[word, j]

    for i in range(n):
        word = targets[i, 0]
        if len(inputs):
            reach = 1 + _draw(random, tables.window)
            left, right = max(i - reach, 0), min(i + reach + 1, n)
            share = np.float32(1 / (right - left))
            for j in range(size):
                context[j] = (vector[j] + sums[right, j] - sums[left, j] - inputs[word, j]) * share
        else:
            for j in range(size):
                context[j] = vector[j]

        for t in range(len(scores)):
            target, score = targets[i, t], np.float32(0)
            for j in range(size):
                score += context[j] * outputs[target, j]
            scores[t] = score
        for t in range(len(scores)):
            target, score = targets[i, t], scores[t]
            if abs(score) < SATURATED and (t == 0 or target != word):
                predicted = SIGMOID[np.uint32((score + SATURATED) * FINENESS + 0.5)]
                push = rate * (np.float32(t == 0) - predicted)
                for j in range(size):
                    vector[j] += push * outputs[target, j]


@kernel()
def _draw(random: Ints, limit: int) -> int:
    """A random number below `limit`, from Knuth's 64-bit linear congruential generator."""
    random[0] = random[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return np.int64((random[0] >> np.uint64(32)) * np.uint64(limit) >> np.uint64(32))  # type: ignore[return-value]
