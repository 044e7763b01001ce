"""The geometry pages on awkward corpora, and their exercises against what the pages show."""

import math
import re
import sys
from functools import partial

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline

from tests.pages.pictures import buttons, pick
from textlab import Embedder, load_corpus
from textlab.charts.blocks import percent
from textlab.models.nearest import best_k
from textlab.ui import exercises
from textlab.ui.cached import sentences
from textlab.ui.corpus import SHARED, Corpus
from textlab.ui.corpus_input import from_lines
from textlab.vectors.representations import REPRESENTATIONS, Pretrained, Representation

TOMATOES = {"corpus": "rotten-tomatoes"}
ALL_TEXTS = "every training text"
THINGS = """apple river engine violin doctor winter castle tiger coffee planet ticket garden mirror
ocean pencil soldier butter mountain camera wedding""".split()  # noqa: SIM905


def own(frame):
    return Corpus(frame, code=f"import pandas\ncorpus = pandas.DataFrame({frame.to_dict('list')})")


def topics(n_classes, n_rows, split=False):
    """Each text names its class twice, and three others at random."""
    random = np.random.default_rng(0)
    labels = [THINGS[row % n_classes] for row in range(n_rows)]
    texts = [
        f"the {a} {a} and {' '.join(random.choice(THINGS, 3))} {i}" for i, a in enumerate(labels)
    ]
    frame = pd.DataFrame({"text": texts, "label": labels})
    parts = np.where(np.arange(n_rows) < n_rows // 2, "train", "test")
    return own(frame.assign(split=parts) if split else frame)


def script_of(visitor):
    visitor.opened, variables = ["folded-code"], {}
    exec(visitor.run().app.code[0].value, variables)
    return variables


@pytest.fixture
def asked(monkeypatch):
    """The exercises that a page sets, by their number."""
    found = {}

    def ask(place, exercise):
        if place == 1:
            found.clear()
        found[place] = exercise

    monkeypatch.setattr(exercises, "_ask", ask)
    return found


def direction(before, after):
    return 0 if after > before else 1 if after == before else 2


def figure_after(start, text):
    return float(re.search(rf"{start} ?([\d.−]+\d|\d)", text)[1].replace("−", "-"))


def test_only_texts_with_something_in_common_vote(visit):
    corpus = from_lines("fine one | up\nfine two | up\nfine three | up\nghastly four | down")
    text = visit("neighbours", own=corpus, text="Ghastly zzyx", k="4").text
    assert "down 1 of 1 votes" in text and "anything in common with it: 1." in text
    assert "left out: zzyx" in text and "fine" not in text


def test_weighted_votes_show_their_weights(visit):
    corpus = from_lines("a b | near\na c d e | far\nz | other")
    link = {"text": "a b", "k": "2", "method": "count", "weighted": "1"}
    text = visit("neighbours", own=corpus, **link).text
    assert "near 1.000 of 1.354 in weight" in text  # 1 + 1 / √8
    assert "near 1.000 from 1; far 0.354 from 1" in text


def test_counts_keep_the_words_that_the_corpus_lacks_and_tfidf_marks_them(visit):
    lines = "the plot qzxa\nthe plot qzxb"
    visitor = visit("similarity", corpus="demo", left="count", right="tfidf", lines=lines)
    assert "Counts: 0.6667" in visitor.text
    assert re.search("TF-IDF: 1.* left out: qzxa qzxb", visitor.text)
    assert script_of(visitor)["result"][0][0, 1] == pytest.approx(2 / 3)


@pytest.mark.parametrize("page", ["similarity", "neighbours"])
def test_an_idf_of_zero_is_not_called_unknown(visit, page):
    corpus = from_lines("red cat\ncat red")
    text = visit(page, own=corpus, text="cat").text
    assert "the idf of each is ln 1 = 0" in text and "No known words" not in text


def test_your_formula_is_one_more_heatmap(visit):
    link = {"left": "yours", "formula": "binary", "tf": "log", "lines": "a a b\na"}
    visitor = visit("similarity", corpus="demo", **link)
    cosine = (1 + np.log(2)) / np.hypot(1 + np.log(2), 1)
    assert f": {cosine:.4f}" in visitor.text
    assert script_of(visitor)["result"][0][0, 1] == pytest.approx(cosine)


def test_neighbours_offers_three_methods_and_whatever_a_link_names(visit):
    def offered(visitor):
        return visitor.control("Representation").options

    plain = ["Shared words", "Doc2Vec", "Sentence model"]
    visitor = visit("neighbours", corpus="demo", method="binary")
    assert offered(visitor) == [*plain, "Bag of words"]
    assert offered(visitor.set("Representation", "tfidf")) == plain
    assert "PV-DM" in visitor.set("Representation", "dm").text
    assert len(offered(visit("neighbours", corpus="demo", more="1"))) == len(REPRESENTATIONS)


def test_the_best_k_is_one_that_the_slider_has_on_either_axis(visit):
    accuracies = np.full(2_500, 0.5)
    accuracies[[30, 999, 1_248]] = 0.7, 0.8, 0.9
    assert best_k(accuracies) == 1_000
    corpus = topics(3, 300)
    linear, log = (visit("neighbours", own=corpus, curves="", log=log) for log in "01")
    (best,) = {re.search(r"best k = (\d+)", visitor.text)[1] for visitor in (linear, log)}
    assert f"k = {best}" in linear.control("k").options


def test_every_text_of_a_cell_can_be_reached(visit):
    corpus, seen = topics(2, 520, split=True), []
    visitor = visit("neighbours", own=corpus, curves="", k="5").press("Test this k")
    for button, is_last in (("0", False), ("next", False), ("next", True)):
        picture = next(found for found, _value in buttons(visitor) if found.endswith("confusion"))
        page = pick(visitor, button, picture).html.split("tl-pager")[1].split("</div>" * 3)[0]
        seen += re.findall(r"the apple apple[^<]*", page)
        assert ("Next" in page) != is_last
    assert len(set(seen)) == figure_after("predicted apple:", visitor.text) > 100


@pytest.mark.parametrize("split", [False, True], ids=["20 classes", "official split"])
def test_the_pages_agree_with_their_scripts(visit, split):
    corpus = topics(4 if split else 20, 400, split)
    visitor = visit("neighbours", own=corpus, curves="", k="5").press("Test this k")
    assert f"from {200 if split else 40} texts" in visitor.text
    script = script_of(visitor)
    assert len(script["train"]) == (180 if split else 320) and script["accuracy"] > 0.7
    assert f"At k = 5: {percent(script['accuracy'])}" in visitor.text

    visitor = visit("similarity", own=corpus, texts="corner")
    for shown, cosines in zip(visitor.heatmaps, script_of(visitor)["result"], strict=True):
        assert shown == pytest.approx(cosines.ravel(), abs=0.00051, nan_ok=True)

    visitor = visit("compare", own=corpus, rows="tfidf", learners="naive-bayes")
    (scores,) = script_of(visitor)["result"].values()
    assert f"{percent(scores.accuracy)} ({100 * scores.interval[0]:.1f}–" in visitor.text

    dots = re.findall("<title>([^:]*):", visit("doc2vec", own=corpus).html)
    assert set(dots) == set(corpus.colours)


def test_a_dense_representation_is_one_entry(visit, monkeypatch):
    shipped = partial(Embedder.pretrained, "dbow")
    entry = Representation(
        "extra", "Extra", None, Pretrained(shipped, "textlab.Embedder.pretrained()"), dense=True
    )
    monkeypatch.setitem(REPRESENTATIONS, "extra", entry)
    corpus = topics(2, 240)
    visitor = visit(
        "similarity", own=corpus, left="extra", right="tfidf", row_at="1", column_at="2"
    )
    assert f"Extra: {script_of(visitor)['result'][0][0, 1]:.4f}" in visitor.text
    visitor = visit("neighbours", own=corpus, method="extra", curves="")
    assert "Extra, best k" in visitor.text
    assert f"At k = 30: {percent(script_of(visitor)['accuracy'])}" in visitor.text
    text = visit("compare", own=corpus, rows="extra", learners="knn,naive-bayes").text
    assert "Extra + Cosine KNN" in text and "but Extra has negative numbers" in text


def test_a_dense_representation_may_learn_from_the_corpus(visit, monkeypatch):
    def lsa(columns, n_texts):
        return make_pipeline(TfidfVectorizer(), TruncatedSVD(8, random_state=0))

    monkeypatch.setitem(REPRESENTATIONS, "lsa", Representation("lsa", "LSA", lsa, dense=True))
    corpus = topics(2, 240)
    assert "LSA: 0." in visit("similarity", own=corpus, left="lsa").text
    assert "LSA, best k" in visit("neighbours", own=corpus, method="lsa", curves="").text


def test_titles_name_the_rows_and_own_texts_come_first(visit):
    texts = ["chegou antes do prazo", "veio quebrado antes da hora"]
    corpus = own(pd.DataFrame({"title": ["Alpha", "Beta"], "text": texts, "label": ""}))
    names = re.findall('class="name"[^>]*>([^<]+)', visit("similarity", own=corpus).html)
    assert names == ["Alpha", "Beta"]
    text = visit("doc2vec", own=corpus).text
    assert "What predicts what" in text and "antes" in text and "[UNK]" not in text
    visitor = visit("vectors", own=corpus, part="texts")
    assert visitor.control("Text b").value == texts[1]
    assert "antes" not in str(visitor.set("Word on y", "prazo").link)
    assert "prazo" not in str(visitor.link)


def test_an_old_link_to_the_analogies_opens_them(visit):
    assert "nearest to that sum" not in visit("doc2vec", corpus="demo").text
    assert "nearest to that sum" in visit("doc2vec", corpus="demo", a="king", present="1").text


def test_without_gensim_the_page_says_why_it_cannot_train(visit, monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim", None)
    text = visit("doc2vec", corpus="demo", opened=["popover-training"]).text
    assert "needs gensim" in text and "as 60 numbers" in text


def test_a_training_can_be_cancelled_and_its_model_outlasts_reloads_and_caches(visit):
    pytest.importorskip("gensim")
    link = {"model": "dbow", "size": "7", "opened": ["popover-training"]}
    visitor = visit("doc2vec", own=topics(20, 400), **link)
    corpus = visitor.workspace.corpora["own"]
    visitor.control("Train").click()
    visitor.app.run()
    visitor.control("Cancel").click()
    assert "as 100 numbers" in visitor.run().text and not visitor.workspace.tasks

    assert "as 7 numbers" in visitor.run().set("Epochs", 1).press("Train").text
    corpus.memo.clear()
    (training,) = visitor.workspace.made[corpus.key]["trainings"].values()
    model = training.task.ready()
    reloaded = visit("neighbours", workspace=visitor.workspace, method="joined", curves="")
    assert "N-grams + PV-DBOW, trained here" in reloaded.text and training.task.ready() is model
    assert script_of(reloaded)["encoder"].second.size == 7


def test_similarity_opens_on_the_doctor_and_the_physician(visit, sentence_model):
    tfidf, doc2vec, meaning = (
        cosines[0] for cosines in script_of(visit("similarity", **TOMATOES))["result"]
    )
    assert tfidf[1] < 0.02 and doc2vec[3] > doc2vec[1]
    assert min(meaning[1:3]) > 0.85 > meaning[3]


def test_without_the_sentence_model_the_rest_is_drawn_and_it_is_offered(visit):
    visitor = visit("similarity", corpus="demo")
    assert len(visitor.heatmaps) == 2
    assert any("Download the sentence model" in button.label for button in visitor.app.button)


def test_whatever_meets_the_sentence_model_shares_its_sample(visit, sentence_model, monkeypatch):
    monkeypatch.setattr(sentences, "MAX_CHARACTERS", 70_000)
    monkeypatch.setattr(sentences, "QUICK_CHARACTERS", 10**7)  # Workers do not see the model.
    SHARED.clear()
    try:
        visitor = visit("neighbours", curves="sentences", k="5", **TOMATOES)
        script = script_of(visitor)
        assert "a sample of 500" in visitor.text and "Sentence model, best k" in visitor.text
        assert f"At k = 5: {percent(script['accuracy'])}" in visitor.text
        text = visit("compare", rows="tfidf,sentences", learners="knn", **TOMATOES).text
        assert f"{len(script['train'])} texts to learn from" in text
        assert "Sentence model + Cosine KNN" in text and "TF-IDF + Cosine KNN" in text
    finally:
        SHARED.clear()


CORPORA = ["demo", "demo-pt", "lesson-a", "rotten-tomatoes"]


@pytest.mark.parametrize("corpus", CORPORA)
def test_the_neighbours_exercises_agree_with_the_page(visit, asked, corpus):
    link = {"corpus": corpus, "curves": "", "text": load_corpus(corpus)["text"][1]}
    visitor = visit("neighbours", k="3", opened=["folded-exercises"], **link)
    cosines = re.findall(r'title="cosine">([\d.]+)', visitor.run().html)
    assert asked[1].answer == (float(cosines[0]) < 0.7071)
    ballots = re.findall(r'<i style="--colour[^>]* title="([^"]+)"', visitor.html)
    if not ballots:
        assert len(asked) == 1
        return
    assert asked[2].answer == ballots.count(ballots[0])
    last = visit("neighbours", k="20000", **link)
    if ALL_TEXTS in asked[3].question:
        best = re.search(r"best k = ([\d,]+)", visitor.text)[1].replace(",", "")
        ends = visit("neighbours", k=best, **link), last
        shown = (figure_after(r"At k = [\d,]+:", end.text) for end in ends)
        assert asked[3].answer == direction(*shown)
    else:
        assert asked[3].answer == last.html.count(f'title="{ballots[0]}"')


def test_an_even_tie_at_the_last_k_is_explained(visit, asked):
    link = {"curves": "", "k": "20000", "method": "count", "opened": ["folded-exercises"]}
    visitor = visit("neighbours", own=topics(2, 200), **link).run()
    assert "summed similarity settles a tie" in visitor.text
    accuracy = figure_after("At k = 160:", visitor.text)
    assert accuracy > 50 and f"to {accuracy}%" in asked[3].steps


def test_no_tie_is_claimed_where_the_largest_class_wins(visit):
    corpus = own(topics(2, 300).frame.drop(range(0, 120, 2)).reset_index(drop=True))
    text = visit("neighbours", own=corpus, curves="", k="20000", method="count").text
    assert "as well as the majority baseline" in text and f"{percent(corpus.baseline)} (" in text


@pytest.mark.parametrize("corpus", CORPORA)
def test_the_similarity_exercises_agree_with_the_page(visit, asked, corpus):
    first, second = (" ".join(text.split()) + " qzx" for text in load_corpus(corpus)["text"][:2])
    link = {"corpus": corpus, "left": "count", "middle": "tfidf"}
    text = visit("similarity", lines=f"{first}\n{second}", opened=["folded-exercises"], **link).text
    counts = figure_after("Counts:", text)
    assert asked[1].answer == direction(counts, figure_after("TF-IDF:", text))
    doubled = visit("similarity", lines=f"{first} {first}\n{second}", **link).text
    assert asked[2].answer == direction(counts, figure_after("Counts:", doubled))


@pytest.mark.parametrize("unit", ["0", "1"])
def test_the_vectors_exercises_agree_with_the_page(visit, asked, unit):
    visit("vectors", unit=unit, opened=["folded-exercises"])
    doubled = visit("vectors", unit=unit, ax="10", ay="2").text
    assert asked[1].is_right(re.search(r"= (\S+) a · b", doubled)[1])
    opposite = visit("vectors", unit=unit, ax="-5", ay="-1").text
    assert asked[len(asked)].is_right(re.search(r"\) = (\S+) cosine", opposite)[1])


def test_the_matrices_exercises_agree_with_the_page(visit, asked):
    visit("vectors", part="matrices", opened=["folded-exercises"])
    doubled = visit("vectors", part="matrices", operation="product", A11="2", A12="4", A13="4")
    assert (asked[1].answer, asked[2].answer) == (figure_after("A Bᵀ =", doubled.text), 1)


def test_the_doc2vec_exercises_agree_with_the_page(visit, asked):
    link = {"corpus": "demo", "model": "dbow"}
    plain = visit("doc2vec", text="a dull plot", opened=["folded-exercises"], **link).text
    assert asked[1].answer == figure_after("sentence as", plain)
    padded = visit("doc2vec", text="a dull plot qzxv", **link).text
    assert asked[2].answer == 1 and re.search("numbers: .*? …", plain)[0] in padded


def test_the_compare_exercises_agree_with_the_page(visit, asked):
    link = {"rows": "tfidf", "learners": "naive-bayes", "opened": ["folded-exercises"]}
    text = visit("compare", **link, **TOMATOES).text
    accuracy, low, high = map(float, re.search(r"([\d.]+)% \(([\d.]+)–([\d.]+)\)", text).groups())
    assert asked[1].answer == pytest.approx((accuracy + 100) / 2, abs=0.05)
    assert figure_after("from", asked[2].steps) == pytest.approx(high - low, abs=0.11)
    assert asked[2].answer == direction(high - low, (high - low) / 2)


def test_similarity_knows_the_words_of_unlabelled_texts_and_opens_on_a_likely_pair(visit):
    lines = "red bus | a\nblue train | b\nlate again\nlate again today\nlate again"
    visitor = visit("similarity", own=from_lines(lines), sorted="0", right="count")
    late, today = math.log(5 / 3), math.log(5)
    assert f"TF-IDF: {math.sqrt(2) * late / math.hypot(late, late, today):.4f}" in visitor.text
    assert visitor.heatmaps[0] == pytest.approx(script_of(visitor)["result"][0].ravel(), abs=6e-4)


def test_the_opening_sentence_does_not_find_its_own_text(visit):
    texts = ["the red cat sat on a warm mat", "a red dog", "one cat", "fish"]
    visitor = visit("neighbours", own=own(pd.DataFrame({"text": texts, "label": list("abab")})))
    assert visitor.control("Your sentence").value == texts[0]
    assert "comes from is left out" in visitor.text and "1.000" not in visitor.text
    assert set(script_of(visitor)["result"].text) == {"a red dog", "one cat"}
    assert "1.000" in visitor.set("Your sentence", "one cat").text
