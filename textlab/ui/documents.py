"""Documents that a visitor drops in Edit texts or on Your file, which then become their corpus."""

import io
import secrets
from dataclasses import dataclass, field
from functools import partial

import pandas as pd
import streamlit as st

from textlab.charts import preview
from textlab.charts.blocks import note, notice
from textlab.i18n import N_, _
from textlab.runtime.locations import APP_FOLDER
from textlab.runtime.memo import Memo
from textlab.tables.documents import Documents, holds_documents, load_documents
from textlab.tables.limits import PAGE_LIMITS
from textlab.ui.corpus import DOCUMENTS, Corpus, use_own
from textlab.ui.settings import Choice, translated
from textlab.ui.tasks import Task, outcome
from textlab.ui.widgets import show, toolbar
from textlab.ui.workspace import MEMORY, workspace
from textlab.ui.your_file.receiving import received_files
from textlab.ui.your_file.upload import Upload

_SPLITS = {"file": N_("Each file"), "paragraph": N_("Each paragraph")}
_DROP, _SKIPPED = "dropped documents", "skipped documents"


@dataclass(eq=False)
class _Drop:
    """Files that wait to be read. They are in the workspace, so a reload does not lose them."""

    uploads: list[Upload]
    split: str
    key: str = field(default_factory=lambda: secrets.token_hex(8))
    memo: Memo = field(default_factory=lambda: Memo(800, MEMORY))


def drop_documents() -> None:
    """The part of the dialog that takes files. `take_documents` does the rest."""
    split = Choice("split", N_("One text for"), "file", translated(_SPLITS), private=True)
    with toolbar():
        split.buttons()
        uploads = received_files("documents", _("Choose or drop documents"))
    if uploads:
        workspace().made[_DROP] = {_DROP: _Drop(uploads, split.value)}
        st.rerun()
    about = _(
        "Text, Markdown, HTML, PDF or Word files, or a zip of them: up to {files:,} documents and "
        "{megabytes:,} MB. Only you can see them.",
        files=PAGE_LIMITS.files,
        megabytes=PAGE_LIMITS.all_megabytes,
    )
    corpus = workspace().corpora.get(DOCUMENTS)
    show(note(about), preview.skipped(corpus.made.get(_SKIPPED, {}) if corpus else {}))


def take_if_documents(file: Upload) -> bool:
    """Take documents that were dropped in the box for tables, and go on to their key words."""
    if holds_documents(file.name, io.BytesIO(file.content)):
        split = "file" if file.name.lower().endswith(".zip") else "paragraph"
        workspace().made[_DROP] = {_DROP: _Drop([file], split)}
        st.switch_page(APP_FOLDER / "pages" / "weights.py")
    return False


def take_documents() -> None:
    """Show the progress of dropped files above the page, and make them the corpus once read."""
    visitor = workspace()
    if (drop := visitor.made.get(_DROP, {}).get(_DROP)) is None:
        return
    files = [(upload.name, upload.content) for upload in drop.uploads]
    task = Task(
        drop.memo, drop.key, lambda: partial(load_documents, files, drop.split, PAGE_LIMITS)
    )
    try:
        documents = outcome(DOCUMENTS, task, _("Reading the documents"))
        slot = visitor.tasks.get(DOCUMENTS)
        if documents is None and (slot is None or slot.claim):
            return
        if documents:
            corpus = _corpus(documents, [upload.name for upload in drop.uploads], drop.split)
            use_own(corpus)
            corpus.made[_SKIPPED] = documents.skipped
            done = _("Your documents are now the corpus of every page.")
            show(notice(done, "right"), preview.skipped(documents.skipped))
    except Exception:
        _discard(drop)  # Or every page would fail in the same way.
        raise
    _discard(drop)
    if documents is None:  # Cancelled.
        st.rerun()


def _discard(drop: _Drop) -> None:
    workspace().made.pop(_DROP, None)
    workspace().tasks.pop(DOCUMENTS, None)
    drop.memo.clear()


def _corpus(documents: Documents, names: list[str], split: str) -> Corpus:
    titles = documents.frame["title"]
    name = names[0] if len(names) == 1 else _("Your documents")
    if split == "paragraph":
        titles = "¶" + (titles.groupby(titles).cumcount() + 1).astype("str") + " " + titles
    frame = pd.DataFrame({"title": titles, "text": documents.frame["text"], "label": ""})
    code = f'corpus = textlab.read_documents({names!r}, split={split!r}).assign(label="")'
    return Corpus(frame, title=name, code=code)
