"""`textlab train`."""

import math
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from textlab.commands.options import (
    Encoding,
    File,
    FooterRows,
    Header,
    HeaderRows,
    LabelColumn,
    Quote,
    Raw,
    Separator,
    Sheet,
    SkipRows,
    TextColumn,
)
from textlab.commands.terminal import progress_bar, remark, show, show_table
from textlab.errors import TextlabError
from textlab.i18n import _

if TYPE_CHECKING:
    from textlab.tables.training import Trained

_SUSPECTS_SHOWN = 10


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
    raw: Raw = False,
    sheet: Sheet = None,
    encoding: Encoding = None,
    separator: Separator = None,
    quote: Quote = None,
    header: Header = None,
    skip_rows: SkipRows = None,
    header_rows: HeaderRows = None,
    footer_rows: FooterRows = None,
) -> None:
    """Train a classifier on a labelled file, and report how good it is."""
    from textlab.commands import files
    from textlab.tables.training import train_on_table
    from textlab.tables.writing import FORMATS

    files.check_output(output, file)
    if output.suffix.lower()[1:] in FORMATS:
        raise TextlabError(
            _("-o names the model, as in -o model.npz. For a table, use --predictions.")
        )
    if predictions:
        files.check_output(predictions, file)
    table = files.read(file, context.params, predictions)
    with progress_bar(_("Training")) as progress:
        trained = train_on_table(table, progress)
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

    for note in trained.notes:
        remark(note)
    show(accuracy(trained.evaluation))
    show(_("Each row was judged by a model trained without it ({k} folds).", k=trained.folds))
    show()
    show_table(
        [_("class"), _("rows"), _("precision"), _("recall"), _("telling words")],
        [
            [name, f"{rows:,}", _percent(precision), _percent(recall), words]
            for name, rows, precision, recall, words in trained.per_class.itertuples(index=False)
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


def _percent(share: float) -> str:
    return "-" if math.isnan(share) else f"{share:.1%}"
