"""The distinct texts of a file, with their vectors and their nearest neighbours.

This is the slow part of both `TopicModel` and `Tagger`. Either takes a `TextPool` in place of
texts, so that it is done once. The name is that of pool-based active learning: the texts at hand,
from which those to label are drawn.
"""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.models.hybrid import HybridSpace, HybridVectors, as_sentence_vectors
from textlab.runtime.arrays import Array, Floats, Ints, find
from textlab.runtime.threads import Progress, silent, stage
from textlab.similarity.top_k import CosineIndex
from textlab.text.tokenizing import as_texts, tokenize_corpus
from textlab.vectors.sentences import download
from textlab.vectors.sentences.encoder import SentenceEncoder

NEIGHBOURS = 10
PART_SIZE = 10_000
"""Neighbours are sought within random parts of at most this many texts, so time grows linearly."""
SPREAD_STEPS = 4


@dataclass(frozen=True, eq=False)
class TextPool:
    """Its members are the distinct texts that have words.

    They are in the order of their hashes. That is as good as a random order, so the first few are
    a fair sample, and nothing that is learned from a pool depends on the order of the file's rows.
    """

    texts: list[str]
    """Every row of the file."""
    members: Ints
    """For each row, the member that has its text; −1 for a text without words."""
    rows: Ints
    """For each member, the first row that has its text."""
    hashes: Array
    space: HybridSpace
    vectors: HybridVectors
    neighbours: Ints
    """For each member, the nearest others, nearest first; −1 where there are too few."""

    @classmethod
    def of(
        cls,
        texts: Iterable[str],
        vectors: ArrayLike | None = None,
        sentences: bool | None = None,
        progress: Progress = silent,
    ) -> Self:
        """`vectors` and `sentences` are as in `sentence_vectors`."""
        texts = as_texts(texts)
        all_hashes = hash_texts(texts)
        worded = np.flatnonzero(tokenize_corpus(texts).lengths)
        if not len(worded):
            raise TextlabError(_("None of the texts has a word."))
        hashes, firsts = np.unique(all_hashes[worded], return_index=True)
        rows = worded[firsts]
        encoding = 0.9 if vectors is None and uses_model(sentences) else 0
        meanings = sentence_vectors(texts, vectors, sentences, stage(progress, 0, encoding))[rows]
        tokens = tokenize_corpus([texts[row] for row in rows])
        space = HybridSpace.of(tokens, meanings)
        placed = space.place(tokens, meanings)
        neighbours = _nearest(placed, stage(progress, encoding, 1))
        return cls(texts, find(all_hashes, hashes), rows, hashes, space, placed, neighbours)

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def copies(self) -> Ints:
        """How many rows have each member's text."""
        return np.bincount(self.members[self.members >= 0])

    def graph(self, k: int) -> sparse.csr_array:
        """Weights that average each member's neighbours: each row sums to 1.

        Two texts are linked if either is among the other's `k` nearest. A link counts four times
        as much if both are, which keeps a vague text that is near everything from joining it all.
        """
        n = len(self)
        starts, places = np.nonzero(self.neighbours[:, :k] >= 0)
        ends = self.neighbours[starts, places]
        chosen = sparse.csr_array((np.ones(len(starts), np.float32), (starts, ends)), (n, n))
        links = (chosen + chosen.T).power(2)
        links += sparse.diags_array((links.sum(axis=1) == 0).astype(np.float32))
        return sparse.csr_array(sparse.diags_array(1 / links.sum(axis=1)) @ links)


def spread(values: Floats, graph: sparse.csr_array, share: float) -> Floats:
    """Repeat: each row becomes (1 − share) × its own first value + share × its neighbours' mean.

    This is label spreading (Zhou et al. 2004), stopped after a few steps.
    """
    own, mixed = (1 - share) * values, values
    for _step in range(SPREAD_STEPS):
        mixed = own + share * (graph @ mixed)
    return mixed


def uses_model(sentences: bool | None) -> bool:
    """None means: if the sentence model is on this computer."""
    return download.is_available() if sentences is None else sentences


def sentence_vectors(
    texts: Sequence[str],
    vectors: ArrayLike | None,
    sentences: bool | None,
    progress: Progress = silent,
) -> Floats:
    """The caller's ready `vectors`, or else the sentence model's, or else rows of no numbers."""
    if vectors is not None and sentences is not False:
        return as_sentence_vectors(vectors, len(texts))
    if not uses_model(sentences):
        return np.zeros((len(texts), 0), np.float32)
    return SentenceEncoder().transform(map(unshouted, texts), progress)


def unshouted(text: str) -> str:
    """A shouted text in lower case. To the sentence model, all texts in capitals look alike."""
    if text.islower():
        return text
    return text.lower() if sum(map(str.isupper, text)) > sum(map(str.islower, text)) else text


def from_shared_vectors(
    texts: list[str],
    vectors: Floats | None,
    finish: Callable[[TextPool], object] | None,
    progress: Progress = silent,
) -> object:
    """For a worker process: `TextPool.of(texts)`, or what `finish` makes of that pool.

    `vectors` are the encoder's for the texts as typed, so only shouted texts are encoded again.
    """
    shouted = [row for row, text in enumerate(texts) if unshouted(text) != text]
    if shouted and vectors is not None:
        vectors = vectors.copy()
        vectors[shouted] = sentence_vectors([texts[row] for row in shouted], None, True)
    pool = TextPool.of(texts, vectors, vectors is not None, stage(progress, 0.1, 0.7))
    return finish(pool) if finish else pool


def hash_texts(texts: Iterable[str]) -> Array:
    """A 64-bit hash of each text, the same on every computer."""
    digests = (hashlib.blake2b(text.encode(errors="replace"), digest_size=8) for text in texts)
    return np.frombuffer(b"".join(digest.digest() for digest in digests), "<u8")


def _nearest(vectors: HybridVectors, progress: Progress) -> Ints:
    nearest = np.full((len(vectors), NEIGHBOURS), -1, np.int32)
    parts = np.array_split(np.arange(len(vectors)), -(-len(vectors) // PART_SIZE))
    for done, part in enumerate(parts):
        rows = vectors[part].joined()
        step = stage(progress, done / len(parts), (done + 1) / len(parts))
        similarities, found = CosineIndex(rows).search(rows, NEIGHBOURS, part - part[0], step)
        nearest[part, : found.shape[1]] = np.where(similarities > 0, found + part[0], -1)
    return nearest
