"""The compiled loops of `top_k`: for sparse rows, and for the heap of each query's best rows.

Sparse rows and queries arrive as CSR: `bounds`, `columns`, `values`. A common column c is stored in
`tiles[:, slots[c], :]`. For any other, `slots[c]` is -1, and its entries are those from `starts[c]`
to `starts[c + 1]` in `rare_rows` and `rare_values`.
"""

import numpy as np

from textlab.runtime.arrays import Floats, Ints
from textlab.runtime.kernels import kernel

TILE = 128
"""Rows to a tile: few enough that it stays in the processor's cache from one query to the next."""
NOTHING = np.int64(-(2**63))
"""The key of a place that holds no neighbour. It sorts last, and reads as row -1."""
_ROUNDING = np.float32(1e-4)
"""The margin that keeps rounding from skipping a tile that holds one of the best rows."""


@kernel(steps=lambda bounds, columns, *rest: len(columns))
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


def _search_steps(
    bounds: Ints, columns: Ints, values: Floats, slots: Ints, tiles: Floats, *rest: object
) -> int:
    """For each query, a step for each row and column, and ten to put the row on the heap."""
    return int(bounds[-1] - bounds[0] + 10 * (len(bounds) - 1)) * len(tiles) * TILE


@kernel(steps=_search_steps)
def best_products(
    bounds: Ints,
    columns: Ints,
    values: Floats,
    slots: Ints,
    tiles: Floats,
    starts: Ints,
    rare_rows: Ints,
    rare_values: Floats,
    peaks: Floats,
    left_out: Ints,
    keys: Ints,
) -> None:
    """Fill each query's row of `keys` with its greatest dot products above 0. For short queries.

    Rare columns are added first. A common one holds no more than its value in `peaks`, so a tile is
    skipped if the common columns could lift none of its rows among the best (as in MaxScore).
    """
    size = np.uint64(tiles.shape[2])  # Not the constant, whose loops would not be vectorized.
    total = np.zeros(len(tiles) * TILE, np.float32)
    used, weights = np.empty(len(peaks), np.uint32), np.empty(len(peaks), np.float32)
    for query in range(len(keys)):
        n_used, most, worst = 0, np.float32(0), np.float32(0)
        for entry in range(bounds[query], bounds[query + 1]):
            column, weight = columns[entry], values[entry]
            if slots[column] >= 0:
                used[n_used], weights[n_used] = slots[column], weight
                n_used, most = n_used + 1, most + abs(weight) * peaks[slots[column]]
            for i in range(np.uint64(starts[column]), np.uint64(starts[column + 1])):
                total[rare_rows[i]] += weight * rare_values[i]
        for tile in range(len(tiles)):
            first = np.uint64(tile * TILE)
            if not _any_above(total, first, size, worst - most - _ROUNDING * (worst + most)):
                continue
            for i in range(n_used):
                slot, weight = used[i], weights[i]
                for j in range(size):
                    total[first + j] += weight * tiles[tile, slot, j]
            if _any_above(total, first, size, worst):
                for row in range(tile * TILE, (tile + 1) * TILE):
                    if total[row] > worst and row != left_out[query]:
                        worst = max(worst, push(keys, query, total[row], row))
        total[:] = 0


@kernel(inline="always")
def _any_above(scores: Floats, first: np.uint64, size: np.uint64, bar: np.float32) -> bool:
    found = False
    for j in range(size):
        found |= scores[first + j] > bar
    return found


@kernel()
def keep_best(scores: Floats, left_out: Ints, limit: float, keys: Ints) -> None:
    """Fill each row of `keys` with that row's best `scores`, clipped to ±`limit`."""
    for query in range(len(scores)):
        worst = np.float32(-np.inf)
        for chunk in range(scores.shape[1] // 32):
            better = False
            for j in range(32):
                better |= scores[query, chunk * 32 + j] > worst
            if not better:
                continue
            for row in range(chunk * 32, chunk * 32 + 32):
                if scores[query, row] > worst and row != left_out[query]:
                    score = min(max(scores[query, row], -limit), limit)
                    worst = push(keys, query, score, row)


@kernel(inline="always")
def push(keys: Ints, query: int, score: float, row: int) -> np.float32:
    """Offer a row to a query's heap, which has the worst on top. Returns the score to beat.

    A key is the bits of a score followed by the complement of its row number, so that one
    comparison prefers the greater score and then the lower row.
    """
    bits = np.int64(np.float32(score).view(np.int32))
    key = _ordered(bits) << 32 | (~row & 0xFFFFFFFF)
    if key > keys[query, 0]:
        place, child, k = 0, 1, keys.shape[1]
        while child < k:
            child += keys[query, min(child + 1, k - 1)] < keys[query, child]
            if keys[query, child] > key:
                break
            keys[query, place] = keys[query, child]
            place, child = child, 2 * child + 1
        keys[query, place] = key
    return np.float32(-np.inf) if keys[query, 0] == NOTHING else _score(keys[query, 0])


@kernel(steps=lambda keys, *rest: 5 * keys.size)
def read_keys(keys: Ints, similarities: Floats, indices: Ints) -> None:
    """Take keys in ascending order apart, into scores and rows with the best first."""
    for query in range(len(indices)):
        for rank in range(keys.shape[1]):
            key = keys[query, keys.shape[1] - 1 - rank]
            similarities[query, rank] = np.nan if key == NOTHING else _score(key)
            indices[query, rank] = np.int32(~np.int64(key))


@kernel()
def _score(key: np.int64) -> np.float32:
    return np.int32(_ordered(key >> 32)).view(np.float32)


@kernel()
def _ordered(bits: np.int64) -> np.int64:
    """A float's bits as an integer of the same order, and back: negatives sort backwards."""
    return bits ^ 0x7FFFFFFF if bits < 0 else bits
