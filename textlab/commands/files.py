"""Reading and writing the table of a command, and saying what was done."""

import os
import sys
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from textlab.commands.fetch import ensure_sentence_model
from textlab.commands.terminal import is_read_by_old_powershell, progress_bar, remark
from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.models.evaluation import Evaluation
from textlab.storage import replacing
from textlab.tables.analysis.classifying import Sentiment
from textlab.tables.describing import remarks
from textlab.tables.excel.new_workbook import excel_obstacle
from textlab.tables.reading import read_file
from textlab.tables.table import ReadOptions, Table
from textlab.tables.writing import (
    format_of,
    what_is_lost,
    with_results,
    write_stream,
    write_table,
)

if TYPE_CHECKING:
    from textlab.tables.analysis.results import Analysis

_SPELLED = {"tab": "\t", "\\t": "\t", "none": ""}


def check_output(output: Path, *inputs: Path | None) -> None:
    """Find out before the work, not after it, that the result cannot go there."""
    if output.exists() and any(path and output.samefile(path) for path in inputs):
        raise TextlabError(_("{path} is an input, and is never overwritten.", path=output))
    folder = output.resolve().parent
    if not folder.is_dir():
        raise TextlabError(_("There is no folder {path}.", path=folder))
    replaceable = not output.exists() or (output.is_file() and os.access(output, os.W_OK))
    if not (replaceable and os.access(folder, os.W_OK)):
        raise TextlabError(_("Cannot write a file at {path}.", path=output))
    try:
        if output.exists():  # Windows lets nobody write to a file that Excel has open.
            output.open("r+b").close()
    except PermissionError:
        raise TextlabError(
            _("{path} is open in another program. Close it, or choose another name.", path=output)
        ) from None


def read(file: Path, settings: Mapping[str, Any], output: Path | None) -> Table:
    """The table in `file`, read with the command's `settings`."""
    format = output and format_of(output)
    chosen: dict[str, Any] = {field.name: settings.get(field.name) for field in fields(ReadOptions)}
    for name in ("separator", "quote"):
        chosen[name] = _SPELLED.get(chosen[name], chosen[name])
    table = read_file(file, options=ReadOptions(**chosen))
    if format == "xlsx" and (obstacle := excel_obstacle(table.frame)):
        raise TextlabError(obstacle)
    return table


def report_read(table: Table) -> None:
    for line in remarks(table):
        remark(line)


def write(table: Table, results: pd.DataFrame, output: Path | None, raw: bool) -> None:
    """Save the table with `results` added, or print it as CSV."""
    frame = with_results(table.frame, results)
    for loss in what_is_lost(table, format_of(output) if output else "csv"):
        remark(loss)
    if output:
        guarded = write_table(frame, output, table, raw)
        remark(_("Saved {rows:,} rows as {path}.", rows=len(frame), path=output))
    else:
        is_recoded = is_read_by_old_powershell()
        guarded = write_stream(frame, sys.stdout.buffer, "csv", table, raw, mark=is_recoded)
        sys.stdout.buffer.flush()
        if is_recoded:
            remark(_("This PowerShell saves > as UTF-16. For a file that Excel opens, use -o."))
    if guarded:
        remark(
            _(
                "Cells that a spreadsheet would run as a formula now start with ': {count:,}. "
                "--raw turns this off.",
                count=guarded,
            )
        )


def write_report(analysis: "Analysis", path: Path) -> None:
    """Save the report as one HTML file."""
    from textlab.charts.report import report_html

    with progress_bar(_("Writing the report")) as progress, replacing(path) as scratch:
        scratch.write_text(report_html(analysis, progress), encoding="utf-8", errors="replace")
    remark(_("Saved the report as {path}.", path=path))


def sentiment_model() -> Sentiment:
    """The sentence model, downloaded if need be. If it cannot be had, the word model is named."""
    if ensure_sentence_model():
        return Sentiment.SENTENCES
    remark(Sentiment.WORDS.description)
    return Sentiment.WORDS


def accuracy(evaluation: Evaluation) -> str:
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
