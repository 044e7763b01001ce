"""The compiled loops of `search`.

Rows and queries arrive as CSR: `bounds`, `columns`, `values`. A common column c is stored in
`tiles[:, slots[c], :]`. For any other, `slots[c]` is -1, and its entries are those from `starts[c]`
to `starts[c + 1]` in `rare_rows` and `rare_values`.
"""

import numpy as np

from textlab.runtime.arrays import Floats, Ints
from textlab.runtime.threads import kernel

TILE = 128
"""Rows to a tile: few enough that it stays in the processor's cache from one query to the next."""
NOTHING = np.int64(-(2**63))
"""The key of a place that holds no neighbour. It sorts last, and reads as row -1."""


@kernel()
def store_columns(
    bounds: Ints,
    columns: Ints,
    values: Floats,
    slots: Ints,
    tiles: Floats,
    starts: Ints,
    rare_rows: Ints,
    rare_values: Floats,
    next_free: Ints,
) -> None:
    """Put each entry of the rows where its column is kept."""
    for row in range(len(bounds) - 1):
        for entry in range(bounds[row], bounds[row + 1]):
            column = columns[entry]
            if slots[column] >= 0:
                tiles[row // TILE, slots[column], row % TILE] = values[entry]
            else:
                rare_rows[next_free[column]] = row
                rare_values[next_free[column]] = values[entry]
                next_free[column] += 1


@kernel()
def add_columns(
    bounds: Ints,
    columns: Ints,
    values: Floats,
    slots: Ints,
    tiles: Floats,
    starts: Ints,
    rare_rows: Ints,
    rare_values: Floats,
    scores: Floats,
) -> None:
    """scores[query, row] = the dot product of the two."""
    n_queries, room = len(scores), tiles.shape[1] + 4
    used = np.zeros((n_queries, room), np.uint32)
    weights = np.zeros((n_queries, room), np.float32)
    n_used = np.zeros(n_queries, np.uint32)
    for query in range(n_queries):
        n = 0
        for entry in range(bounds[query], bounds[query + 1]):
            if slots[columns[entry]] >= 0:
                used[query, n], weights[query, n] = slots[columns[entry]], values[entry]
                n += 1
        n_used[query] = n

    total = np.zeros(TILE, np.float32)
    for tile in range(len(tiles)):
        for query in range(n_queries):
            # Four columns at a time spare three trips to `total`; the padding has weight 0.
            for i in range(0, n_used[query], 4):
                a, wa = used[query, i], weights[query, i]
                b, wb = used[query, i + 1], weights[query, i + 1]
                c, wc = used[query, i + 2], weights[query, i + 2]
                d, wd = used[query, i + 3], weights[query, i + 3]
                for j in range(TILE):
                    first = wa * tiles[tile, a, j] + wb * tiles[tile, b, j]
                    second = wc * tiles[tile, c, j] + wd * tiles[tile, d, j]
                    total[j] += first + second
            for j in range(TILE):
                scores[query, tile * TILE + j] = total[j]
                total[j] = 0

    for query in range(n_queries):
        for entry in range(bounds[query], bounds[query + 1]):
            column, weight = columns[entry], values[entry]
            for i in range(np.uint64(starts[column]), np.uint64(starts[column + 1])):
                scores[query, rare_rows[i]] += weight * rare_values[i]


@kernel()
def keep_best(scores: Floats, keys: Ints) -> None:
    """Fill each row of `keys` with the best of that row of `scores`, which get clipped to [-1, 1].

    A key is a score's bits followed by the complement of its row number, so that one comparison
    prefers the greater score and then the lower row. The keys form a heap with the worst on top.
    """
    k = keys.shape[1]
    for query in range(len(scores)):
        worst = np.float32(-np.inf)
        for chunk in range(scores.shape[1] // 32):
            better = False
            for j in range(32):
                better |= scores[query, chunk * 32 + j] > worst
            if not better:
                continue
            for row in range(chunk * 32, chunk * 32 + 32):
                if scores[query, row] <= worst:
                    continue
                scores[query, row] = min(max(scores[query, row], -1), 1)
                bits = np.int64(np.float32(scores[query, row]).view(np.int32))
                if bits < 0:  # Negative floats sort backwards.
                    bits ^= 0x7FFFFFFF
                key = bits << 32 | (~row & 0xFFFFFFFF)
                if key < keys[query, 0]:
                    continue
                place, child = 0, 1
                while child < k:
                    child += keys[query, min(child + 1, k - 1)] < keys[query, child]
                    if keys[query, child] > key:
                        break
                    keys[query, place] = keys[query, child]
                    place, child = child, 2 * child + 1
                keys[query, place] = key
                if keys[query, 0] != NOTHING:
                    worst = scores[query, ~keys[query, 0] & 0xFFFFFFFF]
