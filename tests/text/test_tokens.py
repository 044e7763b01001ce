import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer

from textlab import TextlabError, Vocabulary, tokenize
from textlab.text import tokenizing
from textlab.text.cleaning import CLEANERS
from textlab.text.excerpts import excerpt, find_word, mask, readable
from textlab.text.stop_words import language_of
from textlab.text.tokenizing import tokenize_corpus

AWKWARD = [
    "<br />",
    "&amp;",
    "&#10;",
    "don't",
    "'",
    "İ",
    "ΟΣ",
    "é",
    "e\u0301",
    "好",
    "👍🏽",
    "\u200d",
    "\xff",
    "🇧",
    "ﬁ",
    "\u0640\u064e",
    "fifteen-letters",
]
SPACES = [" ", "\n", "\t", "\xa0", "\x1c", "\u3000", "\x85", "-", "_", "\0"]
texts = st.lists(st.text(max_size=6) | st.sampled_from(AWKWARD + SPACES), max_size=12).map("".join)


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("I give it 1 star", ["i", "give", "it", "1", "star"]),
        ("don't isn’t", ["don't", "isn't"]),
        ("good.Bad<br />plot", ["good", "bad", "plot"]),
        ("3 < 5 and 7 > 2", ["3", "5", "and", "7", "2"]),
        ("a<b and c>d, I <love> it", ["a", "b", "and", "c", "d", "i", "love", "it"]),
        ('<a href="x y">Tom &amp; Jerry&#39;s</a>', ["tom", "jerry's"]),
        ("ÓTIMO filme", ["ótimo", "filme"]),
        ("O\u0301TIMO filme", ["ótimo", "filme"]),
        ("यह फिल्म अच्छी है", ["यह", "फिल्म", "अच्छी", "है"]),
        ("这部电影很好看", list("这部电影很好看")),
        ("とてもいい。ดีมาก", [*"とてもいい", "ดี", "ม", "า", "ก"]),
        ("great😀", ["great", "😀"]),
        ("👨‍👩‍👧👍🏽❤️❤", ["👨‍👩‍👧", "👍🏽", "❤", "❤"]),
        ("'quoted' the 90's, dogs'", ["quoted", "the", "90's", "dogs"]),
        ("soft\xadware\ufeff zero\u200bwidth", ["software", "zero", "width"]),
        ("?!… —", []),
        ("İstanbul istanbul I\u0307STANBUL", ["istanbul"] * 3),
        ("كتاب كتـــاب كِتَاب ﻛﺘﺎﺏ", ["كتاب"] * 4),
        ("أحمد آمن", ["أحمد", "آمن"]),
        ("שָׁלוֹם שלום", ["שלום"] * 2),
        ("ﬁnal ＦＩＮＡＬ ｶﾞガ", ["final", "final", "ガ", "ガ"]),
        ("🇧🇷🇵🇹🇦", ["🇧🇷", "🇵🇹", "🇦"]),
    ],
)
def test_standard_tokens(text, tokens):
    assert tokenize(text) == tokens


def test_minimal_makes_one_word_of_three_spellings():
    assert tokenize("Erase erase erase, don't", "minimal") == ["erase"] * 3 + ["dont"]


def test_reviews_cleaner_neither_glues_words_nor_leaves_empty_tokens():
    text = 'Good.<br /><br />Bad - 10/10  "so-so" _ (really)\n1º'
    assert tokenize(text, "reviews") == ["good", "bad", "so-so", "really"]


@pytest.mark.parametrize(
    ("text", "language", "kept"),
    [
        ("It was not good, never again", "english", ["not", "good", "never", "again"]),
        ("O filme não é bom, nunca mais", "portuguese", ["filme", "não", "bom", "nunca", "mais"]),
    ],
)
def test_stop_words_leave_negations(text, language, kept):
    assert tokenize(text, stop_words=language) == kept


@given(texts)
def test_sklearn_cleaner_equals_scikit_learn(text):
    assert tokenize(text, "sklearn") == CountVectorizer().build_analyzer()(text)


@given(texts)
def test_composed_and_decomposed_text_give_the_same_tokens(text):
    composed, decomposed = (unicodedata.normalize(form, text) for form in ("NFC", "NFD"))
    assert tokenize(composed) == tokenize(decomposed)


@pytest.mark.parametrize("cleaner", CLEANERS)
@given(corpus=st.lists(texts, max_size=5), stop_words=st.sampled_from([None, "english"]))
def test_a_corpus_is_tokenized_as_each_text_alone(cleaner, corpus, stop_words):
    tokens = tokenize_corpus(corpus, cleaner, stop_words)
    expected = [tokenize(text, cleaner, stop_words) for text in corpus]
    assert [tokens[row] for row in range(len(tokens))] == expected
    assert tokens.words == list(dict.fromkeys(word for text in expected for word in text))


