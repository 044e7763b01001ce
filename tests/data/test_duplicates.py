import numpy as np
import pytest

from textlab import load_corpus
from textlab.data.duplicates import find_duplicates

LATE = "My parcel was left outside in the rain and the books inside were soaked through"


def test_exact_and_near_groups():
    found = find_duplicates(["Too slow", "", "fine", " too  SLOW", "", "Too slow!", "Fine."])
    assert found.exact.tolist() == [0, 1, 2, 0, 4, 5, 6]
    assert found.near.tolist() == [0, 1, 2, 0, 4, 0, 2]
    assert np.flatnonzero(found.is_copy).tolist() == [3, 5, 6]
    assert [rows.tolist() for rows in found.groups()] == [[0, 3, 5], [2, 6]]


@pytest.mark.parametrize(
    ("first", "second", "near"),
    [
        ("Cold soup (case A-17)", "Cold soup (case A-2093)", True),
        (LATE, f"RT @ana: {LATE} https://t.example/x", True),
        (LATE, LATE.replace("soaked", "soakd"), True),
        (LATE, LATE.replace("was", "was not"), False),
        ("The soup was good", "The soup was bad", False),
        ("nota 10", "nota 0", False),
        ("👍", "👎", False),
        ("?", "!", False),
    ],
)
def test_what_is_near(first, second, near):
    assert find_duplicates([first, second]).is_copy.tolist() == [False, near]


def test_copies_are_found_among_many_and_a_shared_footer_joins_nothing():
    texts = [text for text in load_corpus("rotten-tomatoes")["text"][:900] if len(text) > 80]
    texts = [f"{text} {LATE} {LATE[::-1]}" for text in texts]
    found = find_duplicates([*texts, *(f"Fwd: {text}" for text in texts[:100])])
    assert found.near.tolist() == [*range(len(texts)), *range(100)]


def test_no_texts():
    assert find_duplicates([]).groups() == []
