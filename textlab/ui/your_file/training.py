"""The Train half of the Your file page."""

import io
from functools import partial
from pathlib import PurePath

import streamlit as st

from textlab.charts import files, scores
from textlab.charts.blocks import beside, heading, note
from textlab.classifier.text_classifier import TextClassifier
from textlab.i18n import _
from textlab.tables.table import ReadOptions, Table
from textlab.tables.training import train_on_table
from textlab.ui.page import wait_with
from textlab.ui.tasks import required
from textlab.ui.widgets import show
from textlab.ui.workspace import OwnModel
from textlab.ui.your_file.download import download_results
from textlab.ui.your_file.models import use_model
from textlab.ui.your_file.upload import Upload

N_SUSPECTS = 100


def train(upload: Upload, table: Table, options: ReadOptions) -> None:
    """Learn the file's labels, and show how well that went."""
    if not table.label_column:
        raise wait_with(_("Training needs labels. Choose a label column above, or add one."))
    key = options, "trained"
    task = upload.task(key, partial(train_on_table, table), quick=False)
    if upload.made.get("training") != task.key and task.ready() is None:
        show(note(_("Any language, two classes or many. Rows without a label get a prediction.")))
        start = partial(upload.made.update, training=task.key)
        st.button(_("Train a model"), type="primary", on_click=start)
        return
    trained = required("file-train", task, _("Training"))
    name = f"{PurePath(upload.name).stem}.model.npz"
    if upload.memo.peek((key, "adopted")) is None:
        use_model(OwnModel(trained.model, name, upload.key))
        upload.memo.keep((key, "adopted"), True)

    how = _(
        "Each labelled row was predicted by a model that never saw it ({k} folds). The model that "
        "you download then learned from all of them.",
        k=trained.folds,
    )
    show(
        scores.headline(trained.evaluation, _("held-out accuracy")),
        map(note, [how, *trained.notes]),
    )
    with download_results(upload, table, trained.results, key):
        st.download_button(
            _("Download the model"), partial(_saved, trained.model), name, on_click="ignore"
        )
    if trained.unlabelled:
        show(note(_("Rows without a label, now predicted: {n:,}.", n=trained.unlabelled)))
    classes, n_suspects = [*map(str, trained.model.classes_)], len(trained.suspects)
    show(
        heading(_("Each class")),
        files.per_class(trained.per_class),
        beside(
            [
                heading(_("Labels that may be wrong: {n:,}", n=n_suspects)),
                note(_("The row, its label, and what it reads as. The most suspect come first.")),
                files.suspects(trained.suspects.head(N_SUSPECTS), classes),
            ],
            [heading(_("Held-out predictions")), scores.confusion(trained.evaluation)],
        ),
    )


def _saved(model: TextClassifier) -> bytes:
    file = io.BytesIO()
    model.save(file)
    return file.getvalue()
