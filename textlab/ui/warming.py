"""Loading what visitors will need before they ask for it."""

import asyncio
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from textlab.charts.figures import plot
from textlab.models.nearest import Representation
from textlab.server.departures import clear_up_after_visitors
from textlab.server.tuning import release_memory, tune
from textlab.teaching.recipe import Recipe
from textlab.ui import nearby, spaces, terms
from textlab.ui.background import QUEUE
from textlab.ui.corpus import built_in
from textlab.ui.sentiment import sentiment_model

_SAMPLE = "The movie was not bad"


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    """Warm up in the background, so that the server answers at once."""
    tune()
    threading.Thread(target=warm_up, name="warm-up", daemon=True).start()
    clearing_up = asyncio.create_task(clear_up_after_visitors())
    yield
    clearing_up.cancel()
    QUEUE.close()


def warm_up() -> None:
    """What the pages open on, in the order of the lessons."""
    for name in ("demo", "imdb-train"):
        terms.rows_with(built_in(name), Recipe(), "movie", 1)
    sentiment_model().explain(_SAMPLE)
    plot([{"type": "scatter"}, {"type": "heatmap"}], {}, {}).to_json()
    imdb = built_in("imdb-train")
    for name in ("tfidf", "dm", "dbow"):
        spaces.misfit(imdb, Representation(name))
        nearby.find(imdb, Representation(name), _SAMPLE, 1).vote()
        spaces.curve_task(imdb, Representation(name), "uniform").wait()
    QUEUE.warm_up()
    release_memory()
