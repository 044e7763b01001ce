"""From labelled texts to a linear model: choose the features, scale them, solve, calibrate."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix, diags, hstack, vstack

from textlab.classifier._solver import solve
from textlab.classifier.calibration import best_sharpness
from textlab.classifier.features import (
    Features,
    Reading,
    row_lengths,
    scaling,
    shared_pieces,
    shortness,
)
from textlab.classifier.linear import LinearModel
from textlab.data.splits import shuffled
from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.runtime.arrays import Array, Bools, Floats, Ints
from textlab.runtime.threads import Progress, kernel, map_blocks, stage
from textlab.text.tokenizing import Tokens
from textlab.vectors.vectorizer import Vectorizer
from textlab.vectors.weighting import log_count_ratio, smooth_idf

MAX_CLASSES = 500
SMALL_CORPUS = 50_000
"""Up to this many tokens, a term that is in only one text is worth keeping."""
LARGE_CORPUS = 3_000_000
"""Past this many tokens, pieces of words take most of the time and add nothing."""
MAX_WEIGHTS = 25_000_000
"""For each kind of feature, over all classes."""
FOLDS, CALIBRATION_ROWS = 5, 2_000


def number_classes(labels: Iterable[Any]) -> tuple[list[Any], Ints]:
    """The sorted classes, and each label's place among them."""
    column = pd.Series(labels if isinstance(labels, np.ndarray | pd.Series) else list(labels))
    missing = column.isna() | (column == "")
    if missing.any():
        row = int(missing.argmax())
        raise TextlabError(_("Row {row} has no label. Train on the labelled rows only.", row=row))
    classes, names = pd.factorize(column, sort=True)
    if len(names) < 2:
        raise TextlabError(_("Training needs texts of at least two classes."))
    if len(names) > MAX_CLASSES:
        raise TextlabError(
            _(
                "There are {n:,} classes, and the limit is {limit}. Are these really the labels?",
                n=len(names),
                limit=MAX_CLASSES,
            )
        )
    return names.tolist(), classes


def least_df(tokens: Tokens) -> int:
    """In how many texts a term must occur."""
    return 1 if len(tokens.ids) <= SMALL_CORPUS else 2


def choose_features(
    tokens: Tokens, n_classes: int, longest: int | None, characters: bool | None, negation: bool
) -> Features:
    """Two classes are usually opinions, where phrases matter and repeats do not."""
    two, most = n_classes == 2, MAX_WEIGHTS // n_classes
    lengths = (1, (3 if two else 2) if longest is None else longest)
    vectorizer = Vectorizer("binary", "standard", lengths, most, least_df(tokens)).fit(tokens)
    if characters is None:
        characters = len(tokens.ids) <= LARGE_CORPUS
    pieces = shared_pieces(tokens.words, most) if characters else None
    return Features(vectorizer.terms_, pieces, negation, presence=two)


@dataclass(frozen=True)
class Problem:
    """What to learn: each text's class and group (see `TextClassifier.fit`), and how."""

    features: Features
    tokens: Tokens
    classes: Ints
    groups: Ints
    cost: float
    short_texts: bool


def train(problem: Problem, progress: Progress) -> LinearModel:
    """A model of all the rows, made as sure as models of fewer rows deserve to be on the rest."""
    counts = _count(problem.features, problem.tokens, stage(progress, 0, 0.2))
    classes, held_out = problem.classes, _held_out(problem.classes, problem.groups)
    # Two classes need only one machine, for the second.
    machines = np.arange(classes.max() + 1) if classes.max() > 1 else np.array([1])
    signs = np.where(classes[:, None] == machines, np.float32(1), np.float32(-1))

    def fit(hidden: Bools) -> tuple[Array, ...]:
        scales = [_scales(problem, kind, ~hidden) for kind in counts]
        rows = _rows(problem, counts, scales)
        # An empty row could only be fitted by bending the intercept.
        among = np.flatnonzero(~hidden & (np.diff(rows.indptr) > 0))
        weights, intercepts = solve(rows, signs, among, problem.cost)
        if hidden.any():
            return rows[hidden] @ weights + intercepts, classes[hidden]
        return np.concatenate(scales), *np.split(weights, [len(problem.features)]), intercepts

    nothing = np.zeros(len(classes), bool)
    (scales, *solution), *trials = map_blocks(fit, [nothing, *held_out], stage(progress, 0.2, 1))
    sharpness = best_sharpness(trials)
    return LinearModel.rounded(problem.features, scales, *(part * sharpness for part in solution))


