"""From the categories' names and a few labels to a score for every text of a pool.

1. Kernel ridge regression learns from the names and the labelled texts.
2. A vague name gets weak scores, so each category's are scaled towards the same spread. That
   fades as labels come in, since they tell how common a category really is.
3. Scores spread to each text's neighbours, as far as the pool is unlabelled.
4. They are scaled to log-odds, by how well each labelled text is guessed from the others.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from textlab.classifier.calibration import USUAL_SHARPNESS, best_sharpness
from textlab.models.hybrid import HybridVectors
from textlab.models.pool import NEIGHBOURS, TextPool, sentence_vectors, spread
from textlab.models.tagging.active_learning import most_instructive
from textlab.models.tagging.categories import NO_CATEGORY
from textlab.models.tagging.kernel_ridge import Kernel, solve
from textlab.runtime.arrays import Bools, Floats, Ints
from textlab.text.tokenizing import tokenize_corpus
from textlab.vectors.sentences.encoder import DIMENSIONS

NAME_WEIGHT = 1.3
"""A name is a purer example than a row is."""
LABELS_TO_TRUST = 15
"""With this many labels for each category, half of step 2 is left."""
TEXTS_TO_MEASURE = 20
"""With fewer texts than this for each category, a weak score may only mean that it has none."""
SPREAD_SHARE = 0.8
USUAL_LEAD = 2.2
"""Until labels say otherwise, the mean log-odds of the best category against the second."""
CALIBRATION_ROWS = 400
MAX_EXAMPLES = 10_000
"""Solving takes memory that grows with the square of this, so more labels are sampled."""
RATIOS, USUAL_RATIO = np.linspace(0.3, 0.95, 14), 0.85
"""What share of the best score a further category may need."""


@dataclass(frozen=True, eq=False)
class Learned:
    """What is needed to score a new text, and the better scores of the pool's own."""

    examples: HybridVectors
    weights: Floats
    pool_scores: Floats
    ratio: float
    """Where a row may have several categories, the share of the best score that each needs."""
    labelled: Ints
    """The members of the pool that have a label."""


