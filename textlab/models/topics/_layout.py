"""The compiled loop of `text_map.py`."""

from textlab.runtime.arrays import Array
from textlab.runtime.kernels import kernel

STRANGERS = 4
"""For each pull towards a neighbour, how many random points push back."""


@kernel(fastmath=True)
def settle(points: Array, nearest: Array, epochs: int) -> None:
    """Move `points` by gradient steps, under the likeness 1 / (1 + distance²)."""
    n, state = len(points), 1
    for epoch in range(epochs):
        rate = 0.5 * (1 - epoch / epochs)
        for i in range(n):
            for j in nearest[i]:
                dx, dy = points[i, 0] - points[j, 0], points[i, 1] - points[j, 1]
                pull = rate / (1 + dx * dx + dy * dy)
                points[i, 0] -= pull * dx
                points[i, 1] -= pull * dy
                points[j, 0] += pull * dx
                points[j, 1] += pull * dy
                for _stranger in range(STRANGERS):
                    state = state * 48271 % 2147483647
                    other = state % n
                    dx, dy = points[i, 0] - points[other, 0], points[i, 1] - points[other, 1]
                    squared = dx * dx + dy * dy
                    push = 2 * rate / ((0.05 + squared) * (1 + squared))
                    points[i, 0] += push * dx
                    points[i, 1] += push * dy
