"""The `textlab` command. Each command imports what it needs when it runs, so help is instant."""

import atexit
import gc
import io
import os
import signal
import sys
from typing import Annotated

import typer

from textlab.commands.classify import classify
from textlab.commands.fetch import fetch
from textlab.commands.reproduce import reproduce
from textlab.commands.search import search
from textlab.commands.topics import topics
from textlab.commands.train import train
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


@app.callback(invoke_without_command=True)
def _textlab(context: typer.Context, port: Port = None, share: Share = False) -> None:
    """See how text becomes numbers. With no command, open the app."""
    if context.invoked_subcommand is None:
        serve(port, share)
    elif port or share:
        raise TextlabError(_("--port and --share go after serve, or with no command."))
    elif context.invoked_subcommand != "serve":
        _tune_for_one_run()


@app.command()
def serve(port: Port = None, share: Share = False) -> None:
    """Open the app in the browser."""
    from textlab.server import launch

    launch.serve(port, share)


for command in (classify, train, topics, search, fetch, reproduce):
    app.command()(command)


def main() -> None:
    """Run the command. An expected failure is one line on standard error, and a non-zero exit."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # A label may not fit the console's encoding.
        sys.stdout.reconfigure(errors="backslashreplace")
    # As an exception, a request to stop also removes the file that was being written.
    signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))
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


def _tune_for_one_run() -> None:
    """Seldom search the libraries' objects for cycles, and have Arrow give freed memory back."""
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)


def _fail(message: str, status: int = 1) -> None:
    print("textlab:", *message.split(), file=sys.stderr)
    sys.exit(status)
