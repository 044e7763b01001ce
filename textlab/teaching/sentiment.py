"""The Sentiment page's exercises, and the script that gives its numbers."""

import math
from collections.abc import Iterator

from textlab.classifier.text_classifier import TextClassifier
from textlab.i18n import _
from textlab.models.sentiment import SentimentModel
from textlab.teaching.exercise import Exercise, up_or_down, yes_or_no


def on_word_model(model: TextClassifier, text: str) -> Iterator[Exercise]:
    """About the text on the screen, and the pretrained `model`."""
    explained = model.explain(text)
    if explained.verdict is None:
        return
    word = max(explained.tokens, key=lambda token: abs(token.push) * token.is_word).token
    plain, negated = f"it is {word}", f"it is not {word}"
    before, after = (model.explain(sentence).score for sentence in (plain, negated))
    yield up_or_down(
        _("From “{plain}” to “{negated}”: where does the score go?", plain=plain, negated=negated),
        before,
        after,
        _(
            "It goes from {before:+.2f} to {after:+.2f}. After a negator, a word's weight counts "
            "with the opposite sign.",
            before=before,
            after=after,
        ),
    )
    score = round(explained.score, 1) + 1
    chance = 1 / (1 + math.exp(-score))
    yield Exercise(
        _(
            "One more word lifts the score to {score:+.1f}. What is the probability of "
            "positive, from 0 to 1?",
            score=score,
        ),
        chance,
        _("1 ÷ (1 + exp({power:+.1f})) = {chance:.3f}.", power=-score, chance=chance),
    )


def on_sentence_model(model: SentimentModel, text: str) -> Iterator[Exercise]:
    """About word order, and about what a probability promises."""
    explained = model.explain(text)
    if explained.verdict is None or explained.by_word_model:
        return
    if len(words := text.split()) > 2:
        in_order = " ".join(sorted(words, key=str.lower))
        after = model.explain(in_order)
        yield yes_or_no(
            _(
                "Put the words in alphabetical order. Does the sentence model still say {label}?",
                label=_(explained.verdict),
            ),
            after.verdict == explained.verdict,
            _(
                "The probability of {label} goes from {before:.1%} to {after:.1%}. The words are "
                "the same, but this model also reads their order.",
                label=_(explained.verdict),
                before=explained.probability,
                after=after.probabilities[explained.verdict],
            ),
        )
    chance = min(0.99, round(explained.confidence, 2))
    wrong = round(200 * (1 - chance))
    yield Exercise(
        _(
            "Of 200 texts that each get a verdict with probability {chance:.0%}, how many should "
            "you expect to be wrong?",
            chance=chance,
        ),
        wrong,
        _(
            "200 × (1 − {chance:.2f}) = {wrong}, if the probabilities are calibrated.",
            chance=chance,
            wrong=wrong,
        ),
    )


def code(text: str, with_sentence_model: bool) -> str:
    """Prints each model's probabilities, and the push of each word."""
    models = ["textlab.SentimentModel()"] * with_sentence_model
    return f"""import textlab

text = {text!r}
models = [{", ".join([*models, "textlab.TextClassifier.pretrained()"])}]
result = [model.explain(text) for model in models]
for explained in result:
    print(explained.verdict, explained.probabilities)
    print([(token.token, round(token.push, 2)) for token in explained.tokens])
"""
