"""Matrix: a row for each document and a column for each term, and how that is stored."""

from dataclasses import replace

import pandas as pd
import streamlit as st
from scipy.sparse import vstack
from streamlit.delta_generator import DeltaGenerator

from textlab.charts import formula
from textlab.charts import matrix as pictures
from textlab.charts.blocks import note, picture
from textlab.charts.similarity import left_out_words
from textlab.i18n import N_, _
from textlab.models.nearest import unknown_words
from textlab.teaching import matrix as teaching
from textlab.teaching.recipe import Recipe
from textlab.ui.cached import terms
from textlab.ui.corpus_input import current_corpus
from textlab.ui.count_table import count_table, published_buttons
from textlab.ui.exercises import STUDY, show_code, try_this
from textlab.ui.export import savable
from textlab.ui.formula import chosen_weighting, weighting_buttons
from textlab.ui.page import Folds, input_place, live, live_above, page, section, sentence_input
from textlab.ui.recipe import caption, recipe_settings
from textlab.ui.settings import Choice, Number, Switch, Text, translated
from textlab.ui.widgets import show, show_pickable, toolbar
from textlab.vectors.weighting import Weighting

N_ROWS = 16
INPUTS = {"texts": N_("Texts"), "counts": N_("Table of counts")}
PAIRS = Switch("pairs", N_("Count bigrams"), False)
TWO_ORDERS = ("the plot was good, not bad", "the plot was bad, not good")
TWO_ORDERS_PT = ("o enredo foi bom, não ruim", "o enredo foi ruim, não bom")


def body() -> None:
    choice = Choice("input", N_("Input"), "texts", translated(INPUTS))
    with toolbar():
        box = input_place()
        choice.buttons(label_visibility="collapsed")
    if choice.value == "counts":
        with box:
            published = published_buttons()
        count_table(published)
    else:
        matrix_of_texts(box)


def matrix_of_texts(box: DeltaGenerator) -> None:
    corpus = current_corpus()
    with toolbar():
        name = weighting_buttons(with_labels=True)
        recipe = recipe_settings()
    weighting = chosen_weighting(name, with_labels=True)
    above = st.container()
    if part := section("order", _("The same words in another order")):
        with part:
            live(word_order, recipe, corpus.language)
    live_above(STUDY, with_sentence, box, recipe, weighting, place=above)


def with_sentence(opened: Folds, box: DeltaGenerator, recipe: Recipe, weighting: Weighting) -> None:
    corpus = current_corpus()
    with box:
        sentence = sentence_input(corpus)
    vectorizer, rows = terms.vectorizer_of(corpus, recipe, weighting, True), corpus.sample(N_ROWS)
    documents = terms.matrix_of(corpus, recipe, weighting, tuple(rows))
    matrix = vstack([documents, vectorizer.transform([sentence])], "csr")
    columns = pictures.fitting_columns(matrix)
    weights, heads = matrix[:, columns].toarray(), [*map(corpus.masked, vectorizer.names(columns))]
    names = [*map(corpus.name_of, rows), _("Your sentence")]
    row = Number("row", "", len(rows), 0, len(rows))
    storage = terms.storage_of(corpus, recipe, weighting)
    shown = _("{n} of {total:,} columns", n=len(columns), total=matrix.shape[1])
    heatmap = picture(
        _("Documents (rows) by terms (columns): {weighting}", weighting=formula.title(weighting)),
        f"{caption(corpus, recipe)} · {shown}",
        pictures.heatmap(weights, names, heads, row.value, pictures.sizes(storage)),
        None if weights[-1, -1] else left_out_words(unknown_words(vectorizer, sentence)),
    )
    with savable("matrix", lambda: pd.DataFrame(weights, names, heads)):
        show_pickable("matrix", lambda picked: row.set(int(picked)), heatmap)

    if part := section("csr", _("One row in CSR: {row}", row=names[row.value])):
        stored = vectorizer.names(matrix[row.value].indices[: pictures.MAX_CELLS])
        with part:
            show(pictures.csr_row(matrix, row.value, [*map(corpus.masked, stored)]))
    if part := section("memory", _("Memory for all of {corpus}", corpus=corpus.title)):
        with part:
            show(pictures.memory(storage))
    try_this(lambda: teaching.exercises(recipe, vectorizer, sentence), opened)
    show_code(lambda: teaching.code(corpus.source, recipe, weighting, rows, sentence), opened)


def word_order(recipe: Recipe, language: str | None) -> None:
    examples = TWO_ORDERS_PT if language == "portuguese" else TWO_ORDERS
    left, right, switch = st.columns([2, 2, 1], vertical_alignment="bottom")
    with left:
        first = Text("first", N_("Sentence A"), examples[0]).line(max_chars=200)
    with right:
        second = Text("second", N_("Sentence B"), examples[1]).line(max_chars=200)
    with switch:
        recipe = replace(recipe, bigrams=PAIRS.toggle(), min_df=1, max_words=None)
    vectorizer = recipe.vectorizer("count")
    counts = vectorizer.fit_transform([first, second]).toarray()
    show(
        pictures.two_rows(counts, list(vectorizer.get_feature_names_out())),
        note(_("These are counts, with these two sentences as the corpus.")),
    )


page(_("Matrix"), _("Each text becomes a row of numbers, with a column for each term."), body)
