import io
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import random as random_sparse
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.metrics import get_scorer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from tests.estimator_checks import run_checks
from textlab import TextClassifier, TextlabError
from textlab.classifier import _solver, features, text_classifier
from textlab.classifier.calibration import best_sharpness, probabilities, rare_class_lifts
from textlab.storage import load_model, save_model

TOPICS = {
    "food": "pasta bread cheese salad soup dinner",
    "space": "orbit rocket planet comet launch lunar",
    "sport": "pitcher inning goal league coach tennis",
}


def corpus(n_classes, n=90, seed=0):
    rng = np.random.default_rng(seed)
    labels = [list(TOPICS)[i % n_classes] for i in range(n)]
    common = ["the", "a", "not", "but", "was", "today", ",", "."]
    texts = [
        " ".join(
            rng.permutation([*rng.choice(TOPICS[label].split(), 3), *rng.choice(common, size)])
        )
        for label, size in zip(
            labels, rng.choice([2, 5, 35, 160], n, p=[0.5, 0.4, 0.05, 0.05]), strict=True
        )
    ]
    return texts, labels


@pytest.fixture(scope="module", params=[(2, False), (3, False), (2, True), (3, True)], ids=str)
def model(request):
    n_classes, extras = request.param
    return TextClassifier(negation=extras, short_texts=extras).fit(*corpus(n_classes))


@pytest.fixture(scope="module")
def texts():
    return [*corpus(3, 40, seed=1)[0], "", "?!", "zzz", "rockets, not chese", "soup not soup"]


def test_the_solver_finds_the_weights_of_scikit_learn(monkeypatch):
    monkeypatch.setattr(_solver, "TOLERANCE", 1e-5)
    monkeypatch.setattr(_solver, "MAX_PASSES", 2000)
    rows = random_sparse(60, 25, 0.2, "csr", np.float32, rng=0)
    classes = np.arange(60) % 3
    signs = np.where(classes[:, None] == np.arange(3), 1, -1).astype(np.float32)
    peer = LinearSVC(C=0.7, tol=1e-8).fit(rows, classes)
    for machines in ([0, 1, 2], [1]):
        weights, intercepts = _solver.solve(rows, signs.take(machines, 1), np.arange(60), 0.7)
        assert np.allclose(weights.T, peer.coef_[machines], atol=1e-3)
        assert np.allclose(intercepts, peer.intercept_[machines], atol=1e-3)


def test_calibration_recovers_a_known_sharpness():
    rng = np.random.default_rng(0)
    scores = rng.normal(size=(20_000, 1))
    classes = (rng.random(20_000) < probabilities(1.5 * scores)[:, 1]).astype(int)
    assert best_sharpness([(scores, classes)]) == pytest.approx(1.5, rel=0.05)


def test_values_by_hand():
    model = TextClassifier(longest=1, characters=False).fit(["a b", "b c", "d"], [0, 1, 2])
    weights = np.array([(1 + np.log(2)) * (np.log(4 / 2) + 1), np.log(4 / 3) + 1])
    values = {part.feature: part.value for part in model.explain("a b a x").contributions}
    expected = dict(zip("ab", weights / np.linalg.norm(weights), strict=True))
    assert values == pytest.approx(expected, rel=1e-3)


def test_explanations_add_up_and_agree_with_the_batch(model, texts):
    table, chances = model.classify(texts), model.predict_proba(texts)
    scores = model.decision_function(texts).reshape(len(texts), -1).max(axis=1)
    for row, text in enumerate(texts):
        why = model.explain(text)
        by_feature = sum(part.value * part.weight for part in why.contributions)
        by_token = sum(token.push for token in why.tokens)
        assert why.score == scores[row]
        assert [by_feature, by_token] == pytest.approx([why.score - why.intercept] * 2, abs=1e-10)
        assert list(why.probabilities.values()) == chances[row].tolist()
        assert (why.verdict or "") == table["prediction"][row]
        assert table["note"][row].startswith(why.abstention)


def test_blocks_and_batches_change_nothing(model, texts, monkeypatch):
    whole, reports = model.classify(texts), []
    monkeypatch.setattr(text_classifier, "BATCH_CHARACTERS", 500)
    monkeypatch.setattr(features, "BLOCK_TOKENS", 30)
    pd.testing.assert_frame_equal(model.classify(texts, reports.append), whole, check_exact=True)
    assert len(reports) > 5 and reports == sorted(reports) and reports[-1] == pytest.approx(1)


def test_a_saved_model_predicts_exactly_as_before(model, texts):
    model.save(file := io.BytesIO())
    loaded = TextClassifier.load(file)
    assert (loaded.predict_proba(texts) == model.predict_proba(texts)).all()
    pd.testing.assert_frame_equal(loaded.classify(texts), model.classify(texts))


@pytest.mark.parametrize("name", ["scales", "weights", "corrections", "intercepts", "classes"])
def test_a_model_whose_parts_do_not_fit_is_refused(name):
    TextClassifier(short_texts=True).fit(*corpus(3)).save(file := io.BytesIO())
    settings, arrays = load_model(file, "classifier", lambda *parts: parts)
    parts = settings if name == "classes" else arrays
    parts[name] = parts[name][1:]
    save_model(damaged := io.BytesIO(), "classifier", settings, arrays)
    with pytest.raises(TextlabError, match="damaged"):
        TextClassifier.load(damaged)


