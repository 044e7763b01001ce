import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn import metrics

from textlab.errors import TextlabError
from textlab.models.evaluation import calibration_error, evaluate, paired_test, wilson_interval


@pytest.mark.parametrize("seed", range(5))
def test_agrees_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    truth, predicted = rng.integers(0, 4, 30), rng.integers(1, 6, 30)
    result = evaluate(truth, predicted)
    precision, recall, f1, support = metrics.precision_recall_fscore_support(
        truth, predicted, average=None, zero_division=0
    )
    assert (result.confusion == metrics.confusion_matrix(truth, predicted)).all()
    assert result.accuracy == metrics.accuracy_score(truth, predicted)
    assert np.allclose([result.precision, result.recall, result.f1], [precision, recall, f1])
    assert result.macro_f1 == pytest.approx(f1.mean())
    assert result.baseline == support.max() / 30


def test_an_abstention_is_an_error_and_no_class():
    result = evaluate(["b", "b", "b", "a"], ["b", "", "a", None], classes=["b", "unused"])
    assert result.classes == ["b", "unused", "a"]
    assert result.confusion.tolist() == [[1, 0, 1], [0, 0, 0], [0, 0, 0]]
    assert result.abstentions.tolist() == [1, 0, 1]
    assert (result.accuracy, result.macro_f1) == (0.25, 0.25)


@pytest.mark.parametrize(("correct", "n"), [(0, 7), (7, 7), (1, 1), (81, 263), (4160, 5000)])
def test_wilson_interval_agrees_with_scipy(correct, n):
    low, high = wilson_interval(correct, n)
    assert (low, high) == pytest.approx(tuple(binomtest(correct, n).proportion_ci(0.95, "wilson")))
    assert 0 <= low <= correct / n <= high <= 1


def test_calibration_error_by_hand():
    # The top bin is 0.975 sure and half right; the other is 0.65 sure and all right.
    error = calibration_error([1.0, 0.95, 0.65, 0.65], [True, False, True, True])
    assert error == pytest.approx((0.475 + 0.35) / 2)


def test_paired_test_counts_only_disagreements():
    truth, first, second = [1] * 20, [1] * 17 + [0] * 3, [0] * 10 + [1] * 9 + [0]
    difference = paired_test(truth, first, second)
    assert (difference.only_first, difference.only_second, difference.gap) == (10, 2, 0.4)
    assert difference.p_value == pytest.approx(binomtest(2, 12).pvalue)
    assert difference.is_significant
    assert paired_test(truth, first, first).p_value == 1


def test_misaligned_or_empty_labels_are_refused():
    with pytest.raises(TextlabError, match="1 rows but 2 labels"):
        evaluate([1, 2], [1])
    with pytest.raises(TextlabError, match="no labelled rows"):
        evaluate([], [])


@pytest.mark.parametrize(
    ("found", "false_alarms", "beats"), [(0, 0, False), (1, 15, False), (5, 40, True)]
)
def test_a_rare_class_is_judged_by_recall_and_not_by_accuracy(found, false_alarms, beats):
    truth = [1] * 20 + [0] * 1980
    guesses = [1] * found + [0] * (2000 - found - false_alarms) + [1] * false_alarms
    scores = evaluate(truth, guesses)
    assert scores.is_unequal and scores.classes[scores.rarest] == 1
    assert scores.beats_guessing is beats


@pytest.mark.parametrize(("right", "beats"), [(27, False), (35, True)])
def test_a_small_lead_over_the_baseline_may_be_luck(right, beats):
    half = [0] * right + [1] * (50 - right)
    assert evaluate([0] * 50 + [1] * 50, half + [1 - x for x in half]).beats_guessing is beats
