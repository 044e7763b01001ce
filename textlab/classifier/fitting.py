"""From labelled texts to a linear model: choose the features, scale them, solve, calibrate."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from math import ceil
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix, diags, hstack, vstack

from textlab.classifier import _loops
from textlab.classifier._solver import solve
from textlab.classifier.calibration import RARE, best_sharpness, rare_class_lifts
from textlab.classifier.features import (
    LONG,
    Features,
    Reading,
    row_lengths,
    scaling,
    shortness,
    spell,
)
from textlab.classifier.linear import LinearModel, rounded
from textlab.classifier.opinion import OpinionDetector, presence_values
from textlab.data.labels import as_labels, require_labelled
from textlab.data.splits import shuffled
from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.runtime.arrays import Array, Bools, Floats, Ints
from textlab.runtime.threads import Progress, map_blocks, stage
from textlab.text.tokenizing import Tokens
from textlab.vectors.terms import Terms
from textlab.vectors.vectorizer import Vectorizer
from textlab.vectors.weighting import log_count_ratio, smooth_idf

MAX_CLASSES = 500
PIECE_LENGTHS = (2, 5)
SMALL_CORPUS = 50_000
"""Up to this many tokens, a term that is in only one text is worth keeping."""
LARGE_CORPUS = 3_000_000
"""Past this many tokens, pieces of words take most of the time and add nothing."""
MAX_WEIGHTS = 25_000_000
"""For each kind of feature, over all classes."""
FOLDS, CALIBRATION_ROWS, CALIBRATION_ROWS_OF_RARE_CLASS = 5, 2_000, 50
CORRECTION_SCALE = 2.5
"""Corrections are this much cheaper than weights, so short texts disturb the long ones less."""
SUPPLEMENT_SHARE = 0.6
"""How much of a term's scale it keeps if it is one-sided only with the supplementary rows."""
NEUTRAL = -1
"""The class of a text that has no opinion."""
OPINION_COST, OPINION_MARGIN, OPINION_LEAST_DF = 0.1, 0.38, 4
"""The opinion detector's C, how clear an opinion must be, and in how many texts a term."""


def number_classes(labels: Iterable[Any], neutral: Any = None) -> tuple[list[Any], Ints]:
    """The sorted classes, and each label's place among them; `NEUTRAL` for the `neutral` label."""
    column = pd.Series(as_labels(labels))
    require_labelled((column == "").to_numpy())
    if column.dtype.kind == "f" and not (np.isfinite(column) & (column == column.round())).all():
        raise TextlabError(_("These labels are continuous numbers, not classes."))
    classes, is_class = np.full(len(column), NEUTRAL), (column != neutral).to_numpy()
    classes[is_class], names = pd.factorize(column[is_class], sort=True)
    if len(names) < 2:
        raise TextlabError(
            _("Training needs texts of at least two classes: one class is not enough.")
        )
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
    tokens: Tokens,
    n_classes: int,
    longest: int | None,
    characters: bool | None,
    negation: bool,
    ignored: frozenset[str],
) -> Features:
    """Two classes are usually opinions, where phrases matter and repeats do not."""
    two, most = n_classes == 2, MAX_WEIGHTS // n_classes
    lengths = (1, (3 if two else 2) if longest is None else longest)
    vectorizer = Vectorizer("binary", "standard", lengths, most, least_df(tokens)).fit(tokens)
    if characters is None:
        characters = len(tokens.ids) <= LARGE_CORPUS
    pieces = _shared_pieces(tokens.words, most) if characters else None
    features = Features(vectorizer.terms_, pieces, negation, two, ignored)
    if not ignored:
        return features
    used = np.zeros(len(features.ngrams) + 2, bool)

    def mark(block: Reading) -> None:
        used[features.ngrams.locate(block.tokens, block.word_ids)] = True

    features.read(tokens).map(mark)
    return replace(features, ngrams=features.ngrams.select(used[:-2]))


