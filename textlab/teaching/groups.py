"""The Groups page's exercises, and the script behind its numbers."""

from collections.abc import Iterator, Sequence

from textlab.i18n import _
from textlab.models.evaluation import wilson_interval
from textlab.models.groups.shares import Group
from textlab.tables.analysis.classifying import Sentiment
from textlab.teaching.exercise import Exercise, up_or_down
from textlab.teaching.scripts import Source, script


def exercises(groups: Sequence[Group]) -> Iterator[Exercise]:
    """About the groups on the screen."""
    if group := next((group for group in groups if group.judged), None):
        (low, high), n = group.interval, group.judged
        new_low, new_high = wilson_interval(4 * group.negative, 4 * n)
        yield up_or_down(
            _(
                "If “{group}” had four times the texts and the same shares, where would the width "
                "of its interval go?",
                group=group.name,
            ),
            high - low,
            new_high - new_low,
            _(
                "From {before:.1%} to {after:.1%}. A small group has a wide interval, so it needs "
                "a large gap to stand out.",
                before=high - low,
                after=new_high - new_low,
            ),
        )
    yield Exercise(
        _(
            "Twenty groups are truly alike. Each is tested alone, with a 5% risk of a false alarm. "
            "How many would you expect to stand out?"
        ),
        1,
        _("20 × 5% = 1. That is why this page asks more of each group when there are many."),
    )


def code(source: Source, grouping: str, model: Sentiment, pair: tuple[str, str] | None) -> str:
    """The shares of each group, and the words of the `pair` that is compared."""
    made = "TextClassifier.pretrained()" if model is Sentiment.WORDS else "SentimentModel()"
    lines = [
        "from textlab.models.groups.shares import sentiment_by_group",
        f"from textlab.tables.analysis.groupings import {grouping.partition('(')[0]}",
        *["from textlab.tables.table import Role"] * grouping.startswith("by_column"),
        f"groups = {grouping}.groups",
        f"verdicts = textlab.{made}.classify(corpus.text).prediction",
        "result = sentiment_by_group(groups, verdicts)",
        "for group in result:",
        "    print(group.name, group.counts, group.interval, group.standing)",
    ]
    if pair:
        first, second = pair
        others = f"groups == {second!r}" if second else f"groups != {first!r}"
        lines += [
            "from textlab.models.groups.log_odds import contrast",
            f"words = contrast(corpus.text.tolist(), groups == {first!r}, {others})",
            "for term in words.first.terms + words.second.terms:",
            "    print(term.text, term.inside, term.outside, round(term.z, 1), term.is_noise)",
        ]
    return script(source, *lines)
