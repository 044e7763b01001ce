import hashlib
from collections import Counter

import numpy as np
import pandas as pd
import pytest

from textlab import TextlabError, load_corpus
from textlab.data.splits import corpus_split, folds, split_rows


def distinct(n):
    return [f"text {i}" for i in range(n)]


def parts(split):
    return [part.tolist() for part in (split.train, split.validation, split.test)]


def messy(seed):
    """Copies, copies that disagree on the label, tiny classes and rows without a label."""
    random = np.random.default_rng(seed)
    n = random.integers(0, 80)
    texts = [f"text {i}" for i in random.integers(0, n + 1, n)]
    return texts, random.choice(["a", "b", "c", "d", ""], n, p=[0.6, 0.24, 0.04, 0.02, 0.1])


def test_each_class_is_divided_in_the_given_fractions():
    labels = np.array(["a"] * 700 + ["b"] * 200 + ["c"] * 100)
    counts = [Counter(labels[part]) for part in parts(split_rows(distinct(1000), labels))]
    assert counts == [{"a": 560, "b": 160, "c": 80}] + [{"a": 70, "b": 20, "c": 10}] * 2


def test_the_seed_alone_decides():
    texts, labels = distinct(100), ["a", "b"] * 50
    first = parts(split_rows(texts, labels))
    assert first == parts(split_rows(pd.Series(texts), pd.Series(labels, index=range(5, 105))))
    assert first != parts(split_rows(texts, labels, seed=1))


@pytest.mark.parametrize("seed", range(25))
def test_guarantees_hold_for_messy_rows(seed):
    texts, labels = messy(seed)
    splits = folds(texts, labels, 3, seed)
    for split in [*splits, split_rows(texts, labels, (0.4, 0.3, 0.3), seed)]:
        rows = parts(split)
        assert sorted(np.concatenate(rows)) == np.flatnonzero(labels != "").tolist()
        sides = [{texts[row] for row in part} for part in rows]
        assert sum(map(len, sides)) == len(set().union(*sides))
        assert set(labels[split.train]) == set(labels) - {""}
    held_out = np.concatenate([split.validation for split in splits])
    assert len(held_out) == len(set(held_out))


def test_copies_may_differ_in_case_and_outer_space():
    texts = distinct(50) + [f" TEXT {i}\n" for i in range(50)]
    for part in parts(split_rows(texts, ["a"] * 100)):
        assert len(part) == 2 * len({row % 50 for row in part}) > 0


def test_a_text_repeated_many_times_does_not_take_over_the_test_part():
    split = split_rows(["ok"] * 300 + distinct(700), ["a"] * 1000)
    assert [len(part) for part in parts(split)] == [800, 100, 100]


def test_a_class_with_one_row_stays_in_training_and_is_named():
    texts, labels = distinct(21), ["lonely"] + ["a", "b"] * 10
    for split in [split_rows(texts, labels), *folds(texts, labels)]:
        assert 0 in split.train
        assert split.too_small == ("lonely",)


def test_many_small_classes_still_fill_every_part():
    split = split_rows(distinct(300), np.arange(300) // 3)
    assert [len(part) for part in parts(split)] == pytest.approx([240, 30, 30], abs=2)


def test_missing_labels_and_parts_of_size_zero():
    split = split_rows(distinct(12), [None, np.nan] + ["a"] * 10, (0.8, 0, 0.2))
    assert [len(part) for part in parts(split)] == [8, 0, 2]


def test_folds_hold_each_row_out_once():
    labels = np.array(["a"] * 60 + ["b"] * 40)
    held_out = [split.validation for split in folds(distinct(100), labels, 5)]
    assert sorted(np.concatenate(held_out)) == list(range(100))
    assert [Counter(labels[rows]) for rows in held_out] == [{"a": 12, "b": 8}] * 5


def test_official_splits_stay_as_published():
    frame = pd.DataFrame(
        {
            "text": distinct(200),
            "label": ["a", "b"] * 100,
            "split": np.repeat(["train", "test"], 100),
        }
    )
    train, validation, test = parts(corpus_split("newsgroups", frame))
    assert (sorted(train + validation), len(validation)) == (list(range(100)), 10)
    assert test == list(range(100, 200))
    train, validation, test = parts(corpus_split("imdb", frame))
    assert train == list(range(100))
    assert (sorted(validation + test), len(validation)) == (list(range(100, 200)), 20)


def test_the_split_that_the_shipped_models_were_trained_on_never_moves():
    split = corpus_split("imdb-train", load_corpus("imdb-train"))
    assert [len(part) for part in parts(split)] == [20_000, 2_500, 2_500]
    assert hashlib.sha256(str(parts(split)).encode()).hexdigest()[:16] == "a8b2e86aa3d1dd15"


def test_bad_settings_are_named():
    with pytest.raises(TextlabError, match="add up to 1"):
        split_rows(["a"], ["x"], (0.8, 0.2, 0.2))
    with pytest.raises(TextlabError, match="2 rows but 1 labels"):
        split_rows(["a", "b"], ["x"])
    with pytest.raises(TextlabError, match="2 folds"):
        folds(["a"], ["x"], 1)
