"""Groups of texts that are about the same thing.

1. Each text's vector is blended with its neighbours', which pulls real groups together.
2. Ward's method joins the texts, two groups at a time, into one tree.
3. The tree is cut into as many groups as are wanted, and k-means tidies their borders.

Nothing starts at random, and asking for one more group splits one and leaves the rest in place.
"""

import math

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from textlab.models.pool import NEIGHBOURS, TextPool, spread
from textlab.runtime.arrays import Floats, Ints
from textlab.similarity.cosine import unit_rows

TREE_TEXTS = 4_000
"""The tree is grown from a sample of this size, or else time would grow with the square."""
LSA_DIMENSIONS = 128
SPREAD_SHARE = 0.9
K_MEANS_STEPS = 10
RESOLUTION = 1.5
"""At 1, modularity lumps small subjects together."""
FEWEST, MOST = 5, 30
"""How many groups a person can read through."""


class Hierarchy:
    """The members of a pool, ready to be cut into any number of groups."""

    def __init__(self, pool: TextPool) -> None:
        self.n_rows = int(pool.copies.sum())
        self._graph = pool.graph(min(NEIGHBOURS, math.isqrt(len(pool)) // 2))
        spelling = latent_semantics(pool.vectors.spelling, LSA_DIMENSIONS) * 0.5
        self.plain = _unit(np.hstack([pool.vectors.meaning, spelling]))
        self.blended = _unit(spread(self.plain, self._graph, SPREAD_SHARE))
        self._tree = _ward(self.blended[:TREE_TEXTS])
        self.most = len(self._tree) + 1

    def cut(self, k: int) -> Ints:
        """The group of each member, from 0 to k − 1. No group is empty."""
        sampled = self._branches(k)
        starts = centres(self.blended[: self.most], sampled)
        groups: Ints = (self.blended @ starts.T).argmax(axis=1)
        groups[: self.most] = sampled
        for _step in range(K_MEANS_STEPS):
            nearest = (self.blended @ centres(self.blended, groups).T).argmax(axis=1)
            if (nearest == groups).all() or len(np.unique(nearest)) < k:
                break
            groups = nearest
        return groups

    def natural_number(self) -> int:
        """The readable number of groups that best keeps neighbours together."""
        fewest = min(FEWEST, self.most, max(2, math.isqrt(self.n_rows) // 2))
        numbers = range(fewest, max(fewest, min(MOST, math.isqrt(self.most))) + 1)
        links = self._graph[: self.most, : self.most].tocoo()
        scores = np.array([modularity(links, self._branches(k)) for k in numbers])
        return numbers[scores.argmax()]

    def _branches(self, k: int) -> Ints:
        if k == self.most:
            return np.arange(k)
        branches: Ints = fcluster(self._tree, k, "maxclust") - 1
        return branches


def centres(vectors: Floats, groups: Ints) -> Floats:
    """The mean direction of each group."""
    ones = np.ones(len(groups), np.float32)
    return _unit(sparse.csr_array((ones, (groups, np.arange(len(groups))))) @ vectors)


def modularity(links: sparse.coo_array, groups: Ints) -> float:
    """The share of the links that stay inside a group, less the share that chance would give."""
    starts, ends = groups[links.row], groups[links.col]
    shares, k = links.data / (links.data.sum() or 1), groups.max() + 1
    by_chance = np.bincount(starts, shares, k) @ np.bincount(ends, shares, k)
    return float(shares[starts == ends].sum() - RESOLUTION * by_chance)


def latent_semantics(weights: sparse.csr_array, dimensions: int) -> Floats:
    """Centred unit rows along the main directions of `weights`, by a randomized SVD."""
    size = min(dimensions, *weights.shape)
    basis = np.random.default_rng(0).standard_normal((weights.shape[0], size), np.float32)
    for _step in range(3):
        basis = np.linalg.qr(weights @ (weights.T @ basis)).Q
    shadow = weights.T @ basis
    variances, directions = np.linalg.eigh(shadow.T @ shadow)
    rows = basis @ directions * np.sqrt(variances.clip(0))
    return _unit(rows - rows.sum(axis=0) / (len(rows) + 1))


def _ward(vectors: Floats) -> Floats:
    """SciPy's linkage matrix, with each join's rank as its height, so that none tie."""
    if len(vectors) < 2:
        return np.zeros((0, 4))
    cosines = squareform(vectors @ vectors.T, checks=False)
    tree: Floats = linkage(np.sqrt((2 - 2 * cosines).clip(0)), "ward")
    tree[:, 2] = np.arange(1, len(tree) + 1)
    return tree


def _unit(rows: Floats) -> Floats:
    unit: Floats = unit_rows(rows).astype(np.float32)
    return unit
