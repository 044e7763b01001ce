"""Tokens: the sentence through each cleaning step, then to ids and back."""

import streamlit as st

from textlab.charts import tokens as pictures
from textlab.charts.blocks import heading, note, number, tiles
from textlab.i18n import N_, _
from textlab.teaching.recipe import Recipe
from textlab.teaching.tokens import on_tokens
from textlab.text.cleaning import steps_of
from textlab.ui import recipe as controls
from textlab.ui.cached import terms
from textlab.ui.corpus import Corpus, corpus_choice
from textlab.ui.corpus_input import current_corpus
from textlab.ui.exercises import try_this
from textlab.ui.page import PRESENTER, page, require_words, sentence_input, sentence_setting
from textlab.ui.settings import Text
from textlab.ui.widgets import show, show_figure, show_pickable, toolbar

SEARCH = Text("search", N_("Search the vocabulary"), "", private=True)
EXAMPLE = "The movie was WONDERFUL,<br />but the plot wasn’t!😀"


def body() -> None:
    corpus = current_corpus()
    sentence = sentence_input(corpus, EXAMPLE)
    with toolbar():
        recipe = controls.recipe_settings(for_matrix=False)
        if st.button(_("Preset: three sentences and a new word")):
            load_preset()

    vocabulary, tokens = terms.vocabulary_of(corpus, recipe), recipe.tokenize(sentence)
    ids = vocabulary.encode(tokens)
    steps = steps_of(recipe.cleaner, recipe.stop_words or "english")
    skipped = [*recipe.skipped, *([] if recipe.stop_words else [steps[-1].name])]
    show_pickable(
        "steps",
        lambda step: controls.switch_step(step, corpus),
        pictures.cleaning(sentence, steps, skipped, _("cleaner {name}", name=recipe.cleaner)),
        pictures.round_trip(tokens, ids, vocabulary.decode(ids), controls.caption(corpus, recipe)),
    )
    require_words(tokens, sentence)
    if not PRESENTER.value:
        left, right = st.columns(2, gap="large")
        with left:
            vocabulary_table(corpus, recipe)
        with right:
            unknown_rates(corpus, recipe)
        try_this(lambda: on_tokens(recipe, vocabulary))


def load_preset() -> None:
    for setting in (controls.SKIPPED, controls.MAX_WORDS, controls.stop_words_choice()):
        setting.reset()
    corpus_choice().set("lesson-a")
    controls.CLEANER.set("minimal")
    controls.keep_choice().set("first")
    sentence_setting().set("I erase, and still write again.")
    st.rerun()


def vocabulary_table(corpus: Corpus, recipe: Recipe) -> None:
    tokens, vocabulary = terms.tokens_of(corpus, recipe), terms.vocabulary_of(corpus, recipe)
    show(
        heading(_("Vocabulary of {corpus}", corpus=corpus.title)),
        tiles(
            (number(len(tokens.ids)), _("tokens")),
            (number(len(tokens.words)), _("types (different tokens)")),
            (number(len(vocabulary)), _("ids")),
        ),
    )
    search = SEARCH.line(placeholder=_(SEARCH.label), label_visibility="collapsed").strip()
    show(pictures.vocabulary(vocabulary, search, corpus.masked))


def unknown_rates(corpus: Corpus, recipe: Recipe) -> None:
    title = _("Unknown words in new texts")
    if len(corpus) < 2:
        show(heading(title), note(_("This needs at least two texts.")))
        return
    how = _("Words from four fifths of {corpus}, tried on the rest.", corpus=corpus.title)
    show(heading(title), note(how))
    rates = terms.unknown_rates_of(corpus, recipe)
    show_figure(
        pictures.unknown_rates({_(controls.KEEP[keep]): rates[keep] for keep in rates}), title
    )


page(_("Tokens"), _("Cleaning turns a sentence into tokens, and each token gets a number."), body)
