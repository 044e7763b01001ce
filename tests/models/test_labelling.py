import numpy as np
import pandas as pd
import pytest

from tests.models.feedback import NAMES, TEXTS, TRUTH
from textlab.models.pool import TextPool
from textlab.models.tagging.labelling import ENOUGH_CHECKS, ActiveLearner, Answer, Labelling
from textlab.runtime.memo import size_of
from textlab.tables.analysis.tag_columns import resume, tag_columns
from textlab.tables.reading import read_file
from textlab.tables.writing import table_bytes, with_results

START = Labelling(dict.fromkeys(NAMES, ""))


def learner_for(labelling, texts=TEXTS):
    return ActiveLearner(TextPool.of(texts), np.arange(len(texts)), labelling)


def answer(learner, truth, n):
    for _turn in range(n):
        asked = learner.question
        labelling = learner.labelling.answered(
            Answer(asked.row, (truth[asked.row],), asked.at_random)
        )
        learner = ActiveLearner(learner.pool, learner.rows, labelling, learner)
    return learner


def test_it_says_how_good_it_is_only_from_enough_random_rows():
    early = answer(learner_for(START), TRUTH, 3 * ENOUGH_CHECKS - 1)
    assert early.quality().sentence.startswith("Too few")
    assert "20 of 20 rows" in answer(early, TRUTH, 1).quality().sentence


def test_labels_that_mean_nothing_are_not_called_learned():
    noise = np.random.default_rng(0).choice(NAMES, len(TEXTS)).tolist()
    quality = answer(learner_for(START), noise, 75).quality()
    assert quality.checked == 25 and quality.right < 15


def test_undo_asks_the_same_row_again_and_restores_the_guesses():
    before = answer(learner_for(START), TRUTH, 2)
    after = answer(before, ["staff"] * len(TEXTS), 1)
    undone = ActiveLearner(after.pool, after.rows, after.labelling.undone(), after)
    assert undone.question == before.question and undone.question.at_random
    assert undone.chances == pytest.approx(before.chances, abs=1e-4)


def test_copies_share_a_label_and_the_questions_come_to_an_end():
    learner = learner_for(START, ["late again", "late again", "", "hmm"])
    learner = answer(learner, ["price", "price", "", "staff"], 2)
    assert learner.question is None and learner.tags.tolist() == ["price", "price", "", "staff"]


def test_no_change_of_the_categories_loses_a_label():
    work = START.answered(Answer(0, ("delivery", "price"))).answered(Answer(1, ("price",)))
    assert list(work.with_categories({"new": ""}).categories) == ["new", "delivery", "price"]
    assert len(work.answered(Answer(1)).labelled) == 2
    for new, labels in [
        ("cost", [("cost", "delivery"), ("cost",)]),
        ("delivery", [("delivery",), ("delivery",)]),
        ("(none)", [("delivery",), ("(none)",)]),
    ]:
        renamed = work.renamed("price", new)
        assert [answer.categories for answer in renamed.labelled] == labels
        assert "price" not in renamed.categories


@pytest.mark.parametrize("format", ["csv", "xlsx", "parquet"])
def test_a_download_resumes_the_work_even_twice(format):
    work = Labelling({"-1, bad": "dear: very", "preço": "", "unused": ""})
    frame = pd.DataFrame({"text": TEXTS})
    for given in [Answer(3, ("-1, bad", "preço"), True), Answer(9, ("(none)",))]:
        work = work.answered(given)
        columns = tag_columns(learner_for(work), len(TEXTS))
        assert ((columns["tag_label"] == "") | (columns["tag_guess"] == "")).all()
        frame = read_file(table_bytes(with_results(frame, columns), format), f"a.{format}").frame
        assert resume(frame) == work


def test_labels_typed_into_the_download_count():
    frame = pd.DataFrame({"tag_label": ["PRICE ", "new", ""], "tag_guess": ["", "", "price"]})
    work = resume(frame)
    assert list(work.categories) == ["price", "new"]
    assert work.answers == (Answer(0, ("price",)), Answer(1, ("new",)))


def test_labels_resume_only_on_the_column_that_they_were_given_for():
    frame = pd.DataFrame({"liked": TEXTS, "disliked": TEXTS[::-1], "other": TEXTS})
    works = {name: START.answered(Answer(row, ("price",))) for row, name in enumerate(frame)}
    for name in ["disliked", "liked"]:
        frame = with_results(frame, tag_columns(learner_for(works[name]), len(TEXTS), name))
    assert resume(frame, "liked") == works["liked"]
    assert resume(frame, "disliked") == works["disliked"]
    assert resume(frame, "other") is None
    assert resume(frame.rename(columns={"liked": "good"}), "good") == works["liked"]


def test_learners_that_share_a_start_learn_what_each_would_alone():
    start = learner_for(START)
    for row, name in [(3, "price"), (40, "staff")]:
        work = START.answered(Answer(row, (name,))).answered(Answer(7, ("delivery",), True))
        shared, alone = ActiveLearner(start.pool, start.rows, work, start), learner_for(work)
        np.testing.assert_allclose(shared.chances, alone.chances, atol=1e-5)
        assert shared.question == alone.question
        assert size_of(shared) < size_of(start.pool)