def test_only_classify_abstains(model):
    texts = pd.Series(["", "?!", "zzz", "soup zzz yyy xxx", "soup zzz"], index=list("vwxyz"))
    table = model.classify(texts)
    assert table["prediction"].to_dict() == {"v": "", "w": "", "x": "", "y": "", "z": "food"}
    assert table["confidence"].isna().tolist() == [True] * 4 + [False]
    reasons = ["no words", "no words", "none of these", "too few", ""]
    assert all(reason in note for reason, note in zip(reasons, table["note"], strict=True))
    assert set(model.predict(texts)) <= set(model.classes_)


@pytest.mark.parametrize("n_classes", [2, 3])
def test_evidence_and_telling_words_belong_to_the_class(n_classes):
    model = TextClassifier().fit(*corpus(n_classes))
    assert model.classify(["the rocket today"])["evidence"][0].startswith("rocket")
    for name, terms in model.telling_words(3).items():
        assert len(terms) == 3
        assert all(set(term.split()) & set(TOPICS[name].split()) for term, _weight in terms)


def test_a_misspelt_word_pushes_through_its_pieces():
    words = ["launch launched launches", "cheese cheeses cheesy"]
    token = TextClassifier().fit(words, ["a", "b"]).explain("cheezy").tokens[0]
    assert not token.known and token.push > 0


def test_training_texts_are_recognized_however_they_were_saved():
    model = TextClassifier().fit(['A "fine" film.<br />Yes', "dull plot", ""], [1, 0, 0])
    others = ['a ""FINE""  film.\n Yes ', "plot dull", "dull", ""]
    assert model.seen(others).tolist() == [True, False, False, False]
    assert "trained on" in model.classify(others)["note"][0]


@pytest.mark.parametrize(
    ("texts", "labels"),
    [
        (["a", "b"], [True, False]),
        (["red cat", "blue dog", "green bird", ""], [3, 1, 2, 1]),
        (["很好看", "不好", "太差了"], ["好", "差", "差"]),
    ],
)
def test_a_handful_of_rows_is_enough(texts, labels):
    model = TextClassifier().fit(texts, labels)
    assert model.predict(texts[:2]).tolist() == labels[:2]
    assert model.predict([]).shape == (0,) and model.classify([]).shape == (0, 4)


@pytest.mark.parametrize(
    ("texts", "labels", "message"),
    [
        (["a", "b"], [1, 1], "two classes"),
        (["a", "b"], [1, 2, 1], "2 rows but 3 labels"),
        (["a", "b", "c"], [1, 2, None], "Row 2 has no label"),
        (["a", "b", "c"], ["x", "", "y"], "Row 1 has no label"),
        (["", " "], [1, 2], "no word"),
        (["a"] * 501, range(501), "limit is 500"),
    ],
)
def test_bad_training_data_is_named(texts, labels, message):
    with pytest.raises(TextlabError, match=message):
        TextClassifier().fit(texts, labels)


def test_it_is_a_scikit_learn_estimator():
    texts, labels = corpus(3)
    grid = {"textclassifier__cost": [0.1, 1.0]}
    search = GridSearchCV(make_pipeline(TextClassifier()), grid, cv=2).fit(texts, labels)
    assert search.best_score_ > 0.9
    with pytest.raises(NotFittedError):
        clone(search.best_estimator_[0]).explain("soup")


def test_predicting_leaves_scikit_learn_unimported():
    code = (
        "import sys, textlab; model = textlab.TextClassifier.pretrained();"
        "model.explain('good'); model.classify(['good']); sys.exit('sklearn' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_scikit_learns_checks():
    table = "Labels in a column of a table are refused, not flattened with a warning."
    run_checks(TextClassifier(), {"check_supervised_y_2d": table})


def test_categorical_labels_are_sorted_like_strings():
    texts, labels = corpus(2)
    ordered = pd.Categorical(labels, ["space", "food"])
    for given in (ordered, pd.Series(ordered)):
        model = TextClassifier().fit(X=texts, y=given)
        assert model.classes_.tolist() == ["food", "space"]
        assert get_scorer("roc_auc")(model, texts, given) == 1


def test_settings_wait_for_the_next_fit(texts):
    model = TextClassifier().fit(*corpus(2))
    before = model.classify(texts)
    model.set_params(negation=True, ignored_words=["soup"], foreign_words=["the"])
    pd.testing.assert_frame_equal(model.classify(texts), before)


def test_a_neutral_label_is_no_class_and_ignored_words_have_no_weight():
    texts, labels = corpus(3)
    model = TextClassifier(ignored_words=["soup"], neutral="sport").fit(texts, labels)
    model.save(file := io.BytesIO())
    for either in (model, TextClassifier.load(file)):
        assert either.classes_.tolist() == ["food", "space"]
        found = either.classify(["pasta salad bread", "tennis coach"])
        assert found["prediction"].tolist() == ["food", ""]
        assert either.explain("soup and bread").tokens[0].push == 0


def test_a_rare_class_is_lifted_until_it_is_predicted_nearly_as_often_as_it_occurs():
    scores, classes = np.linspace(-0.01, -1, 100)[:, None], np.zeros(100, int)
    classes[[0, 1, 2, 4, 50]] = 1
    lift = rare_class_lifts(scores, classes, np.array([95, 5]))
    assert (scores + lift > 0).sum() == 4
    # Not where that would gain only wrong rows, nor for a class that is not rare.
    assert rare_class_lifts(scores, classes[::-1], np.array([95, 5])) == 0
    assert rare_class_lifts(scores, classes, np.array([60, 40])) == 0
