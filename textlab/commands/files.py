"""`textlab classify` and `textlab train`."""

import os
import sys
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

import pandas as pd

from textlab.commands.terminal import progress_bar, remark, show, show_table
from textlab.data.reading import describe, read_file
from textlab.data.table import ReadOptions, Table
from textlab.data.writing import (
    FORMATS,
    excel_obstacle,
    format_of,
    with_results,
    write_stream,
    write_table,
)
from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.models.classifier import TextClassifier
from textlab.models.evaluation import Evaluation
from textlab.models.filing import Classified, classify_table
from textlab.models.table_training import Trained, train_on_table

_SPELLED = {"tab": "\t", "\\t": "\t", "none": ""}
_SUSPECTS_SHOWN = 10


def classify_file(
    file: Path,
    settings: Mapping[str, Any],
    model_file: Path | None,
    output: Path | None,
    match_codes: bool,
    raw: bool,
) -> None:
    """Classify `file`, read with the command's `settings`."""
    if output:
        _check_output(output, file, model_file)
    model = TextClassifier.load(model_file) if model_file else None
    table = _read(file, settings, output)
    with progress_bar(_("Classifying")) as progress:
        classified = classify_table(table, model, progress)
    _report_read(table)
    _write(table, classified.results, output, raw)
    _report_classified(classified, match_codes)


def train_file(
    file: Path, settings: Mapping[str, Any], output: Path, predictions: Path | None, raw: bool
) -> None:
    """Train on `file`, read with the command's `settings`."""
    _check_output(output, file)
    if output.suffix.lower()[1:] in FORMATS:
        raise TextlabError(
            _("-o names the model, as in -o model.npz. For a table, use --predictions.")
        )
    if predictions:
        _check_output(predictions, file)
    table = _read(file, settings, predictions)
    with progress_bar(_("Training")) as progress:
        trained = train_on_table(table, progress)
    trained.model.save(output)
    _report_read(table)
    remark(_("Saved the model as {path}.", path=output))
    if predictions:
        _write(table, trained.results, predictions, raw)
    elif trained.unlabelled:
        remark(
            _(
                "Rows without a label: {count:,}. Add --predictions FILE to have them filled in.",
                count=trained.unlabelled,
            )
        )
    _report_trained(trained)


def _check_output(output: Path, *inputs: Path | None) -> None:
    """Find out before the work, not after it, that the result cannot go there."""
    if output.exists() and any(path and output.samefile(path) for path in inputs):
        raise TextlabError(_("{path} is an input, and is never overwritten.", path=output))
    folder = output.resolve().parent
    if not folder.is_dir():
        raise TextlabError(_("There is no folder {path}.", path=folder))
    replaceable = not output.exists() or (output.is_file() and os.access(output, os.W_OK))
    if not (replaceable and os.access(folder, os.W_OK)):
        raise TextlabError(_("Cannot write a file at {path}.", path=output))


def _read(file: Path, settings: Mapping[str, Any], output: Path | None) -> Table:
    to_excel = output and format_of(output) == "xlsx"
    chosen = {field.name: settings[field.name] for field in fields(ReadOptions)}
    for name in ("separator", "quote"):
        chosen[name] = _SPELLED.get(chosen[name], chosen[name])
    table = read_file(file, options=ReadOptions(**chosen))
    if to_excel and (obstacle := excel_obstacle(table.frame)):
        raise TextlabError(obstacle)
    return table


def _report_read(table: Table) -> None:
    columns = _("Text: {name!r}.", name=table.text_column)
    if table.label_column:
        columns += " " + _("Labels: {name!r}.", name=table.label_column)
    for line in (f"{describe(table)} {columns}", *table.notes):
        remark(line)


def _write(table: Table, results: pd.DataFrame, output: Path | None, raw: bool) -> None:
    frame = with_results(table.frame, results)
    if output:
        guarded = write_table(frame, output, table, raw)
        remark(_("Saved {rows:,} rows as {path}.", rows=len(frame), path=output))
    else:
        guarded = write_stream(frame, sys.stdout.buffer, "csv", table, raw, mark=False)
        sys.stdout.buffer.flush()
    if guarded:
        remark(
            _(
                "Cells that a spreadsheet would run as a formula now start with ': {count:,}. "
                "--raw turns this off.",
                count=guarded,
            )
        )


def _report_classified(classified: Classified, match_codes: bool) -> None:
    commonest = sorted(classified.counts.items(), key=lambda item: -item[1])[:10]
    counts = [*commonest, (_("no prediction"), classified.abstentions)]
    rows = len(classified.results)
    remark(", ".join(f"{name}: {n:,} ({n / rows:.0%})" for name, n in counts if n))

    scoring = classified.score(match_codes)
    if scoring.evaluation:
        remark(_accuracy(scoring.evaluation))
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


def _report_trained(trained: Trained) -> None:
    for note in trained.notes:
        remark(note)
    show(_accuracy(trained.evaluation))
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
    return "-" if pd.isna(share) else f"{share:.1%}"


def _accuracy(evaluation: Evaluation) -> str:
    low, high = evaluation.interval
    return _(
        "Accuracy: {accuracy:.1%} of {rows:,} rows (95% interval {low:.1%} to {high:.1%}). "
        "Always guessing the commonest class: {baseline:.1%}.",
        accuracy=evaluation.accuracy,
        rows=evaluation.n,
        low=low,
        high=high,
        baseline=evaluation.baseline,
    )
