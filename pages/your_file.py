"""Your file: upload a table, then classify it, train on it, or explore it on the other pages."""

import streamlit as st

from textlab.i18n import N_, _
from textlab.runtime.locations import APP_FOLDER
from textlab.tables.classifying import labels_of
from textlab.teaching import classifying
from textlab.ui.corpus import corpus_choice
from textlab.ui.exercises import try_this
from textlab.ui.page import PRESENTER, page
from textlab.ui.settings import translated
from textlab.ui.widgets import toolbar
from textlab.ui.workspace import FILE
from textlab.ui.your_file.classifying import classify, suits_sentiment
from textlab.ui.your_file.reading import read
from textlab.ui.your_file.training import train
from textlab.ui.your_file.upload import current_upload, use_table

ACTIONS = {"classify": N_("Classify"), "train": N_("Train")}


def body() -> None:
    upload = current_upload()
    table, options = read(upload)
    use_table(upload, table, options)
    with toolbar():
        leading = "classify" if suits_sentiment(upload, table, options) else "train"
        action = upload.choice("action", N_("Action"), leading, translated(ACTIONS))
        work = classify if action.buttons(label_visibility="collapsed") == "classify" else train
        if st.button(_("Explore on the other pages")):
            corpus_choice().set(FILE)
            st.switch_page(APP_FOLDER / "pages" / "weights.py")
    work(upload, table, options)
    if not PRESENTER.value:
        try_this(lambda: classifying.on_table(labels_of(table).tolist()))


page(_("Your file"), _("Bring a spreadsheet as it is, and take it back classified."), body)
