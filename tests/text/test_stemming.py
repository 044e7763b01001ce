import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from textlab import Vectorizer, Vocabulary, tokenize
from textlab.text.stemming import Merge, merges
from textlab.text.tokenizing import tokenize_corpus


@pytest.mark.parametrize(
    ("text", "language", "stems"),
    [
        ("Connected, connecting: the connection's", "english", ["connect"] * 3),
        ("Os meninos gostaram, a menina gostou", "portuguese", ["menin", "gost"] * 2),
    ],
)
def test_stop_words_go_before_stems_are_cut(text, language, stems):
    assert tokenize(text, stop_words=language, stem=language) == stems


@given(st.lists(st.text(max_size=9) | st.just("Running\nflies\xa0'"), min_size=2, max_size=4))
def test_a_corpus_is_stemmed_as_each_text_alone(corpus):
    tokens = tokenize_corpus(corpus, stem="english")
    assert [tokens[i] for i in range(len(corpus))] == [tokenize(t, stem="english") for t in corpus]


def test_estimators_stem_new_texts_too():
    vectorizer = pickle.loads(pickle.dumps(Vectorizer("count", stem="english").fit(["cats run"])))
    assert vectorizer.transform(["cat running runs"]).toarray().tolist() == [[1, 2]]
    assert Vocabulary(stem="english").fit(["cats"]).encode("cat") == [2]


def test_merges_list_the_words_of_each_shared_stem():
    assert merges({"cats": 1, "cat": 9, "dog": 5, "runs": 3, "running": 4}, "english") == [
        Merge("run", {"running": 4, "runs": 3}),
        Merge("cat", {"cat": 9, "cats": 1}),
    ]
