"""Scores as probabilities that mean what they say."""

from collections.abc import Sequence

import numpy as np

from textlab.runtime.arrays import Array, Floats, Ints

USUAL_SHARPNESS = 4.0
RARE = 0.2
"""A class is rare if it has under this share of the commonest class's rows."""
RARE_PREDICTIONS = 0.8
"""A rare class should be predicted at least this share as often as it occurs."""


def class_scores(scores: Floats) -> Floats:
    """A score for every class. With two classes there is only one, and the first class has 0."""
    return scores if scores.shape[1] > 1 else np.hstack([np.zeros_like(scores), scores])


def softmax(scores: Floats) -> Floats:
    """exp(score) / Σ exp(scores), along the last axis."""
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return shares


def probabilities(scores: Floats) -> Floats:
    """The probability of every class. With two classes, the second's is 1 / (1 + exp(−score))."""
    return softmax(class_scores(scores))


def best_sharpness(trials: Sequence[tuple[Array, ...]]) -> float:
    """The multiplier of held-out (scores, true classes) under which those are likeliest.

    This is temperature scaling (Guo et al. 2017); it changes no verdict. A pull towards the usual
    value keeps a handful of rows, all right or all wrong, from giving infinity or 0.
    """
    from scipy.optimize import minimize_scalar

    if not trials:
        return USUAL_SHARPNESS
    scores, classes = map(np.concatenate, zip(*trials, strict=True))
    rows = np.arange(len(classes))

    def loss(log_ratio: float) -> float:
        chances = probabilities(scores * USUAL_SHARPNESS * np.exp(log_ratio))
        return float(2 * log_ratio**2 - np.log(chances[rows, classes] + 1e-300).sum())

    return float(USUAL_SHARPNESS * np.exp(minimize_scalar(loss, bounds=(-5, 3)).x))


def rare_class_lifts(scores: Floats, classes: Ints, sizes: Ints) -> Floats:
    """What to add to each score so that no rare class is left out, given held-out rows.

    Training draws the boundary close around a class with few examples, and new texts of that class
    fall just outside. So its score is raised until it is predicted nearly as often as it occurs,
    provided that the rows which it gains that way have the class more often than chance.
    """
    every, lifts = class_scores(scores), np.zeros(len(sizes))
    best = every.max(axis=1)
    for rare in np.flatnonzero(sizes < RARE * sizes.max()):
        has_it, gaps = classes == rare, best - every[:, rare]
        wanted = round(RARE_PREDICTIONS * has_it.sum())
        if not 2 <= wanted < len(gaps):
            continue
        lift = np.partition(gaps, [wanted - 1, wanted])[wanted - 1 : wanted + 1].mean()
        gained = (gaps > 0) & (gaps < lift)
        if gained.any() and has_it[gained].mean() > has_it.mean():
            lifts[rare] = lift
    return lifts if scores.shape[1] > 1 else lifts[1:] - lifts[:1]
