"""The exercises and the script of the Compare page."""

from collections.abc import Iterator, Sequence

from textlab.i18n import _
from textlab.models.evaluation import Evaluation, wilson_interval
from textlab.teaching.encoder_code import define_train, rows_of
from textlab.teaching.exercise import Exercise, up_or_down
from textlab.teaching.scripts import Source, script


def exercises(scores: Evaluation) -> Iterator[Exercise]:
    """About an accuracy on the screen."""
    wrong = scores.n - scores.correct
    yield Exercise(
        _(
            "{correct:,} of {n:,} texts were right. If half of the errors were fixed, what would "
            "the accuracy be, in percent?",
            correct=scores.correct,
            n=scores.n,
        ),
        100 * (scores.correct + wrong / 2) / scores.n,
        _(
            "There are {wrong:,} errors: ({correct:,} + {wrong:,} ÷ 2) ÷ {n:,} = {accuracy:.1%}.",
            wrong=wrong,
            correct=scores.correct,
            n=scores.n,
            accuracy=(scores.correct + wrong / 2) / scores.n,
        ),
    )
    (low, high), (new_low, new_high) = (
        scores.interval,
        wilson_interval(4 * scores.correct, 4 * scores.n),
    )
    yield up_or_down(
        _("With the same accuracy on four times the texts, where does the interval's width go?"),
        high - low,
        new_high - new_low,
        _(
            "The width shrinks with the square root of the number of texts, so it about halves: "
            "from {before:.1%} to {after:.1%}.",
            before=high - low,
            after=new_high - new_low,
        ),
    )


def code(source: Source, sample: str, preset: str, pairs: Sequence[tuple[str, str]]) -> str:
    """The table of the Compare page, under one of the lesson's presets or none."""
    columns = ", preset.columns" if preset else ""
    if preset:
        rows = [
            "from textlab.models.comparison import PRESETS",
            f"preset = PRESETS[{preset!r}]",
            "train, judged = (corpus.iloc[rows] for rows in preset.rows(corpus))",
        ]
    else:
        rows = [*define_train(source, sample), f"judged = {rows_of('validation', sample)}"]
    return script(
        source,
        "from textlab.models.comparison import run_pair",
        *rows,
        f"data = train.text, train.label, judged.text, judged.label{columns}",
        "result = {}",
        f"for pair in {list(pairs)}:",
        "    scores = result[pair] = run_pair(*pair, *data).evaluation",
        '    print(pair, f"accuracy {scores.accuracy:.1%}, macro-F1 {scores.macro_f1:.3f}")',
    )
