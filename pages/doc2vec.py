"""Doc2Vec: what it learns from, the sentence's vector on a map, similar words, and training."""

import numpy as np
import streamlit as st

from textlab.charts import doc2vec as pictures
from textlab.charts.blocks import heading, note, notice
from textlab.i18n import N_, _
from textlab.models.nearest import Space
from textlab.runtime.arrays import Array, Floats
from textlab.teaching import geometry
from textlab.text.excerpts import mask
from textlab.text.tokenizing import tokenize
from textlab.ui.cached import neighbours, representations
from textlab.ui.corpus import Corpus, derived
from textlab.ui.corpus_input import current_corpus
from textlab.ui.exercises import try_this
from textlab.ui.page import PRESENTER, guarded, live, page, require_words, sentence_input, wait_with
from textlab.ui.settings import Choice, Number, Text
from textlab.ui.tasks import give_up
from textlab.ui.widgets import close_popover, popover, show, show_figure, show_pickable, toolbar
from textlab.vectors.doc2vec.embedder import METHODS, Embedder
from textlab.vectors.projection import Projection, fit_projection

N_DOTS = 800
ENOUGH_TOKENS = 1_000_000
METHOD = Choice("model", N_("Method"), "dm", {"dm": "PV-DM", "dbow": "PV-DBOW"})
TARGET = Number("target", "", 3, 0, pictures.MAX_WORDS)
WORD = Text("near", N_("Words used like"), "good")
ANALOGY = [
    Text("a", N_("Start with"), "actor"),
    Text("minus", N_("minus"), "man"),
    Text("plus", N_("plus"), "woman"),
]


def body() -> None:
    corpus = current_corpus()
    with toolbar():
        method = METHOD.buttons(label_visibility="collapsed")
        training(corpus, method)
    space = representations.chosen(corpus, method)
    representations.await_model(corpus, space)
    embedder = representations.embedder(corpus, space)
    if space.training and embedder.network_.counts.sum() < ENOUGH_TOKENS:
        little = _(
            "This model learned from only {n:,} tokens, and Doc2Vec needs millions. Compare it "
            "with TF-IDF on the Neighbours page before you trust it.",
            n=int(embedder.network_.counts.sum()),
        )
        show(notice(little))
    live(sentence_vector, corpus, space, embedder)
    if not PRESENTER.value:
        dm = representations.chosen(corpus, "dm")
        show(heading(_("Word vectors, from {method}", method=representations.title(dm))))
        representations.await_model(corpus, dm)
        words = representations.embedder(corpus, dm)
        left, right = st.columns(2, gap="large")
        with left:
            live(similar_words, words)
        with right:
            live(analogy, words)


def training(corpus: Corpus, method: str) -> None:
    usual, trainings = METHODS[method], representations.trainings(corpus)
    if panel := popover("training", _("Train on this corpus")):
        with panel:
            settings = (
                Number("size", N_("Dimensions"), usual["vector_size"], 2, 300).field(),
                Number("window", N_("Window"), 10, 1, 20).field(disabled=method == "dbow"),
                Number("epochs", N_("Epochs"), usual["epochs"], 1, 100).field(),
            )

            def start() -> None:
                trainings[method] = settings
                close_popover("training")

            st.button(_("Train"), type="primary", on_click=start)
    if method in trainings:
        if st.button(_("Use the shipped model")):
            del trainings[method]
            st.rerun()
    else:
        give_up(lambda slot: slot != f"train-{method}")


def sentence_vector(corpus: Corpus, space: Space, embedder: Embedder) -> None:
    sentence = sentence_input(corpus)
    tokens = tokenize(sentence)
    require_words(tokens, sentence)
    known = embedder.known(tokens)
    if reason := representations.misfit(corpus, space):
        show(notice(reason))
    if not known.any():
        raise wait_with(_("No known words: the model has no vector for this sentence."))
    places = np.flatnonzero(known)
    target = int(places[np.abs(places - TARGET.value).argmin()])
    vector = embedder.transform([sentence])
    learned_from = corpus.title if space.training else _("IMDB reviews")
    show_pickable(
        "diagram",
        lambda picked: TARGET.set(int(picked)),
        pictures.diagram(tokens, known, target),
        pictures.vector(vector[0], f"{representations.title(space)} · {learned_from}"),
    )
    if not reason:
        with guarded():
            corpus_map(corpus, space, sentence, vector)
    if not PRESENTER.value:
        try_this(lambda: geometry.on_doc2vec(embedder, sentence))


def corpus_map(corpus: Corpus, space: Space, sentence: str, vector: Floats) -> None:
    title = _("A map of {corpus}", corpus=corpus.title)
    show(heading(title))
    representations.await_vectors(corpus, space)
    projection, points, labels = flattened(corpus, space)
    found = neighbours.find(corpus, space, sentence, 5)
    around = projection.place(representations.vectors(corpus, space, found.rows))
    figure = pictures.corpus_map(
        projection, points, labels, corpus.colours, projection.place(vector)[0], around
    )
    caveat = _(
        "The map is a shadow of {size} dimensions and keeps {share:.0%} of their spread, so true "
        "neighbours can land far apart. It shows {n:,} texts.",
        size=vector.shape[1],
        share=projection.variance_shown,
        n=len(points),
    )
    left, right = st.columns(2, gap="large")
    with left:
        show_figure(figure, title)
    with right:
        show(found.listing(5), note(caveat))


@derived
def flattened(corpus: Corpus, space: Space) -> tuple[Projection, Floats, Array]:
    """The plane is fitted on training texts; the dots are others, wherever there are others."""
    train, held_out = corpus.split.train, corpus.split.validation
    projection = fit_projection(representations.vectors(corpus, space, train), corpus.labels[train])
    rows = held_out if len(held_out) else train
    rows = rows[:: -(-len(rows) // N_DOTS)]
    return (
        projection,
        projection.place(representations.vectors(corpus, space, rows)),
        corpus.labels[rows],
    )


def similar_words(embedder: Embedder) -> None:
    if word := WORD.line("250ms", max_chars=50).strip():
        show_words(embedder.similar_words(word))
        show(note(_("Near means used in similar contexts, so opposites are often neighbours.")))


def analogy(embedder: Embedder) -> None:
    with st.container(horizontal=True, wrap=False):
        a, b, c = (word.line("250ms", max_chars=50).strip() for word in ANALOGY)
    if a and b and c:
        show_words(embedder.analogy(a, b, c))
        show(note(_("The words nearest to that sum of vectors, apart from the three themselves.")))


def show_words(found: list[tuple[str, float]]) -> None:
    show(pictures.similar_words([(mask(word), cosine) for word, cosine in found]))


page(_("Doc2Vec"), _("A model learns a short vector for a text by predicting its words."), body)
