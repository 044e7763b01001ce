"""Reading a visitor's file, and letting them correct how it was read."""

from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from textlab.charts import preview
from textlab.charts.blocks import note
from textlab.charts.preview import Correction
from textlab.errors import TextlabError
from textlab.i18n import N_, _
from textlab.runtime.memo import size_of
from textlab.tables.analysis.classifying import labels_of
from textlab.tables.columns.roles import with_columns
from textlab.tables.table import ReadOptions, Table
from textlab.tables.transfers import read_upload
from textlab.teaching import scripts
from textlab.ui.corpus import Corpus, chosen_name, use_own
from textlab.ui.page import Pending
from textlab.ui.settings import Choice, Number, translated
from textlab.ui.tasks import required
from textlab.ui.widgets import popover, show_pickable, toolbar
from textlab.ui.workspace import FILE, reserve, workspace
from textlab.ui.your_file.upload import Reading, Upload

_TITLES = {"title", "título", "titulo", "headline", "subject", "assunto"}
_AUTO = N_("Work it out")
_ENCODINGS = "utf-8 utf-16 cp1252 mac-roman cp850 cp1250 cp1251 cp1256 gb18030 cp932"
_MENUS = {
    "separator": (
        N_("Separator"),
        {",": N_("Comma"), ";": N_("Semicolon"), "\t": N_("Tab"), "|": "|", "": N_("None")},
    ),
    "quote": (N_("Quotation mark"), {'"': '"', "'": "'", "": N_("None")}),
    "header": (N_("Column names"), {"yes": N_("In the first row"), "no": N_("None")}),
    "encoding": (N_("Encoding"), {name: name for name in _ENCODINGS.split()}),
}
_COUNTS = {
    "skip_rows": N_("Rows above the table (−1 to work it out)"),
    "header_rows": N_("Rows of the header (−1 to work it out)"),
    "footer_rows": N_("Rows of totals and notes under it (−1 to work it out)"),
}


def read(upload: Upload) -> tuple[Table, ReadOptions]:
    """The table, with a preview and the controls that correct it; and all that was chosen."""
    with (controls := toolbar()):
        options = _corrections(upload)
    reading = upload.task(options, partial(read_upload, upload.content, upload.name, options))
    try:
        proposed = required("file-read", reading, _("Reading the file"))
    except (TextlabError, Pending):
        chosen_name()  # Runs again if the sidebar still shows the file before this one.
        raise
    upload.sheets = proposed.sheets  # Their menu appears in the run that `use_table` starts.

    def choosing(text: str, label: str | None) -> Table:
        if text == proposed.text_column and label in (None, proposed.label_column):
            return proposed
        return upload.memo.get((options, text, label), lambda: with_columns(proposed, text, label))

    names = list(proposed.frame.columns)
    columns = {name: name for name in names}
    with controls:
        text = upload.choice("text_column", N_("Text column"), proposed.text_column, columns)
        table = choosing(text.menu(width=220), None)
        others = {"": _("None")} | {name: name for name in names if name != table.text_column}
        label = upload.choice("label_column", N_("Label column"), table.label_column, others)
        table = choosing(table.text_column, label.menu(width=220))

    correct = partial(_correct, _menu(upload, "header"), text, label)
    show_pickable(
        "preview",
        correct,
        preview.doubts(table),
        preview.preview(table, proposed),
        map(note, table.notes),
    )
    return table, replace(options, text_column=table.text_column, label_column=table.label_column)


def use_table(upload: Upload, table: Table, options: ReadOptions) -> None:
    """Make the file, as it is now read, the corpus of the other pages."""
    reading, current = Reading(upload, table, options), workspace().corpora.get(FILE)
    if current and current.key == reading.key:
        return
    upload.hold = reserve(len(upload.content) + size_of(table.frame), instead_of=upload.hold)
    frame = pd.DataFrame({"text": table.frame[table.text_column], "label": labels_of(table)})
    others = table.frame.columns.drop(table.text_column)
    if title := next((name for name in others if name.strip().casefold() in _TITLES), None):
        frame["title"] = table.frame[title]
    code = scripts.reading(table.name, options)
    use_own(Corpus(frame, title=table.name, code=code, reading=reading))
    st.rerun()  # For the sidebar to show it.


def _correct(header: Choice, text: Choice, label: Choice, pick: str) -> None:
    """Streamlit keeps a callback after its widget is gone, so this one holds none of the file."""
    what, _space, number = pick.partition(" ")
    if what == Correction.HEADER:
        header.set("yes" if int(number) else "no")
    else:
        (text if what == Correction.TEXT else label).set([*text.options, ""][int(number)])


def _menu(upload: Upload, name: str) -> Choice:
    label, options = _MENUS[name]
    return upload.choice(name, label, "auto", translated({"auto": _AUTO, **options}))


def _corrections(upload: Upload) -> ReadOptions:
    menus = {name: _menu(upload, name) for name in _MENUS}
    counts = {
        name: Number(f"{name}-{upload.key}", label, -1, -1, 1000, private=True)
        for name, label in _COUNTS.items()
    }
    if panel := popover("reading", _("Correct how it is read")):
        with panel:
            for menu in menus.values():
                menu.menu()
            for count in counts.values():
                count.field()
    chosen: dict[str, Any] = {
        name: menu.value for name, menu in menus.items() if menu.value != "auto"
    }
    chosen |= {name: count.value for name, count in counts.items() if count.value >= 0}
    if "header" in chosen:
        chosen["header"] = chosen["header"] == "yes"
    if len(upload.sheets) > 1:
        sheets = {"": _(_AUTO), **{name: name for name in upload.sheets}}
        chosen["sheet"] = upload.choice("sheet", N_("Sheet"), "", sheets).menu(width=180) or None
    return ReadOptions(**chosen)
