"""Scores as probabilities that mean what they say."""

from collections.abc import Sequence

import numpy as np

from textlab.runtime.arrays import Array, Floats

USUAL_SHARPNESS = 4.0


def class_scores(scores: Floats) -> Floats:
    """A score for every class. With two classes there is only one, and the first class has 0."""
    return scores if scores.shape[1] > 1 else np.hstack([np.zeros_like(scores), scores])


def probabilities(scores: Floats) -> Floats:
    """exp(score) / Σ exp(scores), which for two classes is 1 / (1 + exp(−score))."""
    scores = class_scores(scores)
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=1, keepdims=True)
    return shares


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
