import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import dcg_score, ndcg_score, precision_score, recall_score

from textlab import TextlabError
from textlab.similarity.relevance import judge


def test_a_ranking_worked_by_hand():
    judged = judge([7, 3, 9, -1], {3, 9, 4}, k=5)
    assert judged.relevant_ranks == [2, 3]
    assert (judged.precision, judged.recall) == (2 / 5, 2 / 3)
    assert judged.ndcg == pytest.approx((0.63093 + 0.5) / (1 + 0.63093 + 0.5))


@given(
    st.permutations(range(12)),
    st.lists(st.integers(0, 3), min_size=12, max_size=12).filter(any),
    st.integers(1, 12),
)
def test_the_measures_equal_those_of_scikit_learn(ranking, grades, k):
    judged = judge(np.array(ranking), dict(enumerate(grades)), k)
    ranks, relevant = np.argsort(ranking), np.array(grades) > 0
    assert judged.dcg == pytest.approx(dcg_score([grades], [-ranks], k=k))
    assert judged.ndcg == pytest.approx(ndcg_score([grades], [-ranks], k=k))
    assert judged.precision == pytest.approx(precision_score(relevant, ranks < k))
    assert judged.recall == pytest.approx(recall_score(relevant, ranks < k))


def test_without_a_relevant_row_only_precision_is_defined():
    judged = judge([0, 1], [])
    assert judged.precision == 0 and math.isnan(judged.recall) and math.isnan(judged.ndcg)


def test_a_row_gains_once_and_padding_never():
    assert judge([2, 2], [2], k=2).ndcg == 1
    with pytest.raises(TextlabError, match="negative"):
        judge([-1], [-1])
