import re

import pandas as pd
import pytest

from textlab.ui.cached import sentences
from textlab.ui.corpus import Corpus, built_in

DOWNLOAD = "Download the sentence model (480 MB)"


def test_sentiment_shows_negation_and_unknown_words(visit):
    visitor = visit("sentiment", corpus="demo", text="The qzxv story is never dull")
    assert re.search(r"positive (> )?\S+% probability", visitor.text)
    assert "(never) dull +" in visitor.text and "qzxv [UNK]" in visitor.text


def test_without_the_model_portuguese_gets_no_verdict_and_an_offer(visit):
    visitor = visit("sentiment", corpus="demo-pt")
    assert "No verdict." in visitor.text and visitor.control(DOWNLOAD)


def test_a_failed_download_says_why_and_the_word_model_stays(visit):
    visitor = visit("sentiment", corpus="demo").press(DOWNLOAD)
    assert "must hold tokenizer.json" in visitor.text and "intercept" in visitor.text
    (failed,) = visitor.workspace.tasks.values()
    assert "must hold tokenizer.json" in visitor.press("Start again: Downloading").text
    assert failed not in visitor.workspace.tasks.values()


def test_with_the_model_the_page_opens_on_the_visitors_text(visit, sentence_model):
    own = Corpus(pd.DataFrame({"text": ["O *fone* parou de <funcionar> logo"], "label": [""]}))
    visitor = visit("sentiment", own=own, opened=["folded-check"])
    assert re.search(r"negative \S+ probability O \*fone\* parou de <funcionar> logo", visitor.text)
    assert "No verdict." in visitor.text and "The models differ" not in visitor.text
    assert re.search(r"strongest word, “\S+”, negative goes from \S+% to \S+%", visitor.text)
    assert not [button for button in visitor.app.button if button.label == DOWNLOAD]


def test_the_two_charts_give_a_word_the_same_push(visit):
    visitor = visit("sentiment", corpus="demo", text="The plot is never boring")
    assert "tl-scatter" not in visitor.html
    visitor.opened = ["folded-rarity"]
    visitor.run()
    dots = dict(re.findall(r'title="([^":]+): [\d.]+; ([^"]+)"', visitor.html))
    assert {"the", "(never) boring"} <= set(dots)
    assert all(f"{word} {push}" in visitor.text for word, push in dots.items())


def test_the_neighbours_give_a_second_opinion_when_asked(visit):
    assert "Neighbours by" not in visit("sentiment", corpus="demo").text
    visitor = visit("sentiment", corpus="demo", opened=["folded-neighbours"])
    assert "Neighbours by TF-IDF" in visitor.text and "Neighbours by PV-DBOW" in visitor.text


def test_the_script_prints_the_numbers_on_the_screen(visit, sentence_model):
    opened = ("folded-code", "folded-exercises")
    visitor = visit("sentiment", opened=opened, text='It\'s a "fine" old film')
    exec(visitor.app.code[0].value, variables := {})
    assert len(variables["result"]) == 2
    assert all(f"{min(0.999, each.confidence):.1%}" in visitor.text for each in variables["result"])
    assert "alphabetical order" in visitor.text and "where does the score go" in visitor.text


@pytest.mark.parametrize(("name", "n"), [("demo", 16), ("imdb-train", 2000)])
def test_a_long_built_in_corpus_is_sampled_and_says_so(name, n):
    corpus = built_in(name)
    assert len(set(sentences.rows(corpus))) == n
    assert ("2,000" in sentences.sample_note(corpus)) == (n < len(corpus))
