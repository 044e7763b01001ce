"""The controls for how the first pages turn texts into terms."""

from textlab.i18n import N_, _
from textlab.teaching.recipe import Recipe
from textlab.text.cleaning import CLEANERS, STEM, STOP_WORD_REMOVAL
from textlab.ui.corpus import Corpus
from textlab.ui.settings import Choice, Choices, Number, Switch, translated
from textlab.ui.widgets import popover

KEEP = {"frequent": N_("Most frequent"), "first": N_("First seen")}
LANGUAGES = {"english": N_("English"), "portuguese": N_("Portuguese")}
_STEP_NAMES = {step.name: step.name for steps in CLEANERS.values() for step in steps}
_OFF = "none"

CLEANER = Choice("cleaner", N_("Cleaner"), "standard", {name: name for name in CLEANERS})
SKIPPED = Choices("skip", "", [], _STEP_NAMES)
BIGRAMS = Switch("bigrams", N_("Pairs of words too (bigrams)"), False)
MIN_DF = Number("min_df", N_("Fewest documents for a term (min_df)"), 1, 1, 100_000)
MAX_WORDS = Number("cap", N_("Vocabulary cap (0 for none)"), 0, 0, 10_000_000)


def stop_words_choice() -> Choice:
    """Which language's stop words to remove."""
    options = {_OFF: _("Keep them")} | translated(LANGUAGES)
    return Choice("stop", N_("Remove stop words"), _OFF, options)


def stem_choice() -> Choice:
    """Which language's rules cut words to their stems."""
    options = {_OFF: _("Whole words")} | translated(LANGUAGES)
    return Choice("stem", N_("Cut words to their stems"), _OFF, options)


def keep_choice() -> Choice:
    """Which words come first, and so survive the cap."""
    return Choice("keep", N_("Words that come first"), "frequent", translated(KEEP))


def recipe_settings(for_matrix: bool = True) -> Recipe:
    """The folded settings. A vocabulary of ids has no use for bigrams or `min_df`."""
    stop_words, stem, keep = stop_words_choice(), stem_choice(), keep_choice()
    if panel := popover("terms", _("Settings")):
        with panel:
            CLEANER.buttons()
            stop_words.buttons()
            stem.buttons()
            MAX_WORDS.field()
            keep.buttons()
            if for_matrix:
                MIN_DF.field()
                BIGRAMS.toggle()
    cleaner, skipped = CLEANER.value, SKIPPED.value
    return Recipe(
        cleaner,
        tuple(step.name for step in CLEANERS[cleaner] if step.name in skipped),
        None if stop_words.value == _OFF else stop_words.value,
        MAX_WORDS.value or None,
        keep.value,
        MIN_DF.value if for_matrix else 1,
        for_matrix and BIGRAMS.value,
        None if stem.value == _OFF else stem.value,
    )


def switch_step(name: str, corpus: Corpus) -> None:
    """Turn a cleaning step on or off. Stop words and stems come on in the corpus's language."""
    choice = {STOP_WORD_REMOVAL: stop_words_choice(), STEM: stem_choice()}.get(name)
    if choice is None:
        SKIPPED.set(sorted({*SKIPPED.value} ^ {name}))
    elif choice.value == _OFF:
        choice.set(corpus.language or "english")
    else:
        choice.reset()


def caption(corpus: Corpus, recipe: Recipe) -> str:
    """The corpus, and each setting that is not the default."""
    changes = {
        _("cleaner “{name}”", name=recipe.cleaner): recipe.cleaner != "standard",
        _("steps switched off"): recipe.skipped,
        _("no stop words"): recipe.stop_words,
        _("stems"): recipe.stem,
        _("at most {n:,} terms", n=recipe.max_words or 0): recipe.max_words,
        f"min_df {recipe.min_df}": recipe.min_df > 1,
        _("bigrams"): recipe.bigrams,
    }
    return " · ".join([corpus.caption, *(name for name, applies in changes.items() if applies)])
