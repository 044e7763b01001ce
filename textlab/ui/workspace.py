"""All that one visitor has brought or made: files, texts, labels, models, results and jobs.

A workspace belongs to a browser, through a random cookie, so it outlasts reloads, links and tabs.
It lives in memory alone, and all workspaces share one budget.
"""

import os
import secrets
import threading
import time
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

import psutil
import streamlit as st

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.runtime.memo import Budget, Hold, size_of
from textlab.server.visitors import COOKIE, HAD_WORK
from textlab.ui.session import per_session

if TYPE_CHECKING:
    from textlab.ui.corpus import Corpus
    from textlab.ui.tasks import Slot
    from textlab.ui.your_file.upload import Upload

LIFETIME = 2 * 3600
"""Seconds from a browser's last contact until its workspace is dropped."""
MEMORY = Budget(
    int(os.environ.get("TEXTLAB_MEMORY_MB") or min(psutil.virtual_memory().total // 4e6, 4_000))
)
FILE = "file"
"""The name in `Workspace.corpora` of the corpus made of the upload."""


@dataclass(frozen=True)
class OwnModel:
    """A model that the visitor trained or loaded."""

    model: Any
    name: str
    source: str = ""
    """The key of the upload that it learned from, with which it is removed."""
    key: str = field(default_factory=lambda: secrets.token_hex(8))


@dataclass(frozen=True)
class FileChange:
    """A wish to replace the visitor's file with `upload`, or to remove it if that is `None`."""

    upload: "Upload | None"


@dataclass(eq=False)
class Workspace:
    """What can be computed again is in the `memo` of an upload or corpus; the rest is here."""

    upload: "Upload | None" = None
    file_change: FileChange | None = None
    """Waits here while the visitor is asked whether the work on the present file may go."""
    corpora: dict[str, "Corpus"] = field(default_factory=dict)
    """The visitor's own, by their value in the corpus menu. Pages open on the last."""
    models: dict[str, OwnModel] = field(default_factory=dict)
    """By their `key`."""
    made: dict[str, dict[Hashable, Any]] = field(default_factory=dict)
    """Labels, names and trained models, by the key of the upload or corpus that they are of."""
    settings: dict[str, str] = field(default_factory=dict)
    """The values of the controls that never enter a link."""
    tasks: dict[str, "Slot"] = field(default_factory=dict)
    arriving: dict[str, Hold] = field(default_factory=dict)
    """The room of each file that is being uploaded, by Streamlit's id for it."""
    was_refused: bool = False
    """Whether an upload found no room, and the page has yet to say so."""
    _visits: WeakSet["_Visit"] = field(default_factory=WeakSet)
    _last_contact: float = field(default_factory=time.monotonic)
    _hold: Hold = field(default_factory=lambda: MEMORY.hold(0))

    @property
    def has_work(self) -> bool:
        """Whether the visitor would miss anything."""
        made = (thing for things in list(self.made.values()) for thing in list(things.values()))
        is_made = any(not isinstance(thing, dict | list | set) or thing for thing in made)
        return bool(self.upload or self.corpora or self.models or is_made)

    def add_corpus(self, name: str, corpus: "Corpus") -> None:
        """Make it the corpus that pages open on, in the place of any other of that name."""
        if (old := self.corpora.pop(name, None)) and old.memo is not corpus.memo:
            self._drop(old)
        self.corpora[name] = corpus

    def replace_upload(self, upload: "Upload | None") -> None:
        """Drop the file with its corpus, results and jobs. Its models stay, for the next file."""
        for old in (self.upload, self.corpora.pop(FILE, None)):
            if old:
                self._drop(old)
        self.upload, self.file_change = upload, None

    def remove_upload(self) -> None:
        """Drop the file, and all that came from it."""
        if upload := self.upload:
            self.models = {k: own for k, own in self.models.items() if own.source != upload.key}
        self.replace_upload(None)

    def forget(self) -> None:
        """Drop everything."""
        self.replace_upload(None)
        for corpus in self.corpora.values():
            self._drop(corpus)
        for part in (self.corpora, self.models, self.made, self.settings, self.tasks):
            part.clear()

    def _drop(self, source: "Upload | Corpus") -> None:
        """Drop its results and jobs, and whatever is kept under a name that holds its `key`."""
        for name in [name for name, slot in list(self.tasks.items()) if slot.memo is source.memo]:
            self.tasks.pop(name, None)
        for part in (self.made, self.settings, self.tasks):
            for name in [name for name in list(part) if source.key in name]:
                part.pop(name, None)
        source.memo.clear()

    def _tidy(self, now: float) -> bool:
        """Let go of what nobody waits for, and say whether the workspace itself is still needed."""
        if self._visits:
            self._last_contact = now
        else:
            self.arriving.clear()
        for name, slot in list(self.tasks.items()):
            if slot.is_done or (slot.is_queued and not self._visits):
                self.tasks.pop(name, None)
        self._hold.n_bytes = size_of([self.made, self.models], depth=10)
        is_used = bool(self._visits or self.tasks or self.has_work)
        return is_used and now - self._last_contact <= LIFETIME


class _Visit:
    """One tab's use of a workspace, which lasts as long as Streamlit's session."""

    def __init__(self, workspace: Workspace, had_work: bool = False) -> None:
        self.workspace, self.lost_work = workspace, had_work and not workspace.has_work
        workspace._visits.add(self)


_workspaces: dict[str, Workspace] = {}
_lock = threading.Lock()


def workspace() -> Workspace:
    """The visitor's."""
    return _visit().workspace


def work_was_lost() -> bool:
    """Whether this browser had work here that is gone. It is true once."""
    visit = _visit()
    lost, visit.lost_work = visit.lost_work, False
    return lost


@per_session
def _visit() -> _Visit:
    cookies = dict(st.context.cookies.to_dict())
    with _lock:
        # Without cookies, a workspace lasts as long as its tab.
        found = _workspaces.setdefault(cookies.get(COOKIE) or secrets.token_hex(), Workspace())
        return _Visit(found, HAD_WORK in cookies)


def reserve(n_bytes: int, instead_of: Hold | None = None) -> Hold:
    """Room for something that cannot be computed again, for as long as the result is kept."""
    if (hold := MEMORY.try_to_hold(n_bytes, instead_of)) is None:
        raise no_room()
    return hold


def no_room() -> TextlabError:
    """The refusal of what does not fit the budget."""
    return TextlabError(
        _(
            "This server has no memory left for that, and nothing was changed. Try a smaller file, "
            "remove the one that you have here, come back later, or run textlab on your computer."
        )
    )


def admit_upload(visitor: str, file_id: str, n_bytes: int) -> bool:
    """Reserve room for a file that is about to arrive: its bytes, and as much for its table."""
    hold = MEMORY.try_to_hold(2 * n_bytes)
    if found := _workspaces.get(visitor):
        if hold:
            found.arriving[file_id] = hold
        found.was_refused |= hold is None
    return hold is not None


def drop_expired() -> bool:
    """End the workspaces whose time is up, and say whether any of them held something."""
    now = time.monotonic()
    with _lock:
        names = [name for name, found in _workspaces.items() if not found._tidy(now)]
        ended = [_workspaces.pop(name) for name in names]
    had_work = any(found.has_work for found in ended)
    for found in ended:
        found.forget()
    return had_work
