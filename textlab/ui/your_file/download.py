"""The user's table with the results added, as a download."""

from collections.abc import Hashable
from functools import partial
from pathlib import PurePath

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from textlab.charts.blocks import note
from textlab.i18n import N_, _
from textlab.tables.excel.new_workbook import excel_obstacle
from textlab.tables.table import Table
from textlab.tables.transfers import write_download
from textlab.tables.writing import FORMATS, count_formulas, with_results
from textlab.ui.widgets import show, toolbar
from textlab.ui.your_file.upload import Upload

_NAMES = {"xlsx": "Excel", "csv": "CSV", "jsonl": "JSON Lines", "parquet": "Parquet"}


def download_results(
    upload: Upload, table: Table, results: pd.DataFrame, key: Hashable
) -> DeltaGenerator:
    """Draws a row of buttons, and returns it. The file is only written when it is asked for."""
    frame = with_results(table.frame, results)
    obstacle = upload.memo.get((key, "obstacle"), partial(excel_obstacle, frame))
    names = {suffix: name for suffix, name in _NAMES.items() if suffix != "xlsx" or not obstacle}
    choice = upload.choice("format", N_("Format"), next(iter(names)), names)
    suffix = choice.value
    with (buttons := toolbar()):
        st.download_button(
            _("Download every row"),
            upload.task((key, suffix), partial(write_download, frame, suffix, table)).wait,
            f"{PurePath(upload.name).stem}-classified.{suffix}",
            FORMATS[suffix],
            type="primary",
            on_click="ignore",
        )
        choice.buttons(label_visibility="collapsed")
    if obstacle:
        show(note(obstacle))
    if suffix == "csv" and (
        n := upload.memo.get((key, "formulas"), partial(count_formulas, frame))
    ):
        guarded = _(
            "Cells that a spreadsheet would run as a formula get an apostrophe in front: {n:,}. "
            "Excel format changes no cell.",
            n=n,
        )
        show(note(guarded))
    return buttons
