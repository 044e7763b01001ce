"""The arguments and options that several commands share."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any

import typer

File = Annotated[Path, typer.Argument(help="CSV, TSV, lines, Excel, JSON or Parquet; zipped too.")]
Raw = Annotated[bool, typer.Option("--raw", help="In CSV and TSV, do not guard cells like =1+1.")]
TextColumn = Annotated[str | None, typer.Option(help="The texts' column, by name or number.")]
LabelColumn = Annotated[str | None, typer.Option(help="The labels' column, by name or number.")]

_READING = {
    "sheet": (str, typer.Option(help="A sheet, a file in a zip, or a JSON list.")),
    "encoding": (str, typer.Option(help="Such as utf-8 or cp1252.")),
    "separator": (str, typer.Option(help="A character, tab, or none for plain lines.")),
    "quote": (str, typer.Option(help="A character, or none.")),
    "header": (bool, typer.Option("--header/--no-header", help="Is the first row names?")),
    "skip_rows": (int, typer.Option(min=0, help="Rows above the table.")),
    "header_rows": (int, typer.Option(min=0, help="Rows of names, questions and units.")),
    "footer_rows": (int, typer.Option(min=0, help="Rows of totals and notes at the end.")),
}


def with_reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options that correct how a table is read. They arrive in `context.params`."""
    own = signature(command)
    added = [
        Parameter(
            name, Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind | None, option]
        )
        for name, (kind, option) in _READING.items()
    ]

    @wraps(command)
    def run(**given: Any) -> None:
        command(**{name: given[name] for name in own.parameters})

    # Typer makes an option of each parameter in the signature.
    vars(run)["__signature__"] = own.replace(parameters=[*own.parameters.values(), *added])
    return run
