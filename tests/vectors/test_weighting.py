import itertools

import bm25s
import numpy as np
import pytest

from textlab import TextlabError, Vectorizer
from textlab.vectors.weighting import WEIGHTINGS, Weighting, weighting_of

CODES = ["".join(code) for code in itertools.product("nblaL", "ntp", "nc")]


@pytest.fixture(scope="module")
def corpus():
    random = np.random.default_rng(7)
    return [" ".join(f"w{n}" for n in random.zipf(1.5, size) % 40) for size in range(1, 60, 3)]


@pytest.mark.parametrize("code", [*CODES, "nnu", "lnu"])
def test_smart_weights_equal_gensims(corpus, code):
    gensim = pytest.importorskip("gensim")
    ours = Vectorizer(code, log_base=2).fit(corpus)
    texts = [*corpus, "w1 w1 w2 new new new new"]
    words = gensim.corpora.Dictionary(text.split() for text in corpus)
    # gensim writes f for log(N / df), and keeps t for log((N + 1) / df).
    peer = gensim.models.TfidfModel(dictionary=words, smartirs=code.replace("t", "f"))
    for text, row in zip(texts, ours.transform(texts), strict=True):
        expected = {words[i]: weight for i, weight in peer[words.doc2bow(text.split())]}
        assert dict(zip(ours.names(row.indices), row.data, strict=True)) == pytest.approx(expected)
        explained = {term.token: term.weight for term in ours.term_weights(text) if term.weight}
        assert explained == pytest.approx(expected)


@pytest.mark.parametrize("settings", [{}, {"k1": 1.2, "b": 0.3}, {"k1": 0, "b": 1}])
def test_bm25_equals_the_lucene_variant_of_bm25s(corpus, settings):
    peer = bm25s.BM25(method="lucene", **settings)
    peer.index([text.split() for text in corpus], show_progress=False)
    ours = Vectorizer("bm25", **settings)
    weights = ours.fit_transform(corpus).toarray()
    for column, word in enumerate(ours.get_feature_names_out()):
        assert weights[:, column] == pytest.approx(peer.get_scores([word]), abs=1e-6)


def test_codes_and_names_are_one_table():
    assert [weighting_of(code).code for code in CODES] == CODES
    assert weighting_of("ltc", log_base=10) == WEIGHTINGS["manning"]
    assert [WEIGHTINGS[name].code for name in ("binary", "count", "tfidf")] == ["bnn", "nnn", None]


def test_parts_combine_without_a_code():
    vectorizer = Vectorizer(Weighting("log1p", "none", log_base=2)).fit(["a a a b"])
    assert vectorizer.transform(["a a a b"]).toarray().tolist() == [[2, 1]]


def test_the_unknown_column_changes_no_other_weight(corpus):
    text = ["w1 w1 w2 new new new"]
    for code in ("lnc", "anc", "Lnn"):
        plain = Vectorizer(code).fit(corpus)
        with_column = plain.reweighted(code, unknown_column=True).transform(text).toarray()
        assert with_column.tolist() == [[*plain.transform(text).toarray()[0], 0]]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"weighting": "ltx"}, "SMART code"),
        ({"weighting": "lnc.ltc"}, "SMART code"),
        ({"weighting": None}, "SMART code"),
        ({"log_base": 1}, "log_base"),
        ({"log_base": "10"}, "log_base"),
        ({"weighting": "bm25", "b": 2}, "b from 0 to 1"),
        ({"weighting": "bm25", "k1": float("nan")}, "k1"),
        ({"stem": "klingon"}, "portuguese"),
    ],
)
def test_a_bad_formula_is_refused(settings, cause):
    with pytest.raises(TextlabError, match=cause):
        Vectorizer(**settings).fit(["a b"])
