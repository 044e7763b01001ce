import pytest
from hypothesis import given
from hypothesis import strategies as st

from textlab import TextlabError
from textlab.data.pasted import pack, read_lines, unpack, write_lines

TEXTS = ["A moving story", "Far too long", "A fine cast"]
LABELS = ["good", "bad", "good"]


@pytest.mark.parametrize(
    "pattern", ["{t} | {l}", "{t}|{l}", "{t} |{l}\r", "{t}\t{l}", "{l}\t{t}", "{t}\t\t{l}\n"]
)
def test_a_label_is_found_however_it_is_set_apart(pattern):
    typed = "\n".join(pattern.format(t=t, l=label) for t, label in zip(TEXTS, LABELS, strict=True))
    assert read_lines(typed).to_dict("list") == {"text": TEXTS, "label": LABELS}


def test_spreadsheet_columns_may_have_headings_titles_and_gaps():
    typed = "Film\tReview\tVerdict\nUp\tA moving story\tgood\n"
    typed += "Jaws\tFar too long\nBig\tA fine cast\tGood"
    assert read_lines(typed).to_dict("list") == {
        "text": TEXTS,
        "label": ["good", "", "good"],
        "title": ["Up", "Jaws", "Big"],
    }


def test_a_bar_in_a_text_survives_editing():
    texts, labels = ["a | b", "c|d", "plain"], ["", "x", ""]
    assert read_lines(write_lines(texts, labels)).to_dict("list") == {
        "text": texts,
        "label": labels,
    }


@given(st.text())
def test_packed_lines_unpack(lines):
    assert unpack(pack(lines)) == lines


@pytest.mark.parametrize("packed", [pack("one\ntwo\nthree")[:-5], "não", "abcd"])
def test_a_damaged_link_is_called_that(packed):
    with pytest.raises(TextlabError, match="cut off or damaged"):
        unpack(packed)
