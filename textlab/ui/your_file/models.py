"""Which model classifies the visitor's file: a shipped one, or one that they trained or saved."""

import io
import zipfile
from contextlib import suppress

import streamlit as st

from textlab.charts.blocks import notice
from textlab.i18n import N_, _
from textlab.models.loading import load_classifier
from textlab.tables.analysis.classifying import Sentiment
from textlab.ui.page import guarded
from textlab.ui.settings import Choice
from textlab.ui.widgets import show
from textlab.ui.workspace import OwnModel, workspace
from textlab.ui.your_file.receiving import received
from textlab.ui.your_file.upload import Upload


def model_choice() -> Choice:
    """The sentiment models that can be used, and the visitor's own."""
    titles = {"sentiment": _("The sentiment model")}
    if Sentiment.best() is not Sentiment.WORDS:
        titles["words"] = _("The word model (quick, English)")
    own = {key: _("Your model: {name}", name=own.name) for key, own in workspace().models.items()}
    return Choice("classifier", N_("Model"), "sentiment", titles | own, private=True)


def use_model(own: OwnModel) -> None:
    """Classify with this model from now on."""
    workspace().models[own.key] = own
    model_choice().set(own.key)


def choose_model() -> Sentiment | OwnModel:
    """The menu of models, and a box for a saved one."""
    menu = st.container(width=300)
    if file := received("model", _("Load a saved model")):
        _load(file)
    with menu:
        name = model_choice().menu(label_visibility="collapsed")
    shipped = Sentiment.WORDS if name == "words" else Sentiment.best()
    return workspace().models.get(name, shipped)


def take_if_model(file: Upload) -> bool:
    """Load a file that was dropped in the box for tables, if it is a saved model."""
    is_model = file.name.lower().endswith(".npz")
    if not is_model and zipfile.is_zipfile(stream := io.BytesIO(file.content)):
        with suppress(zipfile.BadZipFile):
            is_model = "header.npy" in zipfile.ZipFile(stream).namelist()
    if is_model:
        _load(file)
    return is_model


def announce_waiting_model() -> None:
    """On the first screen, say which of the visitor's own models will classify the next file."""
    if not workspace().upload and (own := workspace().models.get(model_choice().value)):
        message = _("Your model {name} is ready. Now choose a file to classify.", name=own.name)
        show(notice(message, "right"))


def _load(file: Upload) -> None:
    with guarded():
        use_model(OwnModel(load_classifier(io.BytesIO(file.content)), file.name))
        st.rerun()
