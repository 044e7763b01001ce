"""Texts to a sparse matrix of term weights."""

from collections.abc import Iterable
from copy import copy
from numbers import Integral
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import DTypeLike
from scipy.sparse import csr_matrix

from textlab.errors import TextlabError, choose
from textlab.i18n import _
from textlab.runtime.arrays import Array, Bools, Floats, Ints
from textlab.runtime.estimator import Estimator, require_one_label_each
from textlab.runtime.threads import map_blocks
from textlab.text.cleaning import Cleaner
from textlab.text.tokenizing import Tokens, as_tokens, cut
from textlab.text.vocabulary import UNKNOWN
from textlab.vectors.counting import count_terms, document_frequency, first_positions
from textlab.vectors.terms import BLOCK_TOKENS, Terms
from textlab.vectors.weighting import WEIGHTINGS, TermWeight, Weighting, log_count_ratio

if TYPE_CHECKING:
    import pandas as pd

Texts = Iterable[str] | Tokens


class Vectorizer(Estimator):
    """A row for each text and a column for each term, in alphabetical order.

    Args:
        weighting: A name in `weighting.WEIGHTINGS`, which holds the formulas.
        cleaner: A name in `cleaning.CLEANERS`, or a list of steps.
        ngram_range: The shortest and longest run of tokens that makes a term.
        max_features: At most this many terms have a column.
        min_df: A term needs to be in this many training texts.
        keep: Which terms `max_features` keeps: the most `"frequent"`, or the `"first"` seen.
        stop_words: `"english"` or `"portuguese"`, to remove that language's grammar words.
        unknown_column: Add a last column, `[UNK]`, for every term that has none. It holds presence
            or a count, and is 0 in the weightings that have an idf.
        unit_length: Whether rows are scaled to length 1; by default, as the weighting says.
        dtype: The matrix's type of float.
    """

    def __init__(
        self,
        weighting: str = "tfidf",
        cleaner: Cleaner = "standard",
        ngram_range: tuple[int, int] = (1, 1),
        max_features: int | None = None,
        min_df: int = 1,
        *,
        keep: str = "frequent",
        stop_words: str | None = None,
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
        self.unknown_column = unknown_column
        self.unit_length = unit_length
        self.dtype = dtype

    def fit(self, texts: Texts, y: Iterable[Any] | None = None) -> Self:
        """Learn `terms_`, `document_frequency_`, `n_documents_` and `idf_`. Only `nb` needs `y`."""
        self._learn(self._tokens(texts), y)
        return self

    def transform(self, texts: Texts) -> csr_matrix:
        """The weights of `texts`. A row depends on its own text alone."""
        self._require_fitted()
        tokens = self._tokens(texts)
        return self.weigh(count_terms(tokens, self.terms_, self.unknown_column), tokens.lengths)

    def fit_transform(self, texts: Texts, y: Iterable[Any] | None = None) -> csr_matrix:
        """`fit`, then `transform`, counting only once."""
        tokens = self._tokens(texts)
        counts = self._learn(tokens, y)
        if self.unknown_column:
            return self.transform(tokens)
        n_tokens = tokens.lengths
        del tokens  # Makes room for the weights.
        return self.weigh(counts, n_tokens)

    def weigh(self, counts: csr_matrix, n_tokens: Ints) -> csr_matrix:
        """Counts to weights, given how many tokens each row's text has. Uses `counts` up."""
        weights = np.empty(counts.nnz, self.dtype)

        def fill(rows: tuple[int, int]) -> None:
            indptr = counts.indptr[rows[0] : rows[1] + 1]
            cells = slice(indptr[0], indptr[-1])
            tf, idf, norm = self._factors(
                counts.data[cells], counts.indices[cells], np.diff(indptr), n_tokens[slice(*rows)]
            )
            weights[cells] = tf * idf / norm

        map_blocks(fill, cut(counts.indptr, BLOCK_TOKENS))
        counts.data = weights
        if not weights.all():
            counts.eliminate_zeros()
        return counts

    def explain(self, text: str) -> "pd.DataFrame":
        """`term_weights` as a table."""
        import pandas as pd

        kinds = TermWeight.__annotations__
        return pd.DataFrame(map(vars, self.term_weights(text)), columns=list(kinds)).astype(kinds)

    def term_weights(self, text: str) -> list[TermWeight]:
        """The arithmetic of one text's row: each distinct term, in the order of the text."""
        self._require_fitted()
        tokens = self._tokens([text])
        words, located = tokens[0], self.terms_.locate(tokens)
        found: dict[str, list[int]] = {}
        for start, length in np.argwhere(located <= len(self.terms_)).tolist():
            term = " ".join(words[start : start + self.ngram_range[0] + length])
            found.setdefault(term, [located[start, length], 0])[1] += 1
        columns, counts = np.array(list(found.values()), dtype=int).reshape(-1, 2).T
        known = columns < len(self.terms_)
        tf, idf, norm = self._factors(
            counts, columns * known, np.array([len(counts)]), tokens.lengths, known
        )
        df = self.document_frequency_[columns * known] * known
        fields = np.broadcast_arrays(
            known, counts, tf, df, np.where(known, idf, np.nan), norm, tf * idf / norm
        )
        return list(map(TermWeight, found, *(field.tolist() for field in fields)))

    def get_feature_names_out(self, input_features: object = None) -> Array:
        """The term of each column."""
        self._require_fitted()
        return np.array(self.terms_.names() + [UNKNOWN] * self.unknown_column, dtype=object)

    def names(self, columns: Ints) -> list[str]:
        """The terms of a few columns, without building the names of all."""
        last = len(self.terms_) - 1
        names = self.terms_.names(np.minimum(columns, last))
        return [name if i <= last else UNKNOWN for i, name in zip(columns, names, strict=True)]

    def reweighted(self, weighting: str, unknown_column: bool = False) -> Self:
        """A copy that shares these terms but has another weighting, other than `nb`."""
        other = copy(self).set_params(weighting=weighting, unknown_column=unknown_column)
        other.idf_ = other._idf(None, None)
        return other

    @property
    def formula(self) -> Weighting:
        """The chosen tf, idf and norm."""
        return choose("weighting", self.weighting, WEIGHTINGS)

    def _tokens(self, texts: Texts) -> Tokens:
        return as_tokens(texts, self.cleaner, self.stop_words)

    def _factors(
        self, counts: Ints, columns: Ints, sizes: Ints, n_tokens: Ints, known: Bools | None = None
    ) -> tuple[Floats, Floats, Floats]:
        """tf, idf and norm for the cells of some rows, which hold `sizes` cells each."""
        tf = self.formula.tf(counts.astype(float), n_tokens.astype(float).repeat(sizes))
        idf = self.idf_.take(columns) if known is None else self.idf_.take(columns) * known
        if not (self.formula.unit_length if self.unit_length is None else self.unit_length):
            return tf, idf, np.ones(1)
        sizes = sizes[sizes > 0]
        norms = np.sqrt(np.add.reduceat(np.square(tf * idf), np.cumsum(sizes) - sizes))
        return tf, idf, np.where(norms > 0, norms, 1.0).repeat(sizes)

    def _learn(self, tokens: Tokens, labels: Iterable[Any] | None) -> csr_matrix:
        self._check_settings()
        terms = Terms.of(tokens, self.ngram_range, self.min_df)
        counts = count_terms(tokens, terms)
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
        self.terms_, self.document_frequency_, self.n_documents_ = terms, df, len(tokens)
        self.idf_ = self._idf(counts, labels)
        return counts

    def _idf(self, counts: csr_matrix | None, labels: Iterable[Any] | None) -> Floats:
        df = self.document_frequency_
        if self.formula.idf:
            idf = self.formula.idf(df, self.n_documents_)
        elif counts is None or labels is None:
            raise TextlabError(_("The nb weighting needs labels: call fit(texts, labels)."))
        else:
            idf = _class_ratio(counts, df, np.array(list(labels)))
        return np.append(idf, self.weighting in ("binary", "count")) if self.unknown_column else idf

    def _check_settings(self) -> None:
        choose("weighting", self.weighting, WEIGHTINGS)
        choose("keep", self.keep, dict.fromkeys(["frequent", "first"]))
        limits = {"min_df": self.min_df, "max_features": self.max_features}
        for name, value in limits.items():
            if value is not None and not (isinstance(value, Integral) and value >= 1):
                raise TextlabError(_("{name} must be a whole number from 1.", name=name))
        if len(self.ngram_range) != 2 or not 1 <= self.ngram_range[0] <= self.ngram_range[1]:
            raise TextlabError(_("ngram_range must be (shortest, longest), such as (1, 2)."))

    def _why_empty(self, tokens: Tokens) -> str:
        if not tokens.words and self.stop_words:
            return _("No vocabulary is left after removing stop words (stop_words).")
        if not tokens.words:
            return _("No vocabulary is left: the cleaner finds no word in these texts.")
        if tokens.lengths.max() < self.ngram_range[0]:
            return _("No vocabulary is left: no text is long enough for this ngram_range.")
        return _("No vocabulary is left: no term is in {n} texts. Lower min_df.", n=self.min_df)


def _class_ratio(counts: csr_matrix, df: Ints, labels: Array) -> Floats:
    """The log-count ratio of the second of two classes; of more, the largest in size."""
    require_one_label_each(counts.shape[0], len(labels))
    classes = np.unique(labels)
    if len(classes) < 2:
        raise TextlabError(_("The nb weighting needs at least two classes."))

    def ratio(label: Any) -> Floats:
        inside = document_frequency(counts[labels == label])
        return log_count_ratio(inside, df - inside)

    if len(classes) == 2:
        return ratio(classes[1])
    largest: Floats = np.zeros(len(df))
    for label in classes:
        largest = np.maximum(largest, np.abs(ratio(label)))
    return largest
