"""Reading an upload and writing a download, as calls that a worker process can take."""

import pandas as pd

from textlab.data.limits import PAGE_LIMITS
from textlab.data.reading import read_file
from textlab.data.table import ReadOptions, Table
from textlab.data.writing import table_bytes
from textlab.parallel import Progress


def read_upload(content: bytes, name: str, options: ReadOptions, progress: Progress) -> Table:
    """The table in a visitor's file, within the page's limits."""
    progress(0.2)
    return read_file(content, name, options, PAGE_LIMITS)


def write_download(frame: pd.DataFrame, format: str, like: Table, progress: Progress) -> bytes:
    """The bytes of `frame` in that format, with formulas guarded."""
    progress(0.2)
    return table_bytes(frame, format, like)
