"""A flat map of document vectors, on which a new vector can be placed at once."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from textlab.runtime.arrays import Floats
from textlab.runtime.estimator import require_one_label_each

ROWS_PER_DIMENSION = 10
"""With fewer labelled rows than this, some direction separates even random labels."""


@dataclass(frozen=True, eq=False)
class Projection:
    """The shadow of the vectors on a plane: (vector − centre) · each of two perpendicular axes."""

    centre: Floats
    axes: Floats
    """Two unit vectors, as columns."""
    label_axes: int
    """How many axes, from the first, were chosen to separate the labels: 0, 1 or 2."""
    variance_shown: float
    """The share of the vectors' variance that lies in the plane."""

    def place(self, vectors: Floats) -> Floats:
        """x and y for each row; NaN for a zero row, which has no place."""
        points = (vectors - self.centre) @ self.axes
        return np.where(np.any(vectors, axis=-1, keepdims=True), points, np.nan)


def fit_projection(vectors: Floats, labels: ArrayLike | None = None) -> Projection:
    """The plane that best separates `labels`, or without them the one with the most variance.

    The axes are Fisher's linear discriminants, of which two classes give only one, followed by the
    principal components of what those leave. Labels are used only when enough rows have one. Since
    the axes are chosen to separate these very rows, fit on training rows and judge by others.
    """
    n_rows, size = vectors.shape
    column = pd.Series([""] * n_rows if labels is None else np.ravel(labels))
    require_one_label_each(n_rows, len(column))
    placed = vectors.any(axis=1)
    rows, column = vectors[placed].astype(float), column[placed]
    centre = rows.sum(axis=0) / max(len(rows), 1)
    rows -= centre
    scatter = rows.T @ rows

    labelled = (column.notna() & (column != "")).to_numpy()
    axes: Floats = np.zeros((size, 0))
    if labelled.sum() >= ROWS_PER_DIMENSION * size:
        axes = _discriminants(rows[labelled], column[labelled])
    label_axes = axes.shape[1]
    rest = np.eye(size) - axes @ axes.T
    components = np.linalg.eigh(rest @ scatter @ rest).eigenvectors[:, ::-1]
    axes = np.hstack([axes, components[:, : size - label_axes], np.zeros((size, 1))])[:, :2]
    # An axis could point either way; this makes the map the same on every computer.
    axes *= np.sign(axes[np.abs(axes).argmax(axis=0), [0, 1]])
    shown = np.trace(axes.T @ scatter @ axes) / (np.trace(scatter) or 1)
    return Projection(centre, axes, label_axes, float(shown))


def _discriminants(rows: Floats, labels: pd.Series) -> Floats:
    """Up to two perpendicular directions in which class means lie far apart for the spread."""
    rows = rows - rows.mean(axis=0)
    classes = pd.DataFrame(rows).groupby(labels.to_numpy())
    means = classes.mean().to_numpy() * np.sqrt(classes.size().to_numpy())[:, None]
    spreads, directions = np.linalg.eigh(rows.T @ rows)
    whiten = directions / np.sqrt(spreads + 1e-6 * spreads.max() + 1e-12)
    best = np.linalg.svd(means @ whiten, full_matrices=False).Vh[: min(len(means) - 1, 2)]
    return np.linalg.qr(whiten @ best.T).Q
