"""A visitor's file: taking it in, making it their corpus, and removing it.

The file and all that is derived from it hang from one `Upload` in the visitor's workspace. Every
control for it is private, so nothing of it enters a link.
"""

import json
import secrets
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from io import BytesIO
from typing import Any, TypeVar

import pandas as pd
import streamlit as st

from textlab.charts import files
from textlab.charts.blocks import notice
from textlab.i18n import _
from textlab.runtime.locations import ASSETS
from textlab.runtime.memo import Memo, size_of
from textlab.server.streamlit_private import release_uploaded_file
from textlab.tables.analysis.classifying import labels_of
from textlab.tables.formats.archives import COMPRESSED
from textlab.tables.limits import PAGE_LIMITS
from textlab.tables.table import ReadOptions, Table
from textlab.teaching import scripts
from textlab.ui.corpus import Corpus, use_own
from textlab.ui.page import Pending
from textlab.ui.settings import Choice, forget_typed
from textlab.ui.tasks import Task
from textlab.ui.widgets import show, toolbar
from textlab.ui.workspace import FILE, MEMORY, no_room, reserve, workspace

T = TypeVar("T")

QUICK_BYTES = 500_000
_NEXT = "next upload"
"""In the session: the file that is to replace the present one, or `None` to remove it."""
_TITLES = {"title", "título", "titulo", "headline", "subject", "assunto"}
_PACKED = (b"PK", b"PAR1", b"\xd0\xcf", *COMPRESSED)


@dataclass(eq=False)
class Upload:
    """A file's bytes. Each upload has a new `key`, so a corrected file never meets old results."""

    name: str
    content: bytes
    key: str = field(default_factory=lambda: secrets.token_hex(8))
    memo: Memo = field(default_factory=lambda: Memo(800, MEMORY))
    sheets: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self.hold = MEMORY.hold(2 * len(self.content))
        """The room for its bytes and its table."""

    @property
    def made(self) -> dict[Hashable, Any]:
        """What the visitor has made of this file. It is never evicted, and goes with the file."""
        return workspace().made.setdefault(self.key, {})

    @property
    def is_small(self) -> bool:
        """Whether work on it is over in a blink. A packed file may hold anything."""
        return len(self.content) < QUICK_BYTES and not self.content.startswith(_PACKED)

    def task(self, key: Hashable, call: Callable[..., T], quick: bool = True) -> Task[T]:
        """Work on this file, which is done on the spot if it is `quick` and the file small."""
        return Task(self.memo, (self.key, key), lambda: call, quick and self.is_small)

    def choice(self, name: str, label: str, default: str, options: dict[str, str]) -> Choice:
        """A private control that starts afresh for each file."""
        return Choice(f"{name}-{self.key}", label, default, options, private=True)


@dataclass(frozen=True, eq=False)
class Reading:
    """A file as it was read, with its text and label columns chosen."""

    upload: Upload
    table: Table
    options: ReadOptions

    @property
    def key(self) -> str:
        """The same for each reading of this file with these options."""
        return f"{self.upload.key}-{hash(self.options):x}"

    @property
    def texts_key(self) -> str:
        """The same whatever the label column is."""
        return f"{self.upload.key}-{hash(replace(self.options, label_column=None)):x}"


def sample_upload() -> Upload:
    """The file for visitors who have none."""
    return Upload("sample.csv", (ASSETS / "sample.csv").read_bytes())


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
            st.session_state[_NEXT] = new
        if visitor.upload and st.button(_("Remove the file")):
            st.session_state[_NEXT] = None
    if _NEXT in st.session_state:
        corpus = visitor.corpora.get(FILE)
        _confirm(at_stake(corpus) if corpus else "")
        if new := st.session_state.pop(_NEXT):
            visitor.replace_upload(new)
        else:
            visitor.remove_upload()
            forget_typed()
        st.rerun()
    if visitor.upload:
        return visitor.upload
    show(files.welcome(PAGE_LIMITS))
    raise Pending


def _confirm(warning: str) -> None:
    """If there is a warning, stop the page until the visitor has answered it."""
    if not warning:
        return
    show(notice(warning, "problem"))
    with toolbar():
        if st.button(_("Keep this file"), type="primary"):
            del st.session_state[_NEXT]
            st.rerun()
        if not st.button(_("Go on, and lose them")):
            raise Pending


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
