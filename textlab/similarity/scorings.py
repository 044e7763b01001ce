"""Three ways to score a text for a query: by their words, by their meaning, and by both.

Each finds the `best` rows for some queries, and can `explain` a score as parts that add up to it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.runtime.arrays import Floats, Ints
from textlab.similarity.inverted_index import InvertedIndex
from textlab.similarity.passages import Passages
from textlab.similarity.top_k import BLOCK_SCORES, CosineIndex, DotIndex, best_of
from textlab.vectors.sentences.encoder import SentenceEncoder
from textlab.vectors.weighting import Cells, Weighting, weighting_of


class Results(NamedTuple):
    """A row for each query, best first. NaN and -1 fill the places that have no result."""

    scores: Floats
    indices: Ints


@dataclass(frozen=True)
class TermScore:
    """What one term of the query adds: score = query_weight × weight.

    weight = tf × idf ÷ norm is the term's weight in the text, which has it `count` times.
    """

    token: str
    query_weight: float
    count: int
    tf: float
    df: int
    idf: float
    norm: float
    weight: float
    score: float


@dataclass(frozen=True)
class Cosine:
    """The query's cosine with a `passage`, or with the whole text, and what that adds."""

    passage: str | None
    cosine: float
    score: float


@dataclass(frozen=True)
class StandardScore:
    """One half of a hybrid score: (value − mean) ÷ deviation, over all texts for this query."""

    scoring: str
    value: float
    mean: float
    deviation: float
    score: float


def weightings_of(scoring: str, **settings: float | None) -> tuple[Weighting, Weighting]:
    """The texts' and the query's weighting, for `bm25` or a SMART pair such as `lnc.ltc`."""
    if scoring == "bm25":
        return weighting_of("bm25", **settings), weighting_of("count")
    codes = str(scoring).split(".")
    if [len(code) for code in codes] != [3, 3]:
        raise TextlabError(
            _(
                "Unknown scoring {value!r}. Choose bm25, sentences, hybrid, or a SMART pair such "
                "as lnc.ltc.",
                value=scoring,
            )
        )
    return weighting_of(codes[0], **settings), weighting_of(codes[1], **settings)


class ByWords:
    """The sum, over the terms that both have, of the query's weight times the text's weight."""

    def __init__(self, index: InvertedIndex, of_texts: Weighting, of_queries: Weighting) -> None:
        self.index = index
        self.texts = index.vectorizer.reweighted(of_texts)
        self.queries = index.vectorizer.reweighted(of_queries)
        self._weights = DotIndex(self.texts.weigh(index.counts.copy(), index.lengths))

    def __len__(self) -> int:
        return len(self.index.lengths)

    def best(self, queries: Sequence[str], k: int) -> Results:
        """Up to `k` rows for each query, of those that score above 0."""
        return Results(*self._weights.search(self.queries.transform(queries), k))

    def explain(self, query: str, row: int) -> list[TermScore]:
        """Each distinct term of the query. One that no text has gets no idf (NaN)."""
        counts, texts = self.index.counts[row], self.texts
        sizes, lengths = np.array([counts.nnz]), self.index.lengths[[row]]
        cells = Cells(counts.data.astype(float), sizes, lengths, texts.average_)
        tfs, norms = texts.weighting_.factors(cells, texts.idf_[counts.indices])
        norm = float(norms[0]) if len(norms) else 1.0
        found = []
        for term in self.queries.term_weights(query):
            column = self.index.column(term.token)
            here = counts.indices == column
            count, tf = int(cells.count[here].sum()), float(tfs[here].sum())
            idf = float(texts.idf_[column]) if term.known else np.nan
            weight = tf * idf / norm if count else 0.0
            arithmetic = count, tf, term.df, idf, norm, weight, term.weight * weight
            found.append(TermScore(term.token, term.weight, *arithmetic))
        return found


