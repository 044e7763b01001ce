from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.estimator_checks import run_checks
from textlab import BytePairEncoder, TextlabError, load_corpus
from textlab.text.subwords import WORD, count_words

ANY_TEXT = st.text(st.characters() | st.sampled_from(" \n\tabão😀\ud83d\ude00<0xF>"))


@pytest.fixture(scope="module")
def portuguese():
    return BytePairEncoder(100).fit(load_corpus("demo-pt").text)


def recounting(texts, n_merges):
    """The method at its plainest, on strings: count every pair again after each merge."""
    words = ["|" + "||".join(word) + "|" for text in texts for word in WORD.findall(text)]
    for _ in range(n_merges):
        pairs = Counter(pair for word in words for pair in pairwise(word[1:-1].split("||")))
        if not pairs:
            return
        (left, right), count = pairs.most_common(1)[0]
        words = [word.replace(f"|{left}||{right}|", f"|{left}{right}|") for word in words]
        yield (left, right), count


def test_the_example_worked_by_hand():
    encoder = BytePairEncoder(5).fit_words({"low": 5, "lower": 2, "newest": 6, "widest": 3})
    assert encoder.merges_ == [("e", "s"), ("es", "t"), ("l", "o"), ("lo", "w"), ("n", "e")]
    assert encoder.counts_ == [9, 9, 7, 7, 6]
    assert encoder.tokenize("lowest") == ["low", "est"]
    assert encoder.split("lowest", 2) == ["l", "o", "w", "est"]
    assert [step for step, _pieces in encoder.steps("lowest")] == [0, 1, 2, 3, 4]


def test_overlapping_pairs_merge_from_the_left():
    encoder = BytePairEncoder(3).fit(["aaabdaaabac"])
    assert encoder.encode("aaabdaaabac") == [258, 100, 258, 97, 99]
    assert encoder.tokenize("aaaaa") == ["aa", "aaa"]


@given(st.lists(st.text("aab é.1\n", min_size=1, max_size=40), min_size=1, max_size=6))
def test_the_merges_equal_those_of_counting_again(texts):
    encoder = BytePairEncoder(25).fit(texts)
    assert list(zip(encoder.merges_, encoder.counts_, strict=True)) == list(recounting(texts, 25))
    assert len(set(encoder.pieces_)) == len(encoder.pieces_)


@given(st.lists(ANY_TEXT))
def test_words_are_counted_as_they_are_split(texts):
    words = Counter(word for text in texts for word in WORD.findall(text))
    assert list(count_words(texts).items()) == list(words.items())


@given(ANY_TEXT, ANY_TEXT)
@example("<0xF0>", "<0xF0>😀  \r\n\x00\x1c\u0301")
def test_decoding_inverts_encoding(portuguese, seen, text):
    for encoder in (portuguese, BytePairEncoder(20).fit([seen, "a"])):
        assert encoder.decode(encoder.encode(text)) == text
        assert encoder.decode(encoder.encode(seen)) == seen


def test_a_new_word_has_known_pieces_and_a_new_character_has_bytes(portuguese):
    assert portuguese.tokenize(" filmes")[0] == " filme"
    assert "".join(portuguese.tokenize("Não é ótimo?")) == "Não é ótimo?"
    assert portuguese.tokenize("€") == ["<0xE2>", "<0x82>", "<0xAC>"]
    assert portuguese.decode(portuguese.encode("€")[:2]) == "�"


def test_learning_stops_when_every_word_is_one_piece():
    assert BytePairEncoder(50).fit(["to to"]).merges_ == [("t", "o"), (" ", "to")]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: BytePairEncoder(-1).fit(["a"]), "n_merges"),
        (lambda: BytePairEncoder(1.5).fit(["a"]), "n_merges"),
        (lambda: BytePairEncoder().fit("one text"), "list"),
        (lambda: BytePairEncoder().fit(["", ""]), "no text"),
        (lambda: BytePairEncoder().fit_words({"a": 0}), "count"),
        (lambda: BytePairEncoder().fit(["a"]).decode([256]), "0 to 255"),
        (lambda: BytePairEncoder().fit(["a"]).encode(None), "not a string"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(TextlabError, match=message):
        call()


def test_the_conventions_of_scikit_learn():
    run_checks(BytePairEncoder(5))
