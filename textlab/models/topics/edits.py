"""Renames and merges that outlast a change in the number of topics.

An edit names its topics by their rows, not their numbers. It applies wherever a topic still has
mostly those rows, and waits where none has.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from textlab.errors import TextlabError
from textlab.models.topics.topic_model import TopicModel
from textlab.runtime.arrays import Ints


@dataclass(frozen=True, eq=False)
class Edit:
    """The topic of `rows` is called `name`, after that of `joining` has been merged into it."""

    rows: Ints
    name: str
    n_topics: int
    """How many topics were asked for when the edit was made."""
    joining: Ints | None = None


def apply_edits(
    model: TopicModel, edits: Sequence[Edit], rows: Ints
) -> tuple[TopicModel, list[Edit]]:
    """The edited model, and the edits that fit no topic. The model was fitted on these `rows`."""
    waiting = []
    for edit in edits:
        if (edited := _applied(model, edit, rows)) is None:
            waiting.append(edit)
        model = edited or model
    return model, waiting


def _applied(model: TopicModel, edit: Edit, rows: Ints) -> TopicModel | None:
    sizes = np.array([topic.size for topic in model.topics_])

    def topic_of(wanted: Ints) -> int | None:
        """The topic whose Jaccard index with these rows is over a half, if there is one."""
        labels = model.labels_[np.isin(rows, wanted)]
        shared = np.bincount(labels[labels >= 0], minlength=len(sizes))
        overlap = shared / (sizes + len(wanted) - shared)
        return int(overlap.argmax()) if overlap.max() > 0.5 else None

    if edit.joining is not None:
        pair = topic_of(edit.joining), topic_of(edit.rows)
        if pair[0] is not None and pair[1] is not None:
            return model.merged(pair[0], into=pair[1])
        is_one_already = topic_of(np.union1d(edit.rows, edit.joining)) is not None
        return model if is_one_already else None
    if (topic := topic_of(edit.rows)) is not None:
        with suppress(TextlabError):  # Among other topics, the name may be taken.
            return model.renamed(topic, edit.name)
    return None
