import time
from functools import partial

import pytest

from textlab.data.pasted import pack
from textlab.ui import workspace as workspaces
from textlab.ui.corpus_input import from_lines
from textlab.ui.tasks import Slot, Task
from textlab.ui.workspace import OwnModel, Workspace
from textlab.ui.your_file.upload import Upload


@pytest.fixture
def registered(monkeypatch):
    monkeypatch.setattr(workspaces, "_workspaces", {"cookie": Workspace()})
    return workspaces._workspaces["cookie"]


def test_a_workspace_lasts_two_hours_after_the_last_contact(registered, monkeypatch):
    registered.replace_upload(Upload("a.csv", b"text\nhello"))
    start, tab = time.monotonic(), workspaces._Visit(registered)

    def is_kept_after(hours):
        with monkeypatch.context() as patch:
            patch.setattr(workspaces.time, "monotonic", lambda: start + hours * 3600)
            workspaces.drop_expired()
        return "cookie" in workspaces._workspaces

    assert is_kept_after(5)
    del tab
    assert is_kept_after(6.9) and not is_kept_after(7.1)
    assert registered.upload is None


def test_removing_a_file_removes_what_came_from_it_and_nothing_else(registered):
    upload, pasted = Upload("a.csv", b"text\nhello"), from_lines("one\ntwo")
    registered.replace_upload(upload)
    registered.add_corpus("own", pasted)
    registered.models = {"a": OwnModel(None, "trained", upload.key), "b": OwnModel(None, "loaded")}
    registered.made = {f"{upload.key}-1": {"tags": [1]}, pasted.key: {"tags": [2]}}
    registered.settings = {f"find-{upload.key}": "hello", "classifier": "b"}
    claim = Task(upload.memo, "nap", lambda: partial(sorted, [1])).claim()
    registered.tasks["file"] = Slot("nap", upload.memo, claim)
    registered.remove_upload()
    assert (list(registered.models), list(registered.made)) == (["b"], [pasted.key])
    assert (registered.settings, registered.tasks) == ({"classifier": "b"}, {})
    assert registered.corpora == {"own": pasted}


def test_an_upload_without_room_is_refused_with_a_message_and_nothing_is_lost(visit, registered):
    visitor = visit("your_file", workspace=registered).press("Use the sample file")
    assert workspaces.admit_upload("cookie", "small", 1_000)
    assert not workspaces.admit_upload("cookie", "large", workspaces.MEMORY.limit)
    assert "no memory left" in visitor.run().text
    assert registered.upload.name == "sample.csv"


def test_pages_open_on_the_visitors_own_texts_and_keep_them_out_of_the_link(visit):
    visitor = visit(own=from_lines("O gato dorme no sofá\nO cão corre"))
    assert list(visitor.bars) == ["o", "gato", "dorme", "no", "sofá"]
    assert visitor.set("Your sentence", "O gato dorme").link == {}
    assert list(visit(workspace=visitor.workspace).bars) == ["o", "gato", "dorme"]
    assert visitor.set("Corpus", "demo").link == {"corpus": "demo"}


def test_new_texts_do_not_overwrite_the_texts_pasted_before(visit):
    visitor = visit(own=from_lines("mine\nall mine"))
    visit(workspace=visitor.workspace, pasted=pack("theirs\nall theirs"))
    titles = {corpus.title: corpus.texts[0] for corpus in visitor.workspace.corpora.values()}
    assert titles == {"Pasted texts": "mine", "Pasted texts 2": "theirs"}


def test_a_file_with_labels_is_only_let_go_of_after_a_question(visit, monkeypatch):
    monkeypatch.setattr("textlab.ui.cached.tags.unsaved_work", lambda corpus: "Your 3 labels")
    visitor = visit("your_file").press("Use the sample file")
    first = visitor.workspace.upload
    assert "Your 3 labels" in visitor.press("Use the sample file").text
    assert visitor.press("Keep this file").workspace.upload is first
    visitor.press("Remove the file").press("Go on, and lose them")
    assert visitor.workspace.upload is None