@pytest.mark.parametrize("cleaner", CLEANERS)
@given(text=texts)
def test_a_long_text_is_cleaned_as_its_parts_are(cleaner, text):
    padding = " a" * 600
    assert tokenize(text + padding, cleaner) == tokenize(text, cleaner) + tokenize(padding, cleaner)


def test_a_long_text_of_many_different_ideographs():
    ideographs = [chr(code) for code in range(0x4E00, 0x5400)]
    assert tokenize("，".join(ideographs) + "ok") == [*ideographs, "ok"]


def test_words_that_differ_only_in_their_last_letter_or_length():
    words = [stem + end for n in range(40) for stem in ["x" * n] for end in "xy\0"]
    tokens = tokenize_corpus([" ".join(words)] * 2, cleaner=())
    assert tokens.words == words and tokens[1] == words


# Each took minutes while its time grew with the square of its length.
@pytest.mark.parametrize(
    ("text", "n_tokens"),
    [
        ("e" + "\u0301\u0323" * 150_000, 1),
        ("e" + "\u0301\xad\u0323\u0640" * 50_000, 1),
        ("🇧🇷" * 80_000, 80_000),
    ],
    ids=["accents", "hidden between accents", "flags"],
)
def test_an_absurd_cell_is_cleaned(text, n_tokens):
    assert len(tokenize(text, stem="english")) == tokenize_corpus([text]).lengths[0] == n_tokens
    assert find_word("zebra", text) is None
    assert len(excerpt(mask(readable(text)), 100)) == 101


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("The parcel came late and it was wet", "english"),
        ("A entrega atrasou e o produto veio com defeito", "portuguese"),
        ("Gostei de tudo, recomendo a loja", "portuguese"),
        ("El paquete llegó tarde y la caja de cartón se rompió por el camino", None),
        ("Le colis est arrivé en retard et je ne sais pas de quoi il se plaint", None),
        ("Das Paket kam spät an und die Ware war in so einem Zustand", None),
        ("快递很慢", None),
    ],
)
def test_the_language_of_texts(text, language):
    assert language_of([text]) == language


def test_blocks_and_many_long_words_change_nothing(monkeypatch):
    monkeypatch.setattr(tokenizing, "_BLOCK_CHARACTERS", 50_000)
    monkeypatch.setattr(tokenizing, "THREADS", 3)
    corpus = [" ".join(f"Longword{i * j % 30_011}," for j in range(200)) for i in range(400)]
    tokens = tokenize_corpus(corpus)
    assert [tokens[row] for row in range(400)] == [tokenize(text) for text in corpus]


@pytest.mark.parametrize(
    ("corpus", "cause"), [("one text", "list or a column"), (["a", float("nan")], "Text 1 is nan")]
)
def test_what_is_not_a_list_of_texts_is_refused(corpus, cause):
    with pytest.raises(TextlabError, match=cause):
        tokenize_corpus(corpus)


def test_an_unknown_cleaner_lists_the_known_ones():
    with pytest.raises(TextlabError, match="standard, minimal, reviews, sklearn"):
        tokenize("a", "nice")


def test_first_seen_ids_and_the_loss_in_decoding():
    vocabulary = Vocabulary(keep="first", cleaner="minimal").fit(["I write, erase", "Erase again"])
    assert vocabulary.tokens_ == ["", "[UNK]", "i", "write", "erase", "again"]
    assert vocabulary.encode("I still erase") == [2, 1, 4]
    assert vocabulary.decode([2, 1, 4, 0]) == ["i", "[UNK]", "erase", ""]


@pytest.mark.parametrize(("keep", "words"), [("frequent", ["c", "b"]), ("first", ["a", "b"])])
def test_the_cap_counts_the_reserved_entries(keep, words):
    assert Vocabulary(4, keep).fit(["a b b c c c"]).tokens_[2:] == words


def test_a_typed_unk_is_an_ordinary_word():
    assert Vocabulary().fit(["[UNK]"]).encode("[UNK]") == [2]
    assert Vocabulary(cleaner=()).fit(["[UNK]"]).encode("[UNK] other") == [2, 1]


def test_unknown_rate_for_each_size():
    rates = Vocabulary().fit(["a a b"]).unknown_rate(["a b b z"])
    assert rates.tolist() == [1, 1, 0.75, 0.25]


@pytest.mark.parametrize("bad_id", [-1, 3])
def test_ids_outside_the_vocabulary_are_refused(bad_id):
    with pytest.raises(TextlabError, match="0 to 2"):
        Vocabulary().fit(["a"]).decode([bad_id])
