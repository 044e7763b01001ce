"""Loading and computing what visitors will need, before they ask."""

import logging
import threading
import time
from collections.abc import Callable
from functools import partial
from itertools import product

from textlab.errors import TextlabError
from textlab.models.sentiment import word_model
from textlab.server.tuning import release_memory
from textlab.teaching.recipe import Recipe
from textlab.teaching.search import SearchSettings
from textlab.ui.cached import (
    neighbours,
    representations,
    search,
    sentiment,
    tags,
    terms,
    topics,
    verdicts,
)
from textlab.ui.cached.comparison import OPENING_LEARNERS, OPENING_ROWS, validation_holdout
from textlab.ui.corpus import built_in
from textlab.ui.tasks import QUEUE
from textlab.vectors.representations import Representation

FIRST_PAGE = threading.Event()
"""Set once any visitor has been sent a page."""

_SAMPLE = "The movie was not bad"
_WAIT_FOR_FIRST_PAGE = 4
_WAIT_FOR_ITS_SCRIPTS = 1


def warm_up() -> None:
    """What the pages open on, in the order of the lessons. The first page goes ahead of it."""
    _attempt(partial(_words, "demo"))
    if FIRST_PAGE.wait(_WAIT_FOR_FIRST_PAGE):
        time.sleep(_WAIT_FOR_ITS_SCRIPTS)
    _attempt(partial(_words, "imdb-train"))
    _attempt(_search)
    _attempt(lambda: word_model().explain(_SAMPLE))
    _attempt(partial(sentiment.explain, _SAMPLE))
    for representation in representations.worth_warming():
        _attempt(partial(_neighbours, representation))
    for pair in product(OPENING_ROWS, OPENING_LEARNERS):
        _attempt(partial(_comparison, *pair))
    _attempt(_topics_and_tags)
    _attempt(QUEUE.warm_up)
    release_memory()


def _attempt(step: Callable[[], object]) -> None:
    try:
        step()
    except (TextlabError, OSError, MemoryError):
        pass  # A page that needs this tries again, and tells its visitor what is wrong.
    except Exception:
        logging.getLogger(__name__).exception("A step of the warm-up failed.")


def _words(name: str) -> None:
    terms.rows_with(built_in(name), Recipe(), "movie", 1)


def _search() -> None:
    imdb = built_in("imdb-train")
    settings = SearchSettings(imdb.language)
    for scoring in ("lnc.ltc", "bm25"):
        search.ranking(imdb, settings, search.by_words(imdb, settings, scoring), _SAMPLE, 1)


def _topics_and_tags() -> None:
    reviews = built_in("rotten-tomatoes")
    tags.pool_task(reviews).wait()
    topics.topics_task(reviews, None).wait()
    verdicts.verdicts_of(reviews).wait()


def _neighbours(representation: Representation) -> None:
    imdb = built_in("imdb-train")
    representations.misfit(imdb, representation)
    neighbours.find(imdb, representation, _SAMPLE, 1).vote()
    representations.curve_task(imdb, representation, "uniform").wait()


def _comparison(representation: str, classifier: str) -> None:
    validation_holdout(built_in("imdb-train")).task(representation, classifier).wait()
