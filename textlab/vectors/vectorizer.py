"""Texts to a sparse matrix of term weights."""

from collections.abc import Iterable
from copy import copy
from numbers import Integral
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import DTypeLike
from scipy.sparse import csr_matrix

from textlab.data.labels import as_labels
from textlab.errors import TextlabError, choose
from textlab.i18n import _
from textlab.runtime.arrays import Array, Floats, Ints
from textlab.runtime.estimator import Estimator, require_one_label_each
from textlab.runtime.threads import map_blocks
from textlab.text.cleaning import Cleaner, StopWords, steps_of
from textlab.text.tokenizing import Texts, Tokens, as_tokens
from textlab.text.vocabulary import UNKNOWN
from textlab.vectors.counting import count_terms, document_frequency, first_positions
from textlab.vectors.term_weights import TermWeight, WeighedText, explain_terms
from textlab.vectors.terms import Terms, blocks_of
from textlab.vectors.weighting import Average, Cells, Log, Weighting, log_count_ratio, weighting_of

if TYPE_CHECKING:
    import pandas as pd


class Vectorizer(Estimator):
    """A row for each text and a column for each term, in alphabetical order.

    Args:
        weighting: A name in `weighting.WEIGHTINGS`, a SMART code such as `"ltc"`, or a `Weighting`.
        cleaner: A name in `cleaning.CLEANERS`, or a list of steps.
        ngram_range: The shortest and longest run of tokens that makes a term.
        max_features: At most this many terms have a column.
        min_df: A term needs to be in this many training texts.
        keep: Which terms `max_features` keeps: the most `"frequent"`, or the `"first"` seen.
        stop_words: `"english"` or `"portuguese"`, to remove that language's grammar words, or a
            list of words.
        stem: A language, such as `"english"` or `"portuguese"`, whose words are cut to their stems.
        log_base: The base of the logarithms; by default, as the weighting says, or else e.
        k1: For BM25, the count at which tf reaches ½; by default 1.5.
        b: For BM25, how much a text's length counts, from 0 to 1; by default 0.75.
        unknown_column: Add a last column, `[UNK]`, for every term that has none. It holds presence
            or a count, and is 0 in the other weightings.
        unit_length: Whether rows are scaled to length 1; by default, as the weighting says.
        dtype: The matrix's type: `float64` or `float32`, or for presence and counts an integer.
    """

    def __init__(
        self,
        weighting: str | Weighting = "tfidf",
        cleaner: Cleaner = "standard",
        ngram_range: tuple[int, int] = (1, 1),
        max_features: int | None = None,
        min_df: int = 1,
        *,
        keep: str = "frequent",
        stop_words: StopWords = None,
        stem: str | None = None,
        log_base: float | None = None,
        k1: float | None = None,
        b: float | None = None,
        unknown_column: bool = False,
        unit_length: bool | None = None,
        dtype: DTypeLike = np.float64,
    ) -> None:
        self.weighting = weighting
        self.cleaner = cleaner
        self.ngram_range = ngram_range
        self.max_features = max_features
        self.min_df = min_df
        self.keep = keep
        self.stop_words = stop_words
        self.stem = stem
        self.log_base = log_base
        self.k1 = k1
        self.b = b
        self.unknown_column = unknown_column
        self.unit_length = unit_length
        self.dtype = dtype

    def fit(self, texts: Texts, y: Iterable[Any] | None = None) -> Self:
        """Learn `terms_`, `document_frequency_`, `n_documents_` and `idf_`. Only `nb` needs `y`."""
        self._learn(texts, y)
        return self

    def transform(self, texts: Texts) -> csr_matrix:
        """The weights of `texts`. A row depends on its own text alone."""
        self._require_fitted()
        tokens = as_tokens(texts, self.steps_)
        return self.weigh(count_terms(tokens, self.terms_, self._counts_unknown), tokens.lengths)

    def fit_transform(self, texts: Texts, y: Iterable[Any] | None = None) -> csr_matrix:
        """`fit`, then `transform`, counting only once."""
        if self.unknown_column:
            tokens = as_tokens(texts, steps_of(self.cleaner, self.stop_words, self.stem))
            return self.fit(tokens, y).transform(tokens)
        return self.weigh(*self._learn(texts, y))

    def weigh(self, counts: csr_matrix, n_tokens: Ints) -> csr_matrix:
        """Counts to weights, given how many tokens each row's text has. Overwrites `counts`."""
        weights = np.empty(counts.nnz, self._dtype)

        def fill(rows: tuple[int, int]) -> None:
            indptr = counts.indptr[rows[0] : rows[1] + 1]
            span, lengths = slice(indptr[0], indptr[-1]), n_tokens[slice(*rows)]
            cells = Cells(counts.data[span].astype(float), np.diff(indptr), lengths, self.average_)
            idf = self.idf_.take(counts.indices[span])
            tf, norm = self.weighting_.factors(cells, idf)
            weights[span] = _within(self._dtype, tf * idf / norm)

        map_blocks(fill, blocks_of(counts.indptr))
        counts.data = weights
        if not weights.all():
            counts.eliminate_zeros()
        if counts.shape[1] < len(self.idf_):
            counts.resize(counts.shape[0], len(self.idf_))  # An [UNK] column that stays 0.
        return counts

    def explain(self, text: str) -> "pd.DataFrame":
        """`term_weights` as a table."""
        import pandas as pd

        kinds = TermWeight.__annotations__
        return pd.DataFrame(map(vars, self.term_weights(text)), columns=list(kinds)).astype(kinds)

    def term_weights(self, text: str) -> list[TermWeight]:
        """The arithmetic of one text's row: each distinct term, in the order of the text."""
        return self.weigh_text(text).terms

    def weigh_text(self, text: str) -> WeighedText:
        """`term_weights`, with the other numbers that their formulas use."""
        self._require_fitted()
        tokens = as_tokens([text], self.steps_)
        words, located = tokens[0], self.terms_.locate(tokens)
        found: dict[str, list[int]] = {}
        for start, length in np.argwhere(located <= len(self.terms_)).tolist():
            term = " ".join(words[start : start + self.terms_.ngram_range[0] + length])
            found.setdefault(term, [located[start, length], 0])[1] += 1
        columns, counts = np.array(list(found.values()), dtype=int).reshape(-1, 2).T
        known = columns < len(self.terms_)
        cells = Cells(
            counts.astype(float), np.array([len(counts)]), tokens.lengths, self.average_, known
        )
        df, idf = self.document_frequency_[columns * known], self.idf_[columns * known]
        terms = explain_terms(self.weighting_, found, cells, df, idf)
        return WeighedText(terms, self.weighting_, len(words), self.n_documents_, self.average_)

    def get_feature_names_out(self, input_features: object = None) -> Array:
        """The term of each column."""
        self._require_fitted()
        unknown = [UNKNOWN] * (len(self.idf_) - len(self.terms_))
        return np.array(self.terms_.names() + unknown, dtype=object)

    def names(self, columns: Ints) -> list[str]:
        """The terms of a few columns, without building the names of all."""
        self._require_fitted()
        last = len(self.terms_) - 1
        names = self.terms_.names(np.minimum(columns, last))
        return [name if i <= last else UNKNOWN for i, name in zip(columns, names, strict=True)]

    def reweighted(self, weighting: str | Weighting, unknown_column: bool = False) -> Self:
        """A copy that shares these terms but has another weighting, other than `nb`."""
        self._require_fitted()
        other = copy(self).set_params(weighting=weighting, unknown_column=unknown_column)
        formula = other._formula()
        other._set_weighting(formula, formula.idf_of(self.document_frequency_, self.n_documents_))
        return other

    def _formula(self) -> Weighting:
        """The weighting, with the settings that override its parts."""
        norm = None if self.unit_length is None else "cosine" if self.unit_length else "none"
        formula = weighting_of(
            self.weighting, norm=norm, log_base=self.log_base, k1=self.k1, b=self.b
        )
        dtype = np.dtype(self.dtype)
        holds_counts = dtype.kind in "iu" or (dtype.kind == "b" and formula.tf == "presence")
        if not (dtype in (np.float32, np.float64) or (formula.is_plain and holds_counts)):
            raise TextlabError(
                _(
                    "dtype {dtype} cannot hold these weights. Use float32 or float64.",
                    dtype=dtype.name,
                )
            )
        return formula

    def _set_weighting(self, formula: Weighting, idf: Floats) -> None:
        """Fix what `transform` does, so that later changes of the settings cannot reach it."""
        self.weighting_, self._dtype = formula, np.dtype(self.dtype)
        self._counts_unknown = self.unknown_column and weighting_of(self.weighting).is_plain
        self.idf_ = np.append(idf, self._counts_unknown) if self.unknown_column else idf

    def _learn(self, texts: Texts, labels: Iterable[Any] | None) -> tuple[csr_matrix, Ints]:
        """Fit, and give the counts and each text's number of tokens."""
        self._check_settings()
        formula, steps = self._formula(), steps_of(self.cleaner, self.stop_words, self.stem)
        tokens = as_tokens(texts, steps)
        terms, word_ids = Terms.of(tokens, self.ngram_range, self.min_df)
        counts = count_terms(tokens, terms, word_ids=word_ids)
        df = document_frequency(counts)
        kept = df >= self.min_df
        if not kept.any():
            raise TextlabError(self._why_empty(tokens))
        if self.max_features and kept.sum() > self.max_features:
            first = self.keep == "first"
            rank = first_positions(tokens, terms) if first else -counts.astype(int).sum(axis=0).A1
            candidates = np.flatnonzero(kept)
            kept[candidates[np.argsort(rank[candidates], kind="stable")[self.max_features :]]] = 0
        if not kept.all():
            terms, counts, df = terms.select(kept), counts[:, kept], df[kept]
        if formula.idf == "nb" and labels is not None:
            idf = _class_ratio(counts, df, as_labels(labels), formula.log)
        else:
            idf = formula.idf_of(df, len(tokens))
        self.steps_, self.terms_ = steps, terms
        self.document_frequency_, self.n_documents_ = df, len(tokens)
        self.average_ = Average(len(tokens.ids) / len(tokens), counts.nnz / len(tokens))
        self._set_weighting(formula, idf)
        return counts, tokens.lengths

    def _check_settings(self) -> None:
        choose("keep", self.keep, dict.fromkeys(["frequent", "first"]))
        limits = {"min_df": self.min_df, "max_features": self.max_features}
        for name, value in limits.items():
            optional = value is None and name == "max_features"
            if not optional and not (isinstance(value, Integral) and value >= 1):
                raise TextlabError(_("{name} must be a whole number from 1.", name=name))
        lengths = np.array(self.ngram_range)
        if lengths.shape != (2,) or lengths.dtype.kind != "i" or not 1 <= lengths[0] <= lengths[1]:
            raise TextlabError(_("ngram_range must be (shortest, longest), such as (1, 2)."))

    def _why_empty(self, tokens: Tokens) -> str:
        if not tokens.words and self.stop_words is not None:
            return _("No vocabulary is left after removing stop words (stop_words).")
        if not tokens.words:
            return _("No vocabulary is left: the cleaner finds no word in these texts.")
        if tokens.lengths.max() < self.ngram_range[0]:
            return _("No vocabulary is left: no text is long enough for this ngram_range.")
        return _("No vocabulary is left: no term is in {n} texts. Lower min_df.", n=self.min_df)


def _within(dtype: np.dtype[Any], weights: Floats) -> Floats:
    """`weights`, or an error if `dtype` would wrap one around."""
    if dtype.kind in "iu" and (largest := int(weights.max(initial=0))) > np.iinfo(dtype).max:
        raise TextlabError(
            _(
                "dtype {dtype} cannot hold a count of {n:,}. Choose a wider one.",
                dtype=dtype.name,
                n=largest,
            )
        )
    return weights


def _class_ratio(counts: csr_matrix, df: Ints, labels: Array, log: Log) -> Floats:
    """The log-count ratio of the second of two classes; of more, the largest in size."""
    require_one_label_each(counts.shape[0], len(labels))
    classes = sorted(set(labels.tolist()), key=lambda label: (isinstance(label, str), label))
    if len(classes) < 2:
        raise TextlabError(_("The nb weighting needs at least two classes."))

    def ratio(label: Any) -> Floats:
        inside = document_frequency(counts[labels == label])
        return log_count_ratio(inside, df - inside, log)

    if len(classes) == 2:
        return ratio(classes[1])
    largest: Floats = np.zeros(len(df))
    for label in classes:
        largest = np.maximum(largest, np.abs(ratio(label)))
    return largest
