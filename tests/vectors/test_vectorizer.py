import math
import pickle

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

from textlab import TextlabError, Vectorizer, load_corpus, tokenize
from textlab.vectors.weighting import WEIGHTINGS

PETS = ["red cat", "red dog"]
words = st.sampled_from(["a", "ab", "b", "Ótimo", "好", "don't", "😀", "!"]) | st.text(max_size=3)
texts = st.lists(words, max_size=8).map(" ".join)
corpora = st.lists(texts, min_size=2, max_size=6)
ranges = st.sampled_from([(1, 1), (1, 2), (2, 2), (1, 4), (3, 3)])


def row(vectorizer, text):
    weights = vectorizer.transform([text]).toarray()[0]
    return dict(zip(vectorizer.get_feature_names_out(), weights, strict=True))


@pytest.mark.parametrize(
    ("weighting", "cat", "red"),
    [("tfidf", 0.3466, 0), ("tfidf-sklearn", 0.8148, 0.5797), ("binary", 1, 1), ("count", 1, 1)],
)
def test_the_textbook_example(weighting, cat, red):
    weights = row(Vectorizer(weighting).fit(PETS), "red cat")
    assert weights == pytest.approx({"cat": cat, "dog": 0, "red": red}, abs=5e-5)


def test_unknown_tokens_count_in_tf_but_have_no_weight():
    table = Vectorizer().fit(PETS).explain("cat fish cat red")
    assert list(table) == ["token", "known", "count", "tf", "df", "idf", "norm", "weight"]
    assert table.token.tolist() == ["cat", "fish", "red"]
    assert table.known.tolist() == [True, False, True]
    assert table["count"].tolist() == [2, 1, 1]
    assert table.df.tolist() == [1, 0, 2]
    assert table.weight.tolist() == pytest.approx([2 / 4 * math.log(2), 0, 0])


def test_naive_bayes_ratio_by_hand():
    vectorizer = Vectorizer("nb").fit(["good good film", "bad film", "bad"], ["p", "n", "n"])
    # With 1 added, (bad, film, good) is (1, 2, 2) of 5 in p, and (3, 2, 1) of 6 in n.
    expected = {"bad": math.log(0.2 / 0.5), "film": 0, "good": math.log(0.4 * 6)}
    assert row(vectorizer, "bad good good") == pytest.approx(expected)


def test_naive_bayes_ratio_of_many_classes_is_the_largest_in_size():
    corpus, labels = ["a b", "b c c", "c d", "a"], np.array([0, 1, 2, 2])
    each = [np.abs(Vectorizer("nb").fit(corpus, labels == label).idf_) for label in range(3)]
    assert Vectorizer("nb").fit(corpus, labels).idf_ == pytest.approx(np.max(each, axis=0))


@pytest.mark.parametrize(("weighting", "unknown"), [("binary", 1), ("count", 2), ("tfidf", 0)])
def test_the_unknown_column(weighting, unknown):
    assert row(Vectorizer(weighting, unknown_column=True).fit(PETS), "x y cat")["[UNK]"] == unknown


@pytest.mark.parametrize("unit_length", [False, True])
def test_words_that_are_everywhere_give_a_zero_row_without_nan(unit_length):
    vectorizer = Vectorizer(unit_length=unit_length).fit(PETS)
    assert vectorizer.transform(["red red", ""]).nnz == 0
    assert not vectorizer.explain("red red").isna().any(axis=None)


@pytest.mark.parametrize(("keep", "terms"), [("frequent", ["a", "b"]), ("first", ["b", "c"])])
def test_the_cap(keep, terms):
    vectorizer = Vectorizer(max_features=2, keep=keep).fit(["c b b", "a a a d"])
    assert list(vectorizer.get_feature_names_out()) == terms


@pytest.mark.parametrize(
    ("settings", "corpus", "cause"),
    [
        ({"min_df": 3}, PETS, "min_df"),
        ({"stop_words": "english"}, ["the", "it was"], "stop_words"),
        ({"ngram_range": (3, 3)}, PETS, "ngram_range"),
        ({"ngram_range": (2, 1)}, PETS, "ngram_range"),
        ({"max_features": 0}, PETS, "max_features"),
        ({"weighting": "nb"}, PETS, "labels"),
        ({"weighting": "bm26"}, PETS, "weighting"),
        ({}, ["?!", ""], "cleaner"),
        ({}, [], "cleaner"),
        ({}, None, "list or a column"),
        ({"cleaner": str.lower}, PETS, "cleaner"),
        ({"stop_words": 3}, PETS, "stop_words"),
        ({"ngram_range": 2}, PETS, "ngram_range"),
        ({"min_df": None}, PETS, "min_df"),
    ],
)
def test_an_error_names_the_setting(settings, corpus, cause):
    with pytest.raises(TextlabError, match=cause):
        Vectorizer(**settings).fit(corpus)


@given(corpora, texts, ranges, st.integers(1, 2))
def test_counts_equal_scikit_learns(corpus, new, ngram_range, min_df):
    settings = {"ngram_range": ngram_range, "min_df": min_df}
    peer = CountVectorizer(tokenizer=tokenize, token_pattern=None, lowercase=False, **settings)
    try:
        expected = peer.fit_transform(corpus)
    except ValueError:
        with pytest.raises(TextlabError):
            Vectorizer("count", **settings).fit(corpus)
        return
    ours = Vectorizer("count", **settings)
    assert (ours.fit_transform(corpus) != expected).nnz == 0
    assert (ours.transform([new]) != peer.transform([new])).nnz == 0
    assert list(ours.get_feature_names_out()) == list(peer.get_feature_names_out())


