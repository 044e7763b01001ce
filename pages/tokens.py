"""Tokens: the sentence through each cleaning step, to ids and back, and into pieces."""

from functools import partial

import pandas as pd
import streamlit as st

from textlab.charts import stems, subwords
from textlab.charts import tokens as pictures
from textlab.charts.blocks import heading, note, number, tiles
from textlab.charts.markup import Html
from textlab.i18n import N_, _
from textlab.teaching import tokens as teaching
from textlab.teaching.recipe import Recipe
from textlab.text.cleaning import STEM, STOP_WORD_REMOVAL, steps_of
from textlab.text.subwords import BytePairEncoder
from textlab.text.vocabulary import RESERVED, Vocabulary
from textlab.ui import recipe as controls
from textlab.ui.cached import sentences, terms
from textlab.ui.cached.subwords import merges_task
from textlab.ui.corpus import Corpus, corpus_choice
from textlab.ui.corpus_input import current_corpus
from textlab.ui.exercises import show_code, try_this
from textlab.ui.export import savable
from textlab.ui.page import (
    PRESENTER,
    SUBJECT,
    live,
    page,
    require_words,
    section,
    sentence_input,
    sentence_setting,
)
from textlab.ui.settings import Number, Text
from textlab.ui.tasks import outcome
from textlab.ui.widgets import show, show_drawing, show_pickable, toolbar

SEARCH = Text("search", N_("Search the vocabulary"), "", private=True)
WORD = Text("word", "", "")
MERGE_STOPS = [*range(20), *range(20, 100, 5), *range(100, 500, 25), *range(500, 2_000, 100)]
EXAMPLE = "The movie was WONDERFUL,<br />but the plot wasn’t!😀"


def body() -> None:
    corpus = current_corpus()
    sentence = sentence_input(corpus, EXAMPLE)
    with toolbar():
        recipe = controls.recipe_settings(for_matrix=False)
        if st.button(_("Preset: three sentences and a new word")):
            load_preset()

    vocabulary, tokens = terms.vocabulary_of(corpus, recipe), recipe.tokenize(sentence)
    ids, source = vocabulary.encode(tokens), controls.caption(corpus, recipe)
    decoded = vocabulary.decode(ids)
    with savable("tokens", partial(pd.DataFrame, {"token": tokens, "id": ids, "decoded": decoded})):
        show_pickable(
            "steps",
            lambda step: controls.switch_step(step, corpus),
            cleaning(corpus, recipe, sentence),
            pictures.round_trip(tokens, ids, decoded, source),
        )
    require_words(tokens, sentence)

    if part := section("stems", _("What stemming merges"), folded=not recipe.stem):
        with part:
            stem_table(corpus, recipe)
    if part := section("vocabulary", ""):
        left, right = part.columns(2, gap="large")
        with left:
            live(vocabulary_table, corpus, recipe)
        with right:
            unknown_rates(corpus, recipe)
    encoder = subword_sections(corpus, recipe, sentence, vocabulary)
    if encoder:
        n_merges = merges_setting(encoder).value
        try_this(
            lambda: [
                *teaching.on_tokens(recipe, vocabulary, corpus.language),
                teaching.on_pieces(recipe, encoder, n_merges, corpus.language),
            ]
        )
        show_code(lambda: teaching.code(corpus.source, recipe, sentence, n_merges))


def cleaning(corpus: Corpus, recipe: Recipe, sentence: str) -> Html:
    """While stop words or stems are off, their row names the language that would come on."""
    chosen = {STOP_WORD_REMOVAL: recipe.stop_words, STEM: recipe.stem}
    languages = {
        step: language or corpus.language or "english" for step, language in chosen.items()
    }
    return pictures.cleaning(
        sentence,
        steps_of(recipe.cleaner, languages[STOP_WORD_REMOVAL], languages[STEM]),
        [*recipe.skipped, *(step for step, language in chosen.items() if not language)],
        {step: _(controls.LANGUAGES[language]) for step, language in languages.items()},
        _("cleaner “{name}”", name=recipe.cleaner),
    )


