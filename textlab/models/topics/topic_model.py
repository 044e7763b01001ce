"""What a file's texts are about."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.models.pool import NEIGHBOURS, TextPool, hash_texts, sentence_vectors
from textlab.models.topics.clustering import Hierarchy, centres
from textlab.models.topics.key_phrases import KeyPhrase, Phrases, name_topics
from textlab.models.topics.text_map import TextMap, draw_map
from textlab.runtime.arrays import Floats, Ints, find
from textlab.runtime.estimator import Estimator
from textlab.runtime.threads import Progress, silent, stage
from textlab.similarity.top_k import CosineIndex
from textlab.text.tokenizing import as_texts, tokenize_corpus

MAX_TOPICS = 500
N_EXAMPLES = 3
QUOTABLE = range(30, 240)
"""The lengths at which a text says something, and can be read at a glance."""


@dataclass(frozen=True)
class Topic:
    """A group of texts that are about the same thing."""

    name: str
    size: int
    phrases: list[KeyPhrase]
    examples: list[int]
    """The positions of a few typical rows."""


class TopicModel(Estimator):
    """Gives every text one topic. The same texts give the same topics, in whatever order.

    `clustering.py` has the method, and `key_phrases.py` finds the names. Methods that take texts
    also take their ready sentence `vectors`, from `SentenceEncoder`.

    Args:
        n_topics: How many; by default what suits the texts, which is 5 to 30 from 100 rows on.
        sentences: Whether to use the sentence model beside TF-IDF; by default, if it is there.
    """

    role = "clusterer"

    def __init__(self, n_topics: int | None = None, sentences: bool | None = None) -> None:
        self.n_topics = n_topics
        self.sentences = sentences

    def fit(
        self,
        texts: Iterable[str] | TextPool,
        labels: object = None,
        progress: Progress = silent,
        vectors: ArrayLike | None = None,
    ) -> Self:
        """Learn `topics_`, the largest first, and `labels_`: each row's place among them.

        Only a text without words has no topic, and gets −1.
        """
        _check_number(self.n_topics)
        if not isinstance(texts, TextPool):
            texts = TextPool.of(texts, vectors, self.sentences, stage(progress, 0, 0.85))
        hierarchy = Hierarchy(texts)
        _check_number(self.n_topics, hierarchy.most)
        progress(0.95)
        self._pool, self._hierarchy = texts, hierarchy
        self._phrases = Phrases([texts.texts[row] for row in texts.rows])
        self.uses_sentences_ = texts.space.uses_sentences
        self.max_topics_ = min(MAX_TOPICS, hierarchy.most)
        self._describe(hierarchy.cut(self.n_topics or hierarchy.natural_number()))
        progress(1)
        return self

    def fit_predict(self, texts: Iterable[str], labels: object = None) -> Ints:
        """`fit`, then `labels_`."""
        return self.fit(texts).labels_

    def predict(self, texts: Iterable[str], vectors: ArrayLike | None = None) -> Ints:
        """The topic of each text: that which its nearest fitted texts vote for."""
        self._require_fitted()
        texts, pool = as_texts(texts), self._pool
        members = find(hash_texts(texts), pool.hashes)
        topics, new = self._groups[members], np.flatnonzero(members < 0)
        if len(new):
            unseen = [texts[row] for row in new]
            if vectors is not None:
                vectors = sentence_vectors(texts, vectors, self.uses_sentences_)[new]
            tokens = tokenize_corpus(unseen)
            rows = pool.space.place(tokens, sentence_vectors(unseen, vectors, self.uses_sentences_))
            nearest = CosineIndex(pool.vectors.joined()).search(rows.joined(), NEIGHBOURS)
            votes = np.zeros((len(new), len(self.topics_)))
            voters = np.arange(len(new))[:, None], self._groups[nearest.indices]
            np.add.at(votes, voters, np.nan_to_num(nearest.similarities).clip(0) ** 3)
            topics[new] = np.where(tokens.lengths > 0, votes.argmax(axis=1), -1)
        return topics

    def summary(self) -> pd.DataFrame:
        """A row for each topic: its `name`, `size`, key `phrases` and typical `examples`."""
        self._require_fitted()
        return pd.DataFrame(
            {
                "name": topic.name,
                "size": topic.size,
                "phrases": [phrase.text for phrase in topic.phrases],
                "examples": [self._pool.texts[row] for row in topic.examples],
            }
            for topic in self.topics_
        ).rename_axis("topic")

    def row_topics(self) -> pd.Categorical:
        """The name of each row's topic, which is missing for a text without words."""
        self._require_fitted()
        return pd.Categorical.from_codes(self.labels_, [topic.name for topic in self.topics_])

    def rows_of(self, topic: int) -> Ints:
        """The positions of a topic's rows, the most typical first."""
        self._check_topic(topic)
        rows = np.flatnonzero(self.labels_ == topic)
        return rows[np.argsort(-self._typicality[self._pool.members[rows]], kind="stable")]

    def map(self) -> TextMap:
        """Places on a plane for a sample of the rows. They do not depend on the topics."""
        self._require_fitted()
        return draw_map(self._hierarchy.blended, self._pool.rows)

    def resized(self, n_topics: int) -> Self:
        """A copy with another number of topics, for a small part of the work of `fit`."""
        self._require_fitted()
        _check_number(n_topics, self.max_topics_)
        other = copy(self).set_params(n_topics=n_topics)
        other._describe(self._hierarchy.cut(n_topics))
        return other

    def renamed(self, topic: int, name: str) -> Self:
        """A copy in which a topic has this name."""
        self._check_topic(topic)
        if not (name := " ".join(name.split())):
            raise TextlabError(_("A topic needs a name."))
        if any(t.name.casefold() == name.casefold() for t in _without(self.topics_, topic)):
            raise TextlabError(_("Another topic has that name. Merge the two, or choose another."))
        other = copy(self)
        other.topics_ = list(self.topics_)
        other.topics_[topic] = replace(self.topics_[topic], name=name)
        return other

    def merged(self, topic: int, into: int) -> Self:
        """A copy in which `topic` is part of `into`. All keep their names, but not their places."""
        self._check_topic(topic)
        self._check_topic(into)
        if topic == into:
            return self
        groups = np.where(self._groups == topic, into, self._groups)
        other = copy(self)
        other._describe(groups - (groups > topic), [t.name for t in _without(self.topics_, topic)])
        return other

    def _describe(self, groups: Ints, names: list[str] | None = None) -> None:
        """Make topics of the members' groups, numbered by size."""
        pool, plain = self._pool, self._hierarchy.plain
        sizes = np.bincount(groups, pool.copies).astype(int)
        order = np.argsort(-sizes, kind="stable")
        self._groups = groups = np.argsort(order)[groups]
        self.labels_ = np.where(pool.members >= 0, groups[pool.members], -1)
        self._typicality: Floats = np.einsum("ij,ij->i", plain, centres(plain, groups)[groups])
        phrases = self._phrases.of(groups)
        names = [names[group] for group in order] if names else name_topics(phrases)
        self.topics_ = [
            Topic(name or f"#{topic + 1}", int(sizes[group]), phrases[topic], self._examples(topic))
            for topic, (group, name) in enumerate(zip(order, names, strict=True))
        ]

    def _examples(self, topic: int) -> list[int]:
        """Typical rows that are easy to read, and do not repeat each other."""
        pool, plain = self._pool, self._hierarchy.plain
        members = np.flatnonzero(self._groups == topic)
        typical = members[np.argsort(-self._typicality[members], kind="stable")[:30]].tolist()
        chosen: list[int] = []
        for member in sorted(typical, key=lambda m: len(pool.texts[pool.rows[m]]) not in QUOTABLE):
            if len(chosen) < N_EXAMPLES and (plain[chosen] @ plain[member] < 0.8).all():
                chosen.append(member)
        return [int(pool.rows[member]) for member in chosen]

    def _check_topic(self, topic: int) -> None:
        self._require_fitted()
        if not (isinstance(topic, Integral) and 0 <= topic < len(self.topics_)):
            raise TextlabError(_("The topics are numbered 0 to {n}.", n=len(self.topics_) - 1))


def fit_and_map(pool: TextPool) -> tuple[TopicModel, TextMap]:
    """All that the Topics page needs, as one call for a worker process."""
    model = TopicModel().fit(pool)
    return model, model.map()


def _check_number(n_topics: int | None, n_texts: int = MAX_TOPICS) -> None:
    if n_topics is None:
        return
    if not (isinstance(n_topics, Integral) and 1 <= n_topics <= MAX_TOPICS):
        raise TextlabError(_("The number of topics must be from 1 to {n}.", n=MAX_TOPICS))
    if n_topics > n_texts:
        raise TextlabError(
            _("There are only {n:,} different texts. Ask for fewer topics.", n=n_texts)
        )


def _without(topics: list[Topic], place: int) -> list[Topic]:
    return topics[:place] + topics[place + 1 :]
