"""Doc2Vec: what it learns from, the sentence's vector on a map, similar words, and training."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from textlab.charts import doc2vec as pictures
from textlab.charts.blocks import beside, note, notice, picture
from textlab.charts.markup import Content
from textlab.charts.neighbours import asked_about
from textlab.i18n import N_, _
from textlab.runtime.arrays import Bools, Floats
from textlab.teaching import doc2vec as teaching
from textlab.text.tokenizing import tokenize, tokenize_corpus
from textlab.ui.cached import neighbours, representations, trainings
from textlab.ui.cached.representations import Trained
from textlab.ui.corpus import Corpus, derived
from textlab.ui.corpus_input import current_corpus
from textlab.ui.exercises import STUDY, try_this
from textlab.ui.export import savable
from textlab.ui.page import (
    SUBJECT,
    Folds,
    guarded,
    input_place,
    live_above,
    page,
    require_words,
    section,
    sentence_input,
    wait_with,
)
from textlab.ui.row_numbers import numbers_of
from textlab.ui.settings import Choice, Number
from textlab.ui.widgets import close_popover, popover, show, show_drawing, show_pickable, toolbar
from textlab.ui.word_vectors import WORDS, word_vectors
from textlab.vectors.doc2vec.embedder import METHODS, MOST_EPOCHS, Embedder, usual_epochs
from textlab.vectors.doc2vec.network import why_no_training
from textlab.vectors.projection import fit_projection
from textlab.vectors.representations import Representation

N_DOTS, N_NEAREST = 800, 5
ENOUGH_TOKENS = 1_000_000
METHOD = Choice("model", N_("Method"), "dm", {"dm": "PV-DM", "dbow": "PV-DBOW"})
TARGET = Number("target", "", 3, 0, pictures.MAX_WORDS)


def body() -> None:
    corpus = current_corpus()
    if not SUBJECT.value and WORDS.keys() & st.query_params.keys():
        SUBJECT.set("words")
    box = input_place()
    with toolbar():
        method = METHOD.buttons(label_visibility="collapsed")
        training(corpus, method)
    representation = representations.chosen(corpus, method)
    representations.await_model(corpus, representation)
    embedder: Embedder = representations.encoder(corpus, representation)
    if isinstance(representation, Trained):
        warn_of_little_training(embedder)
    above = st.container()
    if part := section("words", _("Word vectors and analogies"), folded=True):
        with part, guarded():
            word_vectors(corpus, representations.chosen(corpus, "dm"))
    sections = {"exercises": STUDY["exercises"]}
    live_above(sections, sentence_vector, box, representation, embedder, place=above)


def warn_of_little_training(embedder: Embedder) -> None:
    if (n_tokens := int(embedder.network_.counts.sum())) < ENOUGH_TOKENS:
        little = _(
            "This model learned from only {n:,} tokens, and Doc2Vec needs millions. Compare it "
            "with TF-IDF on the Neighbours page before you trust it.",
            n=n_tokens,
        )
        show(notice(little))


def training(corpus: Corpus, method: str) -> None:
    is_needed = representations.misfit(corpus, representations.chosen(corpus, method))
    kind = "primary" if is_needed else "secondary"
    if panel := popover("training", _("Train on this corpus"), type=kind):
        with panel:
            if reason := why_no_training():
                show(notice(reason))
            else:
                training_settings(corpus, method)
    if trainings.current(corpus, method):
        st.button(_("Use the shipped model"), on_click=trainings.discard, args=(corpus, method))


def training_settings(corpus: Corpus, method: str) -> None:
    epochs = usual_epochs(method, n_training_tokens(corpus))
    settings = Embedder(
        method,
        size=Number("size", N_("Dimensions"), METHODS[method]["vector_size"], 2, 300).field(),
        window=Number("window", N_("Window"), 10, 1, 20).field(disabled=method == "dbow"),
        epochs=Number("epochs", N_("Epochs"), epochs, 1, max(MOST_EPOCHS.values())).field(),
    )
    show(note(_("A smaller corpus needs more epochs. For this one, {n} suit.", n=epochs)))

    def start() -> None:
        trainings.start(corpus, settings)
        close_popover("training")

    st.button(_("Train"), type="primary", on_click=start)


@derived
def n_training_tokens(corpus: Corpus) -> int:
    return len(tokenize_corpus(corpus.texts[corpus.split.train]).ids)


def sentence_vector(
    opened: Folds, box: DeltaGenerator, representation: Representation, embedder: Embedder
) -> None:
    corpus = current_corpus()
    with box:
        sentence = sentence_input(corpus)
    try_this(lambda: teaching.exercises(embedder, sentence), opened)
    tokens = tokenize(sentence)
    require_words(tokens, sentence)
    known = embedder.known(tokens)
    reason = representations.misfit(corpus, representation, _("Choose “Train on this corpus”."))
    if reason and known.mean() < representations.MIN_KNOWN_SHARE:
        # The diagram needs no model, and is what a model trained on this corpus would do.
        show_diagram(tokens, np.ones(len(tokens), bool))
        raise wait_with(reason)
    if reason:
        show(notice(reason))
    if not known.any():
        raise wait_with(_("No known words: the model has no vector for this sentence."))
    vector = embedder.transform([sentence])
    learned_from = corpus.title if isinstance(representation, Trained) else _("IMDB reviews")
    values = {"dimension": range(1, vector.shape[1] + 1), "value": vector[0]}
    with savable("doc2vec", partial(pd.DataFrame, values)):
        source = f"{representations.title(representation)} · {learned_from}"
        show_diagram(tokens, known, pictures.vector(vector[0], source))
    if not reason:
        with st.container(key="section-map"):
            corpus_map(corpus, representation, sentence, vector)


def show_diagram(tokens: list[str], known: Bools, *below: Content) -> None:
    places = np.flatnonzero(known)
    target = int(places[np.abs(places - TARGET.value).argmin()])
    diagram = pictures.diagram(tokens, known, target, METHOD.options[METHOD.value])
    show_pickable("diagram", lambda picked: TARGET.set(int(picked)), diagram, below)


def corpus_map(
    corpus: Corpus, representation: Representation, sentence: str, vector: Floats
) -> None:
    representations.await_vectors(corpus, representation)
    key = corpus.key, "map", representation.key
    flat = corpus.memo.get(key, lambda: flattened(corpus, representation))
    found = neighbours.find(corpus, representation, sentence, N_NEAREST)
    around = flat.projection.place(representations.vectors(corpus, representation, found.rows))
    caveat = _(
        "The map is a shadow of {size} dimensions and keeps {share:.0%} of their spread, so true "
        "neighbours can land far apart. It shows {n:,} texts.",
        size=vector.shape[1],
        share=flat.projection.variance_shown,
        n=len(flat.points),
    )
    drawn = beside(
        pictures.corpus_map(flat, flat.projection.place(vector), around),
        [asked_about(sentence), found.listing(N_NEAREST), note(caveat)],
    )

    def numbers() -> pd.DataFrame:
        places = {
            "row": numbers_of(corpus)[flat.rows],
            "x": flat.points[:, 0],
            "y": flat.points[:, 1],
        }
        return pd.DataFrame(places | {"label": flat.labels, "text": flat.names})

    with savable("map", numbers):
        show_drawing("map", picture(_("Your sentence and its nearest texts"), corpus.title, drawn))


def flattened(corpus: Corpus, representation: Representation) -> pictures.Map:
    """The plane is fitted on training texts; the dots are others, wherever there are others."""
    vectors = partial(representations.vectors, corpus, representation)
    train, held_out = corpus.split.train, corpus.split.validation
    projection = fit_projection(vectors(train), corpus.labels[train])
    rows = held_out if len(held_out) else train
    rows = rows[:: -(-len(rows) // N_DOTS)]
    points = projection.place(vectors(rows))
    is_placed = np.isfinite(points).all(axis=1)
    rows, points = rows[is_placed], points[is_placed]
    names = [corpus.name_of(row) for row in rows]
    return pictures.Map(projection, rows, points, corpus.labels[rows], names, corpus.colours)


page(_("Doc2Vec"), _("A model learns a short vector for a text by predicting its words."), body)
