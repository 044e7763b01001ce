"""The Train half of the Your file page."""

import io
import re
from collections.abc import Hashable
from functools import partial
from itertools import count
from pathlib import PurePath

import pandas as pd
import streamlit as st

from textlab.charts import scores, training
from textlab.charts.blocks import heading, note
from textlab.data.labels import find_merges
from textlab.i18n import _
from textlab.runtime.arrays import Floats
from textlab.tables.analysis.classifying import labels_of
from textlab.tables.analysis.training import (
    labelled_rows,
    suits_sentence_model,
    train_on_table,
    with_training_column,
)
from textlab.tables.analysis.training_report import Trained
from textlab.tables.table import ReadOptions, Table
from textlab.ui.cached import sentences
from textlab.ui.export import savable
from textlab.ui.page import section, wait_with
from textlab.ui.paging import page_slice
from textlab.ui.tasks import Task, required
from textlab.ui.widgets import show, show_pickable
from textlab.ui.workspace import FILE, OwnModel, workspace
from textlab.ui.your_file.download import download_results
from textlab.ui.your_file.models import model_choice, use_model
from textlab.ui.your_file.upload import Upload

SUSPECTS_ON_A_PAGE = 50


def train(upload: Upload, table: Table, options: ReadOptions) -> None:
    """Learn the file's labels, and show how well that went."""
    is_proposed = not table.label_column
    if is_proposed:
        table = upload.memo.get((options, "to learn"), partial(with_training_column, table))
    if not table.label_column:
        needs = _(
            "Training needs labels. Choose a label column above, or make some on the Tag page."
        )
        raise wait_with(needs)
    learning = _(
        "Learning “{label}” from “{text}”. Rows without a label get a prediction.",
        label=table.label_column,
        text=table.text_column,
    )
    other = _("To learn another column, choose it as the label column above.")
    show(note(f"{learning} {other}" if is_proposed else learning))
    apart = _spellings_kept_apart(upload, table, options)
    if not upload.made.get((options, "training")):
        # Labels that cannot be learned are refused before the button is offered.
        upload.memo.get(
            (options, apart, "rows"), lambda: labelled_rows(table, labels_of(table, apart))
        )
        start = partial(upload.made.update, {(options, "training"): True})
        st.button(_("Train a model"), type="primary", on_click=start)
        return
    key = options, apart, "trained"
    if (trained := upload.memo.peek((upload.key, key))) is None:
        call = partial(train_on_table, table, keep_apart=apart, vectors=_vectors(table))
        task = Task(upload.memo, (upload.key, key), lambda: call)
        trained = required("file-train", task, _("Training"))
    own = _own_model(upload, table, trained, key)

    show(training.summary(trained))
    with download_results(upload, table, trained.results, key):
        st.download_button(
            _("Download the model"), partial(_saved, own), own.name, on_click="ignore"
        )
    _put_in_use(own, trained)
    if trained.unlabelled:
        show(note(_("Rows without a label, now predicted: {n:,}.", n=trained.unlabelled)))
    with savable("classes", lambda: trained.per_class):
        show(heading(_("Each class")), training.per_class(trained.per_class))
    if part := section("held-out", _("Held-out predictions")):
        with part, savable("held-out", partial(_confusion_numbers, trained)):
            show(scores.confusion(trained.evaluation))
    title = _("Labels that may be wrong: {n:,}", n=len(trained.suspects))
    if len(trained.suspects) and (part := section("suspects", title)):
        with part:
            _suspects(own, trained)


def _spellings_kept_apart(upload: Upload, table: Table, options: ReadOptions) -> frozenset[str]:
    """Lists each label that has several spellings, with a button to undo or redo the merge."""
    labels, made, key = table.frame[table.label_column], upload.made, (options, "apart")
    found = upload.memo.get((options, "merges"), partial(find_merges, labels))
    apart: frozenset[str] = made.get(key, frozenset())

    def switch(pick: str) -> None:
        made[key] = apart ^ {merge.name for merge in found[int(pick) :][:1]}

    if found:
        show_pickable("merges", switch, training.merges(found, apart))
    return apart


def _vectors(table: Table) -> Floats | None:
    """The file's sentence vectors, if they will be needed. Other pages and trainings share them."""
    is_needed = sentences.is_available() and suits_sentence_model(table)
    return sentences.vectors(workspace().corpora[FILE]) if is_needed else None


def _own_model(upload: Upload, table: Table, trained: Trained, key: Hashable) -> OwnModel:
    """The model, under a name that no other model of the visitor's has."""
    if (own := upload.made.get((key, "model"))) is None:
        stem = re.sub(r"\W+", "-", f"{PurePath(upload.name).stem} {table.label_column[:30]}")
        names = (f"{stem.strip('-')}{f'-{n}' * (n > 1)}.model.npz" for n in count(1))
        taken = {other.name for other in workspace().models.values()}
        name = next(name for name in names if name not in taken)
        own = upload.made[key, "model"] = OwnModel(trained.model, name, upload.key)
        workspace().models[own.key] = own
    return own


def _put_in_use(own: OwnModel, trained: Trained) -> None:
    """The model on the screen classifies the next file, unless it only guesses."""
    if trained.beats_guessing and model_choice().value != own.key:
        use_model(own)
    if model_choice().value == own.key:
        show(note(_("{name} is now the model that Classify uses.", name=own.name)))
        return
    if model_choice().value in workspace().models:  # Nor is an earlier one left in its place.
        model_choice().reset()
    show(note(_("It was not put in use. Classify offers it in its menu as {name}.", name=own.name)))


def _suspects(own: OwnModel, trained: Trained) -> None:
    show(note(_("The row, its label, and what it reads as. The most suspect come first.")))
    page = page_slice(f"suspects-{own.source}-{own.key}", len(trained.suspects), SUSPECTS_ON_A_PAGE)
    show(training.suspects(trained.suspects[page], trained.evaluation.classes))


def _confusion_numbers(trained: Trained) -> pd.DataFrame:
    classes = pd.Index(trained.evaluation.classes, name="true class")
    return pd.DataFrame(trained.evaluation.confusion, classes, classes)


def _saved(own: OwnModel) -> bytes:
    own.model.save(file := io.BytesIO())
    return file.getvalue()
