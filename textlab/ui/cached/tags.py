"""A visitor's labels for a corpus, and the tagger that has learned from them."""

import secrets
from typing import cast

import numpy as np

from textlab.i18n import _
from textlab.models.pool import TextPool
from textlab.models.tagging.categories import parse_categories
from textlab.models.tagging.labelling import ActiveLearner, Labelling
from textlab.tables.analysis.results import TagResults
from textlab.tables.analysis.tag_columns import GUESS, LABEL, resume, tag_columns
from textlab.ui.cached import pools
from textlab.ui.cached.topics import edits_of
from textlab.ui.corpus import Corpus, derived
from textlab.ui.widgets import busy

_LABELLING, _LEARNER_KEY = "labelling", "key of the learner"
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


def pool_of(corpus: Corpus) -> TextPool:
    """The corpus, ready for a tagger. The page stops for it."""
    task = pools.pool_task(corpus, "pool")
    return cast(TextPool, pools.result(corpus, "pool", task, _("Comparing the texts")))


def learner_of(corpus: Corpus, pool: TextPool) -> ActiveLearner:
    """The tagger for the visitor's labels as they are now."""
    key, labelling = (corpus.key, "learner", corpus.made.get(_LEARNER_KEY)), labelling_of(corpus)
    last: ActiveLearner | None = corpus.memo.peek(key)
    if last and last.labelling is labelling and last.pool is pool:
        return last
    with busy():
        return corpus.memo.keep(key, ActiveLearner(pool, pools.rows(corpus), labelling, last))


def tag_results(corpus: Corpus) -> TagResults | None:
    """The visitor's tag for each row, or None if they have no categories. Draws nothing."""
    labelling = labelling_of(corpus)
    if not labelling.categories or not (corpus.private or _LABELLING in corpus.made):
        return None
    with busy():
        learner = learner_of(corpus, pools.pool_task(corpus, "pool").wait())
    columns = tag_columns(learner, len(corpus))
    labels, guesses = columns[LABEL], columns[GUESS]
    method = _(
        "Rows labelled by a person: {n:,}. The other tags are guesses.", n=len(labelling.labelled)
    )
    names = np.where(labels != "", labels, guesses).tolist()
    return TagResults(names, columns, f"{method} {learner.quality().sentence}")


def unsaved_work(corpus: Corpus) -> str:
    """What the visitor would lose with this corpus, as a warning; "" if nothing."""
    labels = len(corpus.made[_LABELLING].labelled) if _LABELLING in corpus.made else 0
    edits = len(edits_of(corpus, False)) + len(edits_of(corpus, True))
    if not labels and not edits:
        return ""
    return _(
        "Your labels ({labels:,}) and your renames and merges of topics ({edits:,}) belong to "
        "{name}, and go with it. To keep the labels, first download every row on the Tag page.",
        labels=labels,
        edits=edits,
        name=corpus.title,
    )


@derived
def _opening(corpus: Corpus) -> Labelling:
    if not corpus.private:
        return Labelling(parse_categories(EXAMPLES.get(corpus.name, _FILMS)))
    return (resume(corpus.table.frame) if corpus.table else None) or Labelling()
