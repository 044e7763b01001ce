import random

import pytest

from textlab.text.informal import normalize_informal


@pytest.mark.parametrize("encoding", ["cp1252", "latin-1", "mac-roman"])
def test_mojibake_is_undone(encoding):
    text = "It wasn’t ótimo, não é? 😡"
    assert normalize_informal(text.encode().decode(encoding)) == text


def test_mojibake_of_mojibake():
    once = "won’t".encode().decode("cp1252")
    assert normalize_informal(once.encode().decode("cp1252")) == "won’t"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r"wasn\'t \"fun\"", 'wasn\'t "fun"'),
        (r"wasn\u2019t \ud83d\ude00", "wasn’t 😀"),
        ("wasn''t, wasn?t, wasn\ufffdt, wasn&amp;#39;t", "wasn't, wasn't, wasn't, wasn't"),
        ("See https://superb.example/a?b=1&t=2, then", "See , then"),
        ("(www.awful.example) bit.ly/x1 loja.com.br", "( )"),
        ("@lovely_air write to best.deal@shop.example.", "write to ."),
        (
            "sooo sloooow, Goooood, COOOOL, reallyyy, realllly",
            "so slow, Good, COOL, really, really",
        ),
        ("muitoooo pésssssimo kkkkkk", "muito péssimo kkk"),
        ("#WorstTripEver #not_happy #nuncamais", "Worst Trip Ever not happy nunca mais"),
        ("#NASARocks #notebook late#sobad", "NASA Rocks notebook late so bad"),
    ],
)
def test_what_was_meant(typed, meant):
    assert " ".join(normalize_informal(typed).split()) == meant


@pytest.mark.parametrize(
    "text",
    [
        "“IRMÃ” NÃO, até AMANHÃ… château, São Tomé",
        "Henry VIII paid 1000 for an XXL and/or #1 in C# @ 5",
        r"C:\users\new.txt",
        "muito bom.com certeza",
        "Why? Really?! 好好好",
    ],
)
def test_plain_text_is_left_alone(text):
    assert normalize_informal(text) == text


def test_each_word_is_treated_alone():
    rng = random.Random(0)
    pieces = [*"@#./\\'?aat_Ãé©", "http://", "www.", "com", "ooo", "Bad", "â€™"]
    for _ in range(300):
        words = ["".join(rng.choices(pieces, k=5)) for _ in range(4)]
        assert normalize_informal("\n".join(words)).split("\n") == [*map(normalize_informal, words)]