def stem_table(corpus: Corpus, recipe: Recipe) -> None:
    merges = terms.merges_of(corpus, recipe)

    def numbers() -> pd.DataFrame:
        rows = [(merge.stem, *entry) for merge in merges for entry in merge.counts.items()]
        return pd.DataFrame(rows, columns=["stem", "word", "count"])

    with savable("stems", numbers):
        show(stems.merged(merges, corpus.masked))


def subword_sections(
    corpus: Corpus, recipe: Recipe, sentence: str, vocabulary: Vocabulary
) -> BytePairEncoder | None:
    """Gives the encoder, unless it is still learning or the presenter view has no use for it."""
    if PRESENTER.value and SUBJECT.value not in ("pieces", "merges"):
        return None
    if not (encoder := outcome("merges", merges_task(corpus, recipe), _("Learning merges"))):
        return None
    words, source = recipe.tokenize(sentence), controls.caption(corpus, recipe)
    chosen = WORD.value
    if chosen not in words:
        chosen = max(words, key=lambda word: (len(word) > 1 and word not in vocabulary, len(word)))
    if part := section("pieces", _("No more [UNK]: pieces of words")):
        n = merges_setting(encoder).value
        split = [encoder.split(f" {word}", n) for word in words]
        of_model = sentences.encoder().tokenize(sentence) if sentences.is_available() else None
        spelled = [" ".join(map(subwords.spelled, pieces)) for pieces in split]
        with part:
            with savable("pieces", partial(pd.DataFrame, {"word": words, "pieces": spelled})):
                drawn = subwords.three_ways(words, vocabulary, split, of_model, chosen, source)
                show_pickable("pieces", WORD.set, drawn)
            sentences.offer_download(_("With the sentence model, its own tokens are shown too."))
    if part := section("merges", _("How the pieces are learned")):
        with part:
            merge_steps(corpus, encoder, chosen, source)
    return encoder


def merges_setting(encoder: BytePairEncoder) -> Number[int]:
    """By default it stops before the pairs that occur once, which only memorize a word."""
    repeated = sum(count > 1 for count in encoder.counts_)
    return Number("merges", N_("Merges"), min(repeated, 1_000), 0, len(encoder.merges_))


def merge_steps(corpus: Corpus, encoder: BytePairEncoder, word: str, source: str) -> None:
    merges = merges_setting(encoder)
    n = merges.slider([*(stop for stop in MERGE_STOPS if stop < merges.high), merges.high])

    def numbers() -> pd.DataFrame:
        pairs = [tuple(map(subwords.spelled, pair)) for pair in encoder.merges_]
        return pd.DataFrame(pairs, columns=["left", "right"]).assign(count=encoder.counts_)

    def go_to(picked: str) -> None:
        around = {subwords.BACK: max(n - 1, 0), subwords.NEXT: min(n + 1, merges.high)}
        merges.set(around[picked] if picked in around else int(picked))

    with savable("merges", numbers):
        drawn = subwords.merging(encoder, n, word, source, corpus.masked)
        show_pickable("merges", go_to, drawn)


def load_preset() -> None:
    languages = controls.stop_words_choice(), controls.stem_choice()
    for setting in (controls.SKIPPED, controls.MAX_WORDS, *languages):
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
    title = _("Tokens that become [UNK]")
    if len(corpus) < 2:
        show(heading(title), note(_("This needs at least two texts.")))
        return
    how = _("A vocabulary from four fifths of {corpus}, tried on the rest.", corpus=corpus.title)
    rates = terms.unknown_rates_of(corpus, recipe)
    named = {_(controls.KEEP[keep]): rates[keep] for keep in rates}

    def numbers() -> pd.DataFrame:
        """From one word up: ids 0 and 1 hold none."""
        frame = pd.DataFrame(named).iloc[len(RESERVED) :]
        return frame.assign(words=range(1, len(frame) + 1))[["words", *named]]

    with savable("unknown-words", numbers):
        show_drawing("unknown-words", heading(title), note(how), pictures.unknown_rates(named))


page(_("Tokens"), _("Cleaning turns a sentence into tokens, and each token gets a number."), body)
