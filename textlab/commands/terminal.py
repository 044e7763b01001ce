"""Results go to standard output; progress and remarks go to standard error."""

import platform
import re
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from textlab.runtime.threads import Progress

_SECONDS_BETWEEN_LOG_LINES = 2
_LAUNCHERS = ("textlab", "py", "uv")


def show(line: str = "") -> None:
    """Print a result."""
    print(_printable(line))


def remark(line: str) -> None:
    """Print something for the person, and not for the program that reads the output."""
    print(_printable(line), file=sys.stderr)


def show_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Print rows in aligned columns. A Chinese character is two cells wide."""
    from rich.cells import cell_len, set_cell_size

    lines = [list(map(_printable, row)) for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        show("  ".join(map(set_cell_size, line, widths)).rstrip())


@contextmanager
def progress_bar(task: str) -> Iterator[Progress]:
    """A bar on a terminal, and a line now and then in a log."""
    if not sys.stderr.isatty():
        yield _logged(task)
        return
    from rich.console import Console
    from rich.progress import Progress as Bars

    with Bars(console=Console(stderr=True), transient=True, redirect_stdout=False) as bars:
        bar = bars.add_task(task, total=1)
        yield lambda fraction: bars.update(bar, completed=fraction)


def is_read_by_old_powershell() -> bool:
    """Whether standard output goes through Windows PowerShell 5, as with `> out.csv`.

    It reads a program's output in the console's code page, unless a byte order mark comes first.
    """
    if platform.system() != "Windows" or sys.stdout.isatty():
        return False
    import psutil

    with suppress(psutil.Error):
        for parent in psutil.Process().parents():
            if not (name := parent.name().lower()).startswith(_LAUNCHERS):
                return bool(name == "powershell.exe")
    return False


def _logged(task: str) -> Progress:
    last = time.monotonic()

    def progress(fraction: float) -> None:
        nonlocal last
        if time.monotonic() - last > _SECONDS_BETWEEN_LOG_LINES:
            last = time.monotonic()
            remark(f"{task}: {fraction:.0%}")

    return progress


def _printable(line: str) -> str:
    """A user's text must not move the cursor or recolour the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", line)
