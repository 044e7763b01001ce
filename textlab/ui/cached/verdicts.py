"""A corpus's verdicts, worked out once for Your file, Topics, Groups and the report."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd

from textlab.charts.blocks import note
from textlab.i18n import _
from textlab.models.sentiment import word_model
from textlab.runtime.memo import Memo
from textlab.runtime.threads import Progress
from textlab.tables.analysis.classifying import Predictions, Sentiment, classify_texts
from textlab.tables.table import ReadOptions, Table
from textlab.ui.cached.sentences import QUICK_CHARACTERS, offer_download
from textlab.ui.corpus import Corpus
from textlab.ui.tasks import Task
from textlab.ui.widgets import show
from textlab.ui.workspace import OwnModel
from textlab.ui.your_file.upload import Upload

_QUICK_CHARACTERS = {Sentiment.WORDS: 500_000, Sentiment.SENTENCES: QUICK_CHARACTERS}
"""About as much as each model reads in half a second."""


def verdicts_of(corpus: Corpus) -> Task[Predictions]:
    """The sentiment of every row. The large built-in corpora, all English, get the quick model."""
    model = Sentiment.best() if corpus.private or corpus.is_small else Sentiment.WORDS
    if file := corpus.reading:
        return column_verdicts(file.upload, file.table, file.options, file.table.text_column, model)
    return _task(corpus.memo, corpus.key, corpus.frame["text"], model)


def column_verdicts(
    upload: Upload, table: Table, options: ReadOptions, column: str, model: Sentiment | OwnModel
) -> Task[Predictions]:
    """What a model makes of one column of a file."""
    key = upload.key, replace(options, text_column=column, label_column=None)
    return _task(upload.memo, key, table.frame[column], model)


def describe_or_offer_better(model: Sentiment) -> None:
    """Say which model judged. Without the sentence model, offer it; at most once in a run."""
    better = _("The sentence model adds neutral, Portuguese and other languages.")
    if offer_download(f"{model.description} {better}"):
        show(note(model.description))


def loaded(model: Sentiment | OwnModel) -> Any:
    """The model itself, in this process."""
    if isinstance(model, OwnModel):
        return model.model
    return word_model() if model is Sentiment.WORDS else model.load()


def _task(
    memo: Memo, key: Hashable, texts: pd.Series, model: Sentiment | OwnModel
) -> Task[Predictions]:
    size = memo.get((key, "characters"), lambda: int(texts.str.len().sum()))
    if isinstance(model, OwnModel):
        call = partial(classify_texts, texts, model.model)
        return Task(memo, (key, model.key), lambda: call, size < QUICK_CHARACTERS)

    def here(progress: Progress) -> Predictions:
        return replace(classify_texts(texts, loaded(model), progress), sentiment=model)

    quick = size < _QUICK_CHARACTERS[model]
    return Task(
        memo, (key, model), lambda: here if quick else partial(classify_texts, texts, model), quick
    )
