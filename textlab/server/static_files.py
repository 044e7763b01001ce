"""Streamlit's scripts and styles, compressed once and sent from memory.

Streamlit sends them uncompressed, in small pieces that each take a trip through a thread. That is
several megabytes for each student, all over one Wi-Fi access point in the same minute.
"""

import asyncio
import gzip
from pathlib import Path

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from textlab.server.streamlit_private import STATIC_FOLDER

_TYPES = {".js": "text/javascript", ".css": "text/css"}
_HEADERS = {
    "Content-Encoding": "gzip",
    "Vary": "Accept-Encoding",
    "Cache-Control": "public, immutable, max-age=31536000",  # Their names hold a hash.
}


class StaticFiles:
    """Middleware. It keeps only files of Streamlit's own, so it is bounded by their 7 MB or so."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._files = {
            "/" + path.relative_to(STATIC_FOLDER).as_posix(): path
            for path in STATIC_FOLDER.glob("static/*/*")
            if path.suffix in _TYPES
        }
        self._compressed: dict[Path, asyncio.Future[bytes]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = self._files.get(scope["path"]) if scope.get("method") == "GET" else None
        if path is None or "gzip" not in Headers(scope=scope).get("accept-encoding", ""):
            await self._app(scope, receive, send)
            return
        if path not in self._compressed:
            self._compressed[path] = asyncio.get_running_loop().run_in_executor(
                None, lambda: gzip.compress(path.read_bytes(), 5)
            )
        body = await asyncio.shield(self._compressed[path])
        await Response(body, 200, _HEADERS, _TYPES[path.suffix])(scope, receive, send)
