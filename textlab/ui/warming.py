"""Loading what visitors will need before they ask for it."""

import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    """Runs once, as the server starts."""
    gc.freeze()
    yield
