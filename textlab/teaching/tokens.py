"""The exercises of the Tokens page."""

from collections.abc import Iterator

from textlab.i18n import _
from textlab.teaching.exercise import Exercise
from textlab.teaching.recipe import Recipe
from textlab.text.vocabulary import Vocabulary


def on_tokens(recipe: Recipe, vocabulary: Vocabulary) -> Iterator[Exercise]:
    """About texts of their own, under the cleaner and vocabulary on the screen."""
    text = "Well-made? It's so-so."
    tokens = recipe.tokenize(text)
    yield Exercise(
        _("How many tokens do these steps make of “{text}”?", text=text),
        len(tokens),
        _("The steps leave {n}: {tokens}", n=len(tokens), tokens=" | ".join(tokens)),
    )
    text = "Erase erase, ERASE!"
    types = sorted(set(recipe.tokenize(text)))
    yield Exercise(
        _("How many different tokens (types) are in “{text}”?", text=text),
        len(types),
        _("The steps leave {n}: {tokens}", n=len(types), tokens=" | ".join(types)),
    )
    (word_id,) = vocabulary.encode(["zebra"])
    yield Exercise(
        _("Which id does the token “zebra” get?"),
        word_id,
        _(
            "Words in the vocabulary have ids from 2, and every other word gets 1. Here “zebra” "
            "gets {id}, which decodes to “{decoded}”.",
            id=word_id,
            decoded=vocabulary.tokens_[word_id],
        ),
    )
