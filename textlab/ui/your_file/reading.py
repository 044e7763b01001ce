"""Reading a visitor's file, and letting them correct how it was read."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from textlab.charts import files
from textlab.charts.blocks import note
from textlab.i18n import N_, _
from textlab.tables.reading import describe, with_columns
from textlab.tables.table import ReadOptions, Table
from textlab.tables.transfers import read_upload
from textlab.ui.settings import Number, translated
from textlab.ui.tasks import required
from textlab.ui.widgets import popover, show, toolbar
from textlab.ui.your_file.upload import Upload

_AUTO = N_("Work it out")
_CORRECTIONS = {
    "separator": (
        N_("Separator"),
        {",": N_("Comma"), ";": N_("Semicolon"), "\t": N_("Tab"), "|": "|", "": N_("None")},
    ),
    "quote": (N_("Quotation mark"), {'"': '"', "'": "'", "": N_("None")}),
    "header": (N_("Column names"), {"yes": N_("In the first row"), "no": N_("None")}),
    "encoding": (
        N_("Encoding"),
        {
            name: name
            for name in ("utf-8", "utf-16", "cp1252", "cp1251", "cp1256", "gb18030", "cp932")
        },
    ),
}


def read(upload: Upload) -> tuple[Table, ReadOptions]:
    """The table, with a preview and the controls that correct it; and all that was chosen."""
    with (controls := toolbar()):
        options = _corrections(upload)
    reading = upload.task(options, partial(read_upload, upload.content, upload.name, options))
    table = required("file-read", reading, _("Reading the file"))
    if table.sheets != upload.sheets:
        upload.sheets = table.sheets
        st.rerun()

    columns = {name: name for name in table.frame.columns}
    with controls:
        text = upload.choice("text_column", N_("Text column"), table.text_column, columns).menu(
            width=220
        )
        if text != table.text_column:
            table = upload.memo.get((options, text), lambda: with_columns(table, text))
        others = {"": _("None")} | {name: name for name in columns if name != text}
        labels = upload.choice("label_column", N_("Label column"), table.label_column, others)
        table = with_columns(table, text, labels.menu(width=220))
    show(files.preview(table, describe(table)), map(note, table.notes))
    return table, replace(options, text_column=text, label_column=table.label_column)


def _corrections(upload: Upload) -> ReadOptions:
    menus = {
        name: upload.choice(name, label, "auto", translated({"auto": _AUTO, **options}))
        for name, (label, options) in _CORRECTIONS.items()
    }
    skipped = Number(
        f"skip-{upload.key}",
        N_("Rows above the table (−1 to work it out)"),
        -1,
        -1,
        1000,
        private=True,
    )
    if panel := popover("reading", _("Correct how it is read")):
        with panel:
            for menu in menus.values():
                menu.menu()
            skipped.field()
    chosen: dict[str, Any] = {
        name: menu.value for name, menu in menus.items() if menu.value != "auto"
    }
    if "header" in chosen:
        chosen["header"] = chosen["header"] == "yes"
    if len(upload.sheets) > 1:
        sheets = {"": _(_AUTO), **{name: name for name in upload.sheets}}
        chosen["sheet"] = upload.choice("sheet", N_("Sheet"), "", sheets).menu(width=180) or None
    return ReadOptions(skip_rows=None if skipped.value < 0 else skipped.value, **chosen)
