"""The weighting formulas. Every one is weight = tf × idf ÷ norm.

tf says how much a document uses a term, idf how much the term tells documents apart, and the norm
makes long and short documents comparable. A `Weighting` picks one of each from `TF`, `IDF` and
`NORM`. The letters are the SMART notation of Manning, Raghavan and Schütze (2008, figure 6.15).
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from numbers import Real
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from textlab.errors import TextlabError, choose
from textlab.i18n import N_, _
from textlab.runtime.arrays import Bools, Floats, Ints

Log = Callable[[Floats], Floats]
Compute = TypeVar("Compute")

PIVOT_SLOPE = 0.25
_LOGARITHMS: dict[float, Log] = {math.e: np.log, 2: np.log2, 10: np.log10}


class Average(NamedTuple):
    """The size of the corpus's average document."""

    n_tokens: float
    n_terms: float


@dataclass(frozen=True)
class Cells:
    """The counts above zero of some documents, one document after another, as in CSR."""

    count: Floats
    sizes: Ints
    """How many cells each document has."""
    n_tokens: Ints
    """How many tokens each document has, unknown ones included."""
    average: Average
    known: Bools | None = None
    """Which cells are terms of the corpus, if not all are."""

    def per_document(self, reduce: np.ufunc, values: Floats) -> Floats:
        """The sum (`np.add`) or largest (`np.maximum`) of each document's values, or 0 of none."""
        reduced, filled = np.zeros(len(self.sizes)), self.sizes > 0
        reduced[filled] = reduce.reduceat(values, (np.cumsum(self.sizes) - self.sizes)[filled])
        return reduced

    @property
    def length(self) -> Floats:
        """For each cell, the number of tokens in its document."""
        return self.n_tokens.astype(float).repeat(self.sizes)

    @property
    def n_terms(self) -> Floats:
        """For each cell, the number of different known terms in its document."""
        return self._of_known(np.add, np.ones_like(self.count))

    @property
    def largest(self) -> Floats:
        """For each cell, the largest count of a known term in its document."""
        return self._of_known(np.maximum, self.count)

    @property
    def mean(self) -> Floats:
        """For each cell, the mean count of the known terms in its document."""
        return self._of_known(np.add, self.count) / self.n_terms

    def _of_known(self, reduce: np.ufunc, values: Floats) -> Floats:
        values = values if self.known is None else values * self.known
        return self.per_document(reduce, values).clip(min=1).repeat(self.sizes)


def presence(cells: Cells, weighting: "Weighting") -> Floats:
    """1 for a term that occurs at all."""
    return np.ones_like(cells.count)


def raw_count(cells: Cells, weighting: "Weighting") -> Floats:
    """How often the term occurs."""
    return cells.count


def share(cells: Cells, weighting: "Weighting") -> Floats:
    """count / the number of tokens in the document."""
    return cells.count / cells.length


def log_count(cells: Cells, weighting: "Weighting") -> Floats:
    """1 + log(count): the tenth mention says less than the first."""
    return 1 + weighting.log(cells.count)


def log_count_plus_one(cells: Cells, weighting: "Weighting") -> Floats:
    """log(count + 1), as in Jurafsky and Martin."""
    return weighting.log(cells.count + 1)


def augmented_count(cells: Cells, weighting: "Weighting") -> Floats:
    """0.5 + 0.5 × count / the largest count in the document."""
    return 0.5 + 0.5 * cells.count / cells.largest


def log_average_count(cells: Cells, weighting: "Weighting") -> Floats:
    """(1 + log(count)) / (1 + log(the mean count in the document))."""
    return log_count(cells, weighting) / (1 + weighting.log(cells.mean))


def bm25_count(cells: Cells, weighting: "Weighting") -> Floats:
    """`saturation` of the count, given the document's length."""
    return saturation(cells.count, cells.length / cells.average.n_tokens, weighting.k1, weighting.b)


def saturation(count: Floats, relative_length: Floats | float, k1: float, b: float) -> Floats:
    """BM25's tf as Lucene has it (Kamphuis et al. 2020), which rises from 0 towards 1.

    It reaches ½ at a count of `k1` in a document of average length. `b` is how much later a longer
    document gets there.
    """
    return count / (count + k1 * (1 - b + b * relative_length))


def no_idf(df: Ints, n_documents: int, log: Log = np.log) -> Floats:
    """Every term counts the same."""
    return np.ones(len(df))


def textbook_idf(df: Ints, n_documents: int, log: Log = np.log) -> Floats:
    """log(N / df), which is 0 for a term that is in every document."""
    return log(n_documents / df)


def smooth_idf(df: Ints, n_documents: int, log: Log = np.log) -> Floats:
    """log((1 + N) / (1 + df)) + 1, as in scikit-learn, which is never below 1."""
    return log((1 + n_documents) / (1 + df)) + 1


