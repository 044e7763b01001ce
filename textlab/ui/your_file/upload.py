"""A visitor's file: taking it in, reading it, and letting them correct how it was read.

The file and all that is derived from it hang from one `Upload` in the visitor's session. Every
control here is private, so nothing of it enters a link.
"""

import json
import secrets
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, TypeVar, cast

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from textlab.charts import files
from textlab.charts.blocks import note
from textlab.i18n import N_, _
from textlab.runtime.locations import ASSETS
from textlab.runtime.memo import Memo
from textlab.tables.limits import PAGE_LIMITS
from textlab.tables.reading import describe, with_columns
from textlab.tables.table import ReadOptions, Table
from textlab.tables.transfers import read_upload
from textlab.ui.page import Pending
from textlab.ui.settings import Choice, Number, translated
from textlab.ui.tasks import Task, give_up, required
from textlab.ui.widgets import popover, show, toolbar

T = TypeVar("T")

QUICK_BYTES = 500_000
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


@dataclass(eq=False)
class Upload:
    """A file's bytes. Each upload has a new `key`, so a corrected file never meets old results."""

    name: str
    content: bytes
    key: str = field(default_factory=lambda: secrets.token_hex(8))
    memo: Memo = field(default_factory=lambda: Memo(megabytes=800))
    sheets: tuple[str, ...] = ()

    @property
    def is_small(self) -> bool:
        """Whether work on it is over in a blink. A packed file may hold anything."""
        return len(self.content) < QUICK_BYTES and not self.content.startswith((b"PK", b"PAR1"))

    def task(self, key: Hashable, call: Callable[..., T], quick: bool = True) -> Task[T]:
        """Work on this file, which is done on the spot if it is `quick` and the file small."""
        return Task(self.memo, (self.key, key), lambda: call, quick and self.is_small)

    def choice(self, name: str, label: str, default: str, options: dict[str, str]) -> Choice:
        """A private control that starts afresh for each file."""
        return Choice(f"{name}-{self.key}", label, default, options, private=True)


def received(name: str, label: str) -> Upload | None:
    """An upload box. It hands each file over once, and keeps no copy."""
    turns = st.session_state.setdefault("upload turns", {})
    turn = turns.setdefault(name, 0)
    if (file := st.session_state.get(f"upload-{name}-{turn}")) is not None:
        turn = turns[name] = turn + 1
        if context := get_script_run_ctx():
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]
    # The button's own words are English only, so the style sheet puts the label in their place.
    words = json.dumps(label, ensure_ascii=False)
    st.html(f'<style>[class*="st-key-upload-{name}"] {{ --tl-label: {words}; }}</style>')
    st.file_uploader(label, key=f"upload-{name}-{turn}", label_visibility="collapsed", width=300)
    return None if file is None else Upload(file.name, file.getvalue())


def current_upload() -> Upload:
    """The visitor's file. Until there is one, the page stops to ask for it."""
    with toolbar():
        new = received("table", _("Choose or drop a file"))
        if st.button(_("Use the sample file")):
            new = Upload("sample.csv", (ASSETS / "sample.csv").read_bytes())
        if new:
            give_up(lambda slot: not slot.startswith("file-"))
            st.session_state["upload"] = new
        if (upload := st.session_state.get("upload")) and st.button(_("Remove the file")):
            _forget(upload)
    if upload:
        return cast(Upload, upload)
    show(files.welcome(PAGE_LIMITS))
    raise Pending


def _forget(upload: Upload) -> None:
    """Drop the file with its results and jobs, and the corpus if one was made of it."""
    give_up(lambda slot: not slot.startswith("file-"))
    del st.session_state["upload"]
    if (own := st.session_state.get("own corpus")) and own.title == upload.name:
        del st.session_state["own corpus"]
    st.rerun()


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
