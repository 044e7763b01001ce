"""The server's life: warming up, freeing what visitors leave behind, and stopping cleanly."""

import asyncio
import os
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass

from streamlit import get_option

from textlab.server.streamlit_private import AbsentSessions
from textlab.server.tuning import release_memory, tune


@dataclass(frozen=True)
class Lifespan:
    """What the app does at the server's start, from time to time, and at its end."""

    warm_up: Callable[[], object]
    drop_expired: Callable[[], bool]
    """Says whether it freed anything."""
    close: Callable[[], object]

    @asynccontextmanager
    async def __call__(self, app: object) -> AsyncIterator[None]:
        tune()
        if os.environ.get("TEXTLAB_WARM_UP") != "0":  # On a thread, so the server answers at once.
            threading.Thread(target=self.warm_up, name="warm-up", daemon=True).start()
        clearing_up = asyncio.create_task(clear_up_after_visitors(self.drop_expired))
        yield
        clearing_up.cancel()
        self.close()


async def clear_up_after_visitors(drop_expired: Callable[[], bool]) -> None:
    """For ever: end each session that has been away for `server.disconnectedSessionTTL`."""
    absent = AbsentSessions.install()
    grace = max(1, get_option("server.disconnectedSessionTTL"))
    while True:
        await asyncio.sleep(grace / 4)
        ended = absent.end_overdue(grace)
        if await asyncio.to_thread(drop_expired) or ended:
            await asyncio.to_thread(release_memory)
