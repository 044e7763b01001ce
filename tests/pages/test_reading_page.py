from benchmarks.reading import pdf_of
from textlab.ui.documents import _DROP, _Drop
from textlab.ui.tasks import Slot
from textlab.ui.your_file.upload import Upload


def test_a_doubtful_header_is_asked_about_and_stays_text(visit):
    visitor = visit()
    visitor.workspace.replace_upload(Upload("a.csv", b"<b>How</b> was it?\nvery good\ntoo slow\n"))
    assert "Is “<b>How</b> was it?” the header" in visitor.go("your_file").text
    assert "<b>How" not in visitor.html


def dropped(visit, files, split):
    visitor = visit()
    visitor.workspace.made[_DROP] = {_DROP: _Drop([Upload(*file) for file in files], split)}
    return visitor.run()


def test_dropped_documents_become_the_corpus(visit):
    files = [("sea.txt", b"Salt water.\n\nHigh tide."), ("scan.pdf", pdf_of([[]]))]
    visitor = dropped(visit, files, "paragraph")
    assert visitor.control("Corpus").value == "documents" and "scan.pdf" in visitor.text
    assert visitor.workspace.corpora["documents"].titles == ["¶1 sea", "¶2 sea"]
    assert _DROP not in visitor.workspace.made


def test_cancelled_documents_are_let_go(visit):
    visitor, drop = visit(), _Drop([Upload("a.txt", b"words")], "file")
    visitor.workspace.made[_DROP] = {_DROP: drop}
    visitor.workspace.tasks["documents"] = Slot(drop.key, drop.memo, claim=None)
    assert not visitor.run().workspace.has_work


def test_documents_that_cannot_be_read_change_nothing(visit):
    visitor = dropped(visit, [("a.pdf", b"no")], "file")
    assert "No document could be read" in visitor.text and not visitor.workspace.has_work
    assert "No document" not in visitor.run().text
