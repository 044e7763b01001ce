"""The Doc2Vec page's nearest words and analogies."""

import numpy as np
import streamlit as st

from textlab.charts import doc2vec as pictures
from textlab.charts.blocks import note
from textlab.i18n import N_, _
from textlab.text.excerpts import mask
from textlab.text.stop_words import STOP_WORDS
from textlab.text.tokenizing import tokenize_corpus
from textlab.ui.cached import representations
from textlab.ui.corpus import Corpus, derived
from textlab.ui.page import live, wait_with
from textlab.ui.settings import Text
from textlab.ui.widgets import show
from textlab.vectors.doc2vec.embedder import Embedder
from textlab.vectors.representations import Representation

WORDS = {
    "near": N_("Words used like"),
    "a": N_("Start with"),
    "minus": N_("minus"),
    "plus": N_("plus"),
}
FILM_WORDS = ["good", "actor", "man", "woman"]


def word_vectors(corpus: Corpus, dm: Representation) -> None:
    """Only PV-DM learns vectors for words."""
    advice = _("Choose PV-DM, then “Train on this corpus”.")
    if corpus.private and (reason := representations.misfit(corpus, dm, advice)):
        raise wait_with(reason)
    representations.await_model(corpus, dm)
    embedder = representations.encoder(corpus, dm)
    near, *terms = (
        Text(name, label, default)
        for (name, label), default in zip(WORDS.items(), _examples(corpus, embedder), strict=True)
    )
    left, right = st.columns(2, gap="large")
    with left:
        live(_similar_words, embedder, near)
    with right:
        live(_analogy, embedder, terms)
    source = _("These vectors are from {method}.", method=representations.title(dm))
    show(note(source, " ", _("PV-DBOW learns none for words.")))


def _examples(corpus: Corpus, embedder: Embedder) -> list[str]:
    """Four words that the model knows: the lesson's, or else common ones of this corpus."""
    if not corpus.private and embedder.known(FILM_WORDS).all():
        return FILM_WORDS
    words = np.array(_common_words(corpus), object)
    return [*words[embedder.known(words.tolist())], *embedder.network_.words][: len(WORDS)]


@derived
def _common_words(corpus: Corpus) -> list[str]:
    tokens = tokenize_corpus(corpus.texts[corpus.sample(500)])
    words = (tokens.words[i] for i in np.argsort(-np.bincount(tokens.ids), kind="stable")[:300])
    grammar = STOP_WORDS.get(corpus.language or "", ())
    return [word for word in words if word.isalpha() and len(word) > 3 and word not in grammar]


def _similar_words(embedder: Embedder, setting: Text) -> None:
    if word := setting.line("250ms", max_chars=50).strip():
        _show_words(embedder.similar_words(word))
        show(note(_("Near means used in similar contexts, so opposites are often neighbours.")))


def _analogy(embedder: Embedder, settings: list[Text]) -> None:
    with st.container(horizontal=True, wrap=False):
        a, b, c = (word.line("250ms", max_chars=50).strip() for word in settings)
    if a and b and c:
        _show_words(embedder.analogy(a, b, c))
        show(note(_("The words nearest to that sum of vectors, apart from the three themselves.")))


def _show_words(found: list[tuple[str, float]]) -> None:
    show(pictures.similar_words([(mask(word), cosine) for word, cosine in found]))
