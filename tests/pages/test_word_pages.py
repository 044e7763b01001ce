import re

import pandas as pd
import pytest

from textlab.charts.blocks import number
from textlab.ui.corpus import Corpus
from textlab.ui.corpus_input import from_lines

SENTENCE = "Your sentence"


@pytest.fixture
def pets():
    return from_lines("red cat | a\nred dog | b")


def test_both_formulas_and_why_they_differ(visit, pets):
    visitor = visit(own=pets, text="red cat")
    assert visitor.bars == {"red": "0", "cat": "0.347"}
    assert "weight 0.3466 0.8148" in visitor.text
    assert "They differ in three places" in visitor.text
    assert visitor.set("Weighting", "tfidf-sklearn").bars == {"red": "0.580", "cat": "0.815"}


def test_weight_zero_has_a_reason_and_is_not_unk(visit, pets):
    visitor = visit(own=pets, text="red fish")
    assert visitor.bars == {"red": "0", "fish": "[UNK]"}
    assert "in every document" in visitor.text


def test_bars_keep_the_order_and_merge_repeats(visit):
    assert list(visit(text="1 2 10").bars) == ["1", "2", "10"]
    assert visit(text="good plot good", weighting="count").bars == {"good": "2", "plot": "1"}


def test_a_word_of_imdb_shows_its_numbers_and_documents(visit):
    visitor = visit(text="the popcorn", corpus="imdb-train")
    assert "ln( 25,000 N, documents ÷ 104 df, with the word ) = 5.4822 idf" in visitor.text
    assert visitor.html.lower().count("<mark>popcorn</mark>") == 4


@pytest.mark.parametrize("page", ["weights", "tokens", "doc2vec", "sentiment"])
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "Type a sentence"),
        ("?!…", "leaves no words"),
        ("word " * 200_000, "1,000,000 characters"),
    ],
    ids=["empty", "punctuation", "megabyte"],
)
def test_awkward_input_gets_a_message(visit, page, text, message):
    visitor = visit(page, corpus="demo").set(SENTENCE, text)
    assert message in visitor.text
    assert len(visitor.link.get("text", "")) < 2_000


def test_five_hundred_words_stay_readable(visit):
    visitor = visit().set(SENTENCE, " ".join(f"w{i}" for i in range(500)))
    assert len(visitor.bars) == 48
    assert "first 48 of 500" in visitor.text


def test_settings_that_leave_no_vocabulary_are_named(visit):
    assert "Lower min_df" in visit(min_df="99").text


def test_removed_stop_words_are_shown(visit):
    visitor = visit("tokens", text="it was not good, never again", stop="english")
    assert "<del>it</del>" in visitor.html and "<del>was</del>" in visitor.html
    assert "decoded not " in visitor.text and "never 1 [UNK]" in visitor.text


def test_the_preset_numbers_words_as_first_seen(visit):
    visitor = visit("tokens").press("Preset: three sentences and a new word")
    assert "i 2 i erase 4 erase and 5 and still 1 [UNK] write 3 write again 6 again" in visitor.text


def test_a_step_can_be_switched_off(visit):
    assert "Good 1 [UNK]" in visit("tokens", text="Good", skip="lowercase").text


def test_the_vocabulary_is_searchable(visit):
    text = visit("tokens").set("Search the vocabulary", "wond").text
    assert "id count wonderful 25 1 No more [UNK]" in text


def test_word_order_counts_only_with_bigrams(visit):
    visitor = visit("matrix")
    assert "The same row" in visitor.text
    assert "Different rows" in visitor.set("Count bigrams", True).text


def test_a_row_in_csr_and_the_memory_of_all(visit, pets):
    visitor = visit("matrix", own=pets, text="dog dog fish", weighting="count")
    assert "term dog [UNK] indices 1 3 data 2 1 indptr 0 2 4 6" in visitor.text
    assert "Dense 48 B Sparse (CSR) 60 B" in visitor.text


def test_sentence_and_weighting_follow_the_visitor(visit):
    visitor = visit().set(SENTENCE, "a good film").set("Weighting", "binary")
    assert "(columns): Presence" in visitor.go("matrix").text
    visitor.go("vectors").go("weights")
    assert visitor.bars == {"a": "1", "good": "1", "film": "1"}
    assert visitor.link == {"text": "a good film", "weighting": "binary"}


def test_a_mangled_link_falls_back_to_defaults(visit):
    mangled = dict.fromkeys(["corpus", "weighting", "cap", "bigrams", "skip", "lang", "x"], "-9,é")
    assert visit(**mangled).bars == visit().bars


def test_own_texts_are_seen_by_no_one_else_and_enter_no_link(visit):
    mine = visit(own=from_lines("secret words\nmore words"), text="secret")
    assert mine.bars == {"secret": "0.693"} and "corpus" not in mine.link
    assert visit(text="secret", corpus="own").bars == {"secret": "[UNK]"}


def exported(visit, page, **link):
    visitor, variables = visit(page, opened=["folded-code"], **link), {}
    exec(visitor.app.code[0].value, variables)
    return visitor, variables["result"]


def test_your_formula_part_by_part(visit, pets):
    visitor = visit(own=pets, text="cat cat red").set("Weighting", "yours")
    assert "tf = 1 + log₁₀(count) idf = log₁₀(N ÷ df)" in visitor.text
    assert "SMART ltc" in visitor.text and visitor.bars == {"cat": "1", "red": "0"}
    visitor.set("Normalization", "none").set("Log base", "2")
    assert "Your formula (ltn)" in visitor.text and visitor.bars == {"cat": "2", "red": "0"}
    assert "1 + log₂( 2 count ) = 2 tf" in visitor.text
    assert visit(own=pets, **visitor.link | {"text": "cat cat red"}).bars == visitor.bars
    # Another preset brings all of its parts: 2 ÷ (2 + 1.5 × (0.25 + 0.75 × 3 ÷ 2)) × ln 2.
    assert visitor.set("Start from", "bm25").bars["cat"] == "0.341"
    assert "No SMART code" in visitor.text


