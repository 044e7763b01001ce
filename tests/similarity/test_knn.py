from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.metrics import roc_auc_score
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from tests.estimator_checks import run_checks
from textlab import CosineKNN, TextlabError, Vectorizer
from textlab.similarity import _dense_rows, top_k, votes
from textlab.similarity import knn as knn_module


def random_rows(seed, n, dense=False):
    """Signed values; when sparse, some columns are common and others rare, as words are."""
    random = np.random.default_rng(seed)
    rows = random.normal(size=(n, 45))
    used = random.random(rows.shape) < 1 / np.arange(1, 46)
    return rows if dense else sparse.csr_matrix(rows * used)


def arrows(*degrees):
    return np.c_[np.cos(np.radians(degrees)), np.sin(np.radians(degrees))]


@pytest.mark.parametrize("dense", [False, True])
@pytest.mark.parametrize(("n", "k"), [(1, 1), (5, 2), (128, 128), (129, 7), (700, 50), (700, 700)])
def test_similarities_equal_brute_force(n, k, dense):
    rows, queries = random_rows(n, n, dense), random_rows(0, 300, dense)
    similarities, indices = CosineKNN(k).fit(rows).neighbors(queries)
    expected = cosine_similarity(queries, rows)
    np.testing.assert_allclose(similarities, -np.sort(-expected)[:, :k], atol=1e-6)
    np.testing.assert_allclose(similarities, np.take_along_axis(expected, indices, 1), atol=1e-6)
    assert (np.diff(np.sort(indices)) > 0).all()
    assert np.abs(similarities).max() <= 1


@pytest.mark.parametrize(
    ("weights", "theirs"), [("uniform", "uniform"), ("similarity", lambda d: np.fmax(1 - d, 0))]
)
def test_predictions_equal_scikit_learns_where_there_is_no_tie(weights, theirs):
    rows, queries = random_rows(1, 400, True), random_rows(2, 150, True)
    labels = np.random.default_rng(3).choice(list("edcba"), 400)
    ours = CosineKNN(9, weights).fit(rows, labels)
    peer = KNeighborsClassifier(9, weights=theirs, metric="cosine").fit(rows, labels)
    shares = peer.predict_proba(queries)
    clear = np.diff(np.sort(shares))[:, -1] > 1e-5
    assert clear.sum() > 90
    np.testing.assert_allclose(ours.predict_proba(queries), shares, atol=1e-5)
    assert (ours.predict(queries) == peer.predict(queries))[clear].all()


@pytest.mark.parametrize("weights", ["uniform", "similarity"])
def test_one_search_gives_the_accuracy_of_every_k(weights, monkeypatch):
    monkeypatch.setattr(knn_module, "BLOCK_NEIGHBORS", 200)
    monkeypatch.setattr(votes, "BLOCK_VOTES", 70)
    rows, queries = random_rows(4, 90), random_rows(5, 40)
    labels = pd.Series(list("abc") * 30, index=range(100, 190))
    truth = list("abcz") * 10
    knn = CosineKNN(weights=weights).fit(rows, labels)
    expected = [knn.set_params(n_neighbors=k).score(queries, truth) for k in range(1, 13)]
    assert knn.accuracy_by_k(queries, truth, 12) == pytest.approx(expected)
    found = knn.neighbors(queries, 12)
    assert votes.accuracy_by_k(found, labels, truth, weights) == pytest.approx(expected)
    winners = [votes.vote(found, labels, 4, weights, query).winner for query in range(40)]
    assert winners == votes.predictions(found, labels, 4, weights).tolist()


@pytest.mark.parametrize("dense", [False, True])
def test_identical_rows_come_in_row_order_alone_in_a_batch_and_in_threads(dense):
    rows, queries = random_rows(6, 37, dense)[np.arange(370) % 37], random_rows(7, 30, dense)
    knn = CosineKNN(25).fit(rows)
    similarities, indices = knn.neighbors(queries)
    assert (similarities[:, 0] == similarities[:, 9]).all()
    assert (np.diff(indices)[np.diff(similarities) == 0] > 0).all()
    assert (indices[:, 0] < 37).all()
    with ThreadPoolExecutor(4) as pool:
        alone = list(pool.map(lambda row: knn.neighbors(queries[[row]]), range(30)))
    assert (np.vstack([found.similarities for found in alone]) == similarities).all()
    assert (np.vstack([found.indices for found in alone]) == indices).all()


