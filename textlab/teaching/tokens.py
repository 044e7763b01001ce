"""The exercises and the script of the Tokens page."""

from collections.abc import Iterator

from textlab.i18n import _
from textlab.teaching.exercise import Exercise
from textlab.teaching.recipe import Recipe
from textlab.teaching.scripts import Source, script
from textlab.text.subwords import BytePairEncoder
from textlab.text.vocabulary import Vocabulary

MAX_MERGES = 2_000
_ENGLISH = "So-so? It's SO well-made.", "unhappiest"
_PORTUGUESE = "Bem-vindo! É BEM bom, bom.", "refilmagem"


def on_tokens(recipe: Recipe, vocabulary: Vocabulary, language: str | None) -> Iterator[Exercise]:
    """About texts in the corpus's `language`, under the cleaner and vocabulary on the screen."""
    text, _word = _examples(language)
    tokens = recipe.tokenize(text)
    yield Exercise(
        _("How many different tokens (types) do these steps make of “{text}”?", text=text),
        len(set(tokens)),
        _(
            "The steps leave {n} tokens, of which {types} are different: {tokens}",
            n=len(tokens),
            types=len(set(tokens)),
            tokens=" | ".join(tokens),
        ),
    )
    (word_id,) = vocabulary.encode("zebra")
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


def on_pieces(recipe: Recipe, encoder: BytePairEncoder, n: int, language: str | None) -> Exercise:
    """About a word that few corpora have, after the `n` merges on the screen."""
    _text, word = _examples(language)
    (token,) = recipe.tokenize(word)
    pieces = encoder.split(f" {token}", n)
    return Exercise(
        _("After {n:,} merges, into how many pieces does “{word}” split?", n=n, word=word),
        len(pieces),
        _(
            "It starts as ▁ and a piece for each letter. The merges that apply leave {n}: {pieces}",
            n=len(pieces),
            pieces=" | ".join(pieces).replace(" ", "▁", 1),
        ),
    )


def _examples(language: str | None) -> tuple[str, str]:
    return _PORTUGUESE if language == "portuguese" else _ENGLISH


def code(source: Source, recipe: Recipe, sentence: str, n_merges: int) -> str:
    """The sentence's tokens, ids and pieces."""
    steps = f"steps_of({recipe.cleaner!r}, {recipe.stop_words!r}, {recipe.stem!r})"
    if recipe.skipped:
        steps = f"[step for step in {steps} if step.name not in {recipe.skipped}]"
    return script(
        source,
        "from collections import Counter",
        "from textlab.text.cleaning import steps_of",
        f"steps = {steps}",
        f"tokens = textlab.tokenize({sentence!r}, steps)",
        f"vocabulary = textlab.Vocabulary({recipe.vocabulary().max_size}, {recipe.keep!r}, steps)",
        "ids = vocabulary.fit(corpus.text).encode(tokens)",
        'words = Counter(" " + t for text in corpus.text for t in textlab.tokenize(text, steps))',
        f"encoder = textlab.BytePairEncoder({n_merges}).fit_words(words)",
        'result = [(token, i, encoder.split(" " + token)) for token, i in zip(tokens, ids)]',
        'print(*result, sep="\\n")',
    )
