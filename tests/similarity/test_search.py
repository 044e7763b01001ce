import math

import bm25s
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import zscore
from sklearn.feature_extraction.text import TfidfVectorizer

from tests.estimator_checks import run_checks
from textlab import SearchIndex, SentenceEncoder, TextlabError, load_corpus, tokenize
from textlab.similarity.inverted_index import InvertedIndex
from textlab.similarity.passages import Passages

PETS = ["red cat", "red dog dog", "", "blue fish", "red cat"]
CLINIC = [
    "The doctor examined the patient.",
    "We had soup for lunch.",
    "",
    "The train left the station late.",
    "A physician wrote this novel about trains.",
]
TEXTS = st.lists(st.sampled_from(["a", "b", "c", "d", "e"]), max_size=8).map(" ".join)


def every_score(index, queries, n_rows):
    scores = np.zeros((len(queries), n_rows))
    for query, (found, rows) in enumerate(zip(*index.search(queries, n_rows), strict=True)):
        scores[query, rows[rows >= 0]] = found[rows >= 0]
    return scores


def test_bm25_worked_by_hand():
    index = SearchIndex().fit(PETS)
    tf, idf = 2 / (2 + 1.5 * (0.25 + 0.75 * 3 / 1.8)), math.log(1 + 4.5 / 1.5)
    scores, rows = index.search(["dog"], 2)
    assert rows.tolist() == [[1, -1]] and scores[0] == pytest.approx(
        [tf * idf, np.nan], nan_ok=True
    )
    dog, cat, unicorn = index.explain("Dog, cat, unicorn", 1).itertuples()
    assert (dog.count, dog.df, dog.tf, dog.idf) == pytest.approx((2, 1, tf, idf))
    assert (cat.count, cat.df, cat.score) == (0, 2, 0)
    assert (unicorn.df, unicorn.score) == (0, 0) and math.isnan(unicorn.idf)


@pytest.mark.parametrize("settings", [{}, {"k1": 0.9, "b": 0.4}, {"k1": 2.0, "b": 1.0}])
def test_bm25_equals_the_lucene_variant_of_bm25s(settings):
    texts = [*load_corpus("demo").text, ""]
    queries = ["the great music", "loved loved endings", "a boring zebra"]
    peer = bm25s.BM25(method="lucene", **settings)
    peer.index([tokenize(text, stem="english") for text in texts], show_progress=False)
    expected = [peer.get_scores(tokenize(query, stem="english")) for query in queries]
    index = SearchIndex(stem="english", **settings).fit(texts)
    assert every_score(index, queries, len(texts)) == pytest.approx(np.array(expected), abs=1e-6)


def test_a_smart_pair_equals_the_cosine_of_scikit_learn():
    texts, queries = list(load_corpus("demo").text), ["the great great music", "bad plot"]
    peer = TfidfVectorizer(analyzer=tokenize, sublinear_tf=True, use_idf=False).fit(texts)
    expected = (peer.transform(queries) @ peer.transform(texts).T).toarray()
    assert every_score(SearchIndex("lnc.lnc").fit(texts), queries, 16) == pytest.approx(expected)


def test_lnc_ltc_worked_by_hand():
    scores, rows = SearchIndex("lnc.ltc", log_base=10).fit(PETS).search(["red dog"], 1)
    text, query = np.array([1, 1 + math.log10(2)]), np.log10([5 / 3, 5 / 1])
    cosine = text @ query / np.linalg.norm(text) / np.linalg.norm(query)
    assert (rows[0, 0], scores[0, 0]) == pytest.approx((1, cosine))


@given(
    st.lists(TEXTS, min_size=1, max_size=6).filter(any),
    TEXTS,
    st.sampled_from(["bm25", "lnc.ltc", "Lnu.atn", "apc.bpn"]),
)
def test_the_parts_add_up_to_the_score(texts, query, scoring):
    index = SearchIndex(scoring).fit(texts)
    (scores,) = every_score(index, [query], len(texts))
    for row, text in enumerate(texts):
        assert index.explain(query, row).score.sum() == pytest.approx(scores[row], abs=1e-5)
        assert set(text.split()) & set(query.split()) or not scores[row]


def test_the_best_few_of_many_rows_are_the_start_of_the_whole_ranking():
    random = np.random.default_rng(0)
    texts = [" ".join(map(str, random.zipf(1.3, n) % 500)) for n in random.integers(1, 40, 2_000)]
    index, queries = SearchIndex().fit(texts), [" ".join(text.split()[:5]) for text in texts[:200]]
    assert (index.search(queries, 3).indices == index.search(queries, 2_000).indices[:, :3]).all()


