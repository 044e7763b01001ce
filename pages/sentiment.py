"""Sentiment: a verdict while typing, the push of every word, and second opinions by neighbours."""

import streamlit as st

from textlab.charts import evidence
from textlab.charts.blocks import note, picture
from textlab.charts.markup import Content, tag
from textlab.classifier.explanation import Explanation
from textlab.errors import TextlabError
from textlab.i18n import N_, _
from textlab.teaching import classifying
from textlab.ui.cached import neighbours, representations
from textlab.ui.cached.sentiment import sentiment_model
from textlab.ui.corpus import Corpus
from textlab.ui.corpus_input import current_corpus
from textlab.ui.exercises import try_this
from textlab.ui.page import PRESENTER, guarded, live, page, require_words, sentence_input
from textlab.ui.settings import Switch, Text
from textlab.ui.widgets import folded, show
from textlab.vectors.representations import REPRESENTATIONS, Representation

MAX_REVIEW = 20_000
WHOLE = Switch("whole", N_("A whole review"), False)
REVIEW = Text("review", N_("Your review"), "", private=True)
EXAMPLE = "The cast is wonderful and the story is never dull, even in its slow third act"


def body() -> None:
    corpus = current_corpus()
    used = [REPRESENTATIONS["tfidf"]]
    # The verdict need not wait for Doc2Vec to read the corpus, so its progress goes below.
    page_top, page_foot = st.container(), st.container()
    with page_foot, guarded():
        doc2vec = representations.chosen(corpus, "dbow")
        if not representations.misfit(corpus, doc2vec):
            representations.await_vectors(corpus, doc2vec)
        used.append(doc2vec)
    with page_top:
        live(judge, corpus, used)


def judge(corpus: Corpus, used: list[Representation]) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        text = review_input() if WHOLE.value else sentence_input(corpus, EXAMPLE)
        WHOLE.toggle()
    explained = sentiment_model().explain(text)
    require_words([token for token in explained.tokens if token.is_word], text)
    verdict = picture(
        _("The sentiment model"),
        _("English; learned mostly from film reviews"),
        evidence.verdict(explained),
        evidence.tinted(explained),
        None if explained.verdict is None else evidence.waterfall(explained),
    )
    if PRESENTER.value:
        show(verdict)
        return
    opinions = [second_opinion(corpus, space, text) for space in used]
    show(tag("div.tl-wide-narrow", verdict, tag("div", opinions)), rarity(corpus, text, explained))
    if section := folded("features", _("Every feature")):
        with section:
            show(evidence.features(explained))
    try_this(lambda: classifying.on_sentiment(sentiment_model(), text))


def review_input() -> str:
    hint = _("Paste a review, then press Ctrl+Enter")
    text = REVIEW.box(height=120, label_visibility="collapsed", placeholder=hint)
    if len(text) > MAX_REVIEW:
        message = _("That is over {n:,} characters. Use the Your file page.", n=MAX_REVIEW)
        raise TextlabError(message)
    return text


def second_opinion(corpus: Corpus, space: Representation, text: str) -> Content:
    title = _("Neighbours by {method}", method=representations.title(space))
    if reason := representations.misfit(corpus, space):
        return picture(title, corpus.title, note(reason))
    found = neighbours.find(corpus, space, text, 30 if corpus.can_be_scored else 3)
    return picture(title, corpus.title, found.vote(with_ballots=False), found.listing(2, length=70))


def rarity(corpus: Corpus, text: str, explained: Explanation) -> Content:
    weights = {part.feature: part.weight for part in explained.contributions if not part.is_piece}
    terms = representations.vectorizer(corpus, REPRESENTATIONS["tfidf"]).term_weights(text)
    return picture(
        _("Rare is not the same as positive"),
        _("Textbook TF-IDF on {corpus}", corpus=corpus.title),
        evidence.rarity_against_sentiment(terms, weights),
        note(_("TF-IDF never sees a label. A rare word can be praise, blame or neither.")),
    )


page(_("Sentiment"), _("Every word pushes the score up or down. The sum is the verdict."), body)
