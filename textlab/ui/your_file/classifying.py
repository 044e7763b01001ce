"""The Classify half of the Your file page."""

from collections.abc import Callable, Hashable
from functools import partial

import numpy as np
import streamlit as st

from textlab.charts import evidence, files, groups, scores
from textlab.charts.blocks import beside, chip, heading, note, notice, picture
from textlab.charts.markup import Content, tag
from textlab.i18n import N_, _, language
from textlab.models.groups.shares import sentiment_by_group
from textlab.runtime.arrays import Ints
from textlab.runtime.locations import APP_FOLDER
from textlab.tables.analysis.classifying import Classified, Sentiment, against, results_by_question
from textlab.tables.analysis.groupings import by_column
from textlab.tables.table import ReadOptions, Role, Table
from textlab.ui.cached.sentences import QUICK_CHARACTERS, require_model
from textlab.ui.cached.verdicts import column_verdicts, describe_or_offer_better, loaded
from textlab.ui.corpus import corpus_choice
from textlab.ui.page import live
from textlab.ui.paging import page_slice
from textlab.ui.settings import Number, Switch, Text, translated
from textlab.ui.tasks import required
from textlab.ui.widgets import show, show_pickable, toolbar
from textlab.ui.workspace import FILE, OwnModel
from textlab.ui.your_file.download import download_results
from textlab.ui.your_file.upload import Upload

N_LISTED = 50
_NEXT_PAGES = {
    "topics": N_("See its topics"),
    "groups": N_("Compare its groups"),
    "weights": N_("Explore on the other pages"),
}
_ORDERS = {"file": N_("In order"), "unsure": N_("Least certain"), "none": N_("No prediction")}


def classify(
    upload: Upload,
    table: Table,
    options: ReadOptions,
    model: Sentiment | OwnModel,
    go_to_training: Callable[[], None],
) -> None:
    """What the model makes of every row, and the download."""
    if isinstance(model, OwnModel) and getattr(model.model, "uses_sentences_", False):
        require_model()
    tasks = {
        name: column_verdicts(upload, table, options, name, model)
        for name in _questions(upload, table)
    }
    answers = {name: required("file-classify", tasks[name], _("Classifying")) for name in tasks}
    key = options, *(task.key for task in tasks.values()), language.get()
    classified = upload.memo.get(key, partial(against, table, answers[table.text_column]))
    results = upload.memo.get((key, "results"), partial(results_by_question, answers))
    with download_results(upload, table, results, key):
        for name, label in _NEXT_PAGES.items():
            if st.button(_(label)):
                corpus_choice().set(FILE)
                st.switch_page(APP_FOLDER / "pages" / f"{name}.py")
    if isinstance(model, Sentiment):
        with toolbar():
            describe_or_offer_better(model)
    _offer_alternative(table, classified, go_to_training)

    shares = [
        [
            heading(table.captions.get(name, name)[:200] if len(answers) > 1 else _("Predictions")),
            files.shares(found),
        ]
        for name, found in answers.items()
    ]
    show(beside(shares, _accuracy(upload, classified, key)))
    if classified.rating:
        show(upload.memo.get((key, "rating"), partial(_against_rating, table, classified)))
    show(heading(_("The rows")))
    live(rows, upload, table, classified, model)


def _questions(upload: Upload, table: Table) -> list[str]:
    """The columns to classify: the chosen one, or on request every open question."""
    every = Switch(
        f"questions-{upload.key}", N_("Classify every open question"), False, private=True
    )
    return table.text_columns if table.text_columns[1:] and every.toggle() else [table.text_column]


