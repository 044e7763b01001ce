"""Which texts to label next."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from textlab.runtime.arrays import Bools, Floats


def most_instructive(
    n: int,
    doubt: Floats,
    covered: Floats,
    unlabelled: Bools,
    graph: sparse.csr_array,
    likeness_to: Callable[[int], Floats],
) -> list[int]:
    """Up to `n` unlabelled texts, the one whose label would teach most first.

        worth = doubt × the doubt of the texts that lean on it × (1 − covered)

    Doubt alone would pick odd texts, whose labels say nothing about any other. `covered` is a
    text's likeness to the nearest labelled one, and each pick covers its own surroundings.
    """
    worth = np.where(unlabelled, doubt * (graph.T @ doubt) * (1 - covered).clip(0) + 1e-12, -1)
    picks: list[int] = []
    for _pick in range(min(n, unlabelled.sum())):
        if picks:
            worth *= (1 - likeness_to(picks[-1])).clip(1e-3, 1) ** 2
            worth[picks[-1]] = -1
        picks.append(int(worth.argmax()))
    return picks