def _shared_pieces(words: list[str], most: int) -> Terms | None:
    """The pieces that two words or more have in common. They let typos and inflections count."""
    vectorizer = Vectorizer("binary", ngram_range=PIECE_LENGTHS, max_features=most, min_df=2)
    with suppress(TextlabError):  # A few short words may share none.
        return vectorizer.fit(spell(words)).terms_
    return None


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
    """Fit all the rows, and calibrate on what models of fewer rows make of the rest."""
    counts = _count(problem.features, problem.tokens, stage(progress, 0, 0.2))
    classes, neutral = problem.classes, problem.classes == NEUTRAL
    sizes = np.bincount(classes[~neutral])
    held_out = _held_out(classes, np.where(neutral, -1, problem.groups), sizes)
    # Two classes need only one machine, for the second.
    machines = np.arange(len(sizes)) if len(sizes) > 2 else np.array([1])
    # A neutral text is learned twice, on both sides, which draws its score towards 0.
    twice = np.flatnonzero(neutral)
    signs = _signs(np.vstack([classes[:, None] == machines, np.ones((len(twice), len(machines)))]))

    def fit(hidden: Bools) -> tuple[Array, ...]:
        visible, sides = ~hidden & ~neutral, classes == 1 if len(sizes) == 2 else None
        scales = [_main_scales(kind, problem.groups, visible, sides) for kind in counts]
        rows = _rows(problem, counts, scales)
        # An empty row could only be fitted by bending the intercept.
        among = np.flatnonzero(~hidden & (np.diff(rows.indptr) > 0))
        if len(twice):
            among = np.append(among, len(classes) + np.flatnonzero(np.isin(twice, among)))
            rows = vstack([rows, rows[twice]], format="csr")
        weights, intercepts = solve(rows, signs, among, problem.cost)
        if hidden.any():
            return rows[np.flatnonzero(hidden)] @ weights + intercepts, classes[hidden]
        return np.concatenate(scales), *np.split(weights, [len(problem.features)]), intercepts

    nothing = np.zeros(len(classes), bool)
    whole, *trials = map_blocks(fit, [nothing, *held_out], stage(progress, 0.2, 1))
    scales, weights, corrections, intercepts = whole
    if trials:
        scores, truth = map(np.concatenate, zip(*trials, strict=True))
        lifts = rare_class_lifts(scores, truth, sizes)
        trials, intercepts = [(scores + lifts, truth)], intercepts + lifts
    sharpness = best_sharpness(trials)
    return LinearModel(
        problem.features,
        scales,
        weights=rounded(weights * sharpness),
        corrections=rounded(corrections * sharpness * CORRECTION_SCALE),
        intercepts=rounded(intercepts * sharpness),
        detector=_train_detector(problem, counts[0]) if neutral.any() else None,
    )


def _signs(is_inside: Bools) -> Floats:
    return np.where(is_inside, np.float32(1), np.float32(-1))


def _train_detector(problem: Problem, ngrams: csr_matrix) -> OpinionDetector:
    """It learns from short texts, since nearly every long one has an opinion somewhere."""
    short = problem.tokens.lengths < LONG
    has_opinion, rows = problem.classes[short] != NEUTRAL, ngrams[short]
    rows.data = presence_values(rows.indptr).astype(np.float32)
    scales = _scales(rows, problem.groups[short], np.ones(short.sum(), bool), has_opinion)
    scales *= np.bincount(rows.indices, minlength=len(scales)) >= OPINION_LEAST_DF
    scales /= scales.take(rows.indices).mean() or 1
    rows.data *= scales.take(rows.indices)
    signs = _signs(has_opinion[:, None])
    weights, intercept = solve(rows, signs, np.arange(len(signs)), OPINION_COST)
    # This model's norm does not depend on the scales, so they can go into the weights.
    numbers = np.vstack([weights * scales[:, None], intercept - OPINION_MARGIN])
    return OpinionDetector(rounded(numbers))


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


def _held_out(classes: Ints, groups: Ints, sizes: Ints) -> list[Bools]:
    """As many of five folds as it takes to calibrate. No fold holds out a whole class."""
    names, places = np.unique(groups, return_inverse=True)
    folds = np.where(groups < 0, -1, shuffled(len(names), 0)[places] % FOLDS)
    wanted = ceil(FOLDS * CALIBRATION_ROWS / max(1, int((groups >= 0).sum())))
    if (rare := sizes[(sizes >= 2 * FOLDS) & (sizes < RARE * sizes.max())]).size:
        wanted = max(wanted, ceil(FOLDS * CALIBRATION_ROWS_OF_RARE_CLASS / rare.min()))
    held_out = [
        (folds == fold) & np.isin(classes, classes[folds != fold])
        for fold in range(min(FOLDS, wanted))
    ]
    return [hidden for hidden in held_out if hidden.any()]


def _main_scales(counts: csr_matrix, groups: Ints, visible: Bools, sides: Bools | None) -> Floats:
    """`_scales` of the main rows, which the supplementary ones can raise but not lower."""
    scales, main = _scales(counts, groups, visible, sides), visible & (groups >= 0)
    if (main == visible).all() or not main.any():
        return scales
    return rounded(np.maximum(_scales(counts, groups, main, sides), SUPPLEMENT_SHARE * scales))


def _scales(counts: csr_matrix, groups: Ints, visible: Bools, sides: Bools | None) -> Floats:
    """idf; with two `sides`, √idf × |naive Bayes ratio|^¾, which favours one-sided terms."""
    groups = np.unique(groups, return_inverse=True)[1] + 1
    order = np.flatnonzero(visible)[np.argsort(groups[visible], kind="stable")]
    two, sides = sides is not None, np.zeros(len(groups), bool) if sides is None else sides
    df, last_group = np.zeros((2, counts.shape[1], 2), np.int32)
    _loops.tally(counts.indptr, counts.indices, counts.data, order, sides, groups, df, last_group)
    total = df[:, 0] + df[:, 1]
    scales: Floats = smooth_idf(total, len(order)) * (total > 0)
    if two:
        scales = np.sqrt(scales) * np.abs(log_count_ratio(df[:, 1], df[:, 0])) ** 0.75
    return rounded(scales)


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
        kinds += [
            diags(CORRECTION_SCALE * short, format="csr", dtype=np.float32) @ kind for kind in kinds
        ]
    return hstack(kinds, format="csr") if len(kinds) > 1 else kinds[0]
