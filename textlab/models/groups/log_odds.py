"""The words and phrases that set two groups of texts apart.

The measure is the log-odds ratio with an informative Dirichlet prior, as a z-score (Monroe,
Colaresi and Quinn 2008, "Fightin' Words"). A text counts a term once, however often it says it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.models.evaluation import SIGNIFICANCE
from textlab.models.phrases import find_phrases
from textlab.runtime.arrays import Array, Bools, Floats
from textlab.runtime.threads import Progress, silent
from textlab.text.cleaning import join_unspaced
from textlab.text.stop_words import STOP_WORDS, language_of

PRIOR = 0.1
"""Each group starts with this share of a term's count in both, which calms the rare terms."""
SHUFFLES = 199
N_TERMS, N_NOISE = 12, 4
"""The most terms that are listed for a group, and the most of them that are noise."""
MAX_TERMS = 60_000
_LEAST_TEXTS = 2
_QUOTE_CHARACTERS = 90


@dataclass(frozen=True)
class Term:
    """A word or phrase that leans to one group."""

    text: str
    inside: int
    """How many texts of that group have it."""
    outside: int
    """How many of the other group do."""
    log_odds: float
    z: float
    is_noise: bool
    rows: list[int]
    """The positions of the group's texts that have it; first those of a length to quote."""


@dataclass(frozen=True)
class Side:
    """One of the two groups."""

    n_texts: int
    n_counted: int
    """The sum of all terms' counts in it."""
    terms: list[Term]
    """The highest z first."""


@dataclass(frozen=True)
class Contrast:
    """What each of two groups says more than the other."""

    first: Side
    second: Side
    noise: float
    """With the texts dealt to the groups at random, any term passes this z only 1 time in 20."""

    def other_than(self, side: Side) -> Side:
        """The group that `side` is compared with."""
        return self.second if side is self.first else self.first


def log_odds(y_a: Array, y_b: Array) -> tuple[Floats, Floats]:
    """δ and z for each term, from its counts y in the groups a and b, which total n.

    With the prior α = PRIOR × (y_a + y_b), which totals α₀:

        δ = ln((y_a + α) / (n_a + α₀ − y_a − α)) − ln((y_b + α) / (n_b + α₀ − y_b − α))
        z = δ / √(1 / (y_a + α) + 1 / (y_b + α))
    """
    alpha = PRIOR * (y_a + y_b)
    a, b = y_a + alpha, y_b + alpha
    delta = np.log(a / (a.sum() - a)) - np.log(b / (b.sum() - b))
    return delta, delta / np.sqrt(1 / a + 1 / b)


def contrast(
    texts: Sequence[str], in_first: Bools, in_second: Bools, progress: Progress = silent
) -> Contrast:
    """Compare the texts marked `in_first` with those marked `in_second`."""
    rows = np.flatnonzero(in_first | in_second)
    is_first, compared = in_first[rows], [texts[row] for row in rows.tolist()]
    presence, names = _presence(compared)
    if len(names) < 2 or is_first.all() or not is_first.any():
        raise TextlabError(_("These groups have too few words to compare. Choose larger ones."))
    progress(0.5)
    noise = _noise(presence, is_first)
    progress(0.9)
    by_term, awkwardness = presence.tocsc(), [abs(len(t) - _QUOTE_CHARACTERS) for t in compared]

    def side(inside: Bools) -> Side:
        y_in, y_out = presence.T @ inside, presence.T @ ~inside
        delta, z = log_odds(y_in.astype(float), y_out.astype(float))
        terms: list[Term] = []
        covered: dict[str, set[int]] = {}
        for column in _whole_phrases(names, y_in, z):
            having = by_term.indices[by_term.indptr[column] : by_term.indptr[column + 1]]
            own = set(having[inside[having]].tolist())
            if len(terms) == N_TERMS or sum(t.is_noise for t in terms) == N_NOISE or z[column] <= 0:
                break
            if len(own) < _LEAST_TEXTS or _repeats(names[column], own, covered):
                continue
            by_fit = sorted(own, key=lambda row: (awkwardness[row], row))
            term = Term(
                join_unspaced(names[column]),
                inside=int(y_in[column]),
                outside=int(y_out[column]),
                log_odds=float(delta[column]),
                z=float(z[column]),
                is_noise=bool(z[column] <= noise),
                rows=rows[by_fit].tolist(),
            )
            terms.append(term)
            covered[names[column]] = own
        return Side(int(inside.sum()), int(y_in.sum()), terms)

    return Contrast(side(is_first), side(~is_first), noise)


def _presence(texts: list[str]) -> tuple[csr_matrix, list[str]]:
    """Which text has which phrase, of those with no stop word at an end."""
    stop_words = STOP_WORDS.get(language_of(texts) or "", frozenset())

    def stands_alone(words: list[str]) -> bool:
        return stop_words.isdisjoint((words[0], words[-1]))

    return find_phrases(texts, stands_alone, _LEAST_TEXTS, MAX_TERMS)


def _noise(presence: csr_matrix, is_first: Bools) -> float:
    """The 95th percentile of the largest |z| among all terms, when the groups are shuffled."""
    rng, by_term = np.random.default_rng(0), presence.T.tocsr()
    totals = np.diff(by_term.indptr).astype(float)
    largest = []
    for batch in np.array_split(np.arange(SHUFFLES), 10):
        dealt = np.column_stack([rng.permutation(is_first) for _shuffle in batch])
        for counts in (by_term @ dealt.astype(np.float32)).T.astype(float, order="C"):
            largest.append(np.abs(log_odds(counts, totals - counts)[1]).max())
    return float(np.sort(largest)[-round(SIGNIFICANCE * (SHUFFLES + 1))])


def _whole_phrases(names: list[str], counts: Array, z: Floats) -> list[int]:
    """The best terms in order, less each that mostly comes inside a phrase that scores as well."""
    best = np.argsort(-z, kind="stable")[: 20 * N_TERMS].tolist()
    phrases = [column for column in best if " " in names[column]]
    return [
        column
        for column in best
        if not any(
            phrase != column
            and f" {names[column]} " in f" {names[phrase]} "
            and counts[phrase] >= 0.8 * counts[column]
            and z[phrase] >= 0.9 * z[column]
            for phrase in phrases
        )
    ]


def _repeats(name: str, own: set[int], covered: dict[str, set[int]]) -> bool:
    """Whether a listed term already tells of these texts, as `customer service` for `customer`."""
    words = set(name.split())
    return any(
        len(own & rows) >= 0.6 * len(own | rows) and not words.isdisjoint(other.split())
        for other, rows in covered.items()
    )
