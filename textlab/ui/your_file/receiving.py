"""Upload boxes, and the buttons that bring, replace and remove the visitor's file."""

import json
from collections.abc import Callable
from io import BytesIO
from typing import Any

import streamlit as st

from textlab.charts import files
from textlab.charts.blocks import notice
from textlab.i18n import _
from textlab.server.streamlit_private import release_uploaded_file
from textlab.tables.limits import PAGE_LIMITS
from textlab.ui.corpus import Corpus
from textlab.ui.page import Pending
from textlab.ui.view_state import view_state
from textlab.ui.widgets import show, toolbar
from textlab.ui.workspace import FILE, FileChange, no_room, workspace
from textlab.ui.your_file.upload import Upload, sample_upload


def received(name: str, label: str) -> Upload | None:
    """An upload box for one file."""
    return next(iter(received_files(name, label, many=False)), None)


def received_files(name: str, label: str, many: bool = True) -> list[Upload]:
    """An upload box. It hands each file over once, and keeps no copy."""
    editions, visitor = st.session_state.setdefault("upload boxes", {}), workspace()
    value = st.session_state.get(f"upload-{name}-{editions.setdefault(name, 0)}")
    given: list[Any] = value if isinstance(value, list) else [value]
    arrived: list[Any] = [file for file in given if isinstance(file, BytesIO)]
    was_refused, visitor.was_refused = visitor.was_refused, False
    if arrived or was_refused:
        editions[name] += 1
    for file in arrived:
        release_uploaded_file(file.file_id)
        visitor.arriving.pop(file.file_id, None)
    # The button's own words are English only, so the style sheet puts the label in their place.
    words = json.dumps(label, ensure_ascii=False)
    st.html(f'<style>[class*="st-key-upload-{name}"] {{ --tl-label: {words}; }}</style>')
    st.file_uploader(
        label,
        key=f"upload-{name}-{editions[name]}",
        accept_multiple_files=many,
        label_visibility="collapsed",
        width=300,
    )
    if was_refused:
        show(notice(str(no_room()), "problem"))
        return []
    return [Upload(file.name, file.getvalue()) for file in arrived]


def current_upload(divert: Callable[[Upload], bool], at_stake: Callable[[Corpus], str]) -> Upload:
    """The visitor's file. Until there is one, the page stops to ask for it.

    `divert` sees each new file first, and says whether it took it for something else. If `at_stake`
    names work that would go with the present file, the page asks before it lets go of that file.
    """
    visitor = workspace()
    with toolbar():
        new = received("table", _("Choose or drop a file"))
        if st.button(_("Use the sample file")):
            new = sample_upload()
        if new and not divert(new):
            visitor.file_change = FileChange(new)
        if (visitor.upload or visitor.file_change) and st.button(_("Remove the file")):
            visitor.file_change = FileChange(None)
    if change := visitor.file_change:
        if (corpus := visitor.corpora.get(FILE)) and (warning := at_stake(corpus)):
            _confirm(warning)
        if change.upload:
            visitor.replace_upload(change.upload)
        else:
            visitor.remove_upload()
            view_state().forget_typed()
            st.rerun()  # For the sidebar to drop it.
    if visitor.upload:
        return visitor.upload
    show(files.welcome(PAGE_LIMITS))
    raise Pending


def _confirm(warning: str) -> None:
    """Stop the page until the visitor has agreed to lose what the warning names."""
    question = st.empty()
    with question.container():
        show(notice(warning, "problem"))
        with toolbar():
            if st.button(_("Keep this file"), type="primary"):
                workspace().file_change = None
                st.rerun()
            if not st.button(_("Go on, and lose them")):
                raise Pending
    question.empty()
