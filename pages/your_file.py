"""Your file: upload a table, then classify it, train on it, or explore it on the other pages."""

from functools import partial

from textlab.charts.blocks import notice
from textlab.i18n import N_, _
from textlab.tables.analysis.classifying import labels_of
from textlab.teaching import classifying
from textlab.ui.cached.tags import unsaved_work, work_elsewhere
from textlab.ui.documents import take_if_documents
from textlab.ui.exercises import try_this
from textlab.ui.page import page
from textlab.ui.settings import translated
from textlab.ui.widgets import show, toolbar
from textlab.ui.workspace import FILE, workspace
from textlab.ui.your_file.classifying import classify
from textlab.ui.your_file.models import announce_waiting_model, choose_model, take_if_model
from textlab.ui.your_file.reading import read, use_table
from textlab.ui.your_file.receiving import current_upload
from textlab.ui.your_file.training import train

ACTIONS = {"classify": N_("Classify"), "train": N_("Train")}


def body() -> None:
    announce_waiting_model()
    upload = current_upload(
        lambda file: take_if_model(file) or take_if_documents(file), unsaved_work
    )
    table, options = read(upload)
    use_table(upload, table, options)
    if elsewhere := work_elsewhere(workspace().corpora[FILE]):
        show(notice(elsewhere))
    action = upload.choice("action", N_("Action"), "classify", translated(ACTIONS))
    with toolbar():
        model = (
            choose_model() if action.buttons(label_visibility="collapsed") == "classify" else None
        )
    if model:
        classify(upload, table, options, model, partial(action.set, "train"))
    else:
        train(upload, table, options)
    try_this(lambda: classifying.on_table(labels_of(table).tolist()))


page(_("Your file"), _("Bring a spreadsheet as it is, and take it back classified."), body)