def _offer_alternative(
    table: Table, classified: Classified, go_to_training: Callable[[], None]
) -> None:
    """Where this model is not what the file needs, say so and offer what is."""
    if classified.is_unsuited:
        message = _("This model does not suit this file: it knows too few of its words.")
    elif classified.has_other_labels:
        message = _(
            "The labels in “{column}” are not this model's classes, so they do not score it.",
            column=table.label_column,
        )
    else:
        return
    with toolbar():
        show(notice(message) if classified.is_unsuited else note(message))
        if table.label_column:
            st.button(_("Learn these labels"), on_click=go_to_training)
        elif st.button(_("Sort the rows into your own categories")):
            st.switch_page(APP_FOLDER / "pages" / "tag.py")


def _accuracy(upload: Upload, classified: Classified, key: Hashable) -> Content:
    proposed, agreed = classified.match.proposed, False
    if proposed:
        pairs = ", ".join(f"{label} = {name}" for label, name in proposed.items())
        show(notice(_("To measure accuracy, confirm what the labels mean: {pairs}?", pairs=pairs)))
        agreed = Switch(
            f"codes-{upload.key}-{pairs}", N_("Yes, that is what they mean"), False, private=True
        ).toggle()
    if classified.has_other_labels or not (classified.match.certain or agreed):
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


def _against_rating(table: Table, classified: Classified) -> Content:
    assert classified.rating
    grouping = by_column(table.frame[classified.rating.column], Role.RATING)
    levels = sentiment_by_group(grouping.groups, classified.names)
    return [
        heading(_("Against the ratings")),
        groups.by_group(grouping.name, levels, None),
        note(classified.rating.summary),
    ]


def rows(upload: Upload, table: Table, classified: Classified, model: Sentiment | OwnModel) -> None:
    """A searchable list of the rows, and the explanation of the chosen one."""
    texts = table.frame[table.text_column]
    orders = _ORDERS | ({"opposed": N_("Against their rating")} if classified.rating else {})
    with toolbar():
        order = upload.choice("order", N_("Rows"), "file", translated(orders))
        listed = _ordered(classified, order.buttons(label_visibility="collapsed"))
        box = Text(f"find-{upload.key}", N_("Search the texts"), "", private=True)
        if search := box.line("300ms", placeholder=_(box.label), label_visibility="collapsed"):
            listed = listed[texts.str.contains(search, case=False, regex=False).to_numpy()[listed]]
        shown = listed[page_slice(f"rows-{upload.key}", len(listed), N_LISTED)]
    if not len(shown):
        show(note(_("No row matches.")))
        return
    chosen = Number(f"why-{upload.key}", "", -1, -1, len(texts) - 1, private=True)
    row = chosen.value if chosen.value in shown else int(shown[0])
    why = picture(
        _("Why row {row}?", row=int(table.row_numbers[row])),
        _("Choose another row by its number"),
        _explanation(upload, model, texts.iloc[row], classified.verdicts.evidence[row]),
    )
    found = files.predictions(table, classified, shown, row)
    show_pickable("rows", lambda picked: chosen.set(int(picked)), beside(found, why))


def _explanation(upload: Upload, model: Sentiment | OwnModel, text: str, words: str) -> Content:
    """Each word's push, if the model can tell it at once; or else the `words` of its evidence."""
    is_tagger = not hasattr(loaded(model), "explain")
    if not is_tagger and len(text) <= QUICK_CHARACTERS:
        key = "explanation", model.key if isinstance(model, OwnModel) else model, text
        return evidence.reasons(upload.memo.get(key, lambda: loaded(model).explain(text)))
    chips = tag("div.tl-chips", [chip(word) for word in words.split(", ") if word])
    if not is_tagger:
        return note(_("This text is too long to mark word by word. These words count most.")), chips
    if not words:
        return note(_("No single word ties this text to its category."))
    return note(_("These words tie the text to its category's examples.")), chips


def _ordered(classified: Classified, order: str) -> Ints:
    if order == "unsure":
        return classified.least_certain(len(classified.names))
    if order == "none":
        return np.flatnonzero(~classified.verdicts.answered)
    if order == "opposed" and classified.rating:
        return classified.rating.opposed
    return np.arange(len(classified.names))
