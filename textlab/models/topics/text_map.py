"""A flat map on which each text lies near its nearest neighbours, in the manner of UMAP.

Only nearness means something on it: the axes and the distances between islands do not.
"""

from dataclasses import dataclass

import numpy as np

from textlab.models.topics._layout import settle
from textlab.runtime.arrays import Floats, Ints
from textlab.vectors.projection import fit_projection

MAP_TEXTS = 2_000
LINKS = 15
EPOCHS = 120


@dataclass(frozen=True, eq=False)
class TextMap:
    """Some of a file's rows, and x and y for each, from 0 to 1."""

    rows: Ints
    points: Floats


def draw_map(vectors: Floats, rows: Ints) -> TextMap:
    """Lay out the first `MAP_TEXTS` unit `vectors`, starting from their principal components."""
    vectors, rng = vectors[:MAP_TEXTS], np.random.default_rng(0)
    n = len(vectors)
    cosines = vectors @ vectors.T
    np.fill_diagonal(cosines, -2)
    k = max(1, min(LINKS, n // 5))
    nearest = np.argpartition(-cosines, k - 1, axis=1)[:, :k]
    points = np.nan_to_num(fit_projection(vectors).place(vectors))
    points = 3 * points / (points.std() or 1) + rng.normal(0, 0.01, (n, 2))
    settle(points, np.ascontiguousarray(nearest), EPOCHS)
    points -= points.min(axis=0)
    return TextMap(rows[:n], (points + 1e-9) / (points.max(axis=0) + 2e-9))
