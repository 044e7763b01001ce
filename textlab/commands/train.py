"""`textlab train`."""

import math
import shlex
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from textlab.commands.fetch import ensure_sentence_model
from textlab.commands.options import File, LabelColumn, Raw, TextColumn, with_reading_options
from textlab.commands.terminal import progress_bar, remark, show, show_table
from textlab.errors import TextlabError
from textlab.i18n import _

if TYPE_CHECKING:
    from textlab.tables.analysis.training_report import Trained

_SUSPECTS_SHOWN = 10


class Kind(Enum):
    """`ModelKind` and a default, without the time that importing it takes."""

    BEST = "best"
    WORDS = "words"
    SENTENCES = "sentences"


@with_reading_options
def train(
    context: typer.Context,
    file: File,
    output: Annotated[Path, typer.Option("--output", "-o", help="Where to save the model.")],
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
    predictions: Annotated[
        Path | None,
        typer.Option(help="Also save the table, with predictions for rows that have no label."),
    ] = None,
    kind: Annotated[
        Kind, typer.Option(help="What the model goes by. best tests both, where it can.")
    ] = Kind.BEST,
    keep_apart: Annotated[
        list[str] | None,
        typer.Option(metavar="LABEL", help="Do not merge this label with its other spellings."),
    ] = None,
    raw: Raw = False,
) -> None:
    """Train a classifier on a labelled file, and report how good it is."""
    from textlab.commands import files
    from textlab.models.cross_validation import ModelKind
    from textlab.tables.analysis.training import train_on_table, with_training_column
    from textlab.tables.writing import FORMATS

    files.check_output(output, file)
    if output.suffix.lower()[1:] in FORMATS:
        raise TextlabError(
            _("-o names the model, as in -o model.npz. For a table, use --predictions.")
        )
    if predictions:
        files.check_output(predictions, file)
    table = files.read(file, context.params, predictions)
    table = with_training_column(table) if label_column is None else table
    chosen = None if kind is Kind.BEST else ModelKind(kind.value)
    if chosen is ModelKind.SENTENCES and not ensure_sentence_model():
        raise TextlabError(_("--kind sentences needs the sentence model."))
    with progress_bar(_("Training")) as progress:
        trained = train_on_table(table, progress, keep_apart or (), chosen)
    trained.model.save(output)
    files.report_read(table)
    remark(_("Saved the model as {path}.", path=output))
    if predictions:
        files.write(table, trained.results, predictions, raw)
    elif trained.unlabelled:
        remark(
            _(
                "Rows without a label: {count:,}. Add --predictions FILE to have them filled in.",
                count=trained.unlabelled,
            )
        )
    _report_trained(trained)


def _report_trained(trained: "Trained") -> None:
    from textlab.commands.files import accuracy
    from textlab.tables.analysis.training_report import describe_merge

    for merge in trained.merges:
        undo = _("To undo that, add --keep-apart {label}.", label=shlex.quote(merge.name))
        remark(f"{describe_merge(merge)} {undo}")
    for note in trained.notes:
        remark(note)
    if trained.warning:
        show(trained.warning)
    for score, name in trained.leading_scores:
        show(f"{name[0].upper()}{name[1:]}: {_percent(score)}")
    show(accuracy(trained.evaluation))
    show(_("Each row was judged by a model trained without it ({k} folds).", k=trained.folds))
    show()
    show_table(
        [_("class"), _("rows"), _("precision"), _("recall"), _("telling words")],
        [
            [c.Index, f"{c.rows:,}", _percent(c.precision), _percent(c.recall), c.telling_words]
            for c in trained.per_class.set_index("class").itertuples()
        ],
    )
    if len(trained.suspects):
        show()
        show(_("The labels most likely to be wrong:"))
        suspects = trained.suspects.head(_SUSPECTS_SHOWN).itertuples()
        show_table(
            [_("row"), _("label"), _("suggestion"), _("confidence"), _("text")],
            [
                [str(s.row), s.label, s.suggestion, f"{s.confidence:.0%}", s.text[:60]]
                for s in suspects
            ],
        )
    if len(trained.suspects) > _SUSPECTS_SHOWN:
        show(
            _(
                "These are {shown} of {n:,}. With --predictions FILE, the note column marks all.",
                shown=_SUSPECTS_SHOWN,
                n=len(trained.suspects),
            )
        )


def _percent(share: float) -> str:
    return "-" if math.isnan(share) else f"{share:.1%}"
