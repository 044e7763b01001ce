"""Sentiment: two models' verdicts while typing, and the words that led to each."""

import pandas as pd
import streamlit as st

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
from textlab.ui.exercises import show_code, try_this
from textlab.ui.export import savable
from textlab.ui.page import guarded, page, require_words, section, sentence_input
from textlab.ui.settings import Switch, Text
from textlab.ui.widgets import show

MAX_REVIEW = 20_000
WHOLE = Switch("whole", N_("A whole review"), False)
REVIEW = Text("review", N_("Your review"), "", private=True)
EXAMPLE = "The cast is wonderful and the story is never dull, even in its slow third act"


def body() -> None:
    corpus = current_corpus()
    with st.container(horizontal=True, vertical_alignment="center"):
        text = review_input() if WHOLE.value else sentence_input(corpus, EXAMPLE)
        WHOLE.toggle()
    require_words(text if has_words(text) else "", text)
    by_words, by_sentence = word_model().explain(text), None
    with guarded():
        by_sentence = explain(text)
    with savable("sentiment", lambda: pushes(by_sentence, by_words)):
        show(both_models(by_sentence, by_words))
    sentences.offer_download(_("The sentence model adds neutral, Portuguese and other languages."))
    is_estimate = by_sentence and not by_sentence.by_word_model
    if by_sentence and is_estimate and (part := section("check", _("Check the tint"), folded=True)):
        with part:
            deleted = SentimentModel().delete_strongest(by_sentence)
            show(evidence.deletion(by_sentence, deleted))
    if part := section("rarity", _("Rare is not the same as positive"), folded=True):
        with part, guarded():
            show(rarity(corpus, text, by_words))
    if part := section("neighbours", _("Second opinions, by neighbours"), folded=True):
        with part, guarded():
            show(beside(*(second_opinion(corpus, name, text) for name in ("tfidf", "dbow"))))
    if part := section("features", _("Every feature"), folded=True):
        with part:
            show(evidence.features(by_words))
    try_this(
        lambda: [
            *teaching.on_word_model(word_model(), text),
            *(teaching.on_sentence_model(SentimentModel(), text) if by_sentence else ()),
        ]
    )
    show_code(lambda: teaching.script(text, by_sentence is not None))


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
