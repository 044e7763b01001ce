import pytest

from textlab.runtime.locations import ASSETS
from textlab.ui.corpus_input import from_lines
from textlab.ui.your_file.upload import Upload


@pytest.fixture
def survey(visit):
    return visit("your_file").press("Use the sample file").go("groups")


def test_the_sample_shows_the_store_that_stands_out_and_why(survey):
    assert "More negative than the rest: “Station”" in survey.text
    assert "Over time" in survey.text and "The score of “queue”" in survey.text
    assert len(survey.app.get("download_button")) == 2
    survey.set("Texts", "Station").set("Compare", "Harbour").set("With", "Campus")
    assert "More in Campus (38 texts)" in survey.text
    assert survey.link == {}


def test_every_way_to_group_draws(survey):
    for way in ("column date", "column stars", "column id", "column sentiment", "topic", "length"):
        assert "All texts" in survey.set("Group by", way).text


def test_topics_are_added_to_the_downloads_on_request(survey):
    survey.press("Add the topics")
    assert "Add the topics" not in [button.label for button in survey.app.button]
    assert not survey.workspace.tasks and "problem" not in survey.html


def test_the_script_gives_the_numbers_on_the_screen(survey, monkeypatch):
    monkeypatch.chdir(ASSETS)
    survey.opened = ["folded-code", "folded-exercises"]
    exec(survey.run().app.code[0].value, script := {})
    station, queue = script["result"][0], script["words"].first.terms[0]
    assert f"“Station” ({station.share:.0%})" in survey.text
    assert f"Its counts, {queue.inside} and {queue.outside}," in survey.text


def test_dates_that_could_be_read_two_ways_are_named_and_can_be_switched(visit):
    rows = "".join(f"0{day}/01/2025,It was a wonderful meal for {day}\n" for day in range(1, 7))
    visitor = visit()
    visitor.workspace.replace_upload(Upload("a.csv", f"Date,Comment\n{rows}".encode()))
    text = visitor.go("your_file").go("groups").text
    assert "read as March 4" in text and "2025-06" in text
    text = visitor.set("Days come first", True).text
    assert "read as 3 April" in text and "2025-06" not in text


def test_a_built_in_corpus_is_grouped_by_label(visit):
    visitor = visit("groups", corpus="demo", first="positive")
    assert "More in positive" in visitor.text and not visitor.app.get("download_button")


@pytest.mark.parametrize("typed", ["one", "?\n!", "好\n不好 | a"])
def test_almost_nothing_gets_a_message(visit, typed):
    assert "tl-notice" in visit("groups", own=from_lines(typed)).html


def test_a_group_without_dates_is_not_offered_over_time(visit):
    lines = [f"A lovely coffee {i},north,2024-0{i % 3 + 1}-20" for i in range(20)]
    lines += [f"An awful coffee {i},south," for i in range(6)]
    visitor = visit()
    content = "\n".join(["comment,store,date", *lines])
    visitor.workspace.replace_upload(Upload("a.csv", content.encode()))
    visitor.go("your_file").go("groups")
    assert visitor.control("Texts").options == ["All texts", "north"]
    assert "Negative verdicts: north" in visitor.set("Texts", "north").text
