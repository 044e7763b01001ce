"""The vector of a new text, found by gradient descent while the network stays frozen.

For each word w of the text, the context h is the text's vector d (PV-DBOW), or the mean of d and
the vectors of the words around w (PV-DM). Then, for w and for a few noise words drawn at random,

    d += rate × (truth − σ(h · u)) × u

where u is that word's output vector, and truth is 1 for w and 0 for noise. These are gensim's
steps. But d starts at zero, and the random numbers are seeded by the text's own words, so a text
gets the same vector in any thread, process or batch.
"""

import numpy as np

from textlab.arrays import Floats, Ints
from textlab.parallel import Progress, kernel, map_blocks, silent
from textlab.text.tokenizing import cut
from textlab.vectors.network import LONGEST_PIECE, Network

BLOCK_TOKENS = 20_000
LANES = 16
"""Vectors are padded with zeros to a multiple of this, which the processor adds in one go."""
SATURATED = 6
"""As in word2vec, a word teaches nothing once |h · u| reaches this."""
SIGMOID = (1 / (1 + np.exp(-np.linspace(-SATURATED, SATURATED, 1201)))).astype(np.float32)
_MULTIPLIER, _INCREMENT = np.uint64(6364136223846793005), np.uint64(1442695040888963407)  # Knuth's.


class Inference:
    """A network laid out for the compiled loop. It never changes, so threads may share it."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._outputs = _padded(network.output_vectors)
        self._inputs = _padded(network.word_vectors)
        self._keep = keep_probability(network.counts, network.sample)
        self._noise = noise_table(network.counts, network.noise_exponent)

    def vectors(self, ids: Ints, offsets: Ints, steps: int, progress: Progress = silent) -> Floats:
        """A vector for each text `ids[offsets[i]:offsets[i + 1]]`, after `steps` passes over it."""
        network = self._network
        rates = np.linspace(network.first_rate, network.last_rate, steps, dtype=np.float32)
        vectors = np.zeros((len(offsets) - 1, self._outputs.shape[1]), np.float32)

        def infer_block(rows: tuple[int, int]) -> None:
            bounds = offsets[rows[0] : rows[1] + 1]
            longest = min(np.diff(bounds).max(initial=0), LONGEST_PIECE)
            _descend(
                ids,
                bounds,
                self._inputs,
                self._outputs,
                self._keep,
                self._noise,
                rates,
                network.window,
                np.empty((longest, network.negative + 2), np.uint32),
                np.zeros((longest + 2, vectors.shape[1]), np.float32),
                np.empty((1, network.negative + 1), np.float32),
                vectors[rows[0] : rows[1]],
            )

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
    return np.searchsorted(cumulative, (np.arange(size) + 0.5) / size * cumulative[-1]).astype(
        np.uint32
    )


def _padded(vectors: Floats) -> Floats:
    return np.pad(vectors.astype(np.float32), ((0, 0), (0, -vectors.shape[1] % LANES)))


@kernel(fastmath=True, error_model="numpy")
def _descend(
    ids: Ints,
    bounds: Ints,
    inputs: Floats,
    outputs: Floats,
    keep: Floats,
    noise: Ints,
    rates: Floats,
    window: int,
    plan: Ints,
    sums: Floats,
    errors: Floats,
    vectors: Floats,
) -> None:
    size, n_targets = vectors.shape[1], errors.shape[1]
    H = len(sums) - 1
    for text in range(len(vectors)):
        start, end = bounds[text], bounds[text + 1]
        state = _INCREMENT
        for i in range(start, end):
            state = (state ^ state >> np.uint64(29)) * _MULTIPLIER + np.uint64(ids[i] + 1)
        untouched = True
        for step in range(len(rates)):
            for piece in range(start, end, LONGEST_PIECE):
                n = 0
                for i in range(piece, min(piece + LONGEST_PIECE, end)):
                    state = state * _MULTIPLIER + _INCREMENT
                    plan[n, 0] = ids[i]
                    n += (np.float32(state >> np.uint64(40)) < keep[ids[i]] * np.float32(2**24)) | (
                        untouched & (step == len(rates) - 1)
                    )
                for i in range(n):
                    untouched = False
                    for t in range(1, n_targets):
                        state = state * _MULTIPLIER + _INCREMENT
                        plan[i, t] = noise[
                            (state >> np.uint64(32)) * np.uint64(len(noise)) >> np.uint64(32)
                        ]
                if len(inputs):
                    for i in range(n):
                        word = plan[i, 0]
                        for j in range(size):
                            sums[i + 1, j] = sums[i, j] + inputs[word, j]
                for i in range(n):
                    word = plan[i, 0]
                    if len(inputs):
                        state = state * _MULTIPLIER + _INCREMENT
                        reach = 1 + (np.int64(state >> np.uint64(33)) * window >> 31)
                        left, right = max(i - reach, 0), min(i + reach + 1, n)
                        share = np.float32(1) / np.float32(right - left)
                        for j in range(size):
                            sums[H, j] = (
                                vectors[text, j] + sums[right, j] - sums[left, j] - inputs[word, j]
                            ) * share
                    else:
                        for j in range(size):
                            sums[H, j] = vectors[text, j]
                    for t in range(n_targets):
                        target, score = plan[i, t], np.float32(0)
                        for j in range(size):
                            score += sums[H, j] * outputs[target, j]
                        errors[0, t] = score
                    for t in range(n_targets):
                        target, score = plan[i, t], errors[0, t]
                        if abs(score) < SATURATED and (t == 0 or target != word):
                            error = (
                                np.float32(t == 0)
                                - SIGMOID[np.uint32(score * np.float32(100) + np.float32(600.5))]
                            ) * rates[step]
                            for j in range(size):
                                vectors[text, j] += error * outputs[target, j]
