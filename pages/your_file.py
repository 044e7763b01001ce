"""Your file: upload a table, then classify it, train on it, or explore it on the other pages."""

import pandas as pd
import streamlit as st

from textlab.i18n import N_, _
from textlab.runtime.locations import APP_FOLDER
from textlab.tables.classifying import labels_of
from textlab.tables.table import ReadOptions, Table
from textlab.teaching import classifying, scripts
from textlab.ui.corpus import Corpus, use_own
from textlab.ui.exercises import try_this
from textlab.ui.page import PRESENTER, page
from textlab.ui.settings import translated
from textlab.ui.widgets import toolbar
from textlab.ui.your_file.classifying import classify, suits_sentiment
from textlab.ui.your_file.training import train
from textlab.ui.your_file.upload import current_upload, read

ACTIONS = {"classify": N_("Classify"), "train": N_("Train")}


def body() -> None:
    upload = current_upload()
    table, options = read(upload)
    with toolbar():
        leading = "classify" if suits_sentiment(upload, table, options) else "train"
        action = upload.choice("action", N_("Action"), leading, translated(ACTIONS))
        work = classify if action.buttons(label_visibility="collapsed") == "classify" else train
        if st.button(_("Explore on the other pages")):
            explore(table, options)
    work(upload, table, options)
    if not PRESENTER.value:
        try_this(lambda: classifying.on_table(labels_of(table).tolist()))


def explore(table: Table, options: ReadOptions) -> None:
    frame = pd.DataFrame({"text": table.frame[table.text_column], "label": labels_of(table)})
    use_own(Corpus(frame, title=table.name, code=scripts.reading(table.name, options)))
    st.switch_page(APP_FOLDER / "pages" / "weights.py")


page(_("Your file"), _("Bring a spreadsheet as it is, and take it back classified."), body)
