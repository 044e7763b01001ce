import io
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.kernel_ridge import KernelRidge

from tests.estimator_checks import run_checks
from tests.models.feedback import NAMES, TEXTS, TRUTH
from textlab import Tagger, TextClassifier, TextlabError
from textlab.models import pool
from textlab.models.pool import TextPool
from textlab.models.tagging import kernel_ridge, tag_learning
from textlab.models.tagging.categories import parse_categories
from textlab.storage import load_model, save_model

SAVED = Path(__file__).parents[1] / "saved_models" / "tagger-2.npz"
FEW = [label if row % 5 == 0 else "" for row, label in enumerate(TRUTH)]
NEW = ["courier delayed twice", "such an expensive invoice", "rude manager", "?!", "zzz"]


def saved(tagger):
    tagger.save(file := io.BytesIO())
    file.seek(0)
    return file


def test_the_solution_and_its_left_out_scores_are_scikit_learns():
    vectors = TextPool.of(TEXTS[::4]).vectors
    kernel = kernel_ridge.likeness(vectors, vectors)
    targets = np.random.default_rng(0).random((len(kernel), 3), np.float32)
    solution = kernel_ridge.solve(kernel.copy(), targets, np.array([5]))
    peer = KernelRidge(kernel_ridge.RIDGE, kernel="precomputed")
    assert solution.weights == pytest.approx(peer.fit(kernel, targets).dual_coef_, abs=1e-4)
    rest = np.delete(np.arange(len(kernel)), 5)
    alone = peer.fit(kernel[np.ix_(rest, rest)], targets[rest]).predict(kernel[[5]][:, rest])
    assert solution.left_out == pytest.approx(alone, abs=1e-4)


def test_names_alone_reach_rows_that_lack_them_through_their_neighbours():
    tagger = Tagger(NAMES).fit(TEXTS)
    assert not tagger.uses_sentences_ and tagger.score(TEXTS, TRUTH) > 0.85


def test_with_the_sentence_model_names_work_by_meaning_in_any_language(sentence_model):
    texts = ["A encomenda atrasou duas semanas", "CARO DEMAIS", "O garçom foi grosseiro"]
    tagger = Tagger({"shipping": "late parcels", "cost": "", "staff": "rude waiters"}).fit(texts)
    assert tagger.predict(texts).tolist() == ["shipping", "cost", "staff"]
    loaded = Tagger.load(saved(tagger))
    assert loaded.uses_sentences_ and loaded.predict(["far too expensive"]).tolist() == ["cost"]


def test_shouting_makes_no_texts_alike(sentence_model):
    loud, quiet = pool.sentence_vectors(["THE PARCEL IS LATE", "the parcel is late"], None, True)
    assert loud == pytest.approx(quiet)


def test_classify_has_the_classifiers_columns_and_abstains_with_a_reason():
    texts = pd.Series([*NEW, TEXTS[0]], index=list("abcdef"))
    results = Tagger().fit(TEXTS, FEW).classify(texts)
    peer = TextClassifier().fit(TEXTS, TRUTH).classify(texts)
    assert list(results) == list(peer) and list(results.index) == list("abcdef")
    assert results["prediction"].tolist() == [*NAMES, "", "", "delivery"]
    assert results["note"].tolist()[3:] == peer["note"].tolist()[3:]
    assert set(results["evidence"]["a"].split(", ")) == {"courier", "delayed"}


def test_a_guess_depends_on_its_own_text_alone():
    tagger = Tagger().fit(TEXTS, FEW)
    together = tagger.predict_proba([*NEW, *TEXTS[:2]])
    alone = np.vstack([tagger.predict_proba([text]) for text in [*NEW, *TEXTS[:2]]])
    assert together == pytest.approx(alone, abs=1e-5) and together.sum(axis=1) == pytest.approx(1)


def test_fitting_again_gives_what_a_fresh_tagger_would(monkeypatch):
    again = Tagger(NAMES).fit(TEXTS, TRUTH).fit(TEXTS, FEW)
    monkeypatch.setattr(kernel_ridge, "REMEMBERED_CELLS", 0)
    monkeypatch.setattr(kernel_ridge, "BLOCK_CELLS", 200)
    fresh = Tagger(NAMES).fit(TEXTS, FEW)
    assert again.predict_proba(TEXTS) == pytest.approx(fresh.predict_proba(TEXTS), abs=1e-4)
    assert again.next_to_label(1) == fresh.next_to_label(1)


def test_too_many_labels_are_sampled_from_the_large_categories(monkeypatch):
    monkeypatch.setattr(tag_learning, "MAX_EXAMPLES", 12)
    labels = ["common"] * (len(TEXTS) - 2) + ["rare"] * 2
    assert Tagger().fit(TEXTS, labels).predict(TEXTS[-2:]).tolist() == ["rare"] * 2


def test_next_to_label_offers_each_unlabelled_text_once():
    texts, labels = [*TEXTS, *TEXTS, "", "..."], [*FEW, *[""] * (len(TEXTS) + 2)]
    offered = Tagger().fit(texts, labels).next_to_label(1000, skip=[1])
    wanted = {text for text, label in zip(TEXTS, FEW, strict=True) if not label} - {TEXTS[1]}
    assert sorted(texts[row] for row in offered) == sorted(wanted)


