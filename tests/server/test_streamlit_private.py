"""Streamlit's internals are where textlab expects them, and each patch gives what they give."""

import ast
import asyncio
import inspect
import re
from copy import deepcopy

import pytest
from starlette.datastructures import Headers
from starlette.formparsers import MultiPartParser
from streamlit import config
from streamlit.cursor import RunningCursor
from streamlit.proto.Element_pb2 import Element
from streamlit.proto.NewSession_pb2 import CustomThemeConfig
from streamlit.runtime import Runtime, app_session
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import ScriptRunContext, ScriptRunner
from streamlit.runtime.websocket_session_manager import WebsocketSessionManager

from textlab.runtime.locations import APP_FOLDER
from textlab.server import streamlit_private


def test_the_theme_is_the_same(monkeypatch):
    options = config.get_options_for_section
    monkeypatch.setattr(
        config,
        "get_options_for_section",
        lambda name: options(name) | ({"textColor": "#123456"} if name == "theme.dark" else {}),
    )
    streamlit_private._theme.cache_clear()
    ours, theirs = CustomThemeConfig(), CustomThemeConfig()
    for message, populate in (
        (ours, streamlit_private.populate_theme),
        (theirs, streamlit_private._read_theme),
    ):
        populate(message)
        populate(message.dark, "theme.dark")
        populate(message.sidebar, "theme.sidebar")
    streamlit_private._theme.cache_clear()
    assert ours == theirs and ours.dark.text_color == "#123456"


@pytest.mark.parametrize("locked", [False, True])
def test_a_copied_cursor_shares_nothing_mutable(locked):
    cursor = RunningCursor(0, (1, 2))
    cursor = cursor.lock_element() if locked else cursor
    cursor.transient_elements[0] = Element()
    ours, theirs = (
        vars(twin) for twin in (streamlit_private.copy_cursor(cursor, {}), deepcopy(cursor))
    )
    spinners = ours.pop("_transient_elements")
    assert list(spinners) == list(theirs.pop("_transient_elements")) and ours == theirs
    assert spinners is not cursor.transient_elements
    assert all(isinstance(value, int | tuple | None) for value in ours.values())


@pytest.mark.parametrize(
    ("owner", "use"),
    [
        (config, "_main_script_path"),
        (app_session.AppSession, "_populate_theme_msg("),
        (app_session.AppSession, "self._session_state ="),
        (app_session.AppSession, "self._fragment_storage"),
        (ScriptRunner, "self._run_script("),
        (ScriptRunContext, "uploaded_file_mgr:"),
        (MemoryUploadedFileManager, "def remove_file(self, session_id: str, file_id: str)"),
        (Runtime, "self._session_mgr ="),
        (Runtime, "def close_session("),
        (WebsocketSessionManager, "self._session_storage.save("),
        (MultiPartParser, "max_size=self.spool_max_size"),
    ],
)
def test_what_textlab_replaces_is_still_what_streamlit_uses(owner, use):
    assert use in inspect.getsource(owner)


def test_the_scripts_are_in_the_static_folder():
    assert any(streamlit_private.STATIC_FOLDER.glob("static/js/*.js"))


def test_no_other_file_imports_an_internal():
    public = re.compile(r"streamlit(\.get_option|\.delta_generator\.DeltaGenerator)?")
    paths = [*APP_FOLDER.glob("pages/*.py"), *APP_FOLDER.glob("textlab/**/*.py")]
    using = {
        path.name
        for path in paths
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("streamlit")
        if not all(public.fullmatch(f"{node.module}.{alias.name}") for alias in node.names)
    }
    assert using == {"streamlit_private.py"}


def test_a_large_upload_is_parsed_in_memory(monkeypatch):
    async def parse():
        async def body():
            yield b'--b\r\nContent-Disposition: form-data; name="f"; filename="f"\r\n\r\n'
            yield b"x" * 3_000_000 + b"\r\n--b--\r\n"

        headers = Headers({"Content-Type": "multipart/form-data; boundary=b"})
        return (await MultiPartParser(headers, body()).parse())["f"]

    monkeypatch.setattr(MultiPartParser, "spool_max_size", MultiPartParser.spool_max_size)
    streamlit_private.keep_uploads_in_memory()
    with (file := asyncio.run(parse())).file:
        assert file.size == 3_000_000 and file.file.name is None
