"""The arithmetic of one text's weights, term by term."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from textlab.runtime.arrays import Floats, Ints
from textlab.vectors.weighting import Average, Cells, Weighting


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
class WeighedText:
    """The `terms` of one text, with the rest of what went into their weights."""

    terms: list[TermWeight]
    weighting: Weighting
    n_tokens: int
    n_documents: int
    average: Average

    def values(self, term: TermWeight) -> dict[str, float]:
        """The number behind each placeholder of a `Part.formula`, for one of the terms."""
        counts = [other.count for other in self.terms if other.known]
        return {
            "count": term.count,
            "tokens": self.n_tokens,
            "terms": len(counts),
            "largest": max(counts),
            "mean": sum(counts) / len(counts),
            "average_tokens": self.average.n_tokens,
            "average_terms": self.average.n_terms,
            "k1": self.weighting.k1,
            "b": self.weighting.b,
            "N": self.n_documents,
            "df": term.df,
        }


def explain_terms(
    weighting: Weighting, terms: Iterable[str], cells: Cells, df: Ints, idf: Floats
) -> list[TermWeight]:
    """The arithmetic of one document's `terms`, each of which has a cell, a df and an idf."""
    known = np.True_ if cells.known is None else cells.known
    tf, norm = weighting.factors(cells, idf * known)
    weight = tf * (idf * known) / norm
    counts, shown_idf = cells.count.astype(int), np.where(known, idf, np.nan)
    fields = np.broadcast_arrays(known, counts, tf, df * known, shown_idf, norm, weight)
    return list(map(TermWeight, terms, *(values.tolist() for values in fields)))
