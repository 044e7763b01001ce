import pytest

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
    assert (
        "id count wonderful 25 1 Unknown"
        in visit("tokens").set("Search the vocabulary", "wond").text
    )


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
