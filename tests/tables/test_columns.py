import numpy as np
import pandas as pd
import pytest

from textlab.tables.columns.profile import ratings
from textlab.tables.columns.roles import with_columns
from textlab.tables.table import Table

TEXTS = [f"the wheel came loose after {n} days" for n in range(12)]


def table_of(columns, **choices):
    cells = {name: list(map(str, values * (12 // len(values)))) for name, values in columns.items()}
    return with_columns(Table(pd.DataFrame(cells, dtype="str"), np.arange(12)), **choices)


@pytest.mark.parametrize(
    ("name", "values", "role"),
    [
        ("Branch", ["Quay", "Mill"], "group"),
        ("Status Category", ["Open", "Done"], "group"),
        ("Product category", ["Tyres", "Lights"], "group"),
        ("Clinic", ["Quay", "Mill"], "group"),
        ("Class Index", [1, 2], "label"),
        ("País", ["BR", "PT"], "group"),
        ("Do you cycle to work?", ["Yes", "No"], "group"),
        ("How did you hear of us?", ["From a friend of mine", "I saw the van"], "group"),
        ("like_count", [0, 1, 2], "other"),
        ("Zip", ["00501", "00502"], "other"),
        ("Price", [9.5, 12], "other"),
        ("score", [1, 4, 5], "rating"),
        ("Nota", ["4,5", "10", ""], "rating"),
        ("How likely are you to recommend us?", [0, 7, 10], "rating"),
        ("How was it?", ["1 - Poor", "3 - Fair", "5 - Great"], "rating"),
        ("De 0 a 10, quanto nos recomendaria?", [0, 7, 9], "rating"),
        ("How would you rate the price?", [1, 4], "rating"),
        ("How many classes did you take?", [1, 2, 5], "other"),
        ("Priority", ["-"], "other"),
        ("tags", ["bike"], "other"),
        ("Quem", [f"João da Silva{n}" for n in "abcdefghijkl"], "other"),
        ("What did you like?", [f"Price{n}" for n in "abcdefghijkl"], "text"),
        ("What is your name?", [f"Jo{n}" for n in "abcdefghijkl"], "other"),
        ("How many bikes do you own?", [1, 2, 5], "other"),
        ("x", ["★★★☆☆", "★☆☆☆☆"], "rating"),
        ("When", ["3/1/2025 9:05:00", "3/2/2025 10:00:00"], "date"),
        (
            "created_at",
            ["Wed Oct 10 20:19:24 +0000 2018", "Thu Oct 11 20:19:24 +0000 2018"],
            "date",
        ),
        ("Dia", ["5 de março de 2025", "12 de abril de 2025"], "date"),
        ("Full name", [f"Maria da Silva dos {n}" for n in "ABCDEFGHIJKL"], "other"),
        ("What else?", [f"a longer chain, size {n}" for n in range(12)], "text"),
        ("Sentiment", ["up", "down"], "label"),
        ("class_label", ["a", "b"], "label"),
        ("Q4", ["Positivo", "negativo", "neutro"], "label"),
        ("topic", ["brakes", "gears"], "label"),
        ("v1", ["ham", "spam"], "label"),
    ],
)
def test_the_role_of_a_column_beside_the_text(name, values, role):
    table = table_of({name: values, "review": TEXTS})
    assert (table.text_column, table.roles[name].value) == ("review", role)
    assert table.label_column == (name if role == "label" else "")


def test_an_export_is_unlabelled_but_offers_a_column_to_learn():
    columns = {"Store": ["a", "b"], "Category": ["x", "y", "z"], "Stars": [1, 5], "Comment": TEXTS}
    table = table_of({**columns, "Cabin class": ["First", "Second"]})
    assert (table.label_column, table.training_column) == ("", "Category")
    chosen = table_of(columns, label="stars")
    assert (chosen.training_column, chosen.roles["Stars"].value) == ("Stars", "label")


def test_a_few_answers_outweigh_a_full_column_of_addresses():
    mails = [f"someone.with.a.long.name{n}@example.org" for n in range(12)]
    table = table_of({"Who": mails, "Why?": ["too slow for me", *[""] * 11]})
    assert table.text_columns == ["Why?"]


def test_a_table_without_writing_is_in_doubt():
    columns = {"Store": ["Quay", "Old Mill"], "Bill": [5, 7]}
    assert table_of(columns).text_in_doubt and not table_of(columns, text="Store").text_in_doubt
    unanswered = table_of({**columns, "Comment": [""]})
    assert (unanswered.text_column, unanswered.text_in_doubt) == ("Comment", True)


def test_every_open_question_is_listed_with_the_chosen_one_first():
    columns = {"What was good?": TEXTS, "id": list(range(12)), "What was bad?": TEXTS}
    assert table_of(columns, text="3").text_columns == ["What was bad?", "What was good?"]


@pytest.mark.parametrize("form", ["{}", "{}_2", "{} (Why?)"])
def test_the_results_in_a_download_are_not_its_labels(form):
    added = {"prediction": ["positive", "negative"], "confidence": [1], "evidence": TEXTS}
    columns = {form.format(name): cells for name, cells in {**added, "note": [""]}.items()}
    table = table_of({"said": TEXTS, **columns})
    assert (table.text_columns, table.training_column) == (["said"], "")


def test_ratings_as_numbers():
    cells = pd.Series(["4", "4,5", "3/5", "2 stars", "5 - Great", "★★★☆☆", "", "2025", "good"])
    np.testing.assert_array_equal(ratings(cells), [4, 4.5, 3, 2, 5, 3, *[np.nan] * 3])
