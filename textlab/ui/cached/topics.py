"""A corpus's topics, in the number that the visitor asked for and with their renames and merges."""

import zlib
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any, cast

from textlab.data.duplicates import Duplicates, find_duplicates
from textlab.i18n import N_, _
from textlab.models.topics.edits import Edit, apply_edits
from textlab.models.topics.text_map import TextMap
from textlab.models.topics.topic_model import TopicModel, fit_and_map
from textlab.runtime.arrays import Ints
from textlab.tables.analysis.results import TopicResults
from textlab.tables.analysis.topic_columns import results_of
from textlab.ui.cached import pools
from textlab.ui.corpus import Corpus, derived
from textlab.ui.settings import Number
from textlab.ui.tasks import Task

MOST_TOPICS = 100
_EDITS = "topic edits"

Fitted = tuple[TopicModel, TextMap]


@dataclass(frozen=True, eq=False)
class Topics:
    """What is on the screen. The model's and the map's rows are places in `rows`."""

    model: TopicModel
    map: TextMap
    rows: Ints
    """The corpus's rows that were read."""
    number: Number[int]
    edits: list[Edit]
    """The visitor's own list, to add to. Its rows are the corpus's."""
    waiting: list[Edit]
    """Those of the edits that fit none of these topics."""

    def rows_of(self, topic: int) -> Ints:
        """A topic's rows of the corpus, the most typical first."""
        return self.rows[self.model.rows_of(topic)]


@dataclass(frozen=True, eq=False)
class _Version:
    model: TopicModel
    waiting: list[Edit]
    nbytes: int
    """What it adds to the cache: the large arrays are those of the fitted model."""


def topics_of(corpus: Corpus, complaints: Ints | None = None) -> Topics:
    """The topics of the corpus, or of these places in `pools.rows`. The page stops for them."""
    fitted = pools.result(
        corpus, "topics", topics_task(corpus, complaints), _("Finding the topics")
    )
    return _edited(corpus, fitted, complaints)


def topic_results(corpus: Corpus) -> TopicResults | None:
    """The visitor's topic for each row, or None if nobody has asked for topics. Draws nothing."""
    task = topics_task(corpus, None)
    if corpus.memo.peek(task.key) is None and not edits_of(corpus, False):
        return None
    topics = _edited(corpus, task.wait(), None)
    return results_of(topics.model, topics.rows, len(corpus))


@derived
def duplicates(corpus: Corpus) -> Duplicates:
    """The rows of `pools.rows` that repeat one another."""
    return find_duplicates(corpus.texts[pools.rows(corpus)])


def topics_task(corpus: Corpus, complaints: Ints | None) -> Task[Fitted]:
    """Finding the topics of every row, or of the `complaints`."""
    which = None if complaints is None else zlib.crc32(complaints.tobytes())
    return pools.pool_task(corpus, ("topics", which), fit_and_map, complaints)


def edits_of(corpus: Corpus, of_complaints: bool) -> list[Edit]:
    """The visitor's renames and merges, in order."""
    return cast(list[Edit], corpus.made.setdefault((_EDITS, of_complaints), []))


def count_edits(made: Mapping[Hashable, Any]) -> int:
    """How many renames and merges a corpus's `made` holds."""
    return sum(len(made.get((_EDITS, of_complaints), [])) for of_complaints in (False, True))


def _edited(corpus: Corpus, fitted: Fitted, complaints: Ints | None) -> Topics:
    model, text_map = fitted
    rows = pools.rows(corpus) if complaints is None else pools.rows(corpus)[complaints]
    name = "topics" if complaints is None else "complaint-topics"
    number = Number(
        f"{name}-{corpus.key}" if corpus.private else name,
        N_("Topics"),
        len(model.topics_),
        1,
        min(MOST_TOPICS, model.max_topics_),
        private=corpus.private,
    )
    edits = edits_of(corpus, complaints is not None)

    def edit() -> _Version:
        resized = model if number.value == number.default else model.resized(number.value)
        return _Version(*apply_edits(resized, edits, rows), nbytes=4 * model.labels_.nbytes)

    version = corpus.memo.get((topics_task(corpus, complaints).key, number.value, *edits), edit)
    return Topics(version.model, text_map, rows, number, edits, version.waiting)
