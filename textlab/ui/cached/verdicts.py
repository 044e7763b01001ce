"""A corpus's verdicts, worked out once for Your file, Topics, Groups and the report."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd

from textlab.models.sentiment import word_model
from textlab.runtime.memo import Memo
from textlab.runtime.threads import Progress
from textlab.tables.classifying import Predictions, Sentiment, classify_texts
from textlab.tables.table import ReadOptions, Table
from textlab.ui.corpus import Corpus
from textlab.ui.tasks import Task
from textlab.ui.workspace import OwnModel
from textlab.ui.your_file.upload import Upload

_QUICK_CHARACTERS = {Sentiment.WORDS: 500_000, Sentiment.SENTENCES: 10_000}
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


def loaded(model: Sentiment | OwnModel) -> Any:
    """The model itself, in this process."""
    return model.model if isinstance(model, OwnModel) else word_model()


def _task(
    memo: Memo, key: Hashable, texts: pd.Series, model: Sentiment | OwnModel
) -> Task[Predictions]:
    size = memo.get((key, "characters"), lambda: int(texts.str.len().sum()))
    if isinstance(model, OwnModel):
        call = partial(classify_texts, texts, model.model)
        return Task(memo, (key, model.key), lambda: call, size < min(_QUICK_CHARACTERS.values()))

    def here(progress: Progress) -> Predictions:
        return replace(classify_texts(texts, loaded(model), progress), sentiment=model)

    quick = size < _QUICK_CHARACTERS[model]
    return Task(
        memo, (key, model), lambda: here if quick else partial(classify_texts, texts, model), quick
    )
