"""Every estimator takes labels in the same forms, and refuses the same slips."""

import io

import numpy as np
import pandas as pd
import pytest

from textlab import CosineKNN, Tagger, TextClassifier, TextlabError, Vectorizer
from textlab.data.labels import merge_spellings

TEXTS, LABELS = ["good tea", "bad cake", "good cake", "bad tea"], ["yes", "no", "yes", "no"]
ROWS = np.array([[1, 0], [0, 1], [1, 0.1], [0.1, 1]])
MODELS = {"classifier": (TextClassifier, TEXTS), "knn": (lambda: CosineKNN(1), ROWS)}


@pytest.fixture(scope="module", params=MODELS)
def fitted(request):
    make, rows = MODELS[request.param]
    return make, rows, make().fit(rows, LABELS)


@pytest.mark.parametrize(
    "form",
    [iter, pd.Categorical, pd.DataFrame, lambda labels: pd.Series(labels, index=[9, 9, 2, 0])],
)
def test_any_column_will_do(fitted, form):
    make, rows, model = fitted
    assert make().fit(rows, form(LABELS)).predict(rows).tolist() == LABELS
    assert model.score(rows, form(LABELS)) == 1


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ([*LABELS[:3], np.nan], "Row 3 has no label"),
        (pd.Series([None, *LABELS[1:]], dtype="string"), "Row 0 has no label"),
        ("abab", "a list or a column"),
        ([["a"], ["a", "b"], [], ["b"]], "a list or a column"),
    ],
)
def test_slips_are_named(fitted, labels, message):
    make, rows, model = fitted
    for call in (make().fit, model.score):
        with pytest.raises(TextlabError, match=message):
            call(rows, labels)
    with pytest.raises(TextlabError, match=message):
        Vectorizer("nb").fit(TEXTS, labels)


def test_numbers_are_not_scored_against_text(fitted):
    _make, rows, model = fitted
    with pytest.raises(TextlabError, match="both be text"):
        model.score(rows, [1, 0, 1, 0])


def test_a_tagger_names_what_it_cannot_score_or_skip():
    tagger = Tagger({"yes": np.nan, "no": "bad"}, sentences=False).fit(TEXTS, LABELS)
    for call, message in [
        (lambda: tagger.score(TEXTS, [1, 0, 1, 0]), "both be text"),
        (lambda: tagger.score(TEXTS, [""] * 4), "no labelled rows"),
        (lambda: tagger.next_to_label(skip=[4]), "0 to 3"),
    ]:
        with pytest.raises(TextlabError, match=message):
            call()


def test_only_strings_have_spellings():
    with pytest.raises(TextlabError, match="nan is not a string"):
        merge_spellings(["yes", np.nan])


def test_dates_as_classes_cannot_be_saved():
    model = TextClassifier().fit(TEXTS, pd.to_datetime(["2024-01-01", "2025-01-01"] * 2))
    with pytest.raises(TextlabError, match="text or numbers"):
        model.save(io.BytesIO())


@pytest.mark.parametrize("settings", [{"ignored_words": "tea"}, {"longest": 101}, {"cost": "1"}])
def test_a_classifier_names_a_bad_setting(settings):
    with pytest.raises(TextlabError, match=next(iter(settings))):
        TextClassifier(**settings).fit(TEXTS, LABELS)