@pytest.mark.parametrize(
    ("weighting", "shown"), [("tfidf-sublinear", ": Sublinear TF-IDF"), ("apc", "SMART apc")]
)
def test_a_link_may_name_any_weighting(visit, weighting, shown):
    assert shown in visit("matrix", weighting=weighting).text


@pytest.mark.parametrize(
    "link",
    [
        {"tf": "log-average", "norm": "pivoted", "base": "2", "stem": "english"},
        {"formula": "bm25", "k1": "0.5", "b": "1.0", "skip": "lowercase"},
    ],
    ids=["SMART", "BM25"],
)
def test_the_script_follows_your_formula(visit, link):
    visitor, result = exported(visit, "weights", weighting="yours", **link)
    terms = result.itertuples()
    assert visitor.bars == {t.token: number(t.weight, 3) if t.known else "[UNK]" for t in terms}


def test_a_stem_shows_the_words_that_it_merges(visit):
    own = from_lines("loved it\nloving, loved\nnot this")
    visitor = visit(own=own, text="loves", stem="english")
    assert visitor.bars == {"love": "0.405"}
    assert "Words with the stem “love” loved 2 loving 1" in visitor.text


def test_documents_open_on_their_key_words_by_title(visit):
    books = {"title": ["Whales", "*Bees*"], "text": ["the sea the whale whale", "the hive"]}
    visitor = visit(own=Corpus(pd.DataFrame(books).assign(label="")))
    assert "Key words of “Whales”" in visitor.text
    assert list(visitor.bars.items()) == [("whale", "0.277"), ("sea", "0.139"), ("the", "0")]
    assert visitor.set("Document", "2").bars == {"hive": "0.347", "the": "0"}
    assert "document" not in visitor.link
    assert "*Bees*" in visitor.go("matrix").text


def test_the_script_gives_a_documents_key_words(visit):
    visitor, result = exported(visit, "weights", of="document", document="3")
    assert visitor.bars == {t.token: number(t.weight, 3) for t in result.itertuples()}


def test_own_texts_come_first_in_their_language(visit):
    own = from_lines("A entrega atrasou e o produto veio com defeito\nGostei muito da loja")
    visitor = visit(own=own)
    assert "entrega" in visitor.bars and "[UNK]" not in visitor.bars.values()
    assert not [button for button in visitor.app.button if "IMDB" in button.label]
    assert "enredo" in visitor.go("matrix").text


def test_a_small_matrix_shows_its_numbers(visit, pets):
    assert "red cat 0.35 red dog 0.35" in visit("matrix", own=pets).text


def test_the_published_tables_open_with_their_formulas(visit):
    visitor = visit("matrix", input="counts")
    assert "SMART lnc" in visitor.text and "SaS 1.00 0.94 0.79 PaP 0.94 1.00 0.69" in visitor.text
    visitor.set("tf", "count").set("Published table", "plays")
    assert "battle 0.074 0 0.222 0.282 21 0.246" in visitor.text
    assert "battle 0.246 0 0.454 0.520" in visitor.set("tf", "log").text


def test_a_typed_table_with_its_script_and_its_faults(visit):
    typed = "A B df\n<b>'x' 9 0 10\ny 99 9 100\nN = 1000"
    visitor, result = exported(visit, "matrix", input="counts", table="plays", counts=typed)
    assert result.tolist() == [[2, 0], [2, 1]]
    assert "<b>'x' 2 0 10 2 y 2 1 100 1" in visitor.text and "Counts from" not in visitor.text
    assert "needs 2 numbers" in visitor.set("Counts to edit or paste", "a 1 2\nb 3").text


def test_the_presenter_view_keeps_the_lessons_subjects(visit):
    visitor = visit(present="1", weighting="tfidf-sklearn")
    assert "Two formulas called TF-IDF" in visitor.text
    assert "takes 7.04 kB dense" in visitor.go("matrix").text


@pytest.mark.parametrize("corpus", ["demo", "demo-pt", "lesson-a", "rotten-tomatoes", "imdb-train"])
def test_the_exercises_accept_what_the_pages_show(visit, corpus):
    opened, text = ["folded-exercises"], "I erase the good filme, zzyzx"
    visitor = visit(corpus=corpus, text=text, weighting="manning", opened=opened)
    word = re.search(r"“(\w+)” is in", visitor.text)[1]
    shown = visit(corpus=corpus, text=text, weighting="manning", word=word).text
    assert "Right." in visitor.set("Answer 1", re.search(r"= ([\d.]+) idf", shown)[1]).text

    visitor = visit("matrix", corpus=corpus, text=text, weighting="count", opened=opened)
    n_columns = re.search(r"of ([\d,]+) columns", visitor.text)[1]
    start, end = map(int, re.search(r"places (\d+) up to (\d+)", visitor.text).groups())
    visitor.set("Answer 1", n_columns).set("Answer 2", str(end - start))
    assert visitor.text.count("Right.") == 2


def test_the_exercises_follow_a_typed_table(visit):
    visitor = visit("matrix", input="counts", opened=["folded-exercises"]).set("Answer 1", "2.58")
    assert "Right. tf = 1 + log₁₀(count) = 1 + log₁₀(38) = 2.5798." in visitor.text


def test_the_matrix_names_the_words_that_leave_no_mark(visit):
    assert "Unknown, so left out: tiktok" in visit("matrix", text="good tiktok").text
    assert "left out" not in visit("matrix", text="good tiktok", weighting="count").text
