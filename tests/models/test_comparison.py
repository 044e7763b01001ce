import pickle
import sys
from itertools import product

import pandas as pd
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline

from textlab import TextlabError, load_corpus
from textlab.models import comparison, reproduce
from textlab.models.comparison import PRESETS, run_pair
from textlab.models.methods import CLASSIFIERS, unsuitable
from textlab.vectors.representations import Columns, representation_named

TEXTS = [
    f"{words} number {i}"
    for i in range(150)
    for words in ("a fine warm clever film", "dull bad slow plot")
]
NAMES = ["bag-of-words", "tfidf", "tfidf-sklearn", "nb", "doc2vec", "count", "joined"]
LABELS = ["positive", "negative"] * 150
DATA = (TEXTS[4:], LABELS[4:], TEXTS[:4], LABELS[:4])


@pytest.fixture(scope="module")
def sentences():
    return load_corpus("rotten-tomatoes").sample(300, random_state=0)


@pytest.mark.parametrize("pair", list(product(NAMES, CLASSIFIERS)), ids="+".join)
def test_every_pair_runs_or_says_why_not(pair, monkeypatch):
    monkeypatch.setattr("textlab.models.methods.TREES", 8)
    monkeypatch.setattr("textlab.vectors.doc2vec.embedder.MOST_EPOCHS", {"dbow": 20})
    representation = representation_named(pair[0])
    if representation.dense and pair[1] != "naive-bayes":
        pytest.importorskip("gensim")
    if unsuitable(representation, pair[1]):
        with pytest.raises(TextlabError, match=r"(Doc2Vec|PV-DBOW) has negative numbers"):
            run_pair(*pair, *DATA)
        return
    reports = []
    outcome = pickle.loads(pickle.dumps(run_pair(*pair, *DATA, Columns(30), reports.append)))
    assert len(outcome.predictions) == outcome.evaluation.n == 4
    assert reports == sorted(reports) and reports[-1] == 1
    if not representation.dense:  # Doc2Vec needs far more text, and has no vocabulary cap.
        assert outcome.evaluation.accuracy == 1 and outcome.n_columns <= 30


def test_the_forest_is_the_lessons_forest(sentences):
    texts, labels = sentences["text"].tolist(), sentences["label"].tolist()
    data = (texts[:200], labels[:200], texts[200:], labels[200:])
    peer = make_pipeline(TfidfVectorizer(), RandomForestClassifier(random_state=42)).fit(*data[:2])
    outcome = run_pair("tfidf-sklearn", "forest", *data)
    assert outcome.predictions.tolist() == peer.predict(texts[200:]).tolist()


def test_progress_can_cancel_a_forest():
    def cancel(fraction):
        if 0.3 < fraction < 0.5:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        run_pair("tfidf", "forest", *DATA, progress=cancel)


def test_without_gensim_doc2vec_is_skipped_with_the_reason(monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim", None)
    with pytest.raises(TextlabError, match="needs gensim"):
        run_pair("doc2vec", "knn", *DATA)
    monkeypatch.setattr(reproduce, "PRESETS", {})
    monkeypatch.setattr(reproduce, "is_available", lambda name: True)
    assert ["needs gensim" in row.skipped for row in reproduce.reproduce()][-2:] == [True, True]


def test_an_alias_is_the_same_representation():
    assert representation_named("bag-of-words") is representation_named("binary")
    assert run_pair("binary", "knn", *DATA).representation == "binary"
    with pytest.raises(TextlabError, match="Choose one of: tfidf"):
        run_pair("lsa", "knn", *DATA)


def test_a_preset_keeps_the_published_split_and_its_two_classes():
    labels = ["sci.space", "sci.med", "rec.sport.baseball"] * 2
    frame = pd.DataFrame({"text": "x", "label": labels, "split": ["train"] * 3 + ["test"] * 3})
    train, test = PRESETS["newsgroups"].rows(frame)
    assert (sorted(train), list(test)) == ([0, 2], [3, 5])


def test_reproduce_skips_what_needs_a_download(monkeypatch, tmp_path):
    monkeypatch.setenv("TEXTLAB_DATA", str(tmp_path))
    monkeypatch.setattr("textlab.models.methods.TREES", 8)
    frame = pd.DataFrame({"text": TEXTS, "label": LABELS})
    monkeypatch.setattr(comparison, "load_corpus", lambda name: frame)
    rows = list(reproduce.reproduce())
    assert [row.measured for row in rows[:3]] == [1, 1, 1]
    skipped = [row for row in rows if row.measured is None]
    assert len(skipped) == 8 and all("textlab fetch" in row.skipped for row in skipped)
    cosines = [row for row in rows if row.experiment.startswith("Cosine")]
    assert [round(row.measured, 4) for row in cosines] == [0.9939, 0.9939, 0, -0.7446]
