import re

import pytest

from textlab import SentenceEncoder, Vocabulary
from textlab.data.splits import shuffled
from textlab.teaching.recipe import Recipe
from textlab.ui.cached.terms import unknown_rates_of
from textlab.ui.corpus import built_in
from textlab.ui.corpus_input import from_lines

SENTENCE = "Your sentence"


def pieces(visitor):
    """The row of byte pairs."""
    return re.search(r"Byte pairs tokens: \d+ (.*?) ▁ marks", visitor.text)[1].split()


def test_an_unknown_word_is_spelled_one_merge_at_a_time(visit):
    corpus = from_lines("\n".join(["low"] * 5 + ["lower"] * 2 + ["newest"] * 6 + ["widest"] * 3))
    visitor = visit("tokens", own=corpus, merges="2").set(SENTENCE, "lowest")
    assert "Words tokens: 1 [UNK]" in visitor.text and "2 es + t → est × 9" in visitor.text
    assert pieces(visitor) == ["▁", "l", "o", "w", "est"]
    assert pieces(visitor.set("Merges", 5)) == ["▁low", "est"]


def test_the_sentence_model_shows_its_own_tokens(visit, sentence_model):
    tokens = SentenceEncoder().tokenize("Unbelievably good!")
    visitor = visit("tokens", text="Unbelievably good!")
    assert f"Sentence model tokens: {len(tokens)} {' '.join(tokens)}" in visitor.text


def test_portuguese_texts_open_on_their_own_words_and_language(visit):
    corpus = from_lines("A entrega atrasou.\nAs entregas são boas, e a loja também.")
    visitor = visit("tokens", own=corpus, opened=["folded-stems"])
    assert 'class="unknown"' not in visitor.html
    assert "Remove stop words Portuguese" in visitor.text
    assert "entreg entrega 1 entregas 1" in visitor.text


@pytest.mark.parametrize(
    "link",
    [
        {"corpus": "demo", "stem": "english", "skip": "lowercase", "cap": "9"},
        {"corpus": "demo-pt", "stop": "portuguese", "merges": "20"},
        {"corpus": "lesson-a", "cleaner": "minimal"},
        {"corpus": "rotten-tomatoes", "cap": "1000"},
    ],
)
def test_the_script_and_the_exercises_agree_with_the_page(visit, link):
    visitor, script = visit("tokens", opened=["folded-exercises", "folded-code"], **link), {}
    exec(visitor.app.code[0].value, script)
    assert pieces(visitor) == [p.replace(" ", "▁") for *_, own in script["result"] for p in own]
    questions = re.findall(r'tl-question"><b>\d</b>[^“]*“([^”]*)”', visitor.html)
    for place, text in enumerate(questions, start=1):
        visitor.set(SENTENCE, text)
        shown = re.findall(r"<span>([^<]*)</span><b>(\d+)</b>", visitor.html)
        answer = [len({token for token, _id in shown}), shown[0][1], len(pieces(visitor))]
        assert visitor.set(f"Answer {place}", str(answer[place - 1])).text.count("Right.") == place
    assert len(questions) == 3


def test_the_unknown_rates_are_listed(visit):
    # Whichever text is held out, the others teach a, b and a word of their own each.
    corpus = from_lines("\n".join(f"a a b {word}" for word in "vwxyz"))
    assert "words 1 6 Most frequent 50.0% 25.0%" in visit("tokens", own=corpus).text


@pytest.mark.parametrize("keep", ["frequent", "first"])
def test_the_unknown_rates_are_those_of_a_vocabulary_fitted_on_the_texts(keep):
    corpus, order = built_in("demo"), shuffled(16, seed=42)
    vocabulary = Vocabulary(keep=keep, stem="english").fit(corpus.texts[order[3:]])
    rates = unknown_rates_of(corpus, Recipe(stem="english", max_words=5))
    assert rates[keep] == pytest.approx(vocabulary.unknown_rate(corpus.texts[order[:3]]))
