import io

import numpy as np
import pandas as pd
import pytest

from textlab import SentenceEncoder, Tagger, TextClassifier, load_corpus
from textlab.models.cross_validation import ModelKind
from textlab.models.loading import load_classifier
from textlab.tables.analysis.classifying import classify_table
from textlab.tables.analysis.training import train_on_table
from textlab.tables.reading import read_file
from textlab.tables.writing import table_bytes

THINGS = ["apple pear plum fig", "hammer saw drill nail", "dog cat hen fox", "red blue pink grey"]
PLACES = ["here", "there", "at home", "by noon", "for sale", "in stock", "gone", "to go"]


def table_of(texts, labels):
    frame = pd.DataFrame({"text": texts, "label": labels})
    return read_file(table_bytes(frame, "csv"), "a.csv")


def learnable(names, kinds=None):
    """Sixteen short texts for each label, about one of the `THINGS`."""
    rows = [
        (f"{thing} {place}", name)
        for name, kind in zip(names, kinds or range(len(names)), strict=True)
        for thing in THINGS[kind].split()[:2]
        for place in PLACES
    ]
    return table_of(*zip(*rows, strict=True))


@pytest.fixture(scope="module")
def reviews():
    return load_corpus("rotten-tomatoes").sample(1000, random_state=0)["text"].tolist()


@pytest.mark.parametrize("copy", ["{text}.", "{text} (case {n})", "Re: {text} - Ana"])
def test_near_copies_with_random_labels_are_called_guessing(reviews, copy):
    texts = reviews[:80] + [copy.format(text=t, n=n) for n, t in enumerate(reviews[:80] * 2)]
    labels = np.random.default_rng(0).choice(["a", "b"], 80).tolist() * 3
    trained = train_on_table(table_of(texts, labels))
    assert trained.evaluation.accuracy < 0.65 and trained.remarks.near_copies > 150
    assert "no better than guessing" in trained.warning and trained.suspects.empty


def test_texts_that_are_all_alike_are_still_learned_with_a_warning():
    texts = [f"{things} number {n}" for things in THINGS[:2] for n in range(6)]
    trained = train_on_table(table_of(texts, ["a"] * 6 + ["b"] * 6))
    assert trained.evaluation.accuracy == 1 and "only for more copies" in trained.notes[0]


def test_a_merge_is_listed_and_can_be_undone():
    table = learnable(["Mb", "MB", "pet"])
    merged = train_on_table(table)
    assert [merge.spellings for merge in merged.merges] == [{"Mb": 16, "MB": 16}]
    assert merged.model.classes_.tolist() == ["Mb", "pet"]
    apart = train_on_table(table, keep_apart=["MB"])
    assert apart.model.classes_.tolist() == ["MB", "Mb", "pet"] and not apart.merges
    later = table_of(["an apple", "a saw"], ["Mb", "MB"])
    assert classify_table(later, apart.model).score().evaluation.accuracy == 1


def test_several_labels_in_a_cell_are_one_combination():
    trained = train_on_table(learnable(["x", "y", "x;y", "y; x"], [0, 1, 2, 2]))
    assert trained.model.classes_.tolist() == ["x", "x;y", "y"]
    assert any("several labels: 32" in note for note in trained.notes)


def test_a_rare_class_is_learned_reported_first_and_not_suspected(reviews):
    rng = np.random.default_rng(0)
    words = "prize claim cash urgent winner voucher reply bonus offer call free now".split()  # noqa: SIM905
    rare = [" ".join([*rng.choice(words, 3), text]) for text in reviews[:15]]
    trained = train_on_table(table_of(rare + reviews[15:], ["spam"] * 15 + ["ham"] * 985))
    (recall, name), (precision, _name), _mean = trained.leading_scores
    assert "spam" in name and recall >= 0.5 and precision >= 0.5
    assert (trained.suspects["label"] == "spam").sum() <= 2


def test_the_accuracy_counts_abstentions_as_classify_does():
    table = learnable(["fruit", "tool"])
    texts, labels = table.frame["text"].tolist(), table.frame["label"].tolist()
    trained = train_on_table(table_of([*texts, "zebu", "quoll"], [*labels, "fruit", "tool"]))
    assert trained.evaluation.abstentions.tolist() == [1, 1]
    assert trained.evaluation.accuracy == 32 / 34


def test_the_better_kind_of_model_is_chosen_and_either_loads(sentence_model):
    animals = "dog horse rabbit tiger sheep whale eagle mouse camel goat wolf lion"
    cities = "Paris Tokyo Berlin Madrid Cairo Lisbon Rome Sydney Moscow Oslo Vienna London"
    table = table_of(f"{animals} {cities}".split(), ["a"] * 12 + ["b"] * 12)
    best, forced = train_on_table(table), train_on_table(table, kind=ModelKind.WORDS)
    assert best.trials[ModelKind.WORDS].accuracy < 0.6 < 0.9 < best.evaluation.accuracy
    assert "Both kinds were tested" in best.notes[-1]
    for trained, kind in ((best, Tagger), (forced, TextClassifier)):
        trained.model.save(file := io.BytesIO())
        assert type(load_classifier(file)) is kind


def test_ready_vectors_change_no_result_even_of_shouted_texts(sentence_model):
    texts = ["DOG", "horse", "tiger", "SHEEP", "PARIS", "Tokyo", "Berlin", "ROME", "CAT", "Oslo"]
    table, kind = table_of(texts, [*"aaaabbbb", "", ""]), ModelKind.SENTENCES
    alone = train_on_table(table, kind=kind).results
    helped = train_on_table(table, kind=kind, vectors=SentenceEncoder().transform(texts)).results
    assert alone["prediction"].tolist()[-2:] == ["a", "b"]
    pd.testing.assert_frame_equal(alone, helped, atol=0.01)