def test_nothing_in_common_is_no_result_and_equals_keep_their_order():
    scores, rows = SearchIndex().fit(PETS).search(["cat", "unicorn", "", "?!"], k=7)
    assert rows.tolist() == [[0, 4, *[-1] * 5], *[[-1] * 7] * 3]
    assert (np.isnan(scores) == (rows < 0)).all()
    assert SearchIndex().fit(PETS).search([], 3).indices.shape == (0, 3)


def test_stems_and_stop_words_apply_to_the_query_too():
    texts = ["As entregas atrasaram", "A loja"]
    index = SearchIndex(stem="portuguese", stop_words="portuguese").fit(texts)
    assert index.search(["a entrega atrasou"], 2).indices.tolist() == [[0, -1]]


def test_postings_list_rows_and_counts():
    index = InvertedIndex(PETS)
    assert np.array(index.postings("red")).tolist() == [[0, 1, 4], [1, 1, 1]]
    assert np.array(index.postings("dog")).tolist() == [[1], [2]]
    assert not len(index.postings("unicorn").rows)


def test_meaning_finds_a_text_that_shares_no_word(sentence_model):
    index = SearchIndex("sentences").fit(CLINIC)
    scores, rows = index.search(["um médico atendeu o doente", "…"], 5)
    assert rows[0, 0] == 0 and 2 not in rows[0] and (rows[1] == -1).all()
    assert (scores[rows >= 0] > 0).all()
    assert index.explain("um médico atendeu o doente", 0).score.sum() == pytest.approx(scores[0, 0])


@given(st.text("ab .。\n", max_size=60), st.integers(1, 40))
def test_passages_lose_nothing_but_white_space(part, repeats):
    passages = Passages(["short", part * repeats])
    assert passages.texts[0] == "short" and max(map(len, passages.texts)) <= 500
    assert "".join("".join(passages.texts[1:]).split()) == "".join(part.split()) * repeats


def test_meaning_finds_one_passage_of_a_long_text(sentence_model):
    filler = "The train left the station late, and the rain kept falling on the roofs. " * 13
    texts, query = [filler, f"{filler}{CLINIC[0]} " * 2, CLINIC[1]], "a physician's visit"
    passages, index = Passages(texts), SearchIndex("sentences").fit(texts)
    *vectors, asked = SentenceEncoder().transform([*passages.texts, query])
    own = np.array(vectors)[passages.rows == 1]
    whole = np.array([len(text) for text in passages.texts])[passages.rows == 1] @ own
    expected = (whole @ asked / np.linalg.norm(whole) + (own @ asked).max()) / 2
    assert every_score(index, [query], 3)[0, 1] == pytest.approx(expected, abs=1e-5)
    parts = index.explain(query, 1)
    assert CLINIC[0] in parts.passage[1] and parts.score.sum() == pytest.approx(expected, abs=1e-5)


def test_the_hybrid_adds_two_standard_scores(sentence_model):
    query, encoder = "physician and patient", SentenceEncoder()
    (words,) = every_score(SearchIndex().fit(CLINIC), [query], 5)
    expected = zscore(words) + zscore(encoder.transform(CLINIC) @ encoder.transform([query])[0])
    index = SearchIndex("hybrid").fit(CLINIC)
    (scores, unknown, _empty), (rows, by_meaning, nothing) = index.search(
        [query, "lunchtime", ""], 5
    )
    assert rows[:2].tolist() == [0, 4] and 2 not in rows
    assert scores[rows >= 0] == pytest.approx(expected[rows[rows >= 0]], abs=1e-5)
    assert index.explain(query, 4).score.sum() == pytest.approx(expected[4], abs=1e-5)
    assert by_meaning[0] == 1 and unknown[0] > 0 and (nothing == -1).all()
    assert index.search([], 2).scores.shape == (0, 2)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: SearchIndex("tfidf").fit(PETS), "SMART pair"),
        (lambda: SearchIndex("xyz.ltc").fit(PETS), "xyz"),
        (lambda: SearchIndex(b=2).fit(PETS), "b from 0 to 1"),
        (lambda: SearchIndex(stem="klingon").fit(PETS), "klingon"),
        (lambda: SearchIndex().fit([]), "no texts"),
        (lambda: SearchIndex().fit(["?"]), "no word"),
        (lambda: SearchIndex().fit(PETS).search("cat"), "list"),
        (lambda: SearchIndex().fit(PETS).search(["cat"], 0), "k must"),
        (lambda: SearchIndex().fit(PETS).explain("cat", -1), "0 to 4"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(TextlabError, match=message):
        call()


def test_the_conventions_of_scikit_learn():
    run_checks(SearchIndex())
    index = SearchIndex().fit(X=PETS)
    before = index.search(["red dog"], 3).scores
    assert (index.set_params(scoring="nnn.nnn").search(["red dog"], 3).scores == before).all()
