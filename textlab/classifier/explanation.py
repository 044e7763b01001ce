"""Why a text got its verdict: the score, taken apart by feature and by token."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from textlab.classifier import _loops
from textlab.classifier.clauses import MARKS
from textlab.classifier.features import Features, Reading
from textlab.classifier.linear import Scored
from textlab.classifier.verdicts import Abstention
from textlab.runtime.arrays import Floats, Ints
from textlab.text.tokenizing import Tokens

EVIDENCE_WORDS = 3
EVIDENCE_SHARE = 0.2
"""A word is evidence only if it pushes at least this share as hard as the strongest."""


@dataclass(frozen=True)
class TokenPush:
    """One token, and all that it adds to the score."""

    token: str
    known: bool
    """False for `[UNK]`. An unknown word can still push, through pieces of known words."""
    push: float
    """Its own feature and its pieces, and an equal share of each n-gram that it is in."""
    factor: float
    """What its weight is multiplied by: below 0 if negated; less before "but", more at the end."""
    negator: int | None
    """The place, among the tokens, of the negator whose scope it is in."""

    @property
    def negated(self) -> bool:
        """Whether its sign is reversed."""
        return self.negator is not None

    @property
    def is_word(self) -> bool:
        """False for punctuation."""
        return self.token not in MARKS


@dataclass(frozen=True)
class Contribution:
    """One feature of the text: contribution = value × weight."""

    feature: str
    is_piece: bool
    """Whether it is an n-gram of characters, where `<` and `>` mark the ends of a word."""
    count: int
    factor: float
    """The mean factor of its occurrences, which `value` includes; below 0 if negated."""
    value: float
    weight: float
    contribution: float


@dataclass(frozen=True)
class Explanation:
    """score = intercept + the sum of the contributions = intercept + the sum of the pushes."""

    tokens: list[TokenPush]
    """In the order of the text."""
    contributions: list[Contribution]
    """The largest in size first."""
    intercept: float
    score: float
    toward: Any
    """The class that a positive push favours: the second of two, or the likeliest of more."""
    probabilities: dict[Any, float]
    verdict: Any
    """The likeliest class, or None where the model abstains."""
    reason: Abstention
    """Why there is no verdict."""

    @property
    def abstention(self) -> str:
        """`reason` in words, or `""`."""
        return self.reason.message

    @property
    def probability(self) -> float:
        """The probability of `toward`. With two classes, 1 / (1 + exp(−score))."""
        return self.probabilities[self.toward]

    @property
    def confidence(self) -> float:
        """The probability of the likeliest class."""
        return max(self.probabilities.values())


def token_pushes(reading: Reading, scored: Scored, machine: int) -> list[TokenPush]:
    """The tokens of a single text."""
    factors, distances = scored.scopes
    return list(
        map(
            TokenPush,
            reading.tokens[0],
            reading.known[reading.tokens.ids].tolist(),
            scored.pushes(np.array([machine])).tolist(),
            factors.tolist(),
            [i - back if back else None for i, back in enumerate(distances.tolist())],
        )
    )


def contributions(
    features: Features, words: list[str], scored: Scored, machine: int
) -> list[Contribution]:
    """The features of a single text, whose tokens are `words`."""
    listed: list[Contribution] = []
    for kind, part in enumerate(scored.parts):
        bag = part.bag
        if kind and features.pieces:
            names = [name.replace(" ", "") for name in features.pieces.names(bag.columns)]
        else:
            names, longest = [""] * len(bag.columns), features.ngrams.ngram_range[1]
            for i, cell in enumerate(bag.cells.tolist()):
                if cell >= 0:
                    start, more = divmod(i, longest)
                    names[cell] = " ".join(words[start : start + more + 1])
        values, weights = part.values, part.cell_weights(np.array([machine]))
        numbers = (bag.counts, bag.factors / bag.counts, values, weights, values * weights)
        listed += map(
            Contribution, names, [bool(kind)] * len(names), *(n.tolist() for n in numbers)
        )
    return sorted(listed, key=lambda feature: -abs(feature.contribution))


def evidence(tokens: Tokens, pushes: Floats, distances: Ints) -> list[str]:
    """For each text, the words that push hardest. A negated word comes with its negator."""
    places = np.full((len(tokens), EVIDENCE_WORDS), -1)
    keys, totals = tokens.ids * 2 + (distances > 0), np.zeros(2 * len(tokens.words))
    _loops.strongest(keys, tokens.offsets, pushes, EVIDENCE_SHARE, totals, places)

    def phrase(place: int) -> str:
        word, back = tokens.words[int(tokens.ids[place])], distances[place]
        if not back:
            return word
        return tokens.words[int(tokens.ids[place - back])] + (" " if back == 1 else " … ") + word

    return [", ".join([phrase(place) for place in row if place >= 0]) for row in places.tolist()]
