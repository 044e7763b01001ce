"""The weighting formulas. Every one is weight = tf × idf ÷ norm.

tf says how much a document uses a term, idf how much the term tells documents apart, and the norm
is either 1 or the length of the document's vector.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from textlab.i18n import N_
from textlab.runtime.arrays import Floats, Ints


def presence(count: Floats, n_tokens: Floats) -> Floats:
    """1 for a term that occurs at all."""
    return np.ones_like(count)


def raw_count(count: Floats, n_tokens: Floats) -> Floats:
    """How often the term occurs."""
    return count


def share(count: Floats, n_tokens: Floats) -> Floats:
    """count / the number of tokens in the document, unknown ones included."""
    return count / n_tokens


def damped_count(count: Floats, n_tokens: Floats) -> Floats:
    """1 + ln(count): the tenth mention says less than the first."""
    return 1 + np.log(count)


def no_idf(df: Ints, n_documents: int) -> Floats:
    """Every term counts the same."""
    return np.ones(len(df))


def textbook_idf(df: Ints, n_documents: int) -> Floats:
    """ln(N / df), which is 0 for a term that is in every document."""
    return np.log(n_documents / df)


def smooth_idf(df: Ints, n_documents: int) -> Floats:
    """ln((1 + N) / (1 + df)) + 1, as in scikit-learn, which is never below 1."""
    return np.log((1 + n_documents) / (1 + df)) + 1


def log_count_ratio(df_inside: Ints, df_outside: Ints) -> Floats:
    """ln(p / q): how much likelier a term is inside a class than outside (Wang and Manning 2012).

    p and q are the term's share of all document frequencies on each side, after adding 1 to each.
    """
    p, q = 1 + df_inside, 1 + df_outside
    ratio: Floats = (p / p.sum()) / (q / q.sum())
    return np.log(ratio)


@dataclass(frozen=True)
class TermWeight:
    """The arithmetic of one term in one text. An unknown term has no idf (NaN), and weighs 0."""

    token: str
    known: bool
    count: int
    tf: float
    df: int
    idf: float
    norm: float
    weight: float


@dataclass(frozen=True)
class Weighting:
    """A choice of tf, idf and norm."""

    title: str
    tf: Callable[[Floats, Floats], Floats]
    idf: Callable[[Ints, int], Floats] | None
    """None where the log-count ratio, which needs labels, takes its place."""
    unit_length: bool = False


WEIGHTINGS = {
    "binary": Weighting(N_("Presence"), presence, no_idf),
    "count": Weighting(N_("Counts"), raw_count, no_idf),
    "tfidf": Weighting(N_("Textbook TF-IDF"), share, textbook_idf),
    "tfidf-sklearn": Weighting(N_("scikit-learn TF-IDF"), raw_count, smooth_idf, unit_length=True),
    "tfidf-sublinear": Weighting(
        N_("Sublinear TF-IDF"), damped_count, smooth_idf, unit_length=True
    ),
    "nb": Weighting(N_("Naive Bayes ratio"), presence, None),
}
