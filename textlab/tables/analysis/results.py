"""All that was found in a user's texts, which the report and the download of every row share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from textlab.data.duplicates import Duplicates, find_duplicates
from textlab.tables.analysis.classifying import Predictions
from textlab.tables.table import Table


@dataclass(frozen=True, eq=False)
class TopicResults:
    """The topics, under the names that the user has left them with."""

    names: Sequence[str]
    """Each row's topic, or "" if it has none."""
    phrases: Mapping[str, Sequence[str]]
    """Each topic's key phrases."""
    examples: Mapping[str, Sequence[int]]
    """The positions of each topic's most typical rows."""
    by_meaning: bool
    """Whether the sentence model was used, and not TF-IDF alone."""


@dataclass(frozen=True, eq=False)
class TagResults:
    """The user's own categories."""

    names: Sequence[str]
    """Each row's tag, which is the user's label or else the guess; "" if it has none."""
    columns: pd.DataFrame
    """What the download holds of them, with labels and guesses apart."""
    method: str
    """A sentence or two on how many rows were labelled, and how good the guesses are."""


@dataclass(frozen=True, eq=False)
class Analysis:
    """Each part has an entry for every text, in order."""

    title: str
    texts: pd.Series
    table: Table | None = None
    """The file that the texts are a column of."""
    sentiment: Predictions | None = None
    topics: TopicResults | None = None
    tags: TagResults | None = None

    @cached_property
    def duplicates(self) -> Duplicates:
        """The texts that repeat one another."""
        return find_duplicates(self.texts)

    def as_table(self) -> Table:
        """The user's file, or else the texts as a table of one column under its name."""
        if self.table:
            return self.table
        rows = np.arange(len(self.texts)) + 2
        return Table(self.texts.to_frame("text"), rows, name=self.title, text_column="text")

    def columns(self) -> pd.DataFrame:
        """What is added to each row. `duplicate_of` is the number of the first row like it."""
        parts = []
        if self.sentiment:
            results = self.sentiment.results.add_prefix("sentiment_")
            parts.append(results.rename(columns={"sentiment_prediction": "sentiment"}))
        if self.topics:
            parts.append(pd.Series(list(self.topics.names), name="topic", dtype="str"))
        if self.tags:
            parts.append(self.tags.columns.reset_index(drop=True))
        first = pd.Series(
            self.as_table().row_numbers[self.duplicates.near], name="duplicate_of", dtype="Int64"
        )
        return pd.concat([*parts, first.where(self.duplicates.is_copy)], axis=1)
