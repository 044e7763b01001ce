"""The controls of the Tag page: naming the categories, and saving the tagger."""

import io
from dataclasses import replace
from pathlib import PurePath

import streamlit as st

from textlab.charts.blocks import note
from textlab.charts.tag import shown_name
from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.models.tagging.categories import (
    NO_CATEGORY,
    parse_categories,
    parse_entries,
    write_categories,
)
from textlab.models.tagging.labelling import Labelling
from textlab.models.tagging.tagger import Tagger
from textlab.tables.analysis.tag_columns import from_labels
from textlab.ui.cached.tags import keep, labelling_of
from textlab.ui.cached.topics import topics_of
from textlab.ui.corpus import Corpus
from textlab.ui.page import guarded
from textlab.ui.widgets import popover, show, toolbar

MAX_GIVEN_LABELS = 2_000
"""The tagger learns from all labels after each answer, which takes too long with many more."""
_WANTS_TOPICS = "categories from the topics"


def category_form(corpus: Corpus) -> None:
    """The box for the categories, and the other ways to get some."""
    labelling = labelling_of(corpus)
    with st.form("categories", border=False), guarded():
        typed = st.text_area(
            _("Categories, one on each line"),
            write_categories(labelling.categories) + "\n" * bool(labelling.categories),
            height=190,
            placeholder=_("Delivery: late, lost, never arrived\nPrice\nQuality"),
        )
        how = _("After a colon you may describe a category, which makes the first guesses better.")
        kept = _("A category that has labels cannot be deleted here: rename or merge it.")
        show(note(how, f" {kept}" if labelling.used else None))
        if st.form_submit_button(_("Use these categories"), type="primary"):
            _change(corpus, labelling.with_categories(parse_categories(typed)))
    with guarded(), toolbar():
        if st.button(_("Take them from the topics")):
            st.session_state[_WANTS_TOPICS] = corpus.key
            _close()
        has_labels = corpus.private and corpus.colours and not labelling.answers
        if has_labels and st.button(_("Start from the labels that the texts have")):
            _change(corpus, _given_labels(corpus))


def take_topics_if_wanted(corpus: Corpus) -> None:
    """Make the topics the categories, described by their key phrases. The page stops for them."""
    if st.session_state.get(_WANTS_TOPICS) == corpus.key:
        lines = (
            f"{topic.name.replace(':', '')}: {', '.join(phrase.text for phrase in topic.phrases)}"
            for topic in topics_of(corpus).model.topics_
        )
        del st.session_state[_WANTS_TOPICS]
        keep(corpus, labelling_of(corpus).with_categories(parse_entries(lines)))


def category_popovers(corpus: Corpus) -> None:
    """Change the categories, without losing a label."""
    labelling, edition = labelling_of(corpus), st.session_state.get("category edits", 0)
    label = _("Categories: {n}", n=len(labelling.categories))
    if panel := popover(f"categories-{edition}", label):
        with panel, st.container(width=460):
            category_form(corpus)
    if panel := popover(f"relabel-{edition}", _("Rename or merge")):
        with panel, st.form("relabel", border=False, width=340), guarded():
            old = st.selectbox(_("Category"), list(labelling.categories))
            new = st.text_input(_("New name"), max_chars=80, autocomplete="off")
            how = _(
                "Its labels go with it. Another category's name merges the two, and {none} turns "
                "its labels into “{name}”.",
                none=NO_CATEGORY,
                name=shown_name(NO_CATEGORY),
            )
            show(note(how))
            if st.form_submit_button(_("Rename"), type="primary"):
                if not (names := parse_entries([new])):
                    raise TextlabError(_("A category needs a name."))
                _change(corpus, labelling.renamed(old, min(names)))


def several_toggle(corpus: Corpus) -> None:
    """Whether a row may have several categories. Once one has, it stays on."""
    labelling = labelling_of(corpus)
    has_several = any(len(answer.categories) > 1 for answer in labelling.answers)
    st.toggle(
        _("Several for a row"),
        labelling.multiple,
        key=f"several-{corpus.key}-{labelling.multiple}",
        disabled=has_several,
        on_change=lambda: keep(
            corpus, replace(labelling_of(corpus), multiple=not labelling.multiple)
        ),
    )


def save_button(corpus: Corpus, tagger: Tagger) -> None:
    """The tagger as a file, for other texts."""

    def write() -> bytes:
        tagger.save(stream := io.BytesIO())
        return stream.getvalue()

    name = f"{PurePath(corpus.title).stem}-tagger.npz"
    st.download_button(_("Save the tagger"), write, name, on_click="ignore")


def _given_labels(corpus: Corpus) -> Labelling:
    if corpus.n_labelled > MAX_GIVEN_LABELS:
        raise TextlabError(
            _(
                "This page starts from at most {limit:,} labels, and these texts have {n:,}. That "
                "is plenty to train a model: do so on Your file.",
                limit=MAX_GIVEN_LABELS,
                n=corpus.n_labelled,
            )
        )
    return from_labels(corpus.labels.tolist(), {})


def _change(corpus: Corpus, labelling: Labelling) -> None:
    keep(corpus, labelling)
    _close()


def _close() -> None:
    """A new key closes the popovers."""
    st.session_state["category edits"] = st.session_state.get("category edits", 0) + 1
    st.rerun()
