"""The `textlab` command. Each command imports what it needs when it runs, so help is instant."""

import atexit
import gc
import io
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from textlab.errors import TextlabError
from textlab.i18n import _

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

Port = Annotated[int | None, typer.Option(min=1, max=65535, help="The port to listen on.")]
Share = Annotated[bool, typer.Option("--share", help="Let others on your network join.")]
File = Annotated[Path, typer.Argument(help="CSV, TSV, plain lines, Excel, JSON Lines or Parquet.")]
Raw = Annotated[bool, typer.Option("--raw", help="In CSV and TSV, do not guard cells like =1+1.")]
TextColumn = Annotated[str | None, typer.Option(help="The texts' column, by name or number.")]
LabelColumn = Annotated[str | None, typer.Option(help="The labels' column, by name or number.")]
Sheet = Annotated[str | None, typer.Option(help="The sheet of a workbook.")]
Encoding = Annotated[str | None, typer.Option(help="Such as utf-8 or cp1252.")]
Separator = Annotated[str | None, typer.Option(help="A character, tab, or none for plain lines.")]
Quote = Annotated[str | None, typer.Option(help="A character, or none.")]
Header = Annotated[
    bool | None, typer.Option("--header/--no-header", help="Is the first row names?")
]
SkipRows = Annotated[int | None, typer.Option(min=0, help="Rows above the table.")]


@app.callback(invoke_without_command=True)
def _textlab(context: typer.Context, port: Port = None, share: Share = False) -> None:
    """See how text becomes numbers. With no command, open the app."""
    if context.invoked_subcommand is None:
        serve(port, share)
    elif port or share:
        raise TextlabError(_("--port and --share go after serve, or with no command."))


@app.command()
def serve(port: Port = None, share: Share = False) -> None:
    """Open the app in the browser."""
    from textlab.server import launch

    launch.serve(port, share)


@app.command()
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
    _collect_garbage_seldom()
    from textlab.commands.files import classify_file

    classify_file(file, context.params, model, output, match_codes, raw)


@app.command()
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
) -> None:
    """Train a classifier on a labelled file, and report how good it is."""
    _collect_garbage_seldom()
    from textlab.commands.files import train_file

    train_file(file, context.params, output, predictions, raw)


@app.command()
def fetch(name: Literal["imdb", "newsgroups"]) -> None:
    """Download a corpus."""
    from textlab.commands.terminal import progress_bar, show
    from textlab.data import fetching

    with progress_bar(_("Downloading {name}", name=name)) as progress:
        path = fetching.fetch(name, progress)
    show(str(path))


@app.command()
def reproduce() -> None:
    """Run the classic baselines, and print them as a table."""
    from textlab.commands.baselines import show_baselines

    show_baselines()


def main() -> None:
    """Run the command. An expected failure is one line on standard error, and a non-zero exit."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # A label may not fit the console's encoding.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        sys.exit(app(standalone_mode=False))
    except typer.TyperException as error:
        _fail(error.format_message(), 2)
    except TextlabError as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except MemoryError:
        _fail(_("There is not enough memory. Split the file into smaller ones."))


def _collect_garbage_seldom() -> None:
    """A short run would spend much of its time searching the libraries' objects for cycles."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)


def _fail(message: str, status: int = 1) -> None:
    print("textlab:", *message.split(), file=sys.stderr)
    sys.exit(status)
