"""Three ways to score a text for a query: by their words, by their meaning, and by both.

Each finds the `best` rows for some queries, and can `explain` the scores of some rows.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.runtime.arrays import Floats
from textlab.runtime.memo import size_of
from textlab.similarity.inverted_index import InvertedIndex
from textlab.similarity.passages import Passages
from textlab.similarity.results import Cosine, Explanation, Results, StandardScore, TermScore
from textlab.similarity.top_k import BLOCK_SCORES, CosineIndex, DotIndex, best_of
from textlab.vectors.sentences.encoder import SentenceEncoder
from textlab.vectors.term_weights import TermWeight
from textlab.vectors.weighting import Cells, Weighting, weighting_of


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

    @property
    def nbytes(self) -> int:
        """What it adds to a cache that has the index."""
        return size_of(self._weights) + 2 * self.texts.idf_.nbytes

    def best(self, queries: Sequence[str], k: int) -> Results:
        """Up to `k` rows for each query, of those that score above 0."""
        return Results(*self._weights.search(self.queries.transform(queries), k))

    def scores(self, queries: Sequence[str]) -> Floats:
        """Each query's score for every row; 0 where they share no term."""
        return self._weights.products(self.queries.transform(queries))

    def result_scores(self, queries: Sequence[str]) -> Floats:
        """Each query's score for every row; NaN for a row that is no result."""
        return _positive(self.scores(queries))

    def explain(self, query: str, rows: Sequence[int]) -> list[Explanation]:
        """Each distinct term of the query. One that no text has gets no idf (NaN)."""
        terms = {term: self.index.column(term.token) for term in self.queries.term_weights(query)}
        lengths = self.index.lengths[list(rows)] / self.texts.average_.n_tokens
        return [
            Explanation(list(self._term_scores(terms, row)), relative_length=length)
            for row, length in zip(rows, lengths.tolist(), strict=True)
        ]

    def _term_scores(self, columns: Mapping[TermWeight, int], row: int) -> Iterator[TermScore]:
        matrix, texts = self.index.counts, self.texts
        span = slice(*matrix.indptr[row : row + 2])
        own_columns, counts = matrix.indices[span], matrix.data[span].astype(float)
        cells = Cells(counts, np.array([len(counts)]), self.index.lengths[[row]], texts.average_)
        tfs, norms = texts.weighting_.factors(cells, texts.idf_[own_columns])
        norm = float(norms[0]) if len(norms) else 1.0
        places = dict(zip(own_columns.tolist(), range(len(counts)), strict=True))
        for term, column in columns.items():
            place = places.get(column)
            count, tf = (0, 0.0) if place is None else (int(counts[place]), float(tfs[place]))
            idf = float(texts.idf_[column]) if term.known else np.nan
            weight = tf * idf / norm if count else 0.0
            yield TermScore(
                term.token, term.weight, count, tf, term.df, idf, norm, weight, term.weight * weight
            )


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
        return Results(_positive(scores), np.where(scores > 0, rows, -1))

    def scores(self, queries: Sequence[str]) -> Floats:
        """Each query's score for every row; 0 where either has no words."""
        return _in_row_order(self._nearest(queries, len(self)), len(self))

    def result_scores(self, queries: Sequence[str]) -> Floats:
        """Each query's score for every row; NaN for a row that is no result."""
        return _positive(self.scores(queries))

    def explain(self, query: str, rows: Sequence[int]) -> list[Explanation]:
        """The cosine with the whole text and, if it has several passages, with the nearest."""
        (vector,) = self._encoder.transform([query])
        return [Explanation(cosines=self._cosines(vector, row)) for row in rows]

    def _cosines(self, vector: Floats, row: int) -> list[Cosine]:
        start, end = self._passages.offsets[row : row + 2]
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
    """BM25 plus the score by meaning, each first made a standard score (z-score)."""

    def __init__(self, words: ByWords, meaning: ByMeaning) -> None:
        self.words, self.meaning = words, meaning

    def __len__(self) -> int:
        return len(self.words)

    def best(self, queries: Sequence[str], k: int) -> Results:
        """Up to `k` rows for each query, of those that either scoring finds."""
        blocks = _blocks(len(queries), len(self))
        found = [best_of(self.result_scores(queries[block]), k) for block in blocks]
        return Results(*map(np.vstack, zip(*found, strict=True)))

    def result_scores(self, queries: Sequence[str]) -> Floats:
        """Each query's score for every row; NaN for a row that is no result."""
        values = self._values(queries)
        return np.where((values > 0).any(axis=0), _standardize(values)[-1].sum(axis=0), np.nan)

    def explain(self, query: str, rows: Sequence[int]) -> list[Explanation]:
        """The two standard scores, with the terms and the cosines behind them."""
        values = self._values([query])[:, 0]
        means, deviations, scores = _standardize(values)

        def halves(row: int) -> list[StandardScore]:
            columns = values[:, row], means[:, 0], deviations[:, 0], scores[:, row]
            return list(map(StandardScore, ("bm25", "sentences"), *(c.tolist() for c in columns)))

        return [
            replace(words, cosines=meaning.cosines, halves=halves(row))
            for row, words, meaning in zip(
                rows,
                self.words.explain(query, rows),
                self.meaning.explain(query, rows),
                strict=True,
            )
        ]

    def _values(self, queries: Sequence[str]) -> Floats:
        """Indexed by scoring, query and row."""
        return np.stack([self.words.scores(queries), self.meaning.scores(queries)])


Scoring: TypeAlias = ByWords | ByMeaning | Hybrid


def _blocks(n_queries: int, scores_each: int) -> list[slice]:
    """As many queries at a time as memory should hold the scores of; at least one block."""
    step = max(1, BLOCK_SCORES // scores_each)
    return [slice(start, start + step) for start in range(0, max(1, n_queries), step)]


def _positive(scores: Floats) -> Floats:
    return np.where(scores > 0, scores, np.nan)


def _standardize(values: Floats) -> tuple[Floats, Floats, Floats]:
    """The mean, standard deviation and standard scores along the last axis. Equal values get 0."""
    mean, deviation = values.mean(axis=-1, keepdims=True), values.std(axis=-1, keepdims=True)
    return mean, deviation, (values - mean) / np.where(deviation > 0, deviation, np.inf)


def _in_row_order(ranked: Results, n_rows: int) -> Floats:
    """Each query's score for every row, from its ranking; 0 for a row that is not in it."""
    spread = np.zeros((len(ranked.scores), n_rows + 1))  # Padding, -1, lands in the last column.
    np.put_along_axis(spread, ranked.indices, ranked.scores, axis=1)
    return spread[:, :-1]
