"""Find the texts that best answer a query."""

from collections.abc import Iterable
from numbers import Integral
from typing import TYPE_CHECKING, Self

import numpy as np

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.runtime.estimator import Estimator
from textlab.runtime.threads import Progress, silent
from textlab.similarity.inverted_index import InvertedIndex
from textlab.similarity.passages import Passages
from textlab.similarity.results import Results, TermScore
from textlab.similarity.scorings import ByMeaning, ByWords, Hybrid, Scoring, weightings_of
from textlab.similarity.top_k import require_k
from textlab.text.cleaning import StopWords
from textlab.text.tokenizing import as_texts
from textlab.vectors.sentences.encoder import SentenceEncoder

if TYPE_CHECKING:
    import pandas as pd


class SearchIndex(Estimator):
    """Ranks texts for a query. A fitted index is only read, so threads may share it.

    Args:
        scoring: `"bm25"`, as in Lucene; a SMART pair such as `"lnc.ltc"`, the texts' weighting and
            then the query's; `"sentences"`, by meaning; or `"hybrid"`, by BM25 and meaning.
        stem: A language, such as `"english"` or `"portuguese"`, whose words are cut to their stems.
        stop_words: `"english"`, `"portuguese"` or a list of words, to leave out.
        k1: For BM25, the count at which tf reaches ½.
        b: For BM25, how much a text's length counts, from 0 to 1.
        log_base: The base of the logarithms; by default e.
    """

    def __init__(
        self,
        scoring: str = "bm25",
        stem: str | None = None,
        stop_words: StopWords = None,
        *,
        k1: float = 1.5,
        b: float = 0.75,
        log_base: float | None = None,
    ) -> None:
        self.scoring = scoring
        self.stem = stem
        self.stop_words = stop_words
        self.k1 = k1
        self.b = b
        self.log_base = log_base

    def fit(self, texts: Iterable[str], y: object = None, progress: Progress = silent) -> Self:
        """Index the texts, whose rows are counted from 0. `scoring_` then does the scoring."""
        if not (texts := as_texts(texts)):
            raise TextlabError(_("There are no texts to search."))
        scoring: Scoring
        if self.scoring == "sentences":
            scoring = _by_meaning(texts, progress)
        elif self.scoring == "hybrid":
            scoring = Hybrid(self._by_words(texts, "bm25"), _by_meaning(texts, progress))
        else:
            scoring = self._by_words(texts, self.scoring)
        self.scoring_ = scoring
        return self

    def search(self, queries: Iterable[str], k: int = 10) -> Results:
        """`(scores, indices)`: `k` for each query, best first, and of equals the earlier row.

        A text with nothing in common with the query is no result. NaN and -1 fill such places.
        """
        self._require_fitted()
        require_k(k)
        scores, indices = self.scoring_.best(as_texts(queries), min(k, len(self.scoring_)))
        missing = (0, 0), (0, k - indices.shape[1])
        return Results(
            np.pad(scores, missing, constant_values=np.nan),
            np.pad(indices, missing, constant_values=-1),
        )

    def explain(self, query: str, row: int) -> "pd.DataFrame":
        """The arithmetic of one row's score. The column `score` adds up to it.

        It has a line for each term of the query, for each cosine, or for each half of a hybrid.
        """
        import pandas as pd

        self._require_fitted()
        if not (isinstance(row, Integral) and 0 <= row < len(self.scoring_)):
            raise TextlabError(_("Rows run from 0 to {last}.", last=len(self.scoring_) - 1))
        parts = self.scoring_.explain(as_texts([query])[0], [row])[0].parts
        return pd.DataFrame(parts, columns=None if parts else list(TermScore.__annotations__))

    def _by_words(self, texts: list[str], scoring: str) -> ByWords:
        weightings = weightings_of(scoring, k1=self.k1, b=self.b, log_base=self.log_base)
        return ByWords(InvertedIndex(texts, self.stop_words, self.stem), *weightings)


def _by_meaning(texts: list[str], progress: Progress) -> ByMeaning:
    passages, encoder = Passages(texts), SentenceEncoder()
    return ByMeaning(passages, encoder.transform(passages.texts, progress), encoder)
