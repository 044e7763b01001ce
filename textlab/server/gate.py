"""Middleware that decides who reaches the app, on every route: pages, socket, uploads and media."""

import asyncio
from collections.abc import Collection
from fnmatch import fnmatch
from urllib.parse import quote, urlencode, urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from textlab.server.join_code import COOKIE, PARAMETER, Classroom, Role, ticket_for
from textlab.server.join_page import join_page

HEALTH = "/_stcore/health"
"""Open to all, for monitors: it says "ok" and nothing else."""

_YEAR = 365 * 24 * 3600
_POLICY_VIOLATION = 1008


class Gate:
    """Swaps a join code for a cookie, and lets only those with the cookie through."""

    def __init__(self, app: ASGIApp, classroom: Classroom) -> None:
        self._app, self._classroom = app, classroom
        self._sockets: dict[asyncio.Timeout, HTTPConnection] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or not self._classroom.code or scope["path"] == HEALTH:
            await self._app(scope, receive, send)
            return
        visit = HTTPConnection(scope)
        if scope["type"] == "websocket":
            await self._converse(visit, receive, send)
        elif PARAMETER in visit.query_params:
            await self._check_in(visit)(scope, receive, send)
        else:
            await (self._app if self._role(visit) else join_page(visit))(scope, receive, send)

    def _role(self, visit: HTTPConnection, ticket: str | None = None) -> Role | None:
        ticket = visit.cookies.get(COOKIE, "") if ticket is None else ticket
        return self._classroom.role(ticket, visit.client.host if visit.client else "")

    def _check_in(self, visit: HTTPConnection) -> Response:
        """Send the browser on to the same view, without the code in its address."""
        ticket = ticket_for(visit.query_params[PARAMETER])
        offered, held = self._role(visit, ticket), self._role(visit)
        if not offered and not held:
            return join_page(visit, wrong_code=True)
        query = urlencode(
            [item for item in visit.query_params.multi_items() if item[0] != PARAMETER]
        )
        path = "/" + quote(visit.scope["path"]).lstrip("/")  # Two slashes would name another host.
        response = RedirectResponse(
            f"{path}?{query}" if query else path, 303, {"Cache-Control": "no-store"}
        )
        if offered and held != "teacher":
            secure = visit.scope["scheme"] == "https"
            response.set_cookie(COOKIE, ticket, _YEAR, secure=secure, httponly=True)
        return response

    async def _converse(self, visit: HTTPConnection, receive: Receive, send: Send) -> None:
        """A WebSocket lasts only as long as the code that it came with."""
        loop = asyncio.get_running_loop()
        self._classroom.on_reset = lambda: loop.call_soon_threadsafe(self._end_stale_sockets)
        if self._role(visit):
            try:
                async with asyncio.timeout(None) as deadline:
                    self._sockets[deadline] = visit
                    await self._app(visit.scope, receive, send)
                    return
            except TimeoutError:
                if not deadline.expired():
                    raise
            finally:
                del self._sockets[deadline]
        await WebSocketClose(_POLICY_VIOLATION)(visit.scope, receive, send)

    def _end_stale_sockets(self) -> None:
        for deadline, visit in self._sockets.items():
            if not self._role(visit) and not deadline.expired():
                deadline.reschedule(0)


class OwnSiteOnly:
    """Keeps other sites' scripts out, by the `Host` (if `hosts` are given) and by the `Origin`.

    Streamlit checks both on its WebSocket alone, and asks an outside service for this computer's
    public address before it refuses an origin. So such a request must never get that far.
    """

    def __init__(self, app: ASGIApp, hosts: Collection[str], origins: Collection[str]) -> None:
        self._app, self._hosts, self._origins = app, hosts, origins

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_open = scope["type"] == "lifespan" or scope["path"] == HEALTH
        if is_open or self._is_own(HTTPConnection(scope)):
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await WebSocketClose(_POLICY_VIOLATION)(scope, receive, send)
        else:
            advice = (
                "Open textlab at localhost, or start it with --share. On a hosting platform, set "
                "STREAMLIT_SERVER_ALLOWED_HOSTS to this site's name."
            )
            await PlainTextResponse(advice, 403)(scope, receive, send)

    def _is_own(self, visit: HTTPConnection) -> bool:
        host, origin = visit.headers.get("host", ""), visit.headers.get("origin")
        try:
            name = urlsplit(f"//{host}").hostname or ""
            if self._hosts and not any(fnmatch(name, allowed.lower()) for allowed in self._hosts):
                return False
            if visit.scope["type"] != "websocket" or origin is None:
                return True
            return urlsplit(origin).netloc == host or origin in self._origins
        except ValueError:
            return False
