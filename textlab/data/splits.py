"""Seeded, stratified splits that never put copies of a text on two sides.

Rows with the same text form a group. Each class's groups are shuffled and then dealt, like cards,
to whichever part is owed the most rows.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.runtime.arrays import Array, Bools, Ints
from textlab.runtime.estimator import require_one_label_each


@dataclass(frozen=True, eq=False)
class Split:
    """The row numbers of each part, ascending. A row without a label is in none of them."""

    train: Ints
    validation: Ints
    test: Ints
    too_small: tuple[Any, ...] = ()
    """The classes with only one distinct text, which stay in training."""


def split_rows(
    texts: Iterable[str],
    labels: Iterable[Any],
    fractions: Sequence[float] = (0.8, 0.1, 0.1),
    seed: int = 42,
) -> Split:
    """Train, validation and test rows, with each class divided in the given `fractions`.

    Every class has a row in training. Texts that differ only in case or in the space around them
    count as copies.
    """
    valid = len(fractions) == 3 and min(fractions) >= 0 and fractions[0] > 0
    if not (valid and math.isclose(sum(fractions), 1)):
        raise TextlabError(
            _("Give three fractions that add up to 1, for training, validation and test.")
        )
    rows = _LabelledRows(_copies(texts), labels)
    part = rows.deal(fractions, seed)
    return rows.hold_out(validation=part == 1, test=part == 2)


def folds(
    texts: Iterable[str],
    labels: Iterable[Any],
    k: int = 5,
    seed: int = 42,
    groups: Iterable[int] | None = None,
) -> list[Split]:
    """`k` splits for cross-validation, with the guarantees of `split_rows` and no test part.

    Each row is in `validation` once, unless its class would be left without a training row.
    `groups` numbers the rows that must share a fold, in place of exact copies.
    """
    if k < 2:
        raise TextlabError(_("Cross-validation needs at least 2 folds."))
    rows = _LabelledRows(_copies(texts) if groups is None else list(groups), labels)
    part = rows.deal([1 / k] * k, seed)
    return [rows.hold_out(part == fold, np.zeros(len(part), bool)) for fold in range(k)]


def corpus_split(name: str, frame: pd.DataFrame) -> Split:
    """The one split of a corpus that every page and the shipped models use.

    A published test set stays the test set, and a tenth of the training set is for validation.
    `imdb` differs because the shipped models have read its training half: validation is a fifth
    of the official test half, and the test set is the rest of that half.
    """
    texts, labels = frame["text"], frame["label"]
    if "split" not in frame or set(frame["split"].unique()) != {"train", "test"}:
        return split_rows(texts, labels)
    train, test = (
        np.flatnonzero((frame["split"] == part) & (labels != "")) for part in ("train", "test")
    )
    if name == "imdb":
        half = split_rows(texts.iloc[test], labels.iloc[test], (0.8, 0.2, 0))
        return Split(train, test[half.validation], test[half.train])
    half = split_rows(texts.iloc[train], labels.iloc[train], (0.9, 0.1, 0))
    return replace(half, train=train[half.train], validation=train[half.validation], test=test)


def shuffled(n: int, seed: int) -> Ints:
    """The numbers below `n` in a random order that no platform or library version changes.

    NumPy promises a fixed stream for its bit generators, but not for its shuffles.
    """
    return np.argsort(np.random.PCG64(seed).random_raw(n), kind="stable")


def _copies(texts: Iterable[str]) -> list[int]:
    """The same number for texts that differ only in case or in the space around them."""
    seen: dict[str, int] = {}
    texts = texts.tolist() if isinstance(texts, pd.Series) else texts
    return [seen.setdefault(str(text).strip().lower(), len(seen)) for text in texts]


class _LabelledRows:
    """The rows that have a label, each with its class and its group of copies as numbers."""

    def __init__(self, groups: list[int], labels: Iterable[Any]) -> None:
        column = pd.Series(labels if isinstance(labels, pd.Series) else list(labels))
        require_one_label_each(len(groups), len(column))
        self.rows = np.flatnonzero(column.notna() & (column != ""))
        self.classes, self.names = pd.factorize(column.iloc[self.rows])
        self.groups = pd.factorize(np.array(groups, int)[self.rows])[0]
        texts_in_class = pd.Series(self.groups).groupby(self.classes).nunique()
        self.too_small = texts_in_class.to_numpy() < 2

    def deal(self, fractions: Sequence[float], seed: int) -> Array:
        """The part of each row, or -1 for a row that must stay in training."""
        _groups, first_rows, sizes = np.unique(self.groups, return_index=True, return_counts=True)
        classes = self.classes[first_rows]
        order = shuffled(len(sizes), seed)
        order = order[~np.isin(order, self.groups[self.too_small[self.classes]])]
        # Large groups go first, so that single rows can even out what they upset.
        order = order[np.lexsort((-sizes[order], classes[order]))]

        dealt, current = [], -1
        owed = [0.0 if fraction else -math.inf for fraction in fractions]
        for label, size in zip(classes[order].tolist(), sizes[order].tolist(), strict=True):
            if label != current:
                # Rounding is passed on, so that many small classes still fill every part.
                # A debt of whole rows is not: it would skew the next class.
                owed = [math.fmod(rows, 1) if math.isfinite(rows) else rows for rows in owed]
                current = label
            for part, fraction in enumerate(fractions):
                owed[part] += fraction * size
            dealt.append(owed.index(max(owed)))
            owed[dealt[-1]] -= size
        parts = np.full(len(sizes), -1)
        parts[order] = dealt
        return np.asarray(parts[self.groups])

    def hold_out(self, validation: Bools, test: Bools) -> Split:
        """The split with these rows held out, less a group for each class that would lose all."""
        train = ~(validation | test)
        for label in np.setdiff1d(np.arange(len(self.names)), self.classes[train]):
            train |= self.groups == self.groups[np.argmax(self.classes == label)]
        return Split(
            self.rows[train],
            self.rows[validation & ~train],
            self.rows[test & ~train],
            tuple(self.names[self.too_small].tolist()),
        )
