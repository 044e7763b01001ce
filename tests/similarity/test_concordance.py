import pytest
from hypothesis import given
from hypothesis import strategies as st

from textlab import tokenize
from textlab.similarity.concordance import Concordance
from textlab.text.cleaning import steps_of


def marked(text, query, length=200, stem=None, **weights):
    weights = dict.fromkeys(tokenize(query, stem=stem), 1.0) | weights
    stretches = Concordance(text, steps_of("standard", stem=stem)).excerpt(weights, length)
    return "".join(f"[{text}]" if term else text for text, term in stretches)


@pytest.mark.parametrize(
    ("text", "query", "stem", "expected"),
    [
        ("Cats,<br />a CAT; scatter", "cat", "english", "[Cats], a [CAT]; scatter"),
        ("It isn’t 'it'", "isn't it", None, "[It] [isn’t] '[it]'"),
        (
            "Ac\u0327a\u0303o bem-vinda",
            "ação vindo",
            "portuguese",
            "[Ac\u0327a\u0303o] bem-[vinda]",
        ),
        ("酒店很好ok👍", "好 👍", None, "酒店很[好]ok[👍]"),
        ("nothing here", "cat", None, "nothing here"),
        ("", "cat", None, ""),
    ],
)
def test_matches_are_marked_as_they_are_spelled(text, query, stem, expected):
    assert marked(text, query, stem=stem) == expected


def test_the_excerpt_is_where_different_terms_weigh_most():
    text = f"red red red {'and so on ' * 30}a red fox {'and so on ' * 30}an owl"
    assert marked(text, "red fox", 30) == "…on a [red] [fox] and so on and so on…"
    assert marked(text, "red fox", 30, owl=3).endswith("on an [owl]")


@given(st.text("ab é.-好😀\n", max_size=80), st.integers(10, 90))
def test_an_excerpt_is_a_part_of_the_text_and_marks_every_match(text, length):
    concordance = Concordance(text, steps_of("standard"))
    assert (
        "".join(s.text for s in concordance.excerpt({"a": 1}, length)).strip("…")
        in concordance.text
    )
    whole = concordance.excerpt(dict.fromkeys(tokenize(text), 1), 100)
    assert [stretch.term for stretch in whole if stretch.term] == tokenize(text)