def test_it_asks_about_the_subject_that_it_knows_least():
    labels = [label if name != "staff" else "" for label, name in zip(FEW, TRUTH, strict=True)]
    assert TRUTH[Tagger().fit(TEXTS, labels).next_to_label(1)[0]] == "staff"


def test_rows_may_fit_no_category():
    labels = [label.replace("staff", "(none)") for label in FEW]
    assert Tagger(NAMES[:2]).fit(TEXTS, labels).predict(NEW[:3]).tolist() == [*NAMES[:2], "(none)"]


def test_rows_may_have_several_categories():
    both = [f"{late} and {dear}" for late, dear in zip(TEXTS[:36:3], TEXTS[36:72:3], strict=True)]
    labels = [*FEW, *["price; delivery"] * 6, *[["delivery", "price"]] * 6]
    tagger = Tagger(multiple=True).fit([*TEXTS, *both], labels)
    new = ["my parcel was lost and the price was expensive", "rude manager"]
    assert tagger.classes_.tolist() == NAMES
    assert Tagger.load(saved(tagger)).predict(new).tolist() == ["delivery; price", "staff"]
    assert (tagger.predict_proba(new) > 0.5).tolist() == [[True, True, False], [False, False, True]]


def test_ready_vectors_are_used_in_place_of_the_model():
    texts, vectors = [f"row{n}" for n in range(20)], np.eye(2)[np.arange(20) % 2]
    tagger = Tagger().fit(texts, [0, 1] + [None] * 18, vectors=vectors)
    assert tagger.predict(["new", "newer"], vectors[:2][::-1]).tolist() == [1, 0]


def test_a_saved_tagger_predicts_the_same_and_holds_no_text():
    tagger = Tagger(NAMES).fit(TEXTS, FEW)
    for copy in (Tagger.load(saved(tagger)), pickle.loads(pickle.dumps(tagger))):
        assert copy.classify(TEXTS + NEW).equals(tagger.classify(TEXTS + NEW))
        assert TEXTS[0].encode() not in pickle.dumps(copy)
        with pytest.raises(TextlabError, match="holds no rows"):
            copy.next_to_label(1)


def test_a_tagger_saved_in_the_first_format_still_opens():
    tagger = Tagger.load(SAVED)
    assert tagger.predict(NEW[:3]).tolist() == NAMES
    assert tagger.predict_proba(NEW[:3]).max(axis=1) == pytest.approx(
        [0.98786, 0.99493, 0.992], abs=1e-4
    )


@pytest.mark.parametrize("name", ["weights", "pool_scores", "meaning", "values", "idf", "hashes"])
def test_a_file_whose_parts_do_not_fit_is_refused(name):
    header, arrays = load_model(SAVED, "tagger", lambda *parts: parts)
    save_model(file := io.BytesIO(), "tagger", header, arrays | {name: arrays[name][:-1]})
    with pytest.raises(TextlabError, match="damaged"):
        Tagger.load(file)


@pytest.mark.parametrize(
    ("tagger", "texts", "labels", "cause"),
    [
        (Tagger(), ["a", "b"], None, "Give the categories"),
        (Tagger("a, b"), ["a", "b"], None, "not one string"),
        (Tagger(["a", " "]), ["a", "b"], None, "needs a name"),
        (Tagger(NAMES), ["", "?"], None, "has a word"),
        (Tagger(NAMES), ["a", "b"], ["price"], "2 rows but 1 labels"),
        (Tagger(NAMES), ["a", "b"], [1, 2], "mix text with numbers"),
        (Tagger(NAMES), ["a"], [NAMES], "multiple=True"),
    ],
)
def test_bad_input_names_its_cause(tagger, texts, labels, cause):
    with pytest.raises(TextlabError, match=cause):
        tagger.fit(texts, labels)


@settings(max_examples=25)
@given(st.lists(st.tuples(st.text(max_size=12), st.sampled_from(["", "a", "(none)"])), max_size=8))
def test_any_rows_give_probabilities(rows):
    texts, labels = zip(("word", ""), *rows, strict=True)
    tagger = Tagger(["a", "b"]).fit(texts, labels)
    assert tagger.predict_proba(texts).sum(axis=1) == pytest.approx(1)
    assert all(not labels[row] for row in tagger.next_to_label(3))


@pytest.mark.parametrize(
    ("typed", "categories"),
    [
        (" a, b c;d ,", {"a": "", "b c": "", "d": ""}),
        ("late, lost\n\nprice: dear, cheap", {"late, lost": "", "price": "dear, cheap"}),
        ("price: dear, cheap", {"price": "dear, cheap"}),
    ],
)
def test_categories_as_people_type_them(typed, categories):
    assert parse_categories(typed) == categories


def test_scikit_learns_checks():
    reasons = {
        "check_requires_y_none": "The categories' names can take the place of labels.",
        "check_supervised_y_2d": "It wants scikit-learn's own warning. A table is refused.",
    }
    run_checks(Tagger(), reasons)
