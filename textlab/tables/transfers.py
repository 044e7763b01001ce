"""Reading an upload and writing a download, as calls that a worker process can take."""

import pandas as pd

from textlab.runtime.threads import Progress
from textlab.tables.analysis.results import Analysis
from textlab.tables.limits import PAGE_LIMITS
from textlab.tables.reading import read_file
from textlab.tables.table import ReadOptions, Table
from textlab.tables.writing import table_bytes, with_results


def read_upload(content: bytes, name: str, options: ReadOptions, progress: Progress) -> Table:
    """The table in a visitor's file, within the page's limits."""
    progress(0.2)
    return read_file(content, name, options, PAGE_LIMITS)


def write_download(frame: pd.DataFrame, format: str, like: Table, progress: Progress) -> bytes:
    """The bytes of `frame` in that format, with formulas guarded."""
    progress(0.2)
    return table_bytes(frame, format, like)


def write_analysis(analysis: Analysis, format: str, progress: Progress) -> bytes:
    """Every row with all that was found of it."""
    table = analysis.as_table()
    return write_download(with_results(table.frame, analysis.columns()), format, table, progress)
