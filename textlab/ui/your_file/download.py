"""The user's table with the results added, as a download."""

import secrets
from collections.abc import Callable, Hashable
from contextvars import copy_context
from functools import partial
from pathlib import PurePath
from typing import TypeVar

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from textlab.charts.blocks import note
from textlab.i18n import N_, _
from textlab.runtime.memo import Memo
from textlab.tables.excel.new_workbook import excel_obstacle
from textlab.tables.table import Table
from textlab.tables.transfers import write_download
from textlab.tables.writing import FORMATS, count_formulas, what_is_lost, with_results
from textlab.ui.corpus import Corpus
from textlab.ui.settings import Choice
from textlab.ui.tasks import Task
from textlab.ui.widgets import show, toolbar
from textlab.ui.your_file.upload import Upload

T = TypeVar("T")

_NAMES = {"xlsx": "Excel", "csv": "CSV", "jsonl": "JSON Lines", "parquet": "Parquet"}


def download_results(
    upload: Upload, table: Table, results: pd.DataFrame, key: Hashable
) -> DeltaGenerator:
    """Draws a row of buttons, and returns it. `key` stands for `table` and `results` together."""
    frame = with_results(table.frame, results)
    write = partial(write_download, frame, like=table)
    return download_table(upload, table, frame, write, key, "classified")


def download_table(
    source: Upload | Corpus,
    table: Table,
    frame: pd.DataFrame,
    write: Callable[..., bytes],
    key: Hashable,
    ending: str,
) -> DeltaGenerator:
    """A button for `write(format, progress)`, and what each format would do to `frame`."""
    memo = source.memo
    obstacle = memo.get((key, "obstacle"), partial(excel_obstacle, frame))
    names = {suffix: name for suffix, name in _NAMES.items() if suffix != "xlsx" or not obstacle}
    choice = Choice(f"format-{source.key}", N_("Format"), next(iter(names)), names, private=True)
    suffix = choice.value
    with (buttons := toolbar()):
        st.download_button(
            _("Download every row"),
            on_demand(partial(write, suffix), source.is_small),
            f"{PurePath(table.name).stem}-{ending}.{suffix}",
            FORMATS[suffix],
            type="primary",
            on_click="ignore",
        )
        choice.buttons(label_visibility="collapsed")
    remarks = [obstacle, *what_is_lost(table, suffix)]
    if suffix == "csv" and (n := memo.get((key, "formulas"), partial(count_formulas, frame))):
        guarded = _(
            "Cells that a spreadsheet would run as a formula get an apostrophe in front: {n:,}. "
            "Excel format changes no cell.",
            n=n,
        )
        remarks.append(guarded)
    if any(remarks):
        show(map(note, filter(None, remarks)))
    return buttons


def on_demand(call: Callable[..., T], quick: bool) -> Callable[[], T]:
    """For a download button: the file is written at the click, in the visitor's language."""
    context = copy_context()
    return lambda: context.copy().run(Task(Memo(0), secrets.token_hex(), lambda: call, quick).wait)
