"""How right a classifier is, and how sure we can be of that."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt
from typing import Any

import numpy as np

from textlab.data.labels import as_labels, require_rows_to_score, require_same_kind
from textlab.runtime.arrays import Array, Floats, Ints, listed
from textlab.runtime.estimator import require_one_label_each

Z_95 = 1.959963984540054
SIGNIFICANCE = 0.05
UNEQUAL = 3
"""Classes are unequal if the largest has over this many times the texts of the smallest."""
_GUESSERS, _LUCKY_SHARE = 2_000, 0.01


@dataclass(frozen=True)
class Evaluation:
    """A confusion matrix, and all that follows from it. An abstention counts as an error."""

    classes: list[Any]
    confusion: Ints
    """Row `i`, column `j`: how many texts of true class `i` were predicted to be class `j`."""
    abstentions: Ints
    """How many texts of each true class got no prediction."""

    @property
    def support(self) -> Ints:
        """How many texts each true class has."""
        answered: Ints = self.confusion.sum(axis=1)
        return answered + self.abstentions

    @property
    def n(self) -> int:
        """How many texts were judged."""
        return int(self.support.sum())

    @property
    def correct(self) -> int:
        """How many of them were right."""
        return int(self.confusion.trace())

    @property
    def accuracy(self) -> float:
        """correct / n."""
        return self.correct / self.n

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% confidence interval of the accuracy."""
        return wilson_interval(self.correct, self.n)

    @property
    def baseline(self) -> float:
        """The accuracy of always answering with the commonest true class."""
        return int(self.support.max()) / self.n

    @property
    def precision(self) -> Floats:
        """Of the texts predicted to be each class, the share that are; 0 if there are none."""
        return _share(self.confusion.diagonal(), self.confusion.sum(axis=0))

    @property
    def recall(self) -> Floats:
        """Of the texts of each class, the share that were found; 0 if there are none."""
        return _share(self.confusion.diagonal(), self.support)

    @property
    def f1(self) -> Floats:
        """The harmonic mean of each class's precision and recall."""
        return _share(2 * self.precision * self.recall, self.precision + self.recall)

    @property
    def macro_f1(self) -> float:
        """The mean F1 of the classes that occur, so a rare class counts as much as a common one."""
        return float(self.f1[self.support + self.confusion.sum(axis=0) > 0].mean())

    @property
    def rarest(self) -> int:
        """The place of the true class that has the fewest texts, of those that have any."""
        return int(np.where(self.support > 0, self.support, self.n + 1).argmin())

    @property
    def is_unequal(self) -> bool:
        """Whether some class is so rare that accuracy could hide a failure to learn it."""
        return bool(self.support.max() > UNEQUAL * self.support[self.rarest])

    @property
    def merit(self) -> float:
        """The measure to compare models by: accuracy, or with unequal classes macro-F1."""
        return self.macro_f1 if self.is_unequal else self.accuracy

    @property
    def beats_guessing(self) -> bool:
        """Whether the mean recall is above that of 99% of guessers who answer as often each way.

        Unless the classes are unequal, the accuracy must be above the `baseline` too.
        """
        occurs = self.support > 0
        support, shares = self.support[occurs], self.confusion.sum(axis=0)[occurs] / self.n
        hits = np.random.default_rng(0).binomial(support, shares, (_GUESSERS, len(support)))
        as_good = (hits / support).sum(axis=1) >= self.recall.sum() - 1e-9
        is_luck = bool(as_good.mean() >= _LUCKY_SHARE)
        return not is_luck and (self.is_unequal or self.accuracy > self.baseline)


def evaluate(
    truth: Iterable[Any], predicted: Iterable[Any], classes: Iterable[Any] = ()
) -> Evaluation:
    """Compare predictions with the true labels. A prediction of `""` or None is an abstention.

    `classes` come first, in the order given; any other label follows in sorted order.
    """
    truth, predicted = _aligned(as_labels(truth), predicted)
    names, answers = listed(classes), set(predicted) - {"", None}
    require_same_kind(truth, answers)
    others = {*truth, *answers} - set(names)
    names += sorted(others, key=lambda label: (isinstance(label, str), label))
    places, size = {label: i for i, label in enumerate(names)}, len(names)
    cells = [
        places[true] * (size + 1) + places.get(guess, size)
        for true, guess in zip(truth, predicted, strict=True)
    ]
    table = np.bincount(cells, minlength=size * (size + 1)).reshape(size, size + 1)
    return Evaluation(names, table[:, :-1], table[:, -1])


def wilson_interval(correct: int, n: int) -> tuple[float, float]:
    """The 95% interval of a share p: (p + z²/2n ± z √(p(1 − p)/n + z²/4n²)) / (1 + z²/n).

    Unlike p ± z √(p(1 − p)/n), it holds for few rows and near 0 or 1 (Wilson 1927).
    """
    if n == 0:
        return 0.0, 1.0
    p, pull = correct / n, Z_95**2 / n
    centre, reach = p + pull / 2, Z_95 * sqrt((p * (1 - p) + pull / 4) / n)
    low, high = (centre - reach) / (1 + pull), (centre + reach) / (1 + pull)
    # Rounding must not leave p outside its own interval, or the interval outside 0 to 1.
    return max(0.0, min(low, p)), min(1.0, max(high, p))


def calibration_error(
    confidence: Iterable[float], is_right: Iterable[bool], n_bins: int = 10
) -> float:
    """Expected calibration error: how far "80% sure" is from being right 80% of the time.

    Predictions go into `n_bins` equally wide bins of confidence. The error is the mean, over
    predictions, of the gap between their bin's mean confidence and its accuracy.
    """
    sure, right = np.array(_aligned(confidence, is_right), dtype=float)
    bins = np.minimum((sure * n_bins).astype(int), n_bins - 1)
    return float(np.abs(np.bincount(bins, weights=sure - right)).sum() / len(sure))


@dataclass(frozen=True)
class Difference:
    """Two methods on the same texts. Only the texts that just one gets right tell them apart."""

    only_first: int
    only_second: int
    n: int
    p_value: float
    """The chance of a split at least this uneven, if the methods were equally good."""

    @property
    def gap(self) -> float:
        """The first method's accuracy minus the second's."""
        return (self.only_first - self.only_second) / self.n

    @property
    def is_significant(self) -> bool:
        """Whether the gap is more than noise, at the 5% level."""
        return self.p_value < SIGNIFICANCE


def paired_test(truth: Iterable[Any], first: Iterable[Any], second: Iterable[Any]) -> Difference:
    """McNemar's exact test: could the texts that only one method gets right be coin tosses?"""
    from scipy.special import bdtr

    truth = listed(truth)
    first_right, second_right = (
        np.array([true == guess for true, guess in zip(*_aligned(truth, predicted), strict=True)])
        for predicted in (first, second)
    )
    wins, losses = int((first_right > second_right).sum()), int((first_right < second_right).sum())
    p_value = min(1.0, 2 * float(bdtr(min(wins, losses), wins + losses, 0.5)))
    return Difference(wins, losses, len(truth), p_value)


def _aligned(first: Iterable[Any], second: Iterable[Any]) -> tuple[list[Any], list[Any]]:
    first, second = listed(first), listed(second)
    require_one_label_each(len(second), len(first))
    require_rows_to_score(len(first))
    return first, second


def _share(part: Array, whole: Array) -> Floats:
    shares: Floats = np.divide(part, whole, out=np.zeros(len(part)), where=whole > 0)
    return shares
