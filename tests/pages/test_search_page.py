import re

import pytest

from textlab import SearchIndex
from textlab.charts.blocks import number
from textlab.ui.corpus_input import from_lines

QUERY = "Your query"
PETS = "red cat\nred dog dog\nblue fish\n<b>bold</b> *cat* <x-y>"


def scores(visitor):
    return re.findall(r"</span><b>([^<]+)</b></button>", visitor.html)


def scripted(visitor):
    variables = {}
    exec(visitor.app.code[0].value, variables)
    return [number(score, 3) for found in variables["result"].values() for score in found.score]


def test_scores_open_into_terms_and_the_index_lists_postings(visit):
    visitor = visit("search", own=from_lines(PETS), open="bm25-1", show="postings")
    visitor.set(QUERY, "dog cat yak")
    index = SearchIndex().fit(PETS.split("\n"))
    dog = next(index.explain("dog", 1).itertuples())
    assert f"dog 2 {dog.tf:.3f} {dog.idf:.3f} {dog.score:.3f} sum" in visitor.text
    assert "In no text: yak" in visitor.text and "3 of 3 results" in visitor.text
    assert "dog 1 2 ×2 cat 2 1 ×1 4 ×1 yak 0 in no text" in visitor.text
    assert "*<mark>cat</mark>* &lt;x-y&gt;" in visitor.html and "q" not in visitor.link
    assert "anything in common" in visitor.set(QUERY, "?!").text
    assert "Type a query" in visitor.set(QUERY, " ").text


def test_a_word_of_every_text_has_the_true_reason_for_no_result(visit):
    visitor = visit("search", own=from_lines("red cat\nred dog")).set(QUERY, "red")
    assert "their idf is 0" in visitor.text and "BM25 2 of 2 results" in visitor.text


def test_the_script_gives_the_scores_as_k1_and_b_change(visit):
    opened = ["folded-code", "folded-curve"]
    visitor = visit("search", opened=opened, corpus="demo-pt", nostop="1", smart="ntn.nnn")
    before = scores(visitor)
    assert before == scripted(visitor) != []
    visitor.set("k1", 3.0).set("b", 0.0)
    assert before != scores(visitor) == scripted(visitor)


def test_marks_give_the_measures_and_exercises_agree(visit):
    visitor = visit("search", own=from_lines(PETS), opened=["folded-exercises"], open="bm25-1")
    (made,) = visitor.workspace.made.values()
    made["relevant"]["dog red"] = frozenset({0, 2})
    visitor.set(QUERY, "Dog  red")
    assert "0.200 precision" in visitor.text and "0.500 recall" in visitor.text
    assert "0.631 DCG ÷ 1.631 ideal DCG = 0.387 nDCG@5" in visitor.text
    (idf,) = re.findall(r"dog 2 \S+ (\S+) \S+ red", visitor.text)
    assert "Right." in visitor.set("Answer 1", idf).text


def test_own_texts_give_the_example_and_words_work_without_the_model(visit):
    lines = "A entrega atrasou muito.\nAs entregas são rápidas.\nA loja é boa."
    visitor = visit("search", own=from_lines(lines), by="hybrid")
    assert set(visitor.control(QUERY).value.split()) <= set(re.findall(r"\w+", lines))
    assert "waits for the sentence model" in visitor.text and "<mark>entregas" in visitor.html
    assert any("Download the sentence model" in button.label for button in visitor.app.button)


@pytest.mark.parametrize("n_short", [0, 9])
def test_meaning_shows_the_passage_that_it_found(visit, sentence_model, n_short):
    filler = "The train left the station late, and the rain kept falling on the roofs. " * 7
    lines = [
        f"{filler}The doctor examined the patient.",
        "Blue kites.",
        *["We had lunch."] * n_short,
    ]
    link = {"by": "sentences", "against": "hybrid", "open": "hybrid-1"}
    visitor = visit("search", own=from_lines("\n".join(lines)), opened=["folded-code"], **link)
    visitor.set(QUERY, "a physician visits someone ill")
    assert re.search("<summary>[^<]*The doctor examined", visitor.html)
    assert "cosine, nearest passage" in visitor.text
    assert scores(visitor) == scripted(visitor)


def test_a_word_of_no_text_is_named_as_typed_and_not_by_its_stem(visit):
    text = visit("search", corpus="demo", q="Unbelievably good soundtracks").text
    assert "In no text: Unbelievably, soundtracks" in text


def test_a_result_says_where_the_other_scoring_lists_it(visit):
    text = visit("search", corpus="demo", q="the great music", results="20").text
    listed = re.findall(r"(\d+) Text (\d+) (BM25|TF-IDF lnc.ltc): no. (\d+)", text)
    ranks = {(number, other == "BM25"): rank for rank, number, other, _there in listed}
    assert len(listed) == 28 and text.count("14 of 14 results") == 2
    assert all(ranks[number, other != "BM25"] == there for _rank, number, other, there in listed)