class ByMeaning:
    """The mean of two cosines with the query: the whole text's, and its nearest passage's.

    A short text is its only passage, so its score is simply its cosine.
    """

    def __init__(self, passages: Passages, vectors: Floats, encoder: SentenceEncoder) -> None:
        self._passages, self._vectors, self._encoder = passages, vectors, encoder
        self._wholes = passages.whole_texts(vectors)
        means = (self._wholes[passages.rows] + vectors) / 2
        # One more column, in which queries have 0, brings each mean to length 1. Its cosine with a
        # query is then their dot product.
        squares = np.square(means).sum(axis=1, keepdims=True)
        self._means = CosineIndex(np.hstack([means, np.sqrt(1 - squares.clip(max=1))]))

    def __len__(self) -> int:
        return len(self._wholes)

    def best(self, queries: Sequence[str], k: int) -> Results:
        """Up to `k` rows for each query, of those that score above 0."""
        scores, rows = self._nearest(queries, k)
        return Results(np.where(scores > 0, scores, np.nan), np.where(scores > 0, rows, -1))

    def scores(self, queries: Sequence[str]) -> Floats:
        """Each query's score for every row; 0 where either has no words."""
        return _in_row_order(self._nearest(queries, len(self)), len(self))

    def explain(self, query: str, row: int) -> list[Cosine]:
        """The cosine with the whole text and, if it has several passages, with the nearest."""
        (vector,), (start, end) = self._encoder.transform([query]), self._passages.offsets[row:][:2]
        whole, cosines = float(self._wholes[row] @ vector), self._vectors[start:end] @ vector
        if len(cosines) == 1:
            return [Cosine(None, whole, whole)]
        passage, nearest = self._passages.texts[start + cosines.argmax()], float(cosines.max())
        return [Cosine(None, whole, whole / 2), Cosine(passage, nearest, nearest / 2)]

    def _nearest(self, queries: Sequence[str], k: int) -> Results:
        """Finds enough passages to come from `k` texts, and keeps the first of each text."""
        vectors = np.pad(self._encoder.transform(queries), ((0, 0), (0, 1)))
        enough, shape = int(np.sort(self._passages.sizes)[-k:].sum()), (len(queries), k)
        found = Results(np.full(shape, np.nan, np.float32), np.full(shape, -1, np.int32))
        for block in _blocks(len(queries), enough):
            nearest = self._means.search(vectors[block], enough)
            for query, (scores, passages) in enumerate(zip(*nearest, strict=True), block.start):
                rows = self._passages.rows[passages[passages >= 0]]
                firsts = np.sort(np.unique(rows, return_index=True)[1])[:k]
                found.scores[query, : len(firsts)] = scores[firsts]
                found.indices[query, : len(firsts)] = rows[firsts]
        return found


class Hybrid:
    """BM25 plus the score by meaning, after putting each on one scale as a standard score (z-score)."""

    def __init__(self, words: ByWords, meaning: ByMeaning) -> None:
        self.words, self.meaning = words, meaning

    def __len__(self) -> int:
        return len(self.words)

    def best(self, queries: Sequence[str], k: int) -> Results:
        """Up to `k` rows for each query, of those that either scoring finds."""
        found = []
        for block in _blocks(len(queries), len(self)):
            values = self._values(queries[block])
            total = _standardize(values)[-1].sum(axis=0)
            found.append(best_of(np.where((values > 0).any(axis=0), total, np.nan), k))
        return Results(*map(np.vstack, zip(*found, strict=True)))

    def explain(self, query: str, row: int) -> list[StandardScore]:
        """The two standard scores."""
        values = self._values([query])[:, 0]
        means, deviations, scores = _standardize(values)
        columns = values[:, row], means[:, 0], deviations[:, 0], scores[:, row]
        return list(map(StandardScore, ("bm25", "sentences"), *(c.tolist() for c in columns)))

    def _values(self, queries: Sequence[str]) -> Floats:
        """Indexed by scoring, query and row."""
        by_words = _in_row_order(self.words.best(queries, len(self)), len(self))
        return np.stack([by_words, self.meaning.scores(queries)])


Scoring: TypeAlias = ByWords | ByMeaning | Hybrid


def _blocks(n_queries: int, scores_each: int) -> list[slice]:
    """As many queries at a time as memory should hold the scores of; at least one block."""
    step = max(1, BLOCK_SCORES // scores_each)
    return [slice(start, start + step) for start in range(0, max(1, n_queries), step)]


def _standardize(values: Floats) -> tuple[Floats, Floats, Floats]:
    """The mean, standard deviation and standard scores along the last axis. Equal values get 0."""
    mean, deviation = values.mean(axis=-1, keepdims=True), values.std(axis=-1, keepdims=True)
    return mean, deviation, (values - mean) / np.where(deviation > 0, deviation, np.inf)


def _in_row_order(ranked: Results, n_rows: int) -> Floats:
    """Each query's score for every row, from its ranking; 0 for a row that is not in it."""
    spread = np.zeros((len(ranked.scores), n_rows + 1))  # Padding, -1, lands in the last column.
    np.put_along_axis(spread, ranked.indices, ranked.scores, axis=1)
    return spread[:, :-1]
