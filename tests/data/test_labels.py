import pandas as pd

from textlab.data.labels import match_labels, merge_spellings

SENTIMENT = ["negative", "positive"]


def test_spellings_become_the_commonest_one():
    typed = ["Positive", "positive ", "POSITIVE", " positive", "ｐｏｓｉｔｉｖｅ", "positive."]
    assert merge_spellings(pd.Series(typed)) == ["positive"] * 6


def test_blank_stays_empty_and_different_labels_stay_apart():
    typed = ["", "  ", "A+", "A-", "1.1", "1.10", "1,000", "1", "."]
    assert merge_spellings(typed) == ["", "", *typed[2:]]


def test_accents_and_whole_numbers():
    assert merge_spellings(["ótimo", "o\u0301timo", "1", "1.0"]) == ["ótimo", "ótimo", "1", "1"]


def test_names_of_a_class_are_certain():
    match = match_labels(["pos", "Negativo", "neutral", ""], SENTIMENT)
    assert match.certain == {"pos": "positive", "Negativo": "negative"}
    assert (match.proposed, match.unmatched) == ({}, ("neutral",))


def test_codes_are_only_proposed():
    match = match_labels(["1", "0"], SENTIMENT)
    assert (match.certain, match.proposed) == ({}, {"0": "negative", "1": "positive"})


def test_codes_are_certain_for_a_model_that_learned_them():
    assert match_labels(["1.0", "0"], ["0", "1"]).certain == {"0": "0", "1.0": "1"}


def test_labels_of_another_kind_match_nothing():
    assert match_labels(["1", "2", "3"], SENTIMENT).unmatched == ("1", "2", "3")
    assert match_labels(["0", "1"], ["ham", "spam"]).unmatched == ("0", "1")
