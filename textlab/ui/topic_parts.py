"""The controls and the secondary parts of the Topics page."""

import numpy as np
import pandas as pd
import streamlit as st

from textlab.charts.blocks import note, notice
from textlab.i18n import _
from textlab.models.topics.edits import Edit
from textlab.runtime.arrays import Array, Ints
from textlab.text.excerpts import excerpt
from textlab.ui.cached import pools
from textlab.ui.cached.topics import MOST_TOPICS, Topics, duplicates
from textlab.ui.corpus import Corpus
from textlab.ui.page import guarded, section
from textlab.ui.row_numbers import numbers_of
from textlab.ui.settings import Number
from textlab.ui.widgets import close_popover, folded, popover, show

TOPIC = Number("topic", "", 1, 1, MOST_TOPICS)
PHRASE = Number("phrase", "", 1, 1, 100)
MAX_CELL = 1_000
_JUST_EDITED = "topic edited"


def number_control(topics: Topics) -> None:
    """How many topics to find."""
    st.text(_("Number of topics"), width="content")
    topics.number.field(label_visibility="collapsed", width=130)


def edit_controls(topics: Topics, chosen: int) -> None:
    """Rename the chosen topic, merge it into another, and undo."""
    model, rows, asked = topics.model, topics.rows_of(chosen), topics.number.value
    names = [topic.name for topic in model.topics_]
    if st.session_state.pop(_JUST_EDITED, False):
        close_popover("rename")
        close_popover("merge")
    if panel := popover("rename", _("Rename topic {n}", n=chosen + 1)):
        with panel, st.form("rename", border=False), guarded():
            name = st.text_input(_("Name"), names[chosen], 80, autocomplete="off", width=320)
            if st.form_submit_button(_("Rename"), type="primary"):
                name = model.renamed(chosen, name).topics_[chosen].name
                _finish(topics, Edit(rows, name, asked))
    others = {place: f"{place + 1}. {name}" for place, name in enumerate(names) if place != chosen}
    if others and (panel := popover("merge", _("Merge topic {n}", n=chosen + 1))):
        with panel, st.form("merge", border=False):
            into = st.selectbox(_("Into"), list(others), format_func=others.__getitem__, width=320)
            if st.form_submit_button(_("Merge"), type="primary"):
                _merge(topics, chosen, into)
    if topics.edits:
        st.button(_("Undo"), key="undo-edit", on_click=_undo, args=(topics.edits,))


def _merge(topics: Topics, topic: int, into: int) -> None:
    """The result has the name of `into`, unless the visitor has named only the other."""
    names = [each.name for each in topics.model.topics_]
    typed = {edit.name for edit in topics.edits if edit.joining is None}
    if names[topic] in typed and names[into] not in typed:
        topic, into = into, topic
    edit = Edit(topics.rows_of(into), names[into], topics.number.value, topics.rows_of(topic))
    merged = [each.name for each in topics.model.merged(topic, into).topics_]
    TOPIC.set(merged.index(names[into]) + 1)
    _finish(topics, edit)


def _finish(topics: Topics, edit: Edit) -> None:
    """The popovers are already drawn in this run, so it is the next that closes them."""
    topics.edits.append(edit)
    st.session_state[_JUST_EDITED] = True
    st.rerun()


def _undo(edits: list[Edit]) -> None:
    del edits[-1:]


def say_what_waits(topics: Topics) -> None:
    """Name the renames and merges that are kept but not shown."""
    if topics.waiting:
        made = (
            _("“{name}”, among {n} topics", name=edit.name, n=edit.n_topics)
            for edit in topics.waiting
        )
        message = _(
            "Some of your renames and merges fit none of these topics. They are kept, and return "
            "with the topics that they were made on: {edits}.",
            edits="; ".join(dict.fromkeys(made)),
        )
        show(notice(message))


def rows_table(corpus: Corpus, rows: Ints) -> None:
    """Every row of a topic."""
    if part := folded("rows", _("Read every row of this topic")):
        with part:
            show(note(_("Rows: {n:,}, the most typical first.", n=len(rows))))
            _table(corpus, rows, {})


def duplicates_section(corpus: Corpus) -> None:
    """Every text that repeats another, beside the one that it repeats."""
    if not (part := section("duplicates", _("Exact and near duplicates"), folded=True)):
        return
    with part:
        found = duplicates(corpus)
        if not (groups := found.groups()):
            show(note(_("No text repeats another.")))
            return
        places = np.concatenate(groups)
        is_first, is_exact = found.near[places] == places, found.exact[places] != places
        summary = _(
            "Rows that repeat an earlier one: {exact:,} exactly, and {near:,} nearly. They form "
            "{groups:,} groups, the largest first.",
            exact=int(is_exact.sum()),
            near=int((~is_first & ~is_exact).sum()),
            groups=len(groups),
        )
        show(note(summary))
        columns = {
            _("Group"): np.cumsum(is_first),
            _("Copy"): np.select([is_first, is_exact], [_("first"), _("exact")], _("near")),
        }
        _table(corpus, pools.rows(corpus)[places], columns)


def _table(corpus: Corpus, rows: Ints, columns: dict[str, Array]) -> None:
    texts = [corpus.masked(excerpt(text, MAX_CELL)) for text in corpus.texts[rows]]
    numbers = numbers_of(corpus)[rows]
    frame = pd.DataFrame({_("Row"): numbers, **columns, _("Text"): texts})
    wide = {_("Text"): st.column_config.TextColumn(width=900)}
    st.dataframe(frame, hide_index=True, column_config=wide, row_height=56, height=420)