@given(corpora, texts, st.sampled_from(list(WEIGHTINGS)), st.booleans())
def test_explain_equals_the_matrix_alone_or_in_a_batch(corpus, text, weighting, bigrams):
    assume(any(map(tokenize, corpus)))
    labels = np.arange(len(corpus)) % 2
    vectorizer = Vectorizer(weighting, ngram_range=(1, 1 + bigrams)).fit(corpus, labels)
    explained = {term.token: term.weight for term in vectorizer.term_weights(text) if term.weight}
    assert explained == pytest.approx({k: v for k, v in row(vectorizer, text).items() if v})
    assert (vectorizer.transform([*corpus, text])[-1] != vectorizer.transform([text])).nnz == 0


@pytest.mark.parametrize(
    ("weighting", "ngram_range", "n_reviews"),
    [
        ("tfidf-sklearn", (1, 1), 25_000),
        ("tfidf-sklearn", (1, 2), 6_000),
        ("tfidf-sublinear", (1, 1), 500),
    ],
)
def test_equals_tfidf_vectorizer_on_imdb(weighting, ngram_range, n_reviews):
    reviews = load_corpus("imdb-train").text[:n_reviews]
    peer = TfidfVectorizer(ngram_range=ngram_range, sublinear_tf=weighting == "tfidf-sublinear")
    ours = Vectorizer(weighting, "sklearn", ngram_range)
    assert abs(ours.fit_transform(reviews) - peer.fit_transform(reviews)).max() < 1e-6
    assert (ours.get_feature_names_out() == peer.get_feature_names_out()).all()


def test_on_the_demo_corpus_grammar_is_short_and_opinions_are_tall():
    vectorizer = Vectorizer().fit(load_corpus("demo").text)
    weights = row(vectorizer, "the was wonderful terrible boring")
    tall = min(weights[word] for word in ("wonderful", "terrible", "boring"))
    assert 0 < max(weights["the"], weights["was"]) < tall / 10


def test_works_in_a_grid_search_and_survives_pickling():
    demo = load_corpus("demo")
    pipeline = make_pipeline(Vectorizer(), LogisticRegression())
    search = GridSearchCV(pipeline, {"vectorizer__weighting": ["nb", "tfidf"]}, cv=2)
    best = pickle.loads(pickle.dumps(search.fit(demo.text, demo.label).best_estimator_))
    assert list(best.predict(["great, I loved it", "bad, I hated it"])) == ["positive", "negative"]


def test_large_counts_do_not_wrap_around():
    capped = Vectorizer("count", max_features=1).fit(["a " * 130 + "b " * 50] * 2)
    assert list(capped.get_feature_names_out()) == ["a"]
    assert capped.transform(["a " * 70_000, "a"]).toarray().tolist() == [[70_000], [1]]


def test_an_unfitted_vectorizer_says_so():
    with pytest.raises(NotFittedError, match="Call fit"):
        Vectorizer().transform(PETS)


@pytest.mark.parametrize(
    ("weighting", "dtype"),
    [("tfidf", int), ("nnc", int), ("count", np.int8), ("count", bool), ("tfidf", np.float16)],
)
def test_a_type_that_would_change_a_weight_is_refused(weighting, dtype):
    with pytest.raises(TextlabError, match="dtype"):
        Vectorizer(weighting, dtype=dtype).fit_transform(["a " * 200, "b"])


@pytest.mark.parametrize("labels", [[[0, 1], [1, 0]], ["a", None], ["a", math.nan]], ids=str)
def test_naive_bayes_refuses_labels_that_are_not_one_each(labels):
    with pytest.raises(TextlabError, match="one label for each"):
        Vectorizer("nb").fit(PETS, labels)


def test_counts_may_be_whole_numbers():
    counts = Vectorizer("count", dtype=np.uint8).fit_transform(["a " * 200, "b"])
    assert (counts.dtype, counts.toarray().tolist()) == (np.uint8, [[200, 0], [0, 1]])


@pytest.mark.parametrize(
    "change",
    [
        {"weighting": "tfidf-sklearn"},
        {"cleaner": "minimal"},
        {"ngram_range": (2, 3)},
        {"stop_words": ["cat"]},
        {"stem": "english"},
        {"unknown_column": True},
        {"unit_length": True},
        {"dtype": np.float32},
    ],
    ids=str,
)
def test_a_new_setting_waits_for_the_next_fit(change):
    vectorizer, text = Vectorizer().fit(PETS), "red,cat cat dogs"
    before = row(vectorizer, text), vectorizer.explain(text)
    assert row(vectorizer.set_params(**change), text) == before[0]
    assert vectorizer.explain(text).equals(before[1])


@pytest.mark.parametrize("kind", [list, set, tuple, np.array])
def test_stop_words_of_your_own_are_cleaned_like_the_texts(kind):
    vectorizer = Vectorizer(stop_words=kind(["The", "isn’t", "e-mail"]))
    assert list(vectorizer.fit(["the mail isn't here"]).get_feature_names_out()) == ["here", "mail"]