class PoolLearner:
    """Learns one set of categories in one pool, again and again as labels come."""

    def __init__(self, pool: TextPool, names: Mapping[Any, str]) -> None:
        """`names` has the text that stands for each category, or ""."""
        self.pool, self.names = pool, dict(names)
        texts = list(names.values())
        meanings: Floats = np.zeros((len(texts), len(pool.space.centre)), np.float32)
        if any(texts) and meanings.shape[1] == DIMENSIONS:  # Else the vectors are another model's.
            meanings = sentence_vectors(texts, None, True)
        placed = pool.space.place(tokenize_corpus(texts), meanings)
        self._kernel = Kernel(pool.vectors.followed_by(placed))
        # A text should have fewer neighbours than its category has texts.
        self._graph = pool.graph(min(NEIGHBOURS, len(pool) // (3 * len(names))))

    def learn(self, labels: Sequence[tuple[Any, ...]], multiple: bool) -> Learned:
        """`labels` has the categories of each row of the file."""
        n, n_classes = len(self.pool), len(self.names)
        labelled, truth = self._examples(labels)
        members, truth = _sample(labelled, truth)
        examples = np.concatenate([members, n + np.arange(n_classes)])
        targets = np.vstack([truth, NAME_WEIGHT * np.eye(n_classes)]).astype(np.float32)
        checked = np.arange(min(len(members), CALIBRATION_ROWS))
        solution = solve(self._kernel.among(examples), targets, checked)
        scores = self._kernel.scores(examples, solution.weights)[:n]

        unlabelled_share = 1 - len(np.unique(labelled)) / n
        trust = len(members) / (len(members) + LABELS_TO_TRUST * n_classes)
        is_named = np.array([name != NO_CATEGORY for name in self.names])
        plenty = min(1, n / (TEXTS_TO_MEASURE * n_classes))
        scales = _evening_scales(scores, is_named) ** ((1 - trust) * unlabelled_share * plenty)
        scales *= USUAL_LEAD / _mean_lead(scores * scales)
        scores = spread(scores * scales, self._graph, SPREAD_SHARE * unlabelled_share)
        scores *= USUAL_LEAD / _mean_lead(scores)

        left_out, truth = solution.left_out * scales, truth[checked]
        ratio = _best_ratio(left_out, truth) if multiple else 0.0
        sharpness = _sharpness(left_out, truth, ratio)
        weights = solution.weights * scales * sharpness
        return Learned(self._kernel.vectors[examples], weights, scores * sharpness, ratio, labelled)

    def next_members(self, learned: Learned, n: int, skipped: Ints) -> list[int]:
        """The members whose labels would teach most."""
        size = len(self.pool)
        unlabelled = np.ones(size, bool)
        unlabelled[learned.labelled] = unlabelled[skipped] = False
        lead = leads(learned.pool_scores)
        doubt = np.exp(-2 * lead / (lead.mean() or 1))
        covered = self._kernel.nearest(learned.labelled[:MAX_EXAMPLES])[:size]
        return most_instructive(
            n, doubt, covered, unlabelled, self._graph, lambda pick: self._kernel.row(pick)[:size]
        )

    def _examples(self, labels: Sequence[tuple[Any, ...]]) -> tuple[Ints, Bools]:
        """Each distinct pair of a member and a label, and which categories that label names."""
        column = {name: place for place, name in enumerate(self.names)}
        pairs = ((int(self.pool.members[row]), label) for row, label in enumerate(labels) if label)
        distinct = sorted({(member, label) for member, label in pairs if member >= 0})
        truth = np.zeros((len(distinct), len(column)), bool)
        for row, (_member, label) in enumerate(distinct):
            truth[row, [column[name] for name in label]] = True
        return np.array([member for member, _label in distinct], int), truth


def leads(scores: Floats) -> Floats:
    """How far each row's best score is above its second best."""
    best = np.partition(scores, -2, axis=1)
    lead: Floats = best[:, -1] - best[:, -2]
    return lead


def margins(scores: Floats, ratio: float) -> Floats:
    """Where a row may have several categories: the log-odds of each, by itself."""
    best = scores.max(axis=1, keepdims=True)
    above: Floats = scores - best + (1 - ratio) * np.abs(best)
    return above


def _sample(members: Ints, truth: Bools) -> tuple[Ints, Bools]:
    """At most `MAX_EXAMPLES`, leaving out only those of the largest categories."""
    if len(members) <= MAX_EXAMPLES:
        return members, truth
    classes = pd.Series(truth.argmax(axis=1))
    place_in_class = classes.groupby(classes).cumcount().to_numpy()
    kept = np.sort(np.argsort(place_in_class, kind="stable")[:MAX_EXAMPLES])
    return members[kept], truth[kept]


def _evening_scales(scores: Floats, is_named: Bools) -> Floats:
    """`NO_CATEGORY` is not raised, or its first example would claim a full share of the rows."""
    spreads = scores.std(axis=0)
    scales: Floats = 1 / np.maximum(spreads, (spreads.mean() or 1) / np.where(is_named, 3, 1))
    return scales


def _mean_lead(scores: Floats) -> float:
    return float(leads(scores).mean()) or 1.0


def _best_ratio(scores: Floats, truth: Bools) -> float:
    """The ratio with the fewest mistakes, though a handful of labels cannot move it far."""
    mistakes = [((margins(scores, ratio) > 0) != truth).sum() for ratio in RATIOS]
    return float(RATIOS[np.argmin(mistakes + 12 * np.abs(RATIOS - USUAL_RATIO))])


def _sharpness(scores: Floats, truth: Bools, ratio: float) -> float:
    """The multiplier that calibrates left-out `scores`."""
    if not len(scores):
        return 1.0
    classes = truth.argmax(axis=1)
    if ratio:
        scores, classes = margins(scores, ratio).reshape(-1, 1), truth.ravel().astype(int)
    return best_sharpness([(scores.astype(float) / USUAL_SHARPNESS, classes)]) / USUAL_SHARPNESS