def _count(features: Features, tokens: Tokens, progress: Progress) -> list[csr_matrix]:
    """tf × factor, as a matrix for each kind of feature."""

    def count(block: Reading) -> list[csr_matrix]:
        matrices = []
        bags = features.bags(block, block.scopes().factors)
        for bag, kind in zip(bags, features.kinds, strict=True):
            values = (features.tf_shares(bag) * bag.factors).astype(np.float32)
            shape = (len(block.tokens), kind.stop - kind.start)
            matrices.append(csr_matrix((values, bag.columns.copy(), bag.indptr), shape))
        return matrices

    blocks = features.read(tokens).map(count, progress)
    return [vstack(kind, format="csr") for kind in zip(*blocks, strict=True)]


def _held_out(classes: Ints, groups: Ints) -> list[Bools]:
    """As many of five folds as it takes to calibrate. No fold holds out a whole class."""
    names, places = np.unique(groups, return_inverse=True)
    folds = np.where(groups < 0, -1, shuffled(len(names), 0)[places] % FOLDS)
    wanted = ceil(FOLDS * CALIBRATION_ROWS / max(1, int((groups >= 0).sum())))
    held_out = [
        (folds == fold) & np.isin(classes, classes[folds != fold])
        for fold in range(min(FOLDS, wanted))
    ]
    return [hidden for hidden in held_out if hidden.any()]


def _scales(problem: Problem, counts: csr_matrix, visible: Bools) -> Floats:
    """idf; with two classes √idf × |naive Bayes ratio|^¾, which favours one-sided terms."""
    groups = np.unique(problem.groups, return_inverse=True)[1] + 1
    order = np.flatnonzero(visible)[np.argsort(groups[visible], kind="stable")]
    two = problem.classes.max() == 1
    df, last_group = np.zeros((2, counts.shape[1], 2), np.int32)
    sides = (problem.classes == 1) & two
    _tally(counts.indptr, counts.indices, counts.data, order, sides, groups, df, last_group)
    total = df[:, 0] + df[:, 1]
    scales: Floats = smooth_idf(total, len(order)) * (total > 0)
    if two:
        scales = np.sqrt(scales) * np.abs(log_count_ratio(df[:, 1], df[:, 0])) ** 0.75
    return scales.astype(np.float16).astype(np.float32)


def _rows(problem: Problem, counts: list[csr_matrix], scales: list[Floats]) -> csr_matrix:
    """The features' values. With `short_texts`, a second copy follows, times the row's shortness.

    The weights of that copy are the corrections (Daumé 2007): what short texts teach against
    long ones goes there, and leaves the long ones' weights alone.
    """
    kinds, short = [], shortness(problem.tokens.lengths) * problem.short_texts
    for kind, scale, lengths in zip(counts, scales, row_lengths(short), strict=False):
        values = kind.data * scaling(kind.indptr, kind.data, scale.take(kind.indices), lengths)
        kinds.append(csr_matrix((values, kind.indices, kind.indptr), kind.shape))
    if problem.short_texts:
        kinds += [diags(short, format="csr", dtype=np.float32) @ kind for kind in kinds]
    return hstack(kinds, format="csr") if len(kinds) > 1 else kinds[0]


@kernel()
def _tally(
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
