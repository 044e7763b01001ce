"""Matrix: a row for each document and a column for each term, and how that is stored."""

from dataclasses import replace

import streamlit as st

from textlab.charts import matrix as pictures
from textlab.charts.blocks import beside, heading, note, picture
from textlab.i18n import N_, _
from textlab.teaching import scripts, words
from textlab.teaching.recipe import Recipe
from textlab.ui.cached import terms
from textlab.ui.corpus_input import current_corpus
from textlab.ui.exercises import show_code, try_this
from textlab.ui.page import PRESENTER, live, page, sentence_input
from textlab.ui.settings import Number, Switch, Text
from textlab.ui.widgets import show, show_pickable, toolbar
from textlab.vectors.weighting import WEIGHTINGS

N_ROWS = 16
FIRST = Text("first", N_("Sentence A"), "the plot was good, not bad")
SECOND = Text("second", N_("Sentence B"), "the plot was bad, not good")
PAIRS = Switch("pairs", N_("Count bigrams"), False)


def body() -> None:
    corpus = current_corpus()
    sentence = sentence_input(corpus)
    with toolbar():
        weighting = terms.weighting_choice(*WEIGHTINGS).buttons(label_visibility="collapsed")
        recipe = terms.recipe_settings()

    vectorizer, rows = terms.vectorizer_of(corpus, recipe, weighting, True), corpus.sample(N_ROWS)
    matrix = vectorizer.transform([*corpus.texts[rows], sentence])
    columns = pictures.fitting_columns(matrix)
    names = [*map(corpus.opening, rows), _("Your sentence")]
    row = Number("row", "", len(rows), 0, len(rows))
    shown = _("{n} of {total:,} columns", n=len(columns), total=matrix.shape[1])
    heatmap = picture(
        _(
            "Documents (rows) by terms (columns): {weighting}",
            weighting=_(WEIGHTINGS[weighting].title),
        ),
        f"{terms.caption(corpus, recipe)} · {shown}",
        pictures.heatmap(
            matrix[:, columns].toarray(),
            names,
            [*map(corpus.masked, vectorizer.names(columns))],
            row.value,
        ),
    )
    show_pickable("matrix", lambda picked: row.set(int(picked)), heatmap)
    if PRESENTER.value:
        return

    stored = [*map(corpus.masked, vectorizer.names(matrix[row.value].indices[:100]))]
    show(
        beside(
            [
                heading(_("One row in CSR: {row}", row=names[row.value])),
                pictures.csr_row(matrix, row.value, stored),
            ],
            [
                heading(_("Memory for all of {corpus}", corpus=corpus.title)),
                pictures.memory(*terms.storage_of(corpus, recipe, weighting)),
            ],
        ),
        heading(_("The same words in another order")),
    )
    live(word_order, recipe)
    plain = terms.vectorizer_of(corpus, recipe, weighting, False)
    try_this(lambda: words.on_matrix(recipe, plain, sentence))
    show_code(lambda: scripts.for_matrix(corpus.source, recipe, weighting, rows, sentence))


def word_order(recipe: Recipe) -> None:
    left, right, switch = st.columns([2, 2, 1], vertical_alignment="bottom")
    with left:
        first = FIRST.line(max_chars=200)
    with right:
        second = SECOND.line(max_chars=200)
    with switch:
        recipe = replace(recipe, bigrams=PAIRS.toggle(), min_df=1, max_words=None)
    vectorizer = recipe.vectorizer("count")
    counts = vectorizer.fit_transform([first, second]).toarray()
    show(
        pictures.two_rows(counts, list(vectorizer.get_feature_names_out())),
        note(_("These are counts, with these two sentences as the corpus.")),
    )


page(_("Matrix"), _("Each text becomes a row of numbers, with a column for each term."), body)