def test_a_zero_vector_has_no_neighbours_and_is_nobodys():
    knn = CosineKNN(3).fit([[0, 0], [-1, 0], [0, 1]], ["b", "b", "a"])
    similarities, indices = knn.neighbors([[0, 0], [1, 0]])
    np.testing.assert_array_equal(similarities, [[np.nan, np.nan], [0, -1]])
    assert indices.tolist() == [[-1, -1], [2, 1]]
    assert knn.vote([[0, 0]]).winner is None
    assert knn.predict([[0, 0]]).tolist() == ["b"]
    assert knn.predict_proba([[0, 0]])[0] == pytest.approx([1 / 3, 2 / 3])


def test_nothing_to_find_and_nothing_to_ask():
    knn = CosineKNN().fit(sparse.csr_array(([0.0], [1], [0, 1, 1]), shape=(2, 2)), ["a", "a"])
    assert knn.neighbors([[1, 1]]).indices.shape == (1, 0)
    assert knn.predict([[1, 1]]).tolist() == ["a"]
    assert knn.predict_proba([[1, 1]]).tolist() == [[1]]
    assert len(CosineKNN().fit(arrows(0), ["a"]).predict(np.empty((0, 2)))) == 0


@pytest.mark.parametrize("labels", [["a", "b"], ["b", "a"]])
def test_a_tied_vote_goes_to_the_greater_summed_similarity_and_is_shown(labels):
    knn = CosineKNN(2).fit(arrows(60, 10), labels)
    vote = knn.vote(arrows(0))
    assert vote.winner == knn.predict(arrows(0))[0] == labels[1]
    assert vote.tied == (labels[1], labels[0])
    assert vote.summed_similarities == pytest.approx([0.9848, 0.5], abs=1e-4)
    assert knn.vote(arrows(0), k=1).tied == ()


def test_summed_similarity_comes_before_the_nearest_which_settles_the_rest():
    assert CosineKNN(4).fit(arrows(0, 10, 20, 80), list("abba")).predict(arrows(0)) == ["b"]
    assert CosineKNN(2).fit(arrows(10, 10), ["z", "a"]).predict(arrows(0)) == ["z"]


def test_weighted_votes_favour_the_near_and_never_count_against():
    rows, labels = arrows(0, 70, 75, 180), list("abba")
    assert CosineKNN(3).fit(rows, labels).predict(arrows(0)) == ["b"]
    assert CosineKNN(4, "similarity").fit(rows, labels).predict(arrows(0)) == ["a"]
    far = CosineKNN(3, "similarity").fit(arrows(100, 120, 130), list("abb")).vote(arrows(0))
    assert (far.winner, far.shares.tolist()) == ("b", [2 / 3, 1 / 3])


@pytest.mark.parametrize("kind", [np.array, sparse.csr_array])
@pytest.mark.parametrize("weights", ["uniform", "similarity"])
def test_rows_with_nothing_in_common_do_not_vote(kind, weights):
    rows = kind([[0, 1, 0]] * 4 + [[1, 1, 0], [-1, 0, 0]])
    knn = CosineKNN(6, weights).fit(rows, ["up"] * 4 + ["down", "up"])
    related, unrelated = kind([[1, 0, 0]]), kind([[0, 0, 1]])
    assert (knn.vote(related).winner, knn.vote(related).k) == ("down", 1)
    assert knn.predict_proba(related).tolist() == [[1, 0]]
    assert knn.accuracy_by_k(related, ["down"], 6).tolist() == [1] * 6
    assert knn.vote(unrelated).winner is None
    assert knn.predict_proba(unrelated)[0] == pytest.approx([1 / 6, 5 / 6])


def test_categorical_labels_are_sorted_as_strings_are():
    labels = pd.Series(pd.Categorical(["low", "low", "high", "high"], ["low", "high"]))
    knn = CosineKNN(2).fit(X=arrows(0, 5, 70, 75), y=labels)
    assert knn.classes_.tolist() == ["high", "low"]
    assert roc_auc_score(labels, knn.predict_proba(arrows(0, 5, 70, 75))[:, 1]) == 1


@pytest.mark.parametrize("dtype", [np.float32, np.float64, np.int8])
def test_dense_and_sparse_searches_agree_across_blocks(dtype, monkeypatch):
    monkeypatch.setattr(top_k, "BLOCK_SCORES", 6_000)
    monkeypatch.setattr(_dense_rows, "BLOCK_BYTES", 3_000)
    monkeypatch.setattr(_dense_rows, "BLOCK_NUMBERS", 6_000)
    rows = (random_rows(8, 333, True) * 20).astype(dtype)
    rows[[0, 64, 332]] = 0
    own = np.arange(333)
    expected = CosineKNN(9).fit(sparse.csr_array(rows)).neighbors(rows, leave_out=own)
    for queries in (rows, np.asfortranarray(rows), sparse.csr_array(rows)):
        found = CosineKNN(9).fit(rows).neighbors(queries, leave_out=own)
        np.testing.assert_allclose(found.similarities, expected.similarities, atol=1e-6)
        assert (found.indices == expected.indices).all()


