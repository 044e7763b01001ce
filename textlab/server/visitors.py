"""Middleware that tells browsers apart, and lets their uploads in only while there is room."""

import secrets
from collections.abc import Callable

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

COOKIE = "textlab_workspace"
HAD_WORK = "textlab_had_work"
"""Set by the page while there is work to lose, so that a later page can tell that it is gone."""

Admission = Callable[[str, str, int], bool]
"""Decides from the browser's cookie, the file's id and its size in bytes."""


class WorkspaceCookie:
    """Gives a random name to each browser that opens a page without one."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_page = scope["type"] == "http" and not scope["path"].startswith(_NOT_PAGES)
        if not is_page or COOKIE in HTTPConnection(scope).cookies:
            await self._app(scope, receive, send)
            return

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                cookie = f"{COOKIE}={secrets.token_urlsafe(32)}; Path=/; HttpOnly; SameSite=Lax"
                headers = MutableHeaders(scope=message)
                headers.append("Set-Cookie", cookie + "; Secure" * (scope["scheme"] == "https"))
                headers["Cache-Control"] = "no-store"  # A proxy must not hand it to another.
            await send(message)

        await self._app(scope, receive, send_with_cookie)


class UploadAdmission:
    """Asks `admit` before an upload takes any memory."""

    def __init__(self, app: ASGIApp, admit: Admission, largest: int) -> None:
        self._app, self._admit, self._largest = app, admit, largest

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") == "PUT":
            request = Request(scope, receive)
            size = min(int(request.headers.get("content-length", self._largest)), self._largest)
            file_id = scope["path"].rpartition("/")[2]
            if not self._admit(request.cookies.get(COOKIE, ""), file_id, size):
                while (await receive()).get("more_body"):
                    pass
                # Of an error, Streamlit shows only the status. After this it runs the page, which
                # finds no file and says why.
                await Response(status_code=204)(scope, receive, send)
                return
        await self._app(scope, receive, send)


_NOT_PAGES = ("/_stcore/", "/static/", "/media/", "/favicon")
