"""A user's table, with the account of how it was read."""

from dataclasses import dataclass, field
from enum import Enum

import pandas as pd

from textlab.runtime.arrays import Ints


class Role(Enum):
    """What a column is for."""

    TEXT = "text"
    """Writing: the texts, or the answers to another open question."""
    LABEL = "label"
    """The class of each text. Only `Table.label_column` has this role."""
    RATING = "rating"
    """Stars or a score. `profile.ratings` gives them as numbers."""
    DATE = "date"
    GROUP = "group"
    """A few values that divide the rows, such as a store, a country or a status."""
    OTHER = "other"
    """Ids, names, addresses, amounts and so on."""


@dataclass(frozen=True)
class ReadOptions:
    """The user's corrections. Whatever is left at None is worked out from the file."""

    encoding: str | None = None
    separator: str | None = None
    """One character, or "" for one text on each line."""
    quote: str | None = None
    """One character, or "" if quotation marks are ordinary text."""
    header: bool | None = None
    header_rows: int | None = None
    """How many rows the header takes, with any rows of questions or units under the names."""
    skip_rows: int | None = None
    """Rows above the table, such as a title."""
    footer_rows: int | None = None
    """Rows under the table, such as totals and notes. With 0, every row is kept."""
    sheet: str | None = None
    """A sheet of a workbook, a file in a zip, or a list in a JSON file."""
    text_column: str | None = None
    label_column: str | None = None
    """A column, or "" for none."""


@dataclass(frozen=True, eq=False)
class Table:
    """The cells of a file as strings, what each column is for, and how the file was read."""

    frame: pd.DataFrame
    row_numbers: Ints
    """Where each row of `frame` is in the file or sheet, counted from 1 as a spreadsheet does."""
    column_numbers: tuple[int, ...] = ()
    """Likewise for each column, where the file is a grid of cells."""
    header_row_numbers: tuple[int, ...] = ()
    """Likewise for the rows of the header. The first holds the names."""
    captions: dict[str, str] = field(default_factory=dict)
    """What a second header row says about a column: the question behind `Q2`, or a unit."""

    name: str = ""
    format: str = "csv"
    """csv, tsv, lines, excel, jsonl or parquet."""
    encoding: str | None = None
    separator: str | None = None
    header: bool = True
    header_in_doubt: bool = False
    """Whether the first row could be either names or data, so that the user should be asked."""
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    """What `ReadOptions.sheet` can choose from."""
    notes: tuple[str, ...] = ()
    """Everything that was left out or renamed, in words for the user."""

    roles: dict[str, Role] = field(default_factory=dict)
    text_column: str = ""
    text_in_doubt: bool = False
    """Whether no column reads like writing, so that `text_column` is a mere guess."""
    label_column: str = ""
    """Empty, unless the user chose a column or the file gives a reason to think it labelled."""
    training_column: str = ""
    """The column to offer for training: the labels, or else the likeliest group or rating."""

    workbook: bytes | None = field(default=None, repr=False)
    """The bytes of the workbook that holds `sheet`, to write results back into."""

    def columns(self, role: Role) -> list[str]:
        """The columns that have `role`, in the file's order."""
        return [name for name, found in self.roles.items() if found is role]

    @property
    def text_columns(self) -> list[str]:
        """Every open question: `text_column` first, then the other columns of writing."""
        return list(dict.fromkeys([self.text_column, *self.columns(Role.TEXT)]))