def test_dot_products_are_neither_scaled_nor_clipped():
    index = top_k.DotIndex(sparse.csr_array([[2, 0], [0, 5], [3, 1]]))
    scores, indices = index.search(sparse.csr_array([[4, 0]]), 3)
    np.testing.assert_array_equal(scores, [[12, 8, np.nan]])
    assert indices.tolist() == [[2, 0, -1]]
    scores, indices = top_k.best_of(np.array([[-3, np.nan, 7, 7]]), 4)
    np.testing.assert_array_equal(scores, [[7, 7, -3, np.nan]])
    assert indices.tolist() == [[2, 3, 0, -1]]


def test_a_corpus_row_is_left_out_by_id_not_by_rank():
    knn = CosineKNN(5).fit(arrows(0, 0, 30))
    assert knn.neighbors(arrows(0), leave_out=1).indices.tolist() == [[0, 2]]
    found = knn.neighbors(arrows(0, 0), leave_out=[0, -1])
    assert found.indices.tolist() == [[1, 2, -1], [0, 1, 2]]


def test_k_is_capped_and_a_class_may_have_one_row():
    knn = CosineKNN(30).fit(arrows(0, 10, 20), [7, 7, 9])
    assert knn.vote(arrows(20)).k == 3
    assert knn.accuracy_by_k(arrows(20), [9], 50).tolist() == [1, 1, 0]


def test_scikit_learns_estimator_checks():
    wording = "It is refused, in textlab's own translated words and with a TextlabError."
    refused = ["n_features_in_after_fitting", "complex_data", "dtype_object", "fit2d_predict1d"]
    refused += ["estimators_empty_data_messages"]
    any_label = "Any value may name a class, such as 4.5 stars."
    cannot_apply = {f"check_{name}": wording for name in refused} | {
        "check_classifiers_regression_target": any_label,
        "check_supervised_y_no_nan": any_label + " NaN is refused; infinity is not.",
        "check_supervised_y_2d": "A column of labels is taken as it is, without a warning.",
    }
    # One neighbour never ties. In a tie, `predict` goes by similarity and not by the first class.
    run_checks(CosineKNN(1), cannot_apply)


def test_it_works_in_a_grid_search_over_a_pipeline():
    texts = [f"{word} film {i}" for i in range(6) for word in ("good", "bad")]
    pipeline = make_pipeline(Vectorizer(), CosineKNN())
    search = GridSearchCV(pipeline, {"cosineknn__n_neighbors": [1, 3]}, cv=2)
    assert search.fit(texts, ["up", "down"] * 6).predict(["so bad"]).tolist() == ["down"]


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda knn: knn.neighbors([[1, 2, 3]]), "3 columns"),
        (lambda knn: knn.neighbors([1, 2]), "one vector in each row"),
        (lambda knn: knn.neighbors([[np.nan, 1]]), "NaN"),
        (lambda knn: knn.neighbors(["a text"]), "Vectorize"),
        (lambda knn: knn.neighbors([[1, 2]], k=0), "at least 1"),
        (lambda knn: knn.neighbors([[1, 2]], leave_out=2), "leave_out"),
        (lambda knn: knn.vote(arrows(0, 1)), "one row"),
        (lambda knn: knn.fit(arrows(0), ["a", "b"]), "1 rows but 2 labels"),
        (lambda knn: knn.fit(arrows(0, 1, 2, 3), [[0, 1], [1, 0]]), "one label for each row"),
        (lambda knn: knn.score(arrows(0, 1, 2, 3), [[0, 1], [1, 0]]), "one label for each row"),
        (lambda knn: knn.fit(np.empty((3, 0))), "no columns"),
        (lambda knn: knn.fit([[1j, 1]]), "rows of numbers"),
        (lambda knn: knn.fit([[np.inf, 1]]), "infinity"),
        (lambda knn: knn.fit(arrows(0), [None]), "missing"),
        (lambda knn: knn.fit(np.empty((0, 2))), "no training rows"),
        (lambda knn: knn.fit(arrows(0)).predict(arrows(0)), "without labels"),
        (lambda knn: knn.set_params(weights="x").fit(arrows(0)), "uniform, similarity"),
    ],
)
def test_slips_are_named(slip, message):
    with pytest.raises(TextlabError, match=message):
        slip(CosineKNN().fit(arrows(0, 90), ["a", "b"]))