def probabilistic_idf(df: Ints, n_documents: int, log: Log = np.log) -> Floats:
    """max(0, log((N − df) / df)), which is 0 for a term that is in half the documents or more."""
    return log(np.maximum(1, (n_documents - df) / df))


def bm25_idf(df: Ints, n_documents: int, log: Log = np.log) -> Floats:
    """log(1 + (N − df + 0.5) / (df + 0.5)), as in Lucene, which is always above 0."""
    return log(1 + (n_documents - df + 0.5) / (df + 0.5))


def log_count_ratio(df_inside: Ints, df_outside: Ints, log: Log = np.log) -> Floats:
    """log(p / q): how much likelier a term is inside a class than outside (Wang and Manning 2012).

    p and q are the term's share of all document frequencies on each side, after adding 1 to each.
    """
    p, q = 1 + df_inside, 1 + df_outside
    return log((p / p.sum()) / (q / q.sum()))


def no_norm(cells: Cells, products: Floats) -> Floats:
    """The weights stay tf × idf."""
    return np.ones(1)


def vector_length(cells: Cells, products: Floats) -> Floats:
    """√Σ(tf × idf)², which scales each document to length 1. A row of zeros stays as it is."""
    squares = cells.per_document(np.add, np.square(products))
    return np.sqrt(np.where(squares > 0, squares, 1.0)).repeat(cells.sizes)


def pivoted_unique(cells: Cells, products: Floats) -> Floats:
    """The document's number of terms, drawn towards the corpus's average (Singhal et al. 1996)."""
    return (1 - PIVOT_SLOPE) * cells.average.n_terms + PIVOT_SLOPE * cells.n_terms


@dataclass(frozen=True)
class Part(Generic[Compute]):
    """One way to work out tf, idf or the norm."""

    title: str
    formula: str
    """As on the whiteboard, with a `{placeholder}` for each name or its value."""
    compute: Compute
    letter: str = ""
    """Its SMART letter, if it has one."""


TF: dict[str, Part[Callable[[Cells, "Weighting"], Floats]]] = {
    "count": Part(N_("Count"), "{count}", raw_count, "n"),
    "presence": Part(N_("Presence"), "1", presence, "b"),
    "share": Part(N_("Share of the text"), "{count} ÷ {tokens}", share),
    "log": Part(N_("Logarithm"), "1 + {log}({count})", log_count, "l"),
    "log1p": Part(N_("Logarithm of one more"), "{log}({count} + 1)", log_count_plus_one),
    "augmented": Part(N_("Augmented"), "0.5 + 0.5 × {count} ÷ {largest}", augmented_count, "a"),
    "log-average": Part(
        N_("Log average"), "(1 + {log}({count})) ÷ (1 + {log}({mean}))", log_average_count, "L"
    ),
    "bm25": Part(
        "BM25",
        "{count} ÷ ({count} + {k1} × (1 − {b} + {b} × {tokens} ÷ {average_tokens}))",
        bm25_count,
    ),
}
IDF: dict[str, Part[Callable[[Ints, int, Log], Floats] | None]] = {
    "none": Part(N_("None"), "1", no_idf, "n"),
    "textbook": Part(N_("Textbook"), "{log}({N} ÷ {df})", textbook_idf, "t"),
    "smooth": Part(N_("Smoothed"), "{log}((1 + {N}) ÷ (1 + {df})) + 1", smooth_idf),
    "probabilistic": Part(
        N_("Probabilistic"), "max(0, {log}(({N} − {df}) ÷ {df}))", probabilistic_idf, "p"
    ),
    "bm25": Part("BM25", "{log}(1 + ({N} − {df} + 0.5) ÷ ({df} + 0.5))", bm25_idf),
    # `log_count_ratio` needs labels, so it cannot be computed from df and N.
    "nb": Part(N_("Naive Bayes ratio"), "{log}(p ÷ q)", None),
}
NORM: dict[str, Part[Callable[[Cells, Floats], Floats]]] = {
    "none": Part(N_("None"), "1", no_norm, "n"),
    "cosine": Part(N_("Unit length"), "√Σ(tf × idf)²", vector_length, "c"),
    "pivoted": Part(
        N_("Pivoted unique"),
        f"{1 - PIVOT_SLOPE} × {{average_terms}} + {PIVOT_SLOPE} × {{terms}}",
        pivoted_unique,
        "u",
    ),
}
_TABLES: dict[str, Mapping[str, Part[Any]]] = {"tf": TF, "idf": IDF, "norm": NORM}


