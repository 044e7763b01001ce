import pandas as pd

from textlab.data.labels import count_combined, find_merges, match_labels, merge_spellings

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


def test_labels_that_only_look_alike_stay_apart():
    typed = ["3", "3,0", "0,3", "mV", "MV", "m²", "m2", "Buße", "Busse"]
    assert merge_spellings(typed) == typed


def test_the_order_of_several_labels_does_not_matter():
    typed = ["x;y", "Y; x", "y|x", "x, y", "x", "Faro, Portugal", "Porto, Portugal"]
    assert merge_spellings(typed) == ["x;y"] * 4 + typed[4:]
    assert count_combined(merge_spellings(typed)) == 4


def test_merges_are_listed_and_can_be_undone():
    typed = ["no", "NO", "NO ", "yes"]
    assert [(m.name, m.spellings) for m in find_merges(typed)] == [("NO", {"NO": 2, "no": 1})]
    assert merge_spellings(typed, keep_apart=["no"]) == ["no", "NO", "NO", "yes"]


def test_neutral_by_name_and_by_code():
    three = [*SENTIMENT, "neutral"]
    assert match_labels(["Neutro"], three).certain == {"Neutro": "neutral"}
    assert match_labels(["-1", "0", "1"], three).proposed["0"] == "neutral"
    assert match_labels(["0", "1"], three).proposed["0"] == "negative"
