import re

import pytest

from tests.models.feedback import TEXTS
from textlab.charts.blocks import number
from textlab.runtime.memo import Memo
from textlab.tables.analysis.classifying import Sentiment
from textlab.ui.cached import tags, verdicts
from textlab.ui.corpus import built_in
from textlab.ui.corpus_input import from_lines

ODD = "**x** <b>y</b> $z$"


def own(*more):
    return from_lines("\n".join([*TEXTS, *more]))


def names(visitor):
    return re.findall(r'class="tl-badge">\d+</span><b[^>]*>(.*?)</b>', visitor.html)


def run_script(visitor):
    exec(visitor.app.code[0].value, variables := {})
    return variables


def test_topics_opens_on_topics_says_its_method_and_its_script_agrees(visit):
    visitor = visit("topics", corpus="demo", topics="3", opened=["folded-code"])
    script = run_script(visitor)
    assert names(visitor) == script["result"]["name"].tolist() and len(names(visitor)) == 3
    assert "TF-IDF alone" in visitor.text and "% negative" in visitor.text
    phrase = script["model"].topics_[0].phrases[0]
    assert f"× {number(phrase.idf)} idf = {number(phrase.weight)} weight" in visitor.text


def test_only_the_complaints(visit):
    lines = ["awful, terrible soup", "horrible, awful bed", "wonderful view", "excellent coffee"]
    visitor = visit("topics", own=from_lines("\n".join(lines)), complaints="1")
    assert "N = 2" in visitor.text and "soup" in visitor.text and "coffee" not in visitor.text


def test_a_rename_outlasts_a_reload_and_other_numbers_of_topics(visit):
    visitor = visit("topics", own=own(), opened=["popover-rename"]).set("Topics", 3)
    visitor.control("Name").set_value(ODD)
    visitor.press("Rename")
    reloaded = visit("topics", workspace=visitor.workspace)
    assert ODD in reloaded.text and len(names(reloaded)) == 3 and ODD not in str(reloaded.link)
    assert f"“{ODD}”, among 3 topics" in reloaded.set("Topics", 25).text
    assert "fit none" not in reloaded.set("Topics", 3).text
    assert ODD not in reloaded.press("Undo").text


def test_merging_and_reading_every_row(visit):
    visitor = visit("topics", own=own(), opened=["popover-merge", "folded-rows"])
    visitor.set("Topics", 3).press("Merge")
    assert len(names(visitor)) == 2 and len(visitor.app.dataframe[0].value) == 72


def test_duplicates_are_listed(visit):
    lines = ["The soup was cold and late", "Fine", "the soup was cold and late"]
    corpus = from_lines("\n".join([*lines, "The soup was cold and late!!"]))
    table = visit("topics", own=corpus, opened=["folded-duplicates"]).app.dataframe[0].value
    assert table[["Row", "Copy"]].to_numpy().tolist() == [[1, "first"], [3, "exact"], [4, "near"]]


@pytest.mark.parametrize("page", ["topics", "tag"])
def test_texts_without_words_get_a_message(visit, page):
    assert "None of the texts has a word." in visit(page, own=from_lines("?\n...")).text


def test_typed_categories_tag_every_row_and_the_script_agrees(visit):
    visitor = visit("tag", own=own(), opened=["folded-code"])
    visitor.control("Categories, one on each line").set_value(f"delivery\nprice\n{ODD}: staff")
    visitor.press("Use these categories")
    assert "Too few to say" in visitor.text and "TF-IDF alone" in visitor.text
    counts = run_script(visitor)["result"]["prediction"].value_counts()
    assert len(counts) == 3
    assert all(f"{name} {count} ·" in visitor.text for name, count in counts.items())


def test_categories_come_from_the_topics(visit):
    visitor = visit("topics", own=own()).set("Topics", 3)
    topics = names(visitor)
    visitor.go("tag").press("Take them from the topics")
    assert all(f"{name} 36 ·" in visitor.text for name in topics)


def test_a_merge_keeps_the_name_that_the_visitor_typed(visit):
    visitor = visit("topics", own=own(), opened=["popover-rename", "popover-merge"])
    visitor.set("Topics", 3).control("Name").set_value("Mine")
    visitor.press("Rename").run().press("Merge")
    assert len(names(visitor)) == 2 and names(visitor)[0] == "Mine"


def test_topics_draws_while_the_verdicts_are_still_on_their_way(visit, monkeypatch):
    monkeypatch.setitem(verdicts._QUICK_CHARACTERS, Sentiment.WORDS, 0)
    assert "% negative" in visit("topics", own=own()).text


def test_no_share_is_claimed_where_few_texts_or_none_have_a_verdict(visit):
    lines = ["awful, terrible soup", "the bus leaves at 7", "room 12 is upstairs", "it is Tuesday"]
    visitor = visit("topics", own=from_lines("\n".join(lines))).set("Topics", 1)
    assert "1 of 1 negative" in visitor.text and "% negative" not in visitor.text
    visitor = visit("groups", own=from_lines("房间很干净|a\n早餐不好吃|b"))
    assert "No text has a verdict" in visitor.text and "within noise" not in visitor.text


def test_a_large_built_in_corpus_is_tagged_by_a_sample_that_the_script_shares(visit, monkeypatch):
    monkeypatch.setattr(tags, "BUILT_IN_ROWS", 200)
    monkeypatch.setattr(built_in("rotten-tomatoes"), "memo", Memo(100))
    visitor = visit("tag", corpus="rotten-tomatoes", opened=["folded-code"])
    assert "sample of 200 of the 8,530 texts" in visitor.text
    counts = run_script(visitor)["result"]["prediction"].value_counts().drop("", errors="ignore")
    assert len(counts) > 1 and all(f"{name} {n} ·" in visitor.text for name, n in counts.items())


def test_too_many_labels_to_start_from_are_refused(visit, monkeypatch):
    monkeypatch.setattr("textlab.ui.tag_parts.MAX_GIVEN_LABELS", 1)
    visitor = visit("tag", own=own("late again | delivery", "too dear | price"))
    assert "these texts have 2" in visitor.press("Start from the labels that the texts have").text
    assert not visitor.workspace.made[visitor.workspace.corpora["own"].key]
