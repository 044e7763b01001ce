"""What a search gives: ranked rows, and the arithmetic of their scores."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textlab.i18n import _
from textlab.runtime.arrays import Floats, Ints

FAINT_SHARE = 0.03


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


@dataclass(frozen=True)
class Explanation:
    """One row's score, with whichever of the three kinds of part its scoring has."""

    terms: Sequence[TermScore] = ()
    cosines: Sequence[Cosine] = ()
    halves: Sequence[StandardScore] = ()
    relative_length: float = 1.0
    """By words: the text's number of tokens ÷ the average text's."""

    @property
    def parts(self) -> Sequence[TermScore | Cosine | StandardScore]:
        """Those whose scores add up to the row's."""
        return self.halves or self.cosines or self.terms

    @property
    def matches(self) -> dict[str, float]:
        """What each term adds, of those that the text has."""
        return {term.token: term.score for term in self.terms if term.count}

    @property
    def telling_matches(self) -> dict[str, float]:
        """The `matches` that add more than a trace, as "the" seldom does."""
        least = FAINT_SHARE * sum((matches := self.matches).values())
        return {term: score for term, score in matches.items() if score >= least}

    @property
    def passage(self) -> str | None:
        """The passage of a long text that was found by its meaning, unless words did more."""
        if self.halves and self.halves[0].score > self.halves[1].score:
            return None
        return self.cosines[-1].passage if self.cosines else None


def why_no_result(terms: Sequence[TermScore]) -> str:
    """For a query that finds nothing, given its `terms` as they are explained for any row."""
    if any(term.df for term in terms):
        return _("So many texts have these words that their idf is 0, and so is every score.")
    return _("No text has anything in common with this query.")
