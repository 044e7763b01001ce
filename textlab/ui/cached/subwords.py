"""The byte-pair merges of a corpus, learned once."""

from collections.abc import Callable
from functools import partial

from textlab.teaching.recipe import Recipe
from textlab.teaching.tokens import MAX_MERGES
from textlab.text.subwords import BytePairEncoder
from textlab.ui.cached.terms import tokens_of
from textlab.ui.corpus import Corpus
from textlab.ui.tasks import Task

QUICK_WORDS = 30_000


def merges_task(corpus: Corpus, recipe: Recipe) -> Task[BytePairEncoder]:
    """Learns from the recipe's tokens, each with a space before it to mark its start."""
    tokens = tokens_of(corpus, recipe)

    def call() -> Callable[..., BytePairEncoder]:
        counts = zip(tokens.words, tokens.counts.tolist(), strict=True)
        return partial(BytePairEncoder(MAX_MERGES).fit_words, {f" {word}": n for word, n in counts})

    key = corpus.key, "merges", recipe.cleaning
    return Task(corpus.memo, key, call, quick=len(tokens.words) <= QUICK_WORDS)
