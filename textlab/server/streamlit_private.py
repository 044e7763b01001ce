"""Every use of Streamlit's internals, which is why pyproject.toml holds it to one minor version.

tests/server/test_streamlit_private.py fails if one of them has moved.
"""

import time
from copy import deepcopy
from functools import cache
from pathlib import Path
from typing import Any, Self

import streamlit
from starlette.formparsers import MultiPartParser
from streamlit import config
from streamlit.cursor import Cursor, SparseList
from streamlit.proto.NewSession_pb2 import CustomThemeConfig
from streamlit.runtime import Runtime, app_session
from streamlit.runtime.scriptrunner import ScriptRunner, get_script_run_ctx
from streamlit.runtime.session_manager import SessionInfo, SessionStorage
from streamlit.runtime.state import SessionState

from textlab.server.run_queue import RunQueue

STATIC_FOLDER = Path(streamlit.__file__).parent / "static"
MAX_ABSENT = 500

_read_theme = app_session._populate_theme_msg
_run_script = ScriptRunner._run_script


def read_settings_beside(script: Path) -> None:
    """Read .streamlit/config.toml from the app's folder, whatever the current folder is."""
    config._main_script_path = str(script)
    config.get_config_options(force_reparse=True)


def set_option(name: str, value: object) -> None:
    """Change an option that `streamlit.set_option` keeps from scripts."""
    config.set_option(name, value)


def release_uploaded_file(file_id: str) -> None:
    """Have Streamlit drop its copy of an upload, which it would keep until the session ends."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_file(context.session_id, file_id)  # type: ignore[attr-defined]


def has_change_outside_fragment() -> bool:
    """Whether a fragment runs alone, although a widget outside it has changed too.

    A busy browser sends two quick changes as one, and asks only for the fragment of the first.
    """
    context = get_script_run_ctx()
    if not context or not (running := context.fragment_ids_this_run):
        return False
    state = context.session_state._state
    sent, widgets = state._new_widget_state.states, state._new_widget_state.widget_metadata
    return any(
        widget.fragment_id not in running
        and widget.value_type != "json_value"  # A component's, which never equals the one before.
        and state._widget_changed(name)
        for name in list(sent)
        if (widget := widgets.get(name))
    )


def keep_uploads_in_memory() -> None:
    """The parser of Streamlit's uploads would write any over 1 MB to a temporary file."""
    MultiPartParser.spool_max_size = 0


def speed_up_runs() -> None:
    """Replace three things that Streamlit does on each keystroke. docs/benchmarks.md has why."""
    app_session._populate_theme_msg = populate_theme
    Cursor.__deepcopy__ = copy_cursor  # type: ignore[attr-defined]
    ScriptRunner._run_script = RunQueue().in_order()(_run_script)  # type: ignore[method-assign]


def populate_theme(msg: CustomThemeConfig, section: str = "theme") -> None:
    """Streamlit searches all its options, six times a run, for a theme that never changes."""
    if (theme := _theme(section)).ByteSize():
        msg.MergeFrom(theme)


@cache
def _theme(section: str) -> CustomThemeConfig:
    _read_theme(theme := CustomThemeConfig(), section)
    return theme


def copy_cursor(cursor: Cursor, memo: dict[int, Any]) -> Cursor:
    """A fragment deep-copies its place on the page, though only one field of it is mutable."""
    twin = object.__new__(type(cursor))
    vars(twin).update(vars(cursor))
    spinners = cursor.transient_elements
    twin._transient_elements = deepcopy(spinners, memo) if spinners else SparseList()
    return twin


class AbsentSessions(SessionStorage):
    """The sessions whose browsers are away, longest away first.

    Streamlit keeps them so that they survive a Wi-Fi drop, but its own storage looks for expired
    ones only when somebody else comes or goes.
    """

    def __init__(self) -> None:
        self._sessions: dict[str, tuple[SessionInfo, float]] = {}

    @classmethod
    def install(cls) -> Self:
        """Take the place of the running server's storage."""
        storage = cls()
        Runtime.instance()._session_mgr._session_storage = storage  # type: ignore[attr-defined]
        return storage

    def get(self, session_id: str) -> SessionInfo | None:
        return self._sessions.get(session_id, (None,))[0]

    def save(self, session_info: SessionInfo) -> None:
        self._sessions[session_info.session.id] = session_info, time.monotonic()

    def delete(self, session_id: str) -> None:
        self._sessions.pop(session_id, None)

    def end_overdue(self, grace: float) -> bool:
        """End those away for over `grace` seconds or past `MAX_ABSENT`; say if there were any."""
        surplus, now = len(self._sessions) - MAX_ABSENT, time.monotonic()
        overdue = [
            info.session
            for place, (info, left) in enumerate(self._sessions.values())
            if place < surplus or now - left > grace
        ]
        for session in overdue:
            Runtime.instance().close_session(session.id)
            # Streamlit's main loop still refers to the session that it served last, so empty it.
            session._session_state = SessionState()  # `clear` would keep the widgets' callbacks.
            session._fragment_storage.clear()
        return bool(overdue)

    def list(self) -> list[SessionInfo]:
        return [info for info, _left in self._sessions.values()]
