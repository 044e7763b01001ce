"""Exercises for the pages that classify."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from textlab.classifier.text_classifier import TextClassifier
from textlab.i18n import _
from textlab.teaching.exercise import Exercise, up_or_down


def on_sentiment(model: TextClassifier, text: str) -> Iterator[Exercise]:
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


def on_table(labels: Sequence[str]) -> Iterator[Exercise]:
    """About the label of each row of a file, which is "" where there is none."""
    yield Exercise(
        _(
            "Your file has {n:,} rows. If the model abstains on one, how many has the download?",
            n=len(labels),
        ),
        len(labels),
        _(
            "All {n:,}. That row stays, with an empty prediction and the reason in note.",
            n=len(labels),
        ),
    )
    if not (counts := Counter(label for label in labels if label)):
        return
    (name, n), total = counts.most_common(1)[0], counts.total()
    yield Exercise(
        _(
            "{n:,} of {total:,} labels are “{label}”. What accuracy, in percent, does a model get "
            "by always answering that?",
            n=n,
            total=total,
            label=name,
        ),
        round(100 * n / total, 9),
        _(
            "{n:,} ÷ {total:,} = {share:.1%}. This is the majority baseline, which a model must "
            "beat to have learned anything.",
            n=n,
            total=total,
            share=n / total,
        ),
    )
