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
    """The score by meaning, which has no parts."""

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
    """The cosine between the sentence vectors of the query and of the text."""

    def __init__(self, vectors: Floats, encoder: SentenceEncoder) -> None:
        self.encoder, self._vectors = encoder, CosineIndex(vectors)

    def __len__(self) -> int:
        return self._vectors.n_rows

    def best(self, queries: Sequence[str], k: int) -> Results:
        """Up to `k` rows for each query, of those whose cosine is above 0."""
        cosines, rows = self._vectors.search(self.encoder.transform(queries), k)
        return Results(np.where(cosines > 0, cosines, np.nan), np.where(cosines > 0, rows, -1))

    def cosines(self, queries: Sequence[str]) -> Floats:
        """Each query's cosine with every row; 0 where either has no words."""
        ranked = self._vectors.search(self.encoder.transform(queries), len(self))
        return _in_row_order(*ranked, len(self))

    def explain(self, query: str, row: int) -> list[Cosine]:
        """The cosine itself."""
        return [Cosine(float(self.cosines([query])[0, row]))]


class Hybrid:
    """BM25 plus the cosine, after putting each on one scale as a standard score (z-score)."""

    def __init__(self, words: ByWords, meaning: ByMeaning) -> None:
        self.words, self.meaning = words, meaning

    def __len__(self) -> int:
        return len(self.words)

    def best(self, queries: Sequence[str], k: int) -> Results:
        """Up to `k` rows for each query, of those that either scoring finds."""
        step, blocks = max(1, BLOCK_SCORES // len(self)), []
        for start in range(0, max(1, len(queries)), step):
            values = self._values(queries[start : start + step])
            total = _standardize(values)[-1].sum(axis=0)
            blocks.append(best_of(np.where((values > 0).any(axis=0), total, np.nan), k))
        return Results(*map(np.vstack, zip(*blocks, strict=True)))

    def explain(self, query: str, row: int) -> list[StandardScore]:
        """The two standard scores."""
        values = self._values([query])[:, 0]
        means, deviations, scores = _standardize(values)
        columns = values[:, row], means[:, 0], deviations[:, 0], scores[:, row]
        return list(map(StandardScore, ("bm25", "sentences"), *(c.tolist() for c in columns)))

    def _values(self, queries: Sequence[str]) -> Floats:
        """Indexed by scoring, query and row."""
        by_words = _in_row_order(*self.words.best(queries, len(self)), len(self))
        return np.stack([by_words, self.meaning.cosines(queries)])


Scoring: TypeAlias = ByWords | ByMeaning | Hybrid


def _standardize(values: Floats) -> tuple[Floats, Floats, Floats]:
    """The mean, standard deviation and standard scores along the last axis. Equal values get 0."""
    mean, deviation = values.mean(axis=-1, keepdims=True), values.std(axis=-1, keepdims=True)
    return mean, deviation, (values - mean) / np.where(deviation > 0, deviation, np.inf)


def _in_row_order(scores: Floats, indices: Ints, n_rows: int) -> Floats:
    """Each query's score for every row, from its ranking; 0 for a row that is not in it."""
    spread = np.zeros((len(scores), n_rows + 1))  # The padding, -1, lands in the last column.
    np.put_along_axis(spread, indices, scores, axis=1)
    return spread[:, :-1]
