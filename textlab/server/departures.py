"""Freeing what a visitor leaves behind.

Streamlit keeps a disconnected session so that it can survive a Wi-Fi drop, but looks for expired
ones only when somebody else comes or goes. An upload could stay in memory all weekend.
"""

import asyncio
import time

from streamlit import get_option
from streamlit.runtime import Runtime
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.session_manager import SessionInfo, SessionStorage
from streamlit.runtime.state import SessionState

from textlab.server.tuning import release_memory

MAX_ABSENT = 500


class Absentees(SessionStorage):
    """The sessions whose browsers are away, longest away first."""

    def __init__(self) -> None:
        self._sessions: dict[str, tuple[SessionInfo, float]] = {}

    def get(self, session_id: str) -> SessionInfo | None:
        return self._sessions.get(session_id, (None,))[0]

    def save(self, session_info: SessionInfo) -> None:
        self._sessions[session_info.session.id] = session_info, time.monotonic()

    def delete(self, session_id: str) -> None:
        self._sessions.pop(session_id, None)

    def overdue(self, grace: float) -> list[AppSession]:
        """Those away for over `grace` seconds, and any more that there is no room for."""
        surplus, now = len(self._sessions) - MAX_ABSENT, time.monotonic()
        return [
            info.session
            for place, (info, left) in enumerate(self._sessions.values())
            if place < surplus or now - left > grace
        ]

    def list(self) -> list[SessionInfo]:
        return [info for info, _left in self._sessions.values()]


async def clear_up_after_visitors() -> None:
    """For ever: end each session that has been away for `server.disconnectedSessionTTL`."""
    runtime, absentees = Runtime.instance(), Absentees()
    runtime._session_mgr._session_storage = absentees  # type: ignore[attr-defined]
    grace = max(1, get_option("server.disconnectedSessionTTL"))
    while True:
        await asyncio.sleep(grace / 4)
        if overdue := absentees.overdue(grace):
            while overdue:
                _end(runtime, overdue.pop())
            await asyncio.to_thread(release_memory)


def _end(runtime: Runtime, session: AppSession) -> None:
    runtime.close_session(session.id)
    # Streamlit's main loop still refers to the session that it served last, so empty it.
    session._session_state = SessionState()  # Its `clear` would keep the widgets' callbacks.
    session._fragment_storage.clear()
