"""A visitor's labels for a corpus, and the tagger that has learned from them."""

import secrets
from collections.abc import Hashable
from typing import Any, cast

import numpy as np

from textlab.i18n import _
from textlab.models.pool import TextPool
from textlab.models.tagging.categories import parse_categories
from textlab.models.tagging.labelling import ActiveLearner, Labelling
from textlab.runtime.arrays import Ints
from textlab.tables.analysis.results import TagResults
from textlab.tables.analysis.tag_columns import GUESS, LABEL, labelled_texts, resume, tag_columns
from textlab.ui.cached import pools
from textlab.ui.cached.topics import count_edits
from textlab.ui.corpus import Corpus, derived
from textlab.ui.tasks import Task
from textlab.ui.workspace import workspace

_LABELLING, _LEARNER_KEY = "labelling", "key of the learner"
BUILT_IN_ROWS = 2_000
"""Each answer scores every row again, and a whole class may be answering."""
_FILMS = "acting, story, humour, visuals, pace, overall verdict"
EXAMPLES = {
    "demo-pt": "atuação, história, humor, imagem e som, ritmo, opinião geral",
    "lesson-a": "food, animals, films",
    "newsgroups": "computers, politics, religion, science, sport, vehicles, for sale",
}
"""The categories that a built-in corpus opens on, if it is not about films in English."""


def labelling_of(corpus: Corpus) -> Labelling:
    """The visitor's work: as they left it here, or as their file holds it, or not yet begun."""
    return cast(Labelling, corpus.made.get(_LABELLING) or _opening(corpus))


def keep(corpus: Corpus, labelling: Labelling) -> None:
    """Make this the visitor's work."""
    corpus.made.setdefault(_LEARNER_KEY, secrets.token_hex(8))
    corpus.made[_LABELLING] = labelling


@derived
def rows_to_tag(corpus: Corpus) -> Ints:
    """Those of `pools.rows`, or a fixed sample of them if the corpus is a large built-in one."""
    every = pools.rows(corpus)
    if corpus.private or len(every) <= BUILT_IN_ROWS:
        return every
    return np.array(corpus.sample(BUILT_IN_ROWS))


def pool_of(corpus: Corpus) -> TextPool:
    """The corpus, ready for a tagger. The page stops for it."""
    return pools.result(corpus, "pool", pool_task(corpus), _("Comparing the texts"))


def learner_of(corpus: Corpus, pool: TextPool) -> ActiveLearner:
    """The tagger for the visitor's labels as they are now."""
    key, labelling = (corpus.key, "learner", corpus.made.get(_LEARNER_KEY)), labelling_of(corpus)
    last: ActiveLearner | None = corpus.memo.peek(key)
    if last and last.labelling is labelling and last.pool is pool:
        return last
    if last is None:  # All who start from the same categories share the work of the first fit.
        last = corpus.memo.peek((corpus.key, "learner", None))
    return corpus.memo.keep(key, ActiveLearner(pool, rows_to_tag(corpus), labelling, last))


def tag_results(corpus: Corpus) -> TagResults | None:
    """The visitor's tag for each row, or None if they have no categories. Draws nothing."""
    labelling = labelling_of(corpus)
    if not labelling.categories or not (corpus.private or _LABELLING in corpus.made):
        return None
    learner = learner_of(corpus, pool_task(corpus).wait())
    columns = tag_columns(learner, len(corpus), corpus.table.text_column if corpus.table else "")
    labels, guesses = columns[LABEL], columns[GUESS]
    method = _(
        "Rows labelled by a person: {n:,}. The other tags are guesses.", n=len(labelling.labelled)
    )
    names = np.where(labels != "", labels, guesses).tolist()
    return TagResults(names, columns, f"{method} {learner.quality().sentence}")


def unsaved_work(corpus: Corpus) -> str:
    """What the visitor would lose with this corpus, as a warning; "" if nothing."""
    labels, edits = _count_work([corpus.made, *_other_readings(corpus)])
    if not labels and not edits:
        return ""
    return _(
        "Your labels ({labels:,}) and your renames and merges of topics ({edits:,}) belong to "
        "{name}, and go with it. To keep the labels, first download every row on the Tag page.",
        labels=labels,
        edits=edits,
        name=corpus.title,
    )


def work_elsewhere(corpus: Corpus) -> str:
    """A notice of the work that the file has for other texts than these; "" if there is none."""
    labels, edits = _count_work(_other_readings(corpus))
    if labels or edits:
        return _(
            "Your labels ({labels:,}) and your renames and merges of topics ({edits:,}) for "
            "another text column or reading of this file are kept. They return when you choose it "
            "again on Your file.",
            labels=labels,
            edits=edits,
        )
    table = corpus.table
    if table and (names := labelled_texts(table.frame) - {table.text_column}):
        return _(
            "This file holds labels for “{name}”. To go on with them, choose it as the text column "
            "on Your file.",
            name=min(names),
        )
    return ""


def pool_task(corpus: Corpus) -> Task[TextPool]:
    """Comparing the rows that are tagged with one another."""
    places = pools.rows(corpus).searchsorted(rows_to_tag(corpus))
    return pools.pool_task(corpus, "pool", only=places)


def _other_readings(corpus: Corpus) -> list[dict[Hashable, Any]]:
    """What the visitor made of the same file while it had another text column, sheet or header."""
    if not (reading := corpus.reading):
        return []
    return [
        made
        for key, made in list(workspace().made.items())
        if key.startswith(reading.upload.key) and key != reading.texts_key
    ]


def _count_work(readings: list[dict[Hashable, Any]]) -> tuple[int, int]:
    """The labels, and the edits of topics."""
    labels = sum(len(made[_LABELLING].labelled) for made in readings if _LABELLING in made)
    return labels, sum(map(count_edits, readings))


@derived
def _opening(corpus: Corpus) -> Labelling:
    if not corpus.private:
        return Labelling(parse_categories(EXAMPLES.get(corpus.name, _FILMS)))
    table = corpus.table
    return (resume(table.frame, table.text_column) if table else None) or Labelling()
