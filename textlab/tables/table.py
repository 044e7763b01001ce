"""A user's table, with the account of how it was read."""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from textlab.runtime.arrays import Ints


@dataclass(frozen=True)
class ReadOptions:
    """The user's corrections. Whatever is left at None is worked out from the file."""

    encoding: str | None = None
    separator: str | None = None
    """One character, or "" for one text on each line."""
    quote: str | None = None
    """One character, or "" if quotation marks are ordinary text."""
    header: bool | None = None
    skip_rows: int | None = None
    """Rows above the table, such as a title."""
    sheet: str | None = None
    text_column: str | None = None
    label_column: str | None = None
    """A column, or "" for none."""


@dataclass(frozen=True, eq=False)
class Table:
    """The cells of a file as strings, and a value for each of `ReadOptions` that applies to it."""

    frame: pd.DataFrame
    row_numbers: Ints
    """Where each row of `frame` is in the file, counted from 1 as a spreadsheet does."""
    name: str = ""
    format: str = "csv"
    """csv, tsv, lines, excel, jsonl or parquet."""
    encoding: str | None = None
    separator: str | None = None
    quote: str | None = None
    header: bool = True
    skip_rows: int = 0
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    text_column: str = ""
    label_column: str = ""
    notes: tuple[str, ...] = ()
    """Everything that was left out or renamed, in words for the user."""
    typed_cells: dict[str, list[Any]] = field(default_factory=dict, repr=False)
    """A workbook's columns that hold numbers or dates, so that they are written back as such."""
