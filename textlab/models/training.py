"""From labelled texts to a linear model: choose the features, scale them, solve, calibrate."""

from dataclasses import dataclass
from math import ceil

import numpy as np
from scipy.sparse import csr_matrix, hstack, vstack

from textlab.arrays import Array, Bools, Floats, Ints
from textlab.data.splits import shuffled
from textlab.models.calibration import best_sharpness
from textlab.models.features import ROW_LENGTHS, Features, scaling, shared_pieces
from textlab.models.linear import LinearModel
from textlab.models.solver import solve
from textlab.parallel import Progress, kernel, map_blocks, stage
from textlab.text.tokenizing import Tokens, cut
from textlab.vectors.terms import BLOCK_TOKENS
from textlab.vectors.vectorizer import Vectorizer
from textlab.vectors.weighting import log_count_ratio, smooth_idf

SMALL_CORPUS = 50_000
"""Up to this many tokens, a term that is in only one text is worth keeping."""
LARGE_CORPUS = 3_000_000
"""Past this many tokens, pieces of words take most of the time and add nothing."""
MAX_WEIGHTS = 25_000_000
"""For each kind of feature, over all classes."""
FOLDS, CALIBRATION_ROWS = 5, 2_000


def least_df(tokens: Tokens) -> int:
    """In how many texts a term must occur."""
    return 1 if len(tokens.ids) <= SMALL_CORPUS else 2


def choose_features(
    tokens: Tokens, n_classes: int, longest: int | None, characters: bool | None, negation: bool
) -> Features:
    """Two classes are usually opinions, where phrases matter and repeats do not; more are topics."""
    two, most = n_classes == 2, MAX_WEIGHTS // n_classes
    lengths = (1, (3 if two else 2) if longest is None else longest)
    vectorizer = Vectorizer("binary", "standard", lengths, most, least_df(tokens)).fit(tokens)
    if characters is None:
        characters = len(tokens.ids) <= LARGE_CORPUS
    pieces = shared_pieces(tokens.words, most) if characters else None
    return Features(vectorizer.terms_, pieces, negation, presence=two)


def train(
    features: Features, tokens: Tokens, classes: Ints, groups: Ints, cost: float, progress: Progress
) -> LinearModel:
    """A model of all the rows, made as sure as models of fewer rows deserve to be on the rest."""
    problem = _Problem(features, _count(features, tokens, stage(progress, 0, 0.2)), classes, groups)
    held_out = _held_out(classes, groups)

    def fit(hidden: Bools) -> tuple[Floats, Floats, Floats] | Floats:
        rows, scales = problem.scaled(~hidden)
        # An empty row could only be fitted by bending the intercept.
        among = np.flatnonzero(~hidden & (np.diff(rows.indptr) > 0))
        weights, intercepts = solve(rows, problem.signs(), among, cost)
        return (
            rows[hidden] @ weights + intercepts if hidden.any() else (scales, weights, intercepts)
        )

    nothing = np.zeros(len(classes), bool)
    (scales, weights, intercepts), *scores = map_blocks(
        fit, [nothing, *held_out], stage(progress, 0.2, 1)
    )
    sharpness = best_sharpness(
        np.concatenate([np.empty((0, len(intercepts))), *scores]),
        np.concatenate([classes[:0], *(classes[hidden] for hidden in held_out)]),
    )
    return LinearModel.rounded(features, scales, weights * sharpness, intercepts * sharpness)


def _count(features: Features, tokens: Tokens, progress: Progress) -> list[csr_matrix]:
    """tf × factor, as a matrix for each kind of feature."""
    reading = features.read(tokens)

    def count(rows: tuple[int, int]) -> list[csr_matrix]:
        block = reading.rows(*rows)
        matrices = []
        bags = features.bags(block, block.scopes().factors)
        for bag, kind in zip(bags, features.kinds, strict=True):
            values = (features.tf_shares(bag) * bag.factors).astype(np.float32)
            shape = (len(block.tokens), kind.stop - kind.start)
            matrices.append(csr_matrix((values, bag.columns.copy(), bag.indptr), shape))
        return matrices

    blocks = map_blocks(count, cut(tokens.offsets, BLOCK_TOKENS), progress)
    return [vstack(kind, format="csr") for kind in zip(*blocks, strict=True)]


def _held_out(classes: Ints, groups: Ints) -> list[Bools]:
    """As many of five folds as it takes to calibrate. No fold holds out a whole class."""
    names, places = np.unique(groups, return_inverse=True)
    folds = np.where(groups < 0, -1, shuffled(len(names), 0)[places] % FOLDS)
    wanted = ceil(FOLDS * CALIBRATION_ROWS / max(1, np.count_nonzero(groups >= 0)))
    held_out = [
        (folds == fold) & np.isin(classes, classes[folds != fold])
        for fold in range(min(FOLDS, wanted))
    ]
    return [hidden for hidden in held_out if hidden.any()]


@dataclass(frozen=True)
class _Problem:
    features: Features
    matrices: list[csr_matrix]
    classes: Ints
    groups: Ints

    def signs(self) -> Floats:
        """A column for each machine. Two classes need only one, for the second."""
        machines = [1] if self.classes.max() == 1 else np.arange(self.classes.max() + 1)
        return np.where(self.classes[:, None] == machines, np.float32(1), np.float32(-1))

    def scaled(self, visible: Bools) -> tuple[csr_matrix, Floats]:
        """All the rows, and their scales, which only the `visible` rows shape."""
        scales = [self._scales(matrix, visible) for matrix in self.matrices]
        kinds = []
        for matrix, scale, length in zip(self.matrices, scales, ROW_LENGTHS, strict=False):
            values = scaling(matrix.indptr, matrix.data, scale.take(matrix.indices), length)
            values *= matrix.data
            kinds.append(csr_matrix((values, matrix.indices, matrix.indptr), matrix.shape))
        return hstack(kinds, format="csr") if kinds[1:] else kinds[0], np.concatenate(scales)

    def _scales(self, matrix: csr_matrix, visible: Bools) -> Floats:
        """idf; with two classes √(idf × |naive Bayes ratio|), which favours one-sided terms."""
        two = self.classes.max() == 1
        order = np.flatnonzero(visible)[np.argsort(self.groups[visible], kind="stable")]
        _names, groups = np.unique(self.groups, return_inverse=True)
        df, last_group = np.zeros((2, matrix.shape[1], 2), np.int32)
        sides = self.classes == 1 if two else np.zeros(len(visible), bool)
        _tally(matrix.indptr, matrix.indices, matrix.data, order, sides, groups + 1, df, last_group)
        total = df[:, 0] + df[:, 1]
        scales = smooth_idf(total, len(order)) * (total > 0)
        if two:
            scales = np.sqrt(scales * np.abs(log_count_ratio(df[:, 1], df[:, 0])))
        return scales.astype(np.float16).astype(np.float32)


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
