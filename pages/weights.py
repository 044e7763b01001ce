"""Word weights: a bar for each word of a sentence or document, and the arithmetic of one."""

from collections.abc import Callable, Iterable

import pandas as pd
from streamlit.delta_generator import DeltaGenerator

from textlab.charts import formula, stems, weights
from textlab.charts.blocks import beside, heading, listing
from textlab.charts.markup import Content
from textlab.i18n import N_, _
from textlab.teaching import weights as teaching
from textlab.teaching.exercise import Exercise
from textlab.teaching.recipe import Recipe
from textlab.ui.cached import terms
from textlab.ui.corpus import Corpus
from textlab.ui.corpus_input import corpus_button, current_corpus
from textlab.ui.exercises import STUDY, show_code, try_this
from textlab.ui.export import savable
from textlab.ui.formula import YOURS, chosen_weighting, weighting_buttons
from textlab.ui.page import (
    PRESENTER,
    Folds,
    input_place,
    live_above,
    page,
    require_words,
    section,
    sentence_input,
    wait_with,
)
from textlab.ui.recipe import caption, recipe_settings
from textlab.ui.settings import Choice, Number, Text, translated
from textlab.ui.widgets import show, show_pickable, toolbar
from textlab.vectors.term_weights import TermWeight, WeighedText
from textlab.vectors.weighting import WEIGHTINGS, Weighting

WORD = Text("word", "", "")
SUBJECTS = {"sentence": N_("Sentence"), "document": N_("Document")}
MAX_LISTED = 5_000
"""A longer menu is slow to send, so the documents of a larger corpus are chosen by number."""


def body() -> None:
    corpus = current_corpus()
    default = "document" if corpus.titles else "sentence"
    with toolbar():
        box = input_place()
        choice = Choice("of", N_("Words of"), default, translated(SUBJECTS))
        kind = choice.buttons(label_visibility="collapsed")
    with toolbar():
        name = weighting_buttons()
        recipe = recipe_settings()
        if corpus.name != "imdb-train" and not corpus.private:
            corpus_button("imdb-train", _("Use 25,000 IMDB reviews"))
    live_above(STUDY, weigh, box, kind, recipe, chosen_weighting(name), name == YOURS)


def weigh(
    opened: Folds,
    box: DeltaGenerator,
    kind: str,
    recipe: Recipe,
    weighting: Weighting,
    is_own_formula: bool,
) -> None:
    corpus = current_corpus()
    with box:
        subject = sentence_input(corpus) if kind == "sentence" else row_input(corpus)
    weighed, source = terms.weighed(corpus, recipe, weighting, subject), caption(corpus, recipe)
    masked: Callable[[str], str]
    if isinstance(subject, str):
        require_words(weighed.terms, subject)
        text, shown, masked = subject, weighed.terms[: weights.MAX_BARS], str
    elif weighed.terms:
        text, shown, masked = corpus.texts[subject], weights.key_words(weighed), corpus.masked
    else:
        raise wait_with(_("This document has no words. Choose another one."))
    word = WORD.value
    chosen = max(shown, key=lambda term: (term.token == word, term.weight))
    document = None if isinstance(subject, str) else corpus.name_of(subject, 60)
    with savable("word-weights", lambda: pd.DataFrame(weighed.terms)):
        low = PRESENTER.value or is_own_formula
        bars = weights.bars(weighed, shown, chosen.token, source, document, masked, low)
        show_pickable("bars", WORD.set, bars)

    working: list[Content] = [
        [
            heading(_("The weight of “{word}”", word=masked(chosen.token))),
            formula.arithmetic(chosen, weighed),
        ]
    ]
    if chosen.known and not is_own_formula:
        working.append(two_formulas(corpus, recipe, subject, weighed, chosen))
    show(beside(*working))
    if chosen.known:
        occurrences(corpus, recipe, chosen, masked)

    def exercises() -> Iterable[Exercise]:
        vectorizer = terms.vectorizer_of(corpus, recipe, weighting, False)
        fit_to_ask = [term for term in shown if masked(term.token) == term.token]
        return teaching.exercises(vectorizer, text, fit_to_ask, chosen.token)

    try_this(exercises, opened)
    show_code(lambda: teaching.code(corpus.source, recipe, weighting, subject), opened)


def row_input(corpus: Corpus) -> int:
    if len(corpus) > MAX_LISTED:
        number = Number("document", N_("Document"), 1, 1, len(corpus), private=corpus.private)
        return number.field(label_visibility="collapsed") - 1
    names = terms.document_names(corpus)
    menu = Choice("document", N_("Document"), "1", names, private=corpus.private)
    return int(menu.menu(label_visibility="collapsed")) - 1


def two_formulas(
    corpus: Corpus, recipe: Recipe, subject: str | int, weighed: WeighedText, term: TermWeight
) -> Content:
    def under(formula: Weighting) -> TermWeight:
        is_shown = formula == weighed.weighting
        text = weighed if is_shown else terms.weighed(corpus, recipe, formula, subject)
        return next(other for other in text.terms if other.token == term.token)

    textbook, sklearn = under(WEIGHTINGS["tfidf"]), under(WEIGHTINGS["tfidf-sklearn"])
    return heading(_("Two formulas called TF-IDF")), weights.two_formulas(textbook, sklearn)


def occurrences(
    corpus: Corpus, recipe: Recipe, term: TermWeight, masked: Callable[[str], str]
) -> None:
    """The words behind a stem, and some documents that have the term."""
    word = masked(term.token)
    merge = terms.merge_of(corpus, recipe, term.token)
    if merge and (part := section("stem", _("Words with the stem “{word}”", word=word))):
        with part:
            show(stems.words(merge, corpus.masked))
    rows = terms.rows_with(corpus, recipe, term.token, n=4)
    title = _("Documents with “{word}”: {n} of {df:,}", word=word, n=len(rows), df=term.df)
    if part := section("documents", title):
        with part:
            show(
                listing(
                    *([corpus.label_chip(row), corpus.document(row, term.token)] for row in rows)
                )
            )


page(_("Word weights"), _("TF-IDF makes a word tall when it is rare in the corpus."), body)
