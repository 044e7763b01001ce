"""Whether a text states an opinion at all: a second, simpler linear model of the same n-grams.

opinion = intercept + Σ weight ÷ √(number of n-grams) + `LEANING` × the verdict's lead

A text below 0 has none, unless that lead is `CLEAR`.
"""

from dataclasses import dataclass

import numpy as np

from textlab.classifier.calibration import class_scores
from textlab.classifier.feature_rows import Bag, multiply
from textlab.runtime.arrays import Bools, Floats, Ints

FEWEST_TERMS = 4
"""A text with fewer n-grams is divided as if it had so many."""
LEANING = 0.15
"""How much it counts that the classifier itself leans one way."""
CLEAR = 3.5
"""A lead in log-odds, here a probability of 97%, that is an opinion whatever else is said."""


def presence_values(indptr: Ints) -> Floats:
    """Each cell's value: the same for every n-gram of a text, whether negated, repeated or not."""
    sizes = np.diff(indptr)
    return (1 / np.sqrt(np.maximum(sizes, FEWEST_TERMS))).repeat(sizes)


@dataclass(frozen=True)
class OpinionDetector:
    """A weight for each n-gram, and last the intercept, as one column."""

    weights: Floats

    def finds_none(self, ngrams: Bag, scores: Floats) -> Bools:
        """Which texts have no opinion, given their n-grams and the classifier's `scores`."""
        sums = multiply(ngrams.indptr, ngrams.columns, presence_values(ngrams.indptr), self.weights)
        lead = np.diff(np.sort(class_scores(scores))[:, -2:])
        none: Bools = (self.weights[-1] + sums + LEANING * lead < 0) & (lead < CLEAR)
        return none[:, 0]
