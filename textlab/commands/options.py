"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

File = Annotated[Path, typer.Argument(help="CSV, TSV, lines, Excel, JSON or Parquet; zipped too.")]
Raw = Annotated[bool, typer.Option("--raw", help="In CSV and TSV, do not guard cells like =1+1.")]
TextColumn = Annotated[str | None, typer.Option(help="The texts' column, by name or number.")]
LabelColumn = Annotated[str | None, typer.Option(help="The labels' column, by name or number.")]
Sheet = Annotated[str | None, typer.Option(help="A sheet, a file in a zip, or a JSON list.")]
Encoding = Annotated[str | None, typer.Option(help="Such as utf-8 or cp1252.")]
Separator = Annotated[str | None, typer.Option(help="A character, tab, or none for plain lines.")]
Quote = Annotated[str | None, typer.Option(help="A character, or none.")]
Header = Annotated[
    bool | None, typer.Option("--header/--no-header", help="Is the first row names?")
]
SkipRows = Annotated[int | None, typer.Option(min=0, help="Rows above the table.")]
HeaderRows = Annotated[int | None, typer.Option(min=0, help="Rows of names, questions and units.")]
FooterRows = Annotated[int | None, typer.Option(min=0, help="Rows of totals and notes at the end.")]
