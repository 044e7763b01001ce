import itertools

import pytest

from textlab.ui.your_file import training
from textlab.ui.your_file.upload import Upload

KINDS = {"fruit": ["apple", "pear", "plum"], "tool": ["hammer", "saw", "drill"]}
PLACES = {"in": ["inside", "indoors", "upstairs"], "out": ["outside", "outdoors", "abroad"]}
ROWS = [
    f"{thing} {place},{kind},{side}"
    for kind, side in itertools.product(KINDS, PLACES)
    for thing, place in itertools.product(KINDS[kind], PLACES[side])
]


@pytest.fixture
def trained(visit):
    def trained(rows, header="text,label,side"):
        visitor = visit(opened=["popover-reading"])
        visitor.workspace.replace_upload(Upload("a.csv", "\n".join([header, *rows]).encode()))
        return visitor.go("your_file").set("Action", "train").press("Train a model")

    return trained


def in_use(visitor):
    return visitor.workspace.models[visitor.workspace.settings["classifier"]]


def test_the_model_on_the_screen_is_in_use_under_its_own_name(trained):
    visitor = trained(ROWS)
    visitor.set("Label column", "side").press("Train a model")
    assert in_use(visitor).name == "a-side.model.npz"
    visitor.set("Label column", "label")
    assert in_use(visitor).model.classes_.tolist() == ["fruit", "tool"]
    assert f"{in_use(visitor).name} is now the model" in visitor.text
    names = [own.name for own in visitor.workspace.models.values()]
    assert names == ["a-label.model.npz", "a-side.model.npz"]


def test_a_model_that_guesses_is_called_that_and_not_used(trained):
    visitor = trained([f"{row.split(',')[0]},{'ab'[i % 2]},x" for i, row in enumerate(ROWS)])
    assert "no better than guessing" in visitor.text and "may be wrong" not in visitor.text
    assert "classifier" not in visitor.workspace.settings


def test_every_suspect_can_be_reached(trained, monkeypatch):
    monkeypatch.setattr(training, "SUSPECTS_ON_A_PAGE", 1)
    visitor = trained([*ROWS, "apple pear plum,tool,in", "hammer saw drill,fruit,in"])
    first = "apple pear plum" in visitor.text.partition("may be wrong: 2")[2]
    second = "apple pear plum" in visitor.set("Page", 2).text.partition("may be wrong: 2")[2]
    assert first != second


def test_a_group_is_offered_for_training_as_the_command_would(trained):
    visitor = trained([row.rpartition(",")[0] for row in ROWS], "text,department")
    assert visitor.control("Label column").value == ""
    assert in_use(visitor).model.classes_.tolist() == ["fruit", "tool"]


def test_labels_that_cannot_be_learned_get_no_button(visit):
    visitor = visit()
    visitor.workspace.replace_upload(Upload("a.csv", b"text,label\nan apple,x\na pear,x\n"))
    assert "at least two different labels" in visitor.go("your_file").set("Action", "train").text
    assert "Train a model" not in [button.label for button in visitor.app.button]
