"""Linear support vector machines, one for each class, by dual coordinate descent.

Each minimizes ½‖w‖² + C Σ max(0, 1 − y w·x)², where y is +1 for its class and −1 for the others.
The solution is a sum of training rows, w = Σ α y x. Each step visits one row and gives its α the
best value, with the others held still (Hsieh et al. 2008). The intercept is one more weight, of a
feature that is 1 in every row.
"""

import numpy as np
from scipy.sparse import csr_matrix

from textlab.data.splits import shuffled
from textlab.runtime.arrays import Array, Floats, Ints
from textlab.runtime.kernels import kernel

TOLERANCE = 0.03
MAX_PASSES = 60


def solve(rows: csr_matrix, signs: Floats, among: Ints, cost: float) -> tuple[Floats, Floats]:
    """The weights (a column for each column of `signs`) and intercepts, from the rows `among`."""
    weights = np.zeros((rows.shape[1], signs.shape[1]), np.float32)
    intercepts, scores = np.zeros((2, signs.shape[1]), np.float32)
    alphas = np.zeros(signs.shape, np.float32)
    matrix = (rows.indptr, rows.indices, rows.data)
    for seed in range(MAX_PASSES):
        order = among[shuffled(len(among), seed)]
        worst = _descend(*matrix, signs, order, 0.5 / cost, alphas, weights, intercepts, scores)
        if worst < TOLERANCE:
            break
    return weights, intercepts


@kernel()
def _descend(
    indptr: Array,
    columns: Array,
    values: Array,
    signs: Array,
    order: Array,
    slack: float,
    alphas: Array,
    weights: Array,
    intercepts: Array,
    scores: Array,
) -> float:
    """One pass over the rows. Gives the steepest slope that it met, which is 0 at the optimum."""
    worst, n_machines = 0.0, len(scores)
    for row in order:
        cells = range(np.uint64(indptr[row]), np.uint64(indptr[row + 1]))
        for k in range(n_machines):
            scores[k] = intercepts[k]
        if n_machines == 1:  # Without the inner loop, the sum stays in a register.
            total = scores[0]
            for i in cells:
                total += values[i] * weights[np.uint32(columns[i]), 0]
            scores[0] = total
        else:
            for i in cells:
                column, value = np.uint32(columns[i]), values[i]
                for k in range(n_machines):
                    scores[k] += value * weights[column, k]
        curvature = 0.0
        for k in range(n_machines):
            alpha = alphas[row, k]
            slope = signs[row, k] * scores[k] - 1 + slack * alpha
            if alpha == 0 and slope >= 0:
                continue
            if not curvature:
                curvature = 1 + slack
                for i in cells:
                    curvature += values[i] * values[i]
            worst = max(worst, abs(slope))
            alphas[row, k] = max(alpha - slope / curvature, 0.0)
            step = (alphas[row, k] - alpha) * signs[row, k]
            intercepts[k] += step
            for i in cells:
                weights[np.uint32(columns[i]), k] += step * values[i]
    return worst