@dataclass(frozen=True)
class Weighting:
    """A name from each of `TF`, `IDF` and `NORM`, the base of their logarithms, and BM25's two."""

    tf: str = "count"
    idf: str = "none"
    norm: str = "none"
    log_base: float = math.e
    k1: float = 1.5
    b: float = 0.75
    title: str = field(default=N_("Your formula"), compare=False)

    def __post_init__(self) -> None:
        for name, table in _TABLES.items():
            choose(name, getattr(self, name), table)
        if not (isinstance(self.log_base, Real) and 1 < self.log_base < math.inf):
            raise TextlabError(_("log_base must be a number above 1, such as 2 or 10."))
        are_numbers = isinstance(self.k1, Real) and isinstance(self.b, Real)
        if not (are_numbers and 0 <= self.k1 < math.inf and 0 <= self.b <= 1):
            raise TextlabError(_("k1 must be 0 or more, and b from 0 to 1."))

    def __repr__(self) -> str:
        numbers = [
            name
            for name in ("log_base", "k1", "b")
            if getattr(self, name) != getattr(Weighting, name)
        ]
        settings = (f"{name}={getattr(self, name)!r}" for name in (*_TABLES, *numbers))
        return f"Weighting({', '.join(settings)})"

    @property
    def code(self) -> str | None:
        """The SMART code, such as `ltc`, or `None` if a part has no letter."""
        letters = [table[getattr(self, name)].letter for name, table in _TABLES.items()]
        return "".join(letters) if all(letters) else None

    @property
    def name(self) -> str | None:
        """Its name in `WEIGHTINGS`, if it is one of those."""
        return next((name for name, preset in WEIGHTINGS.items() if preset == self), None)

    @property
    def has_logarithm(self) -> bool:
        """Whether `log_base` makes a difference."""
        return "{log}" in TF[self.tf].formula + IDF[self.idf].formula

    @property
    def is_plain(self) -> bool:
        """Whether a weight is just presence or a count, which needs nothing from the corpus."""
        return self.code in ("bnn", "nnn")

    def log(self, values: Floats) -> Floats:
        """The logarithm in this weighting's base."""
        exact = _LOGARITHMS.get(self.log_base)
        return exact(values) if exact else np.log(values) / math.log(self.log_base)

    def idf_of(self, df: Ints, n_documents: int) -> Floats:
        """The idf of terms that are in `df` of `n_documents` documents."""
        compute = IDF[self.idf].compute
        if compute is None:
            raise TextlabError(_("The nb weighting needs labels: call fit(texts, labels)."))
        return compute(df, n_documents, self.log)

    def factors(self, cells: Cells, idf: Floats) -> tuple[Floats, Floats]:
        """The tf and the norm of each cell, given its `idf`. Its weight is tf × idf ÷ norm."""
        tf = TF[self.tf].compute(cells, self)
        return tf, NORM[self.norm].compute(cells, tf * idf)


WEIGHTINGS = {
    "binary": Weighting("presence", title=N_("Presence")),
    "count": Weighting("count", title=N_("Counts")),
    "tfidf": Weighting("share", "textbook", title=N_("Textbook TF-IDF")),
    "tfidf-sklearn": Weighting("count", "smooth", "cosine", title=N_("scikit-learn TF-IDF")),
    "tfidf-sublinear": Weighting("log", "smooth", "cosine", title=N_("Sublinear TF-IDF")),
    "manning": Weighting("log", "textbook", "cosine", 10, title=N_("Manning et al.")),
    "jurafsky": Weighting("log1p", "textbook", "none", 10, title=N_("Jurafsky and Martin")),
    "bm25": Weighting("bm25", "bm25", title="BM25"),
    "nb": Weighting("presence", "nb", title=N_("Naive Bayes ratio")),
}


def weighting_of(name: str | Weighting, **changes: Any) -> Weighting:
    """The weighting with a name in `WEIGHTINGS` or a SMART code, with the `changes` not `None`."""
    weighting = name if isinstance(name, Weighting) else WEIGHTINGS.get(name) or _from_code(name)
    changes = {setting: value for setting, value in changes.items() if value is not None}
    return replace(weighting, **changes) if changes else weighting


def _from_code(code: str) -> Weighting:
    tf, idf, norm = (
        {part.letter: name for name, part in table.items() if part.letter}
        for table in _TABLES.values()
    )
    try:
        first, second, third = tuple(code)
        return Weighting(tf[first], idf[second], norm[third])
    except (KeyError, ValueError, TypeError):
        raise TextlabError(
            _(
                "Unknown weighting {value!r}. Choose one of: {options}; or a SMART code, with a "
                "letter for tf ({tf}), idf ({idf}) and the norm ({norm}).",
                value=code,
                options=", ".join(WEIGHTINGS),
                tf=", ".join(tf),
                idf=", ".join(idf),
                norm=", ".join(norm),
            )
        ) from None
