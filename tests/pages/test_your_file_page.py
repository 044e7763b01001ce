import gc
import weakref

import pytest

from textlab import load_corpus
from textlab.ui.your_file.upload import Upload


@pytest.fixture
def bring(visit):
    def bring(content, name="reviews.csv", **settings):
        visitor = visit(**settings)
        visitor.workspace.replace_upload(Upload(name, content.encode()))
        return visitor.go("your_file")

    return bring


def test_the_sample_is_classified_and_none_of_it_was_trained_on(visit):
    visitor = visit("your_file", opened=["folded-exercises"]).press("Use the sample file")
    assert "95% interval, from 40 texts" in visitor.text
    assert visitor.html.count("tl-question") == 2


def test_training_rows_are_marked_and_left_out(bring):
    known = load_corpus("imdb-train").head(3).to_csv(index=False)
    visitor = bring(known + "A superb and moving film,POS\n")
    assert "from 1 texts" in visitor.text and "trained on them: 3 rows" in visitor.text
    assert visitor.text.count("The model was trained on this text.") == 3


def test_other_labels_lead_with_train(bring):
    visitor = bring("text,topic\n" + "my card is lost,card\nsend money abroad,transfer\n" * 3)
    assert visitor.control("Action").value == "train"


def test_a_misread_file_can_be_corrected(bring):
    visitor = bring("text,label\ngood,pos\nbad,neg\n", opened=["popover-reading"])
    assert "Rows read: 2" in visitor.text
    assert "Rows read: 3" in visitor.set("Column names", "no").text
    assert visitor.link == {}


def test_rows_can_be_searched_and_paged(bring):
    visitor = bring("\n".join(f"A good film, number {i}." for i in range(60)), "lines.txt")
    assert "Why row 51?" in visitor.set("Page", 2).text
    assert "Why row 8?" in visitor.set("Search the texts", "NUMBER 7.").text


def test_an_empty_file_gets_a_message(bring):
    assert "This file is empty." in bring("").text


def test_removing_a_file_frees_it(visit):
    visitor = visit("your_file").press("Use the sample file")
    upload = weakref.ref(visitor.workspace.upload)
    visitor.press("Remove the file").run()
    gc.collect()
    assert upload() is None


def test_scripts_read_an_explored_file_as_the_page_did(bring, tmp_path, monkeypatch):
    name, content = "it's {mine}.csv", "Report\n\nnote;kind\nred cat;A\nred dog;a \n"
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_text(content)
    visitor = bring(content, name, text="red cat", opened=["folded-code"])
    visitor.press("Explore on the other pages").go("weights")
    exec(visitor.app.code[0].value, script := {})
    assert script["result"].weight.round(3).tolist() == [0, 0.347]
    assert visitor.bars == {"red": "0", "cat": "0.347"}
