import pickle

import numpy as np
import pandas as pd
import pytest

from textlab import TextClassifier, TextlabError, load_corpus, read_table
from textlab.runtime.locations import ASSETS
from textlab.tables.analysis import classifying
from textlab.tables.analysis.classifying import classify_table
from textlab.tables.analysis.training import train_on_table
from textlab.tables.reading import read_file
from textlab.tables.writing import table_bytes

GOOD, BAD = "A wonderful, excellent film that I loved.", "An awful, boring waste of time."


def table_of(texts, labels):
    frame = pd.DataFrame({"text": texts, "label": labels})
    return read_file(table_bytes(frame, "csv"), "a.csv")


def topics(n=60):
    rng = np.random.default_rng(0)
    words = {"fruit": "apple pear plum", "tool": "hammer saw drill", "pet": "dog cat rabbit"}
    labels = [list(words)[i % 3] for i in range(n)]
    texts = [" ".join([*rng.choice(words[c].split(), 3), f"item{i}"]) for i, c in enumerate(labels)]
    return texts, labels


def test_shares_abstentions_and_accuracy():
    table = table_of([GOOD, BAD, GOOD, "", GOOD, BAD], ["POS", "neg", "neg", "pos", "neutral", ""])
    classified = pickle.loads(pickle.dumps(classify_table(table)))
    assert (classified.counts, classified.abstentions) == ({"negative": 2, "positive": 3}, 1)
    assert classified.results["note"][3] and 3 not in classified.least_certain()
    scoring = classified.score()
    assert scoring.evaluation.confusion.tolist() == [[1, 1], [0, 1]]
    assert (scoring.evaluation.accuracy, scoring.unmatched) == (0.5, 1)
    assert not (classified.has_other_labels or classified.is_unsuited)


def test_codes_count_only_once_accepted():
    classified = classify_table(table_of([GOOD, BAD], ["1", "0"]))
    assert classified.score().evaluation is None
    assert classified.score(accept_proposed=True).evaluation.accuracy == 1


def test_labels_of_another_kind_are_not_scored_and_blame_no_model():
    classified = classify_table(table_of([GOOD, BAD, GOOD], ["ham", "spam", "good"]))
    assert classified.has_other_labels and not classified.is_unsuited
    assert classified.score().evaluation is None


def test_a_model_is_unsuited_only_where_it_cannot_read_the_words():
    assert classify_table(table_of(["这部电影", "很好看"], ["", ""])).is_unsuited
    mostly_blank = "id,comment\n1,\n2,\n3,-\n4,\n5," + BAD.replace(",", "")
    assert not classify_table(read_file(mostly_blank.encode(), "a.csv")).is_unsuited


def test_a_rating_is_compared_with_the_verdicts_and_not_scored():
    texts = [BAD, GOOD, BAD, GOOD, GOOD, BAD, ""]
    frame = pd.DataFrame({"stars": list("1235541"), "review": texts})
    classified = classify_table(read_file(table_bytes(frame, "csv"), "a.csv"))
    rating = classified.rating
    assert (rating.low, rating.low_and_negative) == (2, 1)
    assert (rating.high, rating.high_and_positive) == (3, 2)
    assert rating.opposed.tolist() == [1, 5] and classified.score().evaluation is None


def test_training_rows_are_marked_and_not_scored():
    learned = load_corpus("imdb-train").iloc[0]
    classified = classify_table(table_of([learned["text"], BAD], [learned["label"], "negative"]))
    scoring = classified.score()
    assert (scoring.trained_on, scoring.evaluation.n) == (1, 1)
    assert (classified.results["note"] != "").tolist() == [True, False]


def test_the_sample_holds_no_training_text():
    assert not TextClassifier.pretrained().seen(read_table(ASSETS / "sample.csv")["review"]).any()


def test_batches_change_nothing(monkeypatch):
    table, fractions = read_file(ASSETS / "sample.csv"), []
    whole = classify_table(table).results
    monkeypatch.setattr(classifying, "_BATCH_CHARACTERS", 1_000)
    assert classify_table(table, progress=fractions.append).results.equals(whole)
    assert len(fractions) > 3 and fractions == sorted(fractions) and fractions[-1] == 1


def test_training_finds_the_wrong_label_and_fills_the_gaps():
    texts, labels = topics()
    typed = ["pet", "TOOL ", "", *labels[3:]]
    trained = pickle.loads(pickle.dumps(train_on_table(table_of(texts, typed))))
    assert (trained.evaluation.correct, trained.evaluation.n) == (58, 59)
    suspects = trained.suspects[["row", "text", "label", "suggestion"]]
    assert suspects.to_numpy().tolist() == [[2, texts[0], "pet", "fruit"]]
    assert trained.results["prediction"].tolist() == ["pet", *labels[1:]]
    assert "fruit" in trained.results["note"][0] and trained.unlabelled == 1
    fruit = trained.per_class.set_index("class").loc["fruit"]
    assert (fruit["rows"], fruit["precision"], fruit["recall"]) == (19, 19 / 20, 1)
    assert "apple" in fruit["telling_words"]


def test_held_out_accuracy_cannot_come_from_memory():
    rng = np.random.default_rng(0)
    texts = ["".join(rng.choice(list("abcdefghijklmnop"), 12)) for _ in range(100)]
    trained = train_on_table(table_of(texts * 3, list(rng.choice(["a", "b"], 100)) * 3))
    assert trained.evaluation.accuracy < 0.7


def test_a_class_of_one_row_and_a_row_without_text_are_named():
    texts, labels = topics(12)
    trained = train_on_table(table_of([*texts, "a lone tulip", " "], [*labels, "flower", "pet"]))
    assert "flower" in trained.model.classes_ and trained.evaluation.n == 12
    assert "flower" in trained.notes[0] and "no text" in trained.notes[1]


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        (["a", "A"], "two different labels"),
        (["a", "b"], "Label more"),
        (range(501), "limit is 500"),
    ],
)
def test_labels_that_cannot_be_learned_are_refused(labels, cause):
    with pytest.raises(TextlabError, match=cause):
        train_on_table(table_of([f"text number {i}" for i in range(len(labels))], list(labels)))
