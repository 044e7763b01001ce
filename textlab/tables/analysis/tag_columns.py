"""The columns in which a download holds labels and guesses, and from which the work resumes."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from textlab.models.tagging.categories import (
    NO_CATEGORY,
    join_label,
    parse_entries,
    split_label,
    write_categories,
)
from textlab.models.tagging.labelling import ActiveLearner, Answer, Labelling

LABEL, GUESS, CONFIDENCE = "tag_label", "tag_guess", "tag_confidence"
OFFERED, AT_RANDOM = "tag_offered", "random"
CATEGORIES = "tag_categories"
"""Its first cell lists them all, since some may have neither a label nor a guess."""
TEXT_COLUMN = "tag_text_column"
"""Its first cell names the column that was labelled, since a survey has several."""

_FORMULA_GUARD = re.compile(r"^'(?=\s*[-+=@])")


def tag_columns(learner: ActiveLearner, n_rows: int, text_column: str = "") -> pd.DataFrame:
    """The person's labels, apart from the guesses. A labelled row has no guess: it would echo."""
    labels, offered, guesses, listed, named = np.full((5, n_rows), "", object)
    for answer in learner.labelling.labelled:
        labels[answer.row] = join_label(answer.categories)
        offered[answer.row] = AT_RANDOM if answer.at_random else ""
    confidence = np.full(n_rows, np.nan)
    guesses[learner.rows] = learner.tags
    confidence[learner.rows] = learner.chances.max(axis=1).round(4)
    confidence[learner.rows[learner.tags != learner.guesses]] = np.nan
    guesses[labels != ""] = ""
    listed[0], named[0] = write_categories(learner.labelling.categories), text_column
    return pd.DataFrame(
        {
            LABEL: labels,
            GUESS: guesses,
            CONFIDENCE: np.where(guesses == "", np.nan, confidence),
            OFFERED: offered,
            CATEGORIES: listed,
            TEXT_COLUMN: named,
        }
    )


def label_column(frame: pd.DataFrame, text_column: str = "") -> str | None:
    """The latest labels of these texts, or of no column that the file still has."""
    fitting = (label for label, named in _label_columns(frame) if named in (text_column, ""))
    return next(fitting, None)


def labelled_texts(frame: pd.DataFrame) -> set[str]:
    """The columns of texts for which a download holds labels."""
    return {named for _label, named in _label_columns(frame) if named}


def _label_columns(frame: pd.DataFrame) -> Iterator[tuple[str, str]]:
    """Each column of labels with that of its texts. The latest is first, as in `tag_label_2`."""
    for column in reversed(frame.columns):
        if re.fullmatch(rf"{LABEL}(_\d+)?", column):
            named = next(filter(None, _cells(frame, column.replace(LABEL, TEXT_COLUMN))), "")
            yield column, named if named in frame else ""


def _cells(frame: pd.DataFrame, column: str) -> list[str]:
    """As they were before the download; blank if the column has been deleted."""
    if column not in frame:
        return [""] * len(frame)
    return [_FORMULA_GUARD.sub("", cell) for cell in frame[column]]


def resume(frame: pd.DataFrame, text_column: str = "") -> Labelling | None:
    """The work on these texts that a download holds, with any labels typed into it since."""
    if (column := label_column(frame, text_column)) is None:
        return None
    labels, guesses, offered, listed = (
        _cells(frame, column.replace(LABEL, name)) for name in (LABEL, GUESS, OFFERED, CATEGORIES)
    )
    categories = parse_entries(next(filter(None, listed), "").splitlines())
    guessed = sorted({name for guess in set(guesses) for name in split_label(guess)})
    return from_labels(labels, categories or dict.fromkeys(guessed, ""), offered)


def from_labels(
    labels: list[str], categories: dict[str, str], offered: list[str] | None = None
) -> Labelling:
    """Labels from a file, as answers. One that differs from a category only in case is that one."""
    categories = {name: about for name, about in categories.items() if name != NO_CATEGORY}
    spellings = {name.casefold(): name for name in (*categories, NO_CATEGORY)}
    answers = []
    for row, label in enumerate(labels):
        typed = split_label(" ".join(label.split()))
        if names := {spellings.setdefault(name.casefold(), name) for name in typed}:
            at_random = offered is not None and offered[row] == AT_RANDOM
            answers.append(Answer(row, tuple(sorted(names)), at_random))
    names = {name for name in spellings.values() if name != NO_CATEGORY}
    categories |= dict.fromkeys(sorted(names - categories.keys()), "")
    return Labelling(categories, any(len(a.categories) > 1 for a in answers), tuple(answers))
