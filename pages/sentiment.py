"""Sentiment: two models' verdicts while typing, and the words that led to each."""

from collections.abc import Callable

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from textlab.charts import evidence
from textlab.charts.blocks import beside, note, picture
from textlab.charts.markup import Content, tag
from textlab.classifier.explanation import Explanation
from textlab.errors import TextlabError
from textlab.i18n import N_, _
from textlab.models.sentiment import SentimentExplanation, SentimentModel, word_model
from textlab.models.sentiment_words import has_words
from textlab.teaching import sentiment as teaching
from textlab.ui.cached import neighbours, representations, sentences
from textlab.ui.cached.sentiment import explain
from textlab.ui.corpus import Corpus
from textlab.ui.corpus_input import current_corpus
from textlab.ui.exercises import STUDY, show_code, try_this
from textlab.ui.export import savable
from textlab.ui.page import (
    Folds,
    guarded,
    input_place,
    live_above,
    page,
    require_words,
    sentence_input,
)
from textlab.ui.settings import Switch, Text
from textlab.ui.widgets import show

MAX_REVIEW = 20_000
WHOLE = Switch("whole", N_("A whole review"), False)
REVIEW = Text("review", N_("Your review"), "", private=True)
EXAMPLE = "The cast is wonderful and the story is never dull, even in its slow third act"
SECTIONS = {
    "check": N_("Check the tint"),
    "rarity": N_("Rare is not the same as positive"),
    "neighbours": N_("Second opinions, by neighbours"),
    "features": N_("Every feature"),
}


def body() -> None:
    current_corpus()  # If it needs a download, the page stops here.
    with st.container(horizontal=True, vertical_alignment="center"):
        box = input_place()
        WHOLE.toggle()
    main = st.container()
    sections = SECTIONS | STUDY
    reason = _("The sentence model adds neutral, Portuguese and other languages.")
    if not sentences.offer_download(reason):
        del sections["check"]
    live_above(sections, judge, box, place=main)


def judge(opened: Folds, box: DeltaGenerator) -> None:
    corpus = current_corpus()
    with box:
        text = review_input() if WHOLE.value else sentence_input(corpus, EXAMPLE)
    require_words(text if has_words(text) else "", text)
    by_words, by_sentence = word_model().explain(text), None
    with guarded():
        by_sentence = explain(text)
    with savable("sentiment", lambda: pushes(by_sentence, by_words)):
        show(both_models(by_sentence, by_words))

    contents: dict[str, Callable[[], Content]] = {
        "check": lambda: check(by_sentence),
        "rarity": lambda: rarity(corpus, text, by_words),
        "neighbours": lambda: beside(*(second_opinion(corpus, n, text) for n in ("tfidf", "dbow"))),
        "features": lambda: evidence.features(by_words),
    }
    for name, content in contents.items():
        if part := opened.get(name):
            with part, guarded():
                show(content())
    try_this(
        lambda: [
            *teaching.on_word_model(word_model(), text),
            *(teaching.on_sentence_model(SentimentModel(), text) if by_sentence else ()),
        ],
        opened,
    )
    show_code(lambda: teaching.code(text, by_sentence is not None), opened)


def review_input() -> str:
    hint = _("Paste a review, then press Ctrl+Enter")
    text = REVIEW.box(height=120, label_visibility="collapsed", placeholder=hint)
    if len(text) > MAX_REVIEW:
        message = _("That is over {n:,} characters. Use the Your file page.", n=MAX_REVIEW)
        raise TextlabError(message)
    return text


def both_models(by_sentence: SentimentExplanation | None, by_words: Explanation) -> Content:
    words = picture(
        _("The word model"), _("English; adds up its words' weights"), evidence.reasons(by_words)
    )
    if by_sentence is None:
        return words
    if by_sentence.by_word_model:
        why = _("The word model is sure of this long English review, so its verdict stands.")
        return words, note(why)
    sentence = picture(
        _("The sentence model"),
        _("Many languages; reads words in context"),
        evidence.reasons(by_sentence),
        note(_("The tint estimates how much each word counts.")),
        evidence.disagreement(by_sentence, by_words),
    )
    return tag("div.tl-columns.tl-models", tag("div", sentence), tag("div", words))


def pushes(by_sentence: SentimentExplanation | None, by_words: Explanation) -> pd.DataFrame:
    shown = {"words": by_words}
    if by_sentence and not by_sentence.by_word_model:
        shown = {"sentences": by_sentence, **shown}
    rows = [
        (model, token.token, token.push, explained.toward)
        for model, explained in shown.items()
        for token in explained.tokens
    ]
    return pd.DataFrame(rows, columns=["model", "word", "push", "toward"])


def check(by_sentence: SentimentExplanation | None) -> Content:
    if by_sentence is None or by_sentence.by_word_model:
        return note(_("The word model's tint is exact, so there is nothing to check."))
    return evidence.deletion(by_sentence, SentimentModel().delete_strongest(by_sentence))


def second_opinion(corpus: Corpus, name: str, text: str) -> Content:
    representation = representations.chosen(corpus, name)
    title = _("Neighbours by {method}", method=representations.title(representation))
    if reason := representations.misfit(corpus, representation):
        return picture(title, corpus.title, note(reason))
    representations.await_vectors(corpus, representation)
    found = neighbours.find(corpus, representation, text, 30 if corpus.can_be_scored else 3)
    return picture(title, corpus.title, found.vote(with_ballots=False), found.listing(2, length=70))


def rarity(corpus: Corpus, text: str, by_words: Explanation) -> Content:
    vectorizer = representations.vectorizer(corpus, representations.chosen(corpus, "tfidf"))
    return picture(
        _("The word model"),
        _("Textbook TF-IDF on {corpus}", corpus=corpus.title),
        evidence.rarity_against_sentiment(vectorizer.term_weights(text), by_words),
        note(_("TF-IDF never sees a label. A rare word can be praise, blame or neither.")),
    )


page(_("Sentiment"), _("Two models judge your sentence, and show the words that decided."), body)
