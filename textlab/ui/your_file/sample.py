"""The way from a built-in corpus to a file, on the pages that are made for files."""

import streamlit as st

from textlab.charts.blocks import note
from textlab.i18n import _
from textlab.tables.reading import read_file
from textlab.tables.table import ReadOptions
from textlab.ui.corpus import Corpus
from textlab.ui.page import PRESENTER
from textlab.ui.widgets import show
from textlab.ui.workspace import workspace
from textlab.ui.your_file.reading import use_table
from textlab.ui.your_file.upload import sample_upload


def offer_sample(corpus: Corpus) -> None:
    """To a visitor who has brought nothing: a button that makes the sample file their corpus."""
    visitor = workspace()
    if corpus.private or visitor.upload or PRESENTER.value:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        wanted = st.button(_("Use the sample file"))
        show(
            note(
                _("It has café reviews with stores, dates and stars. Or bring yours to Your file.")
            )
        )
    if wanted:
        visitor.replace_upload(upload := sample_upload())
        table = read_file(upload.content, upload.name)
        columns = ReadOptions(text_column=table.text_column, label_column=table.label_column)
        use_table(upload, table, columns)
