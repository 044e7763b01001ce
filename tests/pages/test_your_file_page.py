import gc
import weakref

import pytest

from textlab import load_corpus
from textlab.ui.workspace import FileChange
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
    assert "95% interval, from 97 texts" in visitor.text and "Against the ratings" in visitor.text
    assert visitor.html.count("tl-question") == 2


def test_training_rows_are_marked_and_left_out(bring):
    known = load_corpus("imdb-train").head(3).to_csv(index=False)
    visitor = bring(known + "A superb and moving film,POS\n")
    assert "from 1 texts" in visitor.text and "trained on them: 3 rows" in visitor.text
    assert visitor.text.count("The model was trained on this text.") == 3


def test_other_labels_get_a_result_and_a_way_to_train(bring):
    visitor = bring("text,topic\n" + "my card is lost,card\nsend money abroad,transfer\n" * 3)
    assert "Predictions" in visitor.text and "do not score it" in visitor.text
    assert "does not suit" not in visitor.text and visitor.app.get("download_button")
    assert visitor.press("Learn these labels").control("Action").value == "train"


def test_a_store_is_no_label_and_unreadable_texts_get_a_way_on(bring):
    rows = "2025-01-02,Leeds,A wonderful meal\n2025-01-03,Bath,An awful meal\n" * 3
    visitor = bring("Date,Store,Comment\n" + rows)
    assert "Predictions" in visitor.text and "labels" not in visitor.text
    visitor = bring("评论\n这部电影很好看\n房间很干净\n")
    assert "does not suit" in visitor.text
    assert visitor.control("Sort the rows into your own categories")


def test_every_open_question_can_be_classified(bring):
    rows = "The staff were wonderful and kind {0},The soup was awful and cold {0}\n"
    visitor = bring("What did you like?,What went wrong?\n" + "".join(map(rows.format, range(4))))
    visitor.set("Classify every open question", True)
    assert "What did you like? positive 4 100" in visitor.text
    assert "What went wrong? negative 4 100" in visitor.text


def test_the_sentence_model_is_offered_until_it_is_there(bring, request):
    visitor = bring("comentário\nAdorei e recomendo a todos\nPéssimo e veio quebrado\n")
    assert "the word model's" in visitor.text
    assert visitor.control("Download the sentence model (480 MB)")
    request.getfixturevalue("sentence_model")
    assert "negative 1 50.0% positive 1 50.0%" in visitor.run().text
    assert "does not suit" not in visitor.text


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


def test_labels_for_another_text_column_are_named_and_guarded(bring):
    row = "The staff were kind on day {0},The soup was cold on day {0},{1}\n"
    rows = "".join(row.format(day, "ab"[day % 2]) for day in range(6))
    visitor = bring("What did you like?,What went wrong?,label\n" + rows)
    first = visitor.control("Text column").value
    visitor.go("tag").press("Start from the labels that the texts have").go("your_file")
    other = ({"What did you like?", "What went wrong?"} - {first}).pop()
    assert "Your labels (6)" in visitor.set("Text column", other).text
    assert "They return when" in visitor.go("tag").text
    visitor.go("your_file").press("Remove the file")
    assert "Your labels (6)" in visitor.text and visitor.workspace.upload
    assert "Your labels" not in visitor.press("Keep this file").set("Text column", first).text


def test_sentiments_are_named_in_the_visitors_language(bring):
    visitor = bring("text\nA wonderful meal\nAn awful meal\n", lang="pt_BR")
    assert "negativo 1 50,0% positivo 1 50,0%" in visitor.text


def test_groups_offers_the_sample_file_and_your_file_reads_it_alike(visit):
    visitor = visit("groups", corpus="demo").press("Use the sample file")
    assert visitor.control("Group by").value == "column store" and "Over time" in visitor.text
    corpus = visitor.workspace.corpora["file"]
    assert visitor.go("your_file").workspace.corpora["file"] is corpus


def test_a_file_that_waits_for_an_answer_outlasts_a_reload_and_is_forgotten(visit, monkeypatch):
    monkeypatch.setattr("textlab.ui.cached.tags.unsaved_work", lambda corpus: "Your 3 labels")
    visitor = visit("your_file").press("Use the sample file").press("Use the sample file")
    space = visitor.workspace
    waiting = space.file_change.upload
    reloaded = visit("your_file", workspace=space).press("Go on, and lose them")
    assert space.upload is waiting and "Your 3 labels" not in reloaded.text
    reloaded.press("Use the sample file")
    space.forget()
    assert "Your 3 labels" not in reloaded.run().text and space.upload is None


def test_a_file_that_cannot_be_read_takes_the_one_before_off_the_sidebar(bring):
    visitor = bring("text\nA wonderful meal\nAn awful meal\n")
    visitor.workspace.file_change = FileChange(Upload("empty.csv", b""))
    assert "This file is empty." in visitor.run().text
    assert "reviews.csv" not in visitor.control("Corpus").options


def test_a_very_long_text_is_not_read_again_to_explain_it(bring):
    visitor = bring("text\n" + "A wonderful meal. " * 500 + "\nAn awful meal\n")
    assert "too long to mark word by word. These words count most. wonderful" in visitor.text
