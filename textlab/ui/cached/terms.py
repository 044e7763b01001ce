"""How the first three pages turn their corpus into terms: the settings, and what they give."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csc_matrix

from textlab.data.splits import shuffled
from textlab.errors import TextlabError
from textlab.i18n import N_, _
from textlab.runtime.arrays import Floats, Ints
from textlab.teaching.recipe import Recipe
from textlab.text.cleaning import CLEANERS
from textlab.text.tokenizing import Tokens, tokenize_corpus
from textlab.text.vocabulary import Vocabulary
from textlab.ui.corpus import Corpus, derived
from textlab.ui.settings import Choice, Choices, Number, Switch, translated
from textlab.ui.widgets import popover
from textlab.vectors.counting import count_terms
from textlab.vectors.vectorizer import Vectorizer
from textlab.vectors.weighting import WEIGHTINGS

KEEP = {"frequent": N_("Most frequent"), "first": N_("First seen")}
_STOP_WORDS = {"none": N_("Keep them"), "english": N_("English"), "portuguese": N_("Portuguese")}
_STEP_NAMES = {step.name: step.name for steps in CLEANERS.values() for step in steps}

CLEANER = Choice("cleaner", N_("Cleaner"), "standard", {name: name for name in CLEANERS})
SKIPPED = Choices("skip", "", [], _STEP_NAMES)
BIGRAMS = Switch("bigrams", N_("Pairs of words too (bigrams)"), False)
MIN_DF = Number("min_df", N_("Fewest documents for a term (min_df)"), 1, 1, 100_000)
MAX_WORDS = Number("cap", N_("Vocabulary cap (0 for none)"), 0, 0, 10_000_000)


def stop_words_choice() -> Choice:
    """Which language's stop words to remove."""
    return Choice("stop", N_("Remove stop words"), "none", translated(_STOP_WORDS))


def keep_choice() -> Choice:
    """Which words come first, and so survive the cap."""
    return Choice("keep", N_("Words that come first"), "frequent", translated(KEEP))


def weighting_choice(*names: str) -> Choice:
    """The weighting, among those that a page offers."""
    titles = {name: _(WEIGHTINGS[name].title) for name in names}
    return Choice("weighting", N_("Weighting"), "tfidf", titles)


def recipe_settings(for_matrix: bool = True) -> Recipe:
    """The folded settings. A vocabulary of ids has no use for bigrams or `min_df`."""
    stop_words, keep = stop_words_choice(), keep_choice()
    if panel := popover("terms", _("Settings")):
        with panel:
            CLEANER.buttons()
            stop_words.buttons()
            MAX_WORDS.field()
            keep.buttons()
            if for_matrix:
                MIN_DF.field()
                BIGRAMS.toggle()
    cleaner = CLEANER.value
    skipped = SKIPPED.value
    return Recipe(
        cleaner,
        tuple(step.name for step in CLEANERS[cleaner] if step.name in skipped),
        None if stop_words.value == "none" else stop_words.value,
        MAX_WORDS.value or None,
        keep.value,
        MIN_DF.value if for_matrix else 1,
        for_matrix and BIGRAMS.value,
    )


def switch_step(name: str, corpus: Corpus) -> None:
    """Turn a cleaning step on or off."""
    if name in _STEP_NAMES:
        SKIPPED.set(sorted({*SKIPPED.value} ^ {name}))
    elif stop_words_choice().value == "none":
        stop_words_choice().set("portuguese" if corpus.name == "demo-pt" else "english")
    else:
        stop_words_choice().reset()


def caption(corpus: Corpus, recipe: Recipe) -> str:
    """The corpus, and each setting that is not the default."""
    changes = {
        _("cleaner {name}", name=recipe.cleaner): recipe.cleaner != "standard",
        _("steps switched off"): recipe.skipped,
        _("no stop words"): recipe.stop_words,
        _("at most {n:,} terms", n=recipe.max_words or 0): recipe.max_words,
        f"min_df {recipe.min_df}": recipe.min_df > 1,
        _("bigrams"): recipe.bigrams,
    }
    return " · ".join([corpus.caption, *(name for name, applies in changes.items() if applies)])


def tokens_of(corpus: Corpus, recipe: Recipe) -> Tokens:
    """The tokenized corpus, shared by all recipes that clean alike."""
    return _tokens(corpus, Recipe(recipe.cleaner, recipe.skipped, recipe.stop_words))


@derived
def _tokens(corpus: Corpus, recipe: Recipe) -> Tokens:
    return tokenize_corpus(corpus.texts, recipe.steps, recipe.stop_words)


@derived
def vocabulary_of(corpus: Corpus, recipe: Recipe) -> Vocabulary:
    """The ids of the corpus's words."""
    return recipe.vocabulary().fit(tokens_of(corpus, recipe))


@derived
def vectorizer_of(corpus: Corpus, recipe: Recipe, weighting: str, unknown: bool) -> Vectorizer:
    """A vectorizer fitted on the whole corpus, with or without the `unknown` column."""
    if weighting == "nb":
        if len(corpus.colours) < 2:
            raise TextlabError(_("The naive Bayes ratio needs a corpus with at least two classes."))
        labelled = corpus.labels != ""
        vectorizer = recipe.vectorizer("nb").set_params(unknown_column=unknown)
        return vectorizer.fit(corpus.texts[labelled], corpus.labels[labelled])
    if (weighting, unknown) == ("count", False):
        return recipe.vectorizer("count").fit(tokens_of(corpus, recipe))
    return vectorizer_of(corpus, recipe, "count", False).reweighted(weighting, unknown)


@derived
def _postings(corpus: Corpus, recipe: Recipe) -> csc_matrix:
    terms = vectorizer_of(corpus, recipe, "count", False).terms_
    return count_terms(tokens_of(corpus, recipe), terms).astype(bool).tocsc()


def rows_with(corpus: Corpus, recipe: Recipe, term: str, n: int) -> Ints:
    """Up to `n` rows that contain a known term, spread over the corpus."""
    terms = vectorizer_of(corpus, recipe, "count", False).terms_
    words = term.split(" ")
    column = terms.locate(tokenize_corpus([term], ()))[0, len(words) - 1]
    postings = _postings(corpus, recipe)
    rows: Ints = postings.indices[postings.indptr[column] : postings.indptr[column + 1]]
    return rows[:: -(-len(rows) // n)]


@derived
def unknown_rates_of(corpus: Corpus, recipe: Recipe) -> dict[str, Floats]:
    """For each order of words, what a vocabulary from 4/5 of the texts misses in the rest."""
    order = shuffled(len(corpus), seed=42)
    held_out, seen = (
        tokenize_corpus(corpus.texts[rows], recipe.steps, recipe.stop_words)
        for rows in np.split(order, [max(1, len(order) // 5)])
    )
    return {
        keep: replace(recipe, keep=keep, max_words=None)
        .vocabulary()
        .fit(seen)
        .unknown_rate(held_out)
        for keep in KEEP
    }


@derived
def storage_of(corpus: Corpus, recipe: Recipe, weighting: str) -> tuple[tuple[int, int], int, int]:
    """The shape of the whole matrix, how many of its cells are stored, and in how many bytes."""
    matrix = vectorizer_of(corpus, recipe, weighting, False).transform(tokens_of(corpus, recipe))
    n_bytes = matrix.data.nbytes + matrix.indices.nbytes + matrix.indptr.nbytes
    return matrix.shape, matrix.nnz, n_bytes
