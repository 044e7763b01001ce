"""The Classify half of the Your file page."""

import io
from collections.abc import Hashable
from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from textlab.charts import evidence, files, scores
from textlab.charts.blocks import beside, heading, note, notice, picture
from textlab.charts.markup import Content
from textlab.classifier.text_classifier import TextClassifier
from textlab.data.splits import shuffled
from textlab.i18n import N_, _
from textlab.runtime.arrays import Ints
from textlab.tables.classifying import Classified, classify_table
from textlab.tables.table import ReadOptions, Table
from textlab.ui.cached.sentiment import sentiment_model
from textlab.ui.page import guarded, live
from textlab.ui.settings import Choice, Number, Switch, Text, translated
from textlab.ui.tasks import required
from textlab.ui.widgets import show, show_pickable, toolbar
from textlab.ui.workspace import OwnModel, workspace
from textlab.ui.your_file.download import download_results
from textlab.ui.your_file.upload import Upload, received

N_TRIED, N_LISTED = 200, 50
_ORDERS = {"file": N_("In order"), "unsure": N_("Least certain"), "none": N_("No prediction")}


def model_choice() -> Choice:
    """The sentiment model, and the visitor's own."""
    own = {key: _("Your model: {name}", name=own.name) for key, own in workspace().models.items()}
    titles = {"sentiment": _("The sentiment model")} | own
    return Choice("classifier", N_("Model"), "sentiment", titles, private=True)


def use_model(own: OwnModel) -> None:
    """Classify with this model from now on."""
    workspace().models[own.key] = own
    model_choice().set(own.key)


def suits_sentiment(upload: Upload, table: Table, options: ReadOptions) -> bool:
    """Whether the sentiment model is right for this file, going by a sample of its rows."""

    def judge() -> bool:
        rows = shuffled(len(table.frame), seed=42)[:N_TRIED]
        sample = replace(table, frame=table.frame.iloc[rows].reset_index(drop=True))
        return not classify_table(sample, sentiment_model()).calls_for_training

    return upload.memo.get((options, "suits"), judge)


def classify(upload: Upload, table: Table, options: ReadOptions) -> None:
    """Choose a model, then show what it makes of every row."""
    with toolbar():
        menu = st.container(width=360)
        with guarded():
            if file := received("model", _("Load a saved model")):
                use_model(OwnModel(TextClassifier.load(io.BytesIO(file.content)), file.name))
    with menu:
        own = workspace().models.get(model_choice().menu(label_visibility="collapsed"))
    if own is None:
        show(
            note(_("It is for English, says positive or negative, and learned from film reviews."))
        )

    key = options, "classified", own and own.key
    model = own.model if own else sentiment_model()
    # A worker loads the shipped model itself, which is quicker than being sent it.
    call = partial(classify_table, table, model if own or upload.is_small else None)
    classified = required("file-classify", upload.task(key, call), _("Classifying"))
    if classified.calls_for_training:
        show(notice(_("This model does not suit this file. Train one on the file's own labels.")))
    download_results(upload, table, classified.results, key)
    shares = [heading(_("Predictions")), files.shares(classified.counts, classified.abstentions)]
    show(beside(shares, _accuracy(upload, classified, key)), heading(_("The rows")))
    live(rows, upload, table, classified, model)


def _accuracy(upload: Upload, classified: Classified, key: Hashable) -> Content:
    proposed, agreed = classified.match.proposed, False
    if proposed:
        pairs = ", ".join(f"{label} = {name}" for label, name in proposed.items())
        show(notice(_("To measure accuracy, confirm what the labels mean: {pairs}?", pairs=pairs)))
        agreed = Switch(
            f"codes-{upload.key}-{pairs}", N_("Yes, that is what they mean"), False, private=True
        ).toggle()
    if not (classified.match.certain or agreed):
        return None
    scoring = upload.memo.get((key, agreed), partial(classified.score, agreed))
    left_out = {
        _(
            "Left out, as the model was trained on them: {n:,} rows.", n=scoring.trained_on
        ): scoring.trained_on,
        _(
            "Left out, as the model lacks their label: {n:,} rows.", n=scoring.unmatched
        ): scoring.unmatched,
    }
    result = scoring.evaluation
    return [
        heading(_("Against the file's labels")),
        [scores.headline(result, _("accuracy")), scores.confusion(result)] if result else None,
        [note(message) for message, n in left_out.items() if n],
    ]


def rows(upload: Upload, table: Table, classified: Classified, model: TextClassifier) -> None:
    """A searchable list of the rows, and the explanation of the chosen one."""
    texts = table.frame[table.text_column]
    with toolbar():
        order = upload.choice("order", N_("Rows"), "file", translated(_ORDERS))
        listed = _ordered(classified, order.buttons(label_visibility="collapsed"))
        box = Text(f"find-{upload.key}", N_("Search the texts"), "", private=True)
        if search := box.line("300ms", placeholder=_(box.label), label_visibility="collapsed"):
            listed = listed[texts.str.contains(search, case=False, regex=False).to_numpy()[listed]]
        n_pages = -(-len(listed) // N_LISTED)
        turning = Number(f"page-{upload.key}-{n_pages}", N_("Page"), 1, 1, n_pages, private=True)
        start = N_LISTED * (turning.field(width=130) - 1) if n_pages > 1 else 0
    if not len(shown := listed[start : start + N_LISTED]):
        show(note(_("No row matches.")))
        return
    chosen = Number(f"why-{upload.key}", "", -1, -1, len(texts) - 1, private=True)
    row = chosen.value if chosen.value in shown else int(shown[0])
    explained = model.explain(texts.iloc[row])
    why = picture(
        _("Why row {row}?", row=int(table.row_numbers[row])),
        _("Choose another row by its number"),
        evidence.verdict(explained),
        evidence.tinted(explained),
        None if explained.verdict is None else evidence.waterfall(explained),
    )
    count = note(_("{shown} of {n:,} rows.", shown=len(shown), n=len(listed)))
    found = files.predictions(table, classified.results, shown, classified.classes, row)
    show_pickable("rows", lambda picked: chosen.set(int(picked)), beside([found, count], why))


def _ordered(classified: Classified, order: str) -> Ints:
    n_rows = len(classified.results)
    if order == "unsure":
        return classified.least_certain(n_rows)
    if order == "none":
        return np.flatnonzero(classified.results["prediction"] == "")
    return np.arange(n_rows)
