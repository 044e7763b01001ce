"""Reading and writing the table of a command, and saying what was done."""

import os
import sys
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

import pandas as pd

from textlab.commands.terminal import remark
from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.models.evaluation import Evaluation
from textlab.tables.excel.new_workbook import excel_obstacle
from textlab.tables.reading import read_file, remarks
from textlab.tables.table import ReadOptions, Table
from textlab.tables.writing import (
    format_of,
    with_results,
    write_stream,
    write_table,
)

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


def read(file: Path, settings: Mapping[str, Any], output: Path | None) -> Table:
    """The table in `file`, read with the command's `settings`."""
    to_excel = output and format_of(output) == "xlsx"
    chosen = {field.name: settings.get(field.name) for field in fields(ReadOptions)}
    for name in ("separator", "quote"):
        chosen[name] = _SPELLED.get(chosen[name], chosen[name])
    table = read_file(file, options=ReadOptions(**chosen))
    if to_excel and (obstacle := excel_obstacle(table.frame)):
        raise TextlabError(obstacle)
    return table


def report_read(table: Table) -> None:
    for line in remarks(table):
        remark(line)


def write(table: Table, results: pd.DataFrame, output: Path | None, raw: bool) -> None:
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
