import numpy as np
import pytest
from scipy import sparse
from sklearn.metrics.pairwise import cosine_similarity

from textlab.similarity.cosine import (
    angle,
    cosine,
    cosine_matrix,
    norm,
    shared_columns,
    side_by_side,
    unit_rows,
)


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ((2, 2), (2, 2.5), 0.9939),
        ((1, 1), (2, 2.5), 0.9939),
        ((-5, 4), (2, 2.5), 0),
        ((-6, 1), (2, -2.5), -0.7446),
    ],
)
def test_the_four_pairs_of_the_lesson(a, b, expected):
    assert cosine(a, b) == pytest.approx(expected, abs=5e-5)


def test_lengths_and_angles():
    assert norm((3, 4)) == 5
    assert [angle((1, 0), b) for b in [(1, 1), (0, 2), (-3, 0)]] == pytest.approx([45, 90, 180])


def test_a_vector_with_itself_stays_within_bounds():
    vectors = np.random.default_rng(0).normal(size=(200, 7))
    assert np.abs(cosine_matrix(vectors)).max() == 1
    assert all(cosine(v, v) <= 1 and angle(v, v) < 1e-5 and angle(v, -v) > 179 for v in vectors)


@pytest.mark.parametrize("form", [np.array, sparse.csr_matrix, sparse.coo_array])
def test_the_matrix_equals_scikit_learns_except_that_zero_rows_are_undefined(form):
    rows = np.random.default_rng(1).integers(-2, 3, (9, 6))
    rows[4] = 0
    expected = cosine_similarity(rows[:6], rows)
    expected[4] = expected[:, 4] = np.nan
    np.testing.assert_allclose(cosine_matrix(form(rows[:6]), form(rows)), expected, atol=1e-12)
    assert np.isnan(cosine(rows[4], rows[0])) and np.isnan(angle(rows[4], rows[0]))


def test_repeated_entries_are_added_and_the_input_is_left_alone():
    rows = sparse.csr_array(([4.0, 1.0, 2.0], [1, 0, 0], [0, 3]), shape=(1, 2))
    np.testing.assert_allclose(unit_rows(rows).toarray(), [[0.6, 0.8]])
    assert (rows.data.tolist(), rows.indices.tolist()) == ([4, 1, 2], [1, 0, 0])


@pytest.mark.parametrize("form", [np.array, sparse.csr_matrix, sparse.csr_array])
def test_shared_columns_add_up_to_the_cosine(form):
    a, b = [1, 0, 2, 2], [2, 1, 0, 2]
    shared = shared_columns(form(a), form(b))
    assert shared.columns.tolist() == [3, 0]
    assert shared.products == pytest.approx([4 / 9, 2 / 9])
    assert shared.products.sum() == pytest.approx(cosine(a, b))


def test_side_by_side_gives_a_weighted_mean_of_the_cosines():
    a, b = np.random.default_rng(2).normal(size=(2, 5, 3))
    expected = 0.8 * cosine_similarity(a) + 0.2 * cosine_similarity(b)
    np.testing.assert_allclose(cosine_matrix(side_by_side(sparse.csr_matrix(a), b)), expected)
