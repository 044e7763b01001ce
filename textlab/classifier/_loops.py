"""The compiled loops beneath the classifier's features, explanations and fingerprints."""

from textlab.runtime.arrays import Array
from textlab.runtime.kernels import kernel

_SPREAD, _64_BITS = 0x9E3779B97F4A7C15, 2**64 - 1


@kernel(steps=lambda weights, values, *rest: weights.shape[1] * len(values))
def multiply(weights: Array, values: Array, columns: Array, indptr: Array, scores: Array) -> None:
    """Add the product of CSR rows and `weights` to `scores`."""
    machines = range(weights.shape[1])
    for row in range(len(scores)):
        for i in range(indptr[row], indptr[row + 1]):
            column, value = columns[i], values[i]
            for k in machines:
                scores[row, k] += value * weights[column, k]


@kernel(steps=lambda found, *rest: len(found))
def gather(
    found: Array,
    starts: Array,
    offsets: Array,
    token_factors: Array,
    n_columns: int,
    slots: Array,
    indptr: Array,
    columns: Array,
    counts: Array,
    factors: Array,
    cells: Array,
) -> None:
    """Fill the arrays of a `Bag`, giving all occurrences of a term in a text one cell.

    `slots` is a hash table of cells. Those of earlier texts count as empty, so it is never cleared.
    """
    n, mask = 0, len(slots) - 1
    for row in range(len(offsets) - 1):
        first = n
        for token in range(offsets[row], offsets[row + 1]):
            for i in range(starts[token], starts[token + 1]):
                column, cells[i] = found[i], -1
                if column >= n_columns:
                    continue
                slot = (column * 0x9E3779B1 >> 12) & mask
                while slots[slot] >= first and columns[slots[slot]] != column:
                    slot = (slot + 1) & mask
                if slots[slot] < first:
                    slots[slot], columns[n], counts[n], factors[n] = n, column, 0, 0.0
                    n += 1
                cell = cells[i] = slots[slot]
                counts[cell] += 1
                factors[cell] += token_factors[token]
        indptr[row + 1] = n


@kernel(steps=lambda cells, *rest: len(cells))
def credit(
    cells: Array, starts: Array, amounts: Array, factors: Array, are_ngrams: bool, pushes: Array
) -> None:
    """Share each cell's amount among the tokens that it covers."""
    for token in range(len(pushes)):
        for i in range(starts[token], starts[token + 1]):
            if cells[i] >= 0:
                length = i - starts[token] + 1 if are_ngrams else 1
                for j in range(token, token + length):
                    pushes[j] += amounts[cells[i]] * factors[token] / length


@kernel(steps=lambda keys, *rest: len(keys))
def strongest(
    keys: Array, offsets: Array, pushes: Array, share: float, totals: Array, places: Array
) -> None:
    """Where the keys with the greatest total push first occur in each text."""
    for row in range(len(places)):
        text = range(offsets[row], offsets[row + 1])
        for i in text:
            totals[keys[i]] += pushes[i]
        floor = 0.0
        for rank in range(places.shape[1]):
            best, most = -1, floor
            for i in text:
                if totals[keys[i]] > most:
                    best, most = i, totals[keys[i]]
            if best >= 0:
                places[row, rank], totals[keys[best]] = best, 0.0
                floor = max(floor, most * share)
        for i in text:
            totals[keys[i]] = 0.0


@kernel(steps=lambda ids, *rest: len(ids))
def hash_rows(ids: Array, offsets: Array, codes: Array, hashes: Array) -> None:
    """Mix the codes of each text's tokens, in order, skipping those that are 0."""
    for row in range(len(hashes)):
        for i in range(offsets[row], offsets[row + 1]):
            if codes[ids[i]]:
                mixed = (hashes[row] ^ codes[ids[i]]) * _SPREAD & _64_BITS
                hashes[row] = mixed ^ (mixed >> 29)


@kernel()
def tally(
    indptr: Array,
    columns: Array,
    values: Array,
    order: Array,
    sides: Array,
    groups: Array,
    df: Array,
    last_group: Array,
) -> None:
    """In how many groups each term is on each side. A negated term counts for the other side."""
    for row in order:
        for i in range(indptr[row], indptr[row + 1]):
            column, side = columns[i], int(sides[row] != (values[i] < 0))
            df[column, side] += last_group[column, side] != groups[row]
            last_group[column, side] = groups[row]
