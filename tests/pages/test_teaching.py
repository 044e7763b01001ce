import re
from urllib.parse import parse_qsl

import pytest

from textlab.charts.blocks import number, percent
from textlab.models.comparison import PRESETS
from textlab.runtime.locations import APP_FOLDER
from textlab.teaching.exercise import Exercise
from textlab.ui.corpus_input import from_lines
from textlab.ui.shell import PAGES

LESSON_PLANS = (APP_FOLDER / "docs" / "teaching.md").read_text(encoding="utf-8")
ODD = "It's \"good\" \\n {x} '''); raise SystemExit #"


def exported(visit, page, **link):
    """The visitor, and the variables that the page's script leaves."""
    visitor, variables = visit(page, opened=["folded-code"], **link), {}
    exec(visitor.app.code[0].value, variables)
    return visitor, variables


@pytest.mark.parametrize(
    "link",
    [
        {"text": ODD},
        {"weighting": "tfidf-sklearn", "bigrams": "1", "stop": "english", "cap": "40"},
        {"cleaner": "minimal", "skip": "lowercase", "own": from_lines(f"{ODD} | a\nThe plot")},
    ],
)
def test_the_script_gives_the_bars(visit, link):
    visitor, script = exported(visit, "weights", **link)
    terms = script["result"].itertuples()
    assert visitor.bars == {t.token: number(t.weight, 3) if t.known else "[UNK]" for t in terms}


@pytest.mark.parametrize("weighting", ["count", "nb"])
def test_the_script_gives_the_matrix(visit, weighting):
    visitor, script = exported(visit, "matrix", weighting=weighting)
    cells = script["result"].tocoo()
    titles = [
        f'title="{script["terms"][j]}: {number(v)}"'
        for j, v in zip(cells.col, cells.data, strict=True)
    ]
    assert all(title in visitor.html for title in titles)
    assert visitor.html.count('<td class="') == len(titles)


@pytest.mark.parametrize("texts", ["typed", "corner"])
def test_the_script_gives_the_heatmaps(visit, texts):
    visitor, script = exported(visit, "similarity", corpus="rotten-tomatoes", texts=texts)
    for shown, cosines in zip(visitor.heatmaps, script["result"], strict=True):
        assert shown == pytest.approx(cosines.ravel(), abs=0.00051, nan_ok=True)


@pytest.mark.parametrize("link", [{"method": "joined", "weighted": "1"}, {"query": "5", "k": "7"}])
def test_the_script_gives_the_neighbours_and_accuracy(visit, link):
    visitor, script = exported(visit, "neighbours", corpus="rotten-tomatoes", curves="", **link)
    for rank, row in enumerate(script["result"].head(5).itertuples(), start=1):
        assert f"{rank} {row.similarity:.3f} {row.label}" in visitor.text
    assert f": {percent(script['accuracy'])} (" in visitor.text


@pytest.mark.parametrize("page", [page for page in PAGES if page != "your_file"])
def test_each_page_has_two_or_three_exercises(visit, page):
    visitor = visit(
        page, opened=["folded-exercises"], corpus="rotten-tomatoes", curves="", rows="tfidf"
    )
    assert visitor.html.count("tl-question") in (2, 3)


def test_a_wrong_answer_gets_the_worked_steps(visit):
    visitor = visit(own=from_lines("red cat\nred dog"), text="cat dog", opened=["folded-exercises"])
    assert "Not quite. idf = ln(N ÷ df) = ln(2 ÷ 1) = 0.6931" in visitor.set("Answer 1", "2").text
    assert "Right." in visitor.set("Answer 1", "0,69").text


@pytest.mark.parametrize(
    ("answer", "typed", "verdict"),
    [
        (81_377, "81,377", True),
        (81_377, "81.377", True),
        (3, "3.4", False),
        (-0.5775, "−0.58", True),
        (50, "50%", True),
        (0.25, "25%", True),
        (0.25, "25", False),
        (125, "0.125", False),
        (1, "one", None),
    ],
)
def test_answers_are_read_as_people_type_them(answer, typed, verdict):
    assert Exercise("", answer, "").is_right(typed) is verdict


def test_the_script_gives_the_comparison(visit):
    visitor, script = exported(visit, "compare", corpus="rotten-tomatoes", rows="tfidf")
    assert len(script["result"]) == 2
    for scores in script["result"].values():
        assert f"{percent(scores.accuracy)} ({100 * scores.interval[0]:.1f}–" in visitor.text
        assert f" {scores.macro_f1:.3f} " in visitor.text


@pytest.mark.parametrize(
    "address", sorted(set(re.findall(r"\(http://localhost:8501/(\S*\?\S+)\)", LESSON_PLANS)))
)
def test_every_setting_in_the_lesson_plans_is_understood(visit, address):
    path, _, query = address.partition("?")
    link, page = dict(parse_qsl(query)), path.replace("-", "_") or "weights"
    if "preset" in link:
        assert link.pop("preset") in PRESETS
    # A smaller corpus keeps this quick.
    smaller = {"corpus": "rotten-tomatoes"} if PAGES[page].corpus == "imdb-train" else {}
    if link.get("corpus") == "imdb-train":
        link["corpus"] = "rotten-tomatoes"
    visitor = visit(page, **{"rows": "tfidf"} | smaller | link)
    assert link.items() <= visitor.link.items()
