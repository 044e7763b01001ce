"""`textlab classify`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from textlab.commands.options import (
    Encoding,
    File,
    Header,
    LabelColumn,
    Quote,
    Raw,
    Separator,
    Sheet,
    SkipRows,
    TextColumn,
)
from textlab.commands.terminal import progress_bar, remark
from textlab.i18n import _

if TYPE_CHECKING:
    from textlab.tables.classifying import Classified


def classify(
    context: typer.Context,
    file: File,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", help=".xlsx, .csv, .tsv, .jsonl or .parquet. Default: print CSV."
        ),
    ] = None,
    model: Annotated[
        Path | None, typer.Option(help="From textlab train. Default: English sentiment.")
    ] = None,
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
    match_codes: Annotated[
        bool, typer.Option("--match-codes", help="Score 0 as negative, 1 as positive, and so on.")
    ] = False,
    raw: Raw = False,
    sheet: Sheet = None,
    encoding: Encoding = None,
    separator: Separator = None,
    quote: Quote = None,
    header: Header = None,
    skip_rows: SkipRows = None,
) -> None:
    """Add a prediction, its confidence and its evidence to each row."""
    from textlab.classifier.text_classifier import TextClassifier
    from textlab.commands import files
    from textlab.tables.classifying import classify_table

    if output:
        files.check_output(output, file, model)
    loaded = TextClassifier.load(model) if model else None
    table = files.read(file, context.params, output)
    with progress_bar(_("Classifying")) as progress:
        classified = classify_table(table, loaded, progress)
    files.report_read(table)
    files.write(table, classified.results, output, raw)
    _report_classified(classified, match_codes)


def _report_classified(classified: "Classified", match_codes: bool) -> None:
    from textlab.commands.files import accuracy

    commonest = sorted(classified.counts.items(), key=lambda item: -item[1])[:10]
    counts = [*commonest, (_("no prediction"), classified.abstentions)]
    rows = len(classified.results)
    remark(", ".join(f"{name}: {n:,} ({n / rows:.0%})" for name, n in counts if n))

    scoring = classified.score(match_codes)
    if scoring.evaluation:
        remark(accuracy(scoring.evaluation))
    if scoring.trained_on:
        remark(
            _(
                "Not scored, because the model was trained on them: {count:,} rows.",
                count=scoring.trained_on,
            )
        )
    if classified.match.proposed and not match_codes:
        pairs = ", ".join(f"{code} = {name}" for code, name in classified.match.proposed.items())
        remark(_("If {pairs}, add --match-codes to see the accuracy.", pairs=pairs))
    elif scoring.unmatched:
        remark(
            _(
                "Not scored, because the model has no class for their label: {count:,} rows.",
                count=scoring.unmatched,
            )
        )
    if classified.calls_for_training:
        remark(_("This model does not seem to suit the file. textlab train makes one that does."))
