import re

import pytest

from textlab.ui.corpus_input import from_lines

TOMATOES = {"corpus": "rotten-tomatoes"}


@pytest.mark.parametrize(
    ("preset", "cosine"),
    [
        ("Close together", "0.9939"),
        ("Half as long", "0.9939"),
        ("Right angle", "0"),
        ("Far apart", "−0.7446"),
    ],
)
def test_the_four_pairs_at_any_length(visit, preset, cosine):
    visitor = visit("vectors").press(preset)
    assert f" {cosine} cosine" in visitor.text
    assert f"1 |b|, norm ) = {cosine} cosine" in visitor.set("Unit length", True).text


def test_a_zero_vector_has_no_cosine(visit):
    assert "undefined, not 0" in visit("vectors", ax="0", ay="0").text


def test_two_texts_as_arrows(visit):
    visitor = visit("vectors", part="texts", text_a="x x y", text_b="y")
    assert "0.4472 cosine" in visitor.text  # 1 / √5


def test_one_product_gives_all_the_cosines(visit):
    assert "= 1 0.6667 0.7333 0 " in visit("vectors", part="matrices", operation="cosines").text


def test_shared_words_add_up_to_the_cosine(visit):
    visitor = visit("similarity", corpus="demo", left="count", lines="good good plot\ngood film")
    assert "good 0.8944 0.7071 0.6325 cosine 0.6325" in visitor.text  # 2 / √10


def test_the_corner_is_fifty_by_fifty(visit):
    visitor = visit("similarity", texts="corner", **TOMATOES)
    assert [len(cells) for cells in visitor.heatmaps] == [2500] * 2
    assert visitor.html.count('data-pick="50 50"') == 2


@pytest.mark.parametrize("page", ["similarity", "doc2vec", "neighbours"])
def test_portuguese_is_offered_training_instead_of_noise(visit, page):
    visitor = visit(page, corpus="demo-pt", method="dm", middle="dbow")
    advice = "Choose “Train on this corpus”" if page == "doc2vec" else "Use TF-IDF, or train"
    assert advice in visitor.text
    assert len(visitor.heatmaps) == (page == "similarity") and "tl-plane-map" not in visitor.html


def test_similarity_opens_on_no_model_that_cannot_read_the_corpus(visit):
    visitor = visit("similarity", corpus="demo-pt")
    assert len(visitor.heatmaps) == 2 and "The shipped" not in visitor.text


def test_a_corpus_too_small_to_learn_from_is_told_so(visit):
    pytest.importorskip("gensim")
    visitor = visit("doc2vec", corpus="demo-pt", opened=["popover-training"])
    visitor.opened = ()
    assert "too small" in visitor.press("Train").text


def test_training_gives_the_page_a_model_of_the_chosen_size(visit):
    pytest.importorskip("gensim")
    visitor = visit("doc2vec", size="7", epochs="1", opened=["popover-training"], **TOMATOES)
    visitor.opened = ()
    assert "as 7 numbers" in visitor.press("Train").text
    assert "as 60 numbers" in visitor.press("Use the shipped model").text


def test_analogy(visit):
    assert re.search(
        r"actress 0\.\d+", visit("doc2vec", corpus="demo", opened=["folded-words"]).text
    )


def test_a_small_corpus_has_neighbours_but_no_accuracy(visit):
    visitor = visit("neighbours", corpus="demo")
    assert "of 3 votes" in visitor.text and "at least 200 labelled" in visitor.text
    assert "tl-curves" not in visitor.html and visitor.control("Use 25,000 IMDB reviews")


def test_a_tie_and_a_capped_k_are_shown(visit):
    visitor = visit("neighbours", own=from_lines("cat cat x | a\ncat y z w | b"), text="x y", k="9")
    assert "k is capped at 2" in visitor.text and "A tie" in visitor.text
    assert "a 1 of 2 votes" in visitor.text


def test_no_known_words_means_no_neighbours(visit):
    visitor = visit("neighbours", corpus="demo", text="qzx")
    assert "No known words" in visitor.text and "votes" not in visitor.text


def test_a_corpus_row_is_left_out_but_its_copy_is_not(visit):
    corpus = from_lines("red cat | a\nred cat | b\nblue dog | c")
    assert "1 1.000 a red cat" in visit("neighbours", own=corpus, query="2", k="1").text


def test_the_slider_never_touches_the_test_set(visit):
    visitor = visit("neighbours", curves="tfidf", **TOMATOES)
    assert "test accuracy" not in visitor.text
    assert "test accuracy of TF-IDF at k = 30" in visitor.press("Test this k").text
    assert "True class" in visitor.text and "Predicted class" in visitor.text
    visitor.set("k", 5)
    assert "At k = 5" in visitor.text and "test accuracy" not in visitor.text


def test_a_missing_corpus_offers_its_download_and_says_why_it_failed(visit, tmp_path, monkeypatch):
    (tmp_path / "a file").touch()
    monkeypatch.setenv("TEXTLAB_DATA", str(tmp_path / "a file" / "data"))
    visitor = visit("compare", preset="newsgroups")
    assert "20 Newsgroups is not downloaded yet." in visitor.text
    assert "a file" in visitor.press("Download it").text
    assert visitor.control("Start again: Downloading")


def test_two_texts_with_no_word_in_common_open_at_a_right_angle(visit):
    assert "90.0°" in visit("vectors", part="texts", text_a="red red cat", text_b="blue dog").text
