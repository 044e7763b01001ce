"""Classify a vector by the vote of its k nearest training rows."""

from collections.abc import Iterator
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from textlab.data.labels import as_labels, require_rows_to_score, require_same_kind
from textlab.errors import TextlabError, choose
from textlab.i18n import _
from textlab.runtime.arrays import Array, Floats
from textlab.runtime.estimator import Estimator, require_one_label_each
from textlab.runtime.threads import Progress, silent
from textlab.similarity import votes
from textlab.similarity.cosine import Rows, as_matrix
from textlab.similarity.top_k import CosineIndex, Neighbors, require_k

BLOCK_NEIGHBORS = 4_000_000
"""How many neighbours are held at a time on the way to a prediction or an accuracy."""


class CosineKNN(Estimator):
    """Exact k nearest neighbours by cosine, for sparse or dense rows and any number of classes.

    `weights` is `uniform` or `similarity`; `textlab.similarity.votes` has the rules of the vote.
    k is capped at the number of training rows that are not zero. A fitted model is only read, so
    threads may share it.
    """

    role = "classifier"
    takes = "vectors"

    def __init__(self, n_neighbors: int = 30, weights: str = "uniform") -> None:
        self.n_neighbors = n_neighbors
        self.weights = weights

    def fit(self, X: Rows, y: ArrayLike | None = None) -> Self:
        """Remember the rows and their classes. Without classes, only `neighbors` works."""
        require_k(self.n_neighbors)
        choose("weights", self.weights, votes.WEIGHS_BY_SIMILARITY)
        index = CosineIndex(X)
        if index.n_rows == 0:
            raise TextlabError(_("There are no training rows to search."))
        if index.n_columns == 0:
            raise TextlabError(_("The training rows have no columns."))
        classes, codes = votes.encode([] if y is None else as_labels(y))
        if y is not None:
            require_one_label_each(index.n_rows, len(codes))
        self.index_, self.classes_, self._codes = index, classes, codes
        self.n_features_in_ = index.n_columns
        return self

    def neighbors(
        self,
        X: Rows,
        k: int | None = None,
        leave_out: ArrayLike | None = None,
        progress: Progress = silent,
    ) -> Neighbors:
        """`(similarities, indices)`, best first; NaN and -1 for a zero row.

        When the queries are training rows, give their row numbers as `leave_out`.
        """
        self._require_fitted()
        return self.index_.search(X, self.n_neighbors if k is None else k, leave_out, progress)

    def vote(self, X: Rows, k: int | None = None, leave_out: int | None = None) -> votes.Vote:
        """How the neighbours of a single row voted, and whether there was a tie."""
        self._require_classes()
        k = self.n_neighbors if k is None else k
        found = self.neighbors(X, k, leave_out)
        if len(found.indices) != 1:
            raise TextlabError(_("Give vote one row at a time."))
        return votes.vote(found, self.classes_[self._codes], k, self.weights)

    def predict(self, X: Rows) -> Array:
        """The winning class of each row. A row that nobody votes on gets the commonest class."""
        k = self.n_neighbors
        codes = [votes.predictions(f, self._codes, k, self.weights) for f in self._searches(X, k)]
        return self.classes_.take(np.concatenate(codes))

    def predict_proba(self, X: Rows) -> Floats:
        """Each class's share of the vote, in the order of `classes_`."""
        k = self.n_neighbors
        return np.vstack(
            [votes.shares(f, self._codes, k, self.weights) for f in self._searches(X, k)]
        )

    def score(self, X: Rows, y: ArrayLike) -> float:
        """The share of rows that `predict` gets right."""
        predicted, truth = self.predict(X), as_labels(y)
        require_one_label_each(len(predicted), len(truth))
        require_rows_to_score(len(truth))
        require_same_kind(truth, self.classes_)
        return float(np.mean(predicted == truth))

    def accuracy_by_k(self, X: Rows, y: ArrayLike, max_k: int = 50) -> Floats:
        """`score` for k = 1 (item 0) up to `max_k` or the cap, from one search."""
        self._require_classes()
        rows, truth, labels = as_matrix(X), as_labels(y), self.classes_[self._codes]
        require_one_label_each(rows.shape[0], len(truth))
        require_same_kind(truth, self.classes_)
        right, done = [], 0
        for found in self._searches(rows, max_k):
            n = len(found.indices)
            accuracy = votes.accuracy_by_k(found, labels, truth[done : done + n], self.weights)
            right.append(np.rint(accuracy * n))
            done += n
        return np.asarray(np.sum(right, axis=0) / done)

    def _searches(self, X: Rows, k: int) -> Iterator[Neighbors]:
        """The neighbours of `X`, a block of rows at a time."""
        self._require_classes()
        require_k(k)
        rows = as_matrix(X)
        step = max(1, BLOCK_NEIGHBORS // min(k, self.index_.n_rows))
        for start in range(0, max(rows.shape[0], 1), step):
            yield self.neighbors(rows[start : start + step], k)

    def _require_classes(self) -> None:
        self._require_fitted()
        if not len(self.classes_):
            raise TextlabError(_("This model was fitted without labels. Give them to fit."))
