"""Methods side by side: accuracy with its interval, and whether a gap is more than noise."""

import math
from collections.abc import Mapping, Sequence

from textlab.charts.blocks import note, percent, table
from textlab.charts.markup import Content, Html, join, tag
from textlab.i18n import _, figure
from textlab.models.comparison import Outcome
from textlab.models.evaluation import Difference
from textlab.models.methods import CLASSIFIERS
from textlab.vectors.representations import representation_named


def name(representation: str, classifier: str) -> str:
    """What a pair is called."""
    return f"{_(representation_named(representation).title)} + {_(CLASSIFIERS[classifier].title)}"


def ranking(
    outcomes: Sequence[Outcome], gaps: Sequence[Difference], references: Mapping[str, float]
) -> Html:
    """`outcomes` come best first, each with its difference from the best."""
    ends = [end for outcome in outcomes for end in outcome.evaluation.interval]
    low, high = math.floor(50 * min(ends)) / 50, math.ceil(50 * max(ends)) / 50

    def whisker(outcome: Outcome) -> Html:
        scores = outcome.evaluation
        start, middle, end = (
            (value - low) / (high - low or 1)
            for value in (scores.interval[0], scores.accuracy, scores.interval[1])
        )
        style = f"--start:{start:.1%};--middle:{middle:.1%};--end:{end:.1%}"
        return tag("span.tl-whisker", style=style)

    def row(outcome: Outcome, gap: Difference) -> list[Content]:
        scores, reference = outcome.evaluation, references.get(outcome.representation, math.nan)
        interval = "–".join(figure(100 * end, ".1f") for end in scores.interval)
        return [
            name(outcome.representation, outcome.classifier),
            [tag("b", percent(scores.accuracy)), " ", tag("small", f"({interval})")],
            whisker(outcome),
            *([percent(reference)] if references else []),
            figure(scores.macro_f1, ".3f"),
            f"{figure(outcome.seconds, '.1f')} s" + "*" * outcome.given_vectors,
            tag("b", _("best")) if outcome is outcomes[0] else _noise(gap),
        ]

    axis = tag(
        "span.tl-axis",
        tag("span", percent(low, 0)),
        _("95% interval"),
        tag("span", percent(high, 0)),
    )
    head = ["", _("accuracy"), axis, *([_("reference")] if references else [])]
    test = _(
        "The last column is McNemar's test. It takes the texts that only one of two methods gets "
        "right, and p is the chance that coin tosses would split them as unevenly. It can tell two "
        "methods apart even where their intervals overlap."
    )
    measures = _(
        "Macro-F1 counts every class equally. Always answering with the commonest class scores "
        "{baseline:.1%}.",
        baseline=outcomes[0].evaluation.baseline,
    )
    reading = f"{test} {measures}" if len(outcomes) > 1 else measures
    if any(outcome.given_vectors for outcome in outcomes):
        reading += " " + _("*Without the time to read the texts, which all pages share.")
    rows = map(row, outcomes, gaps)
    return join(
        table([*head, "macro-F1", _("time"), _("against the best")], rows, "ranking"), note(reading)
    )


def _noise(gap: Difference) -> Content:
    chance = f"p < {figure(0.001)}" if gap.p_value < 0.001 else f"p = {figure(gap.p_value, '.3f')}"
    return _("worse") if gap.is_significant else _("within noise"), " ", tag("small", chance)
