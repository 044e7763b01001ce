"""Quicker equivalents of what Streamlit does on every keystroke.

They replace private parts, which is one reason why pyproject.toml pins Streamlit's minor version.
"""

from copy import deepcopy
from functools import cache
from typing import Any

from streamlit.cursor import Cursor, SparseList
from streamlit.proto.NewSession_pb2 import CustomThemeConfig
from streamlit.runtime import app_session
from streamlit.runtime.scriptrunner import ScriptRunner

from textlab.server.turns import Turns

_read_theme = app_session._populate_theme_msg
_run_script = ScriptRunner._run_script


def take_shortcuts() -> None:
    """Put them in place."""
    app_session._populate_theme_msg = populate_theme
    Cursor.__deepcopy__ = copy_cursor  # type: ignore[attr-defined]
    ScriptRunner._run_script = Turns().taken()(_run_script)  # type: ignore[method-assign]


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
