"""Getting a page its corpus: the chosen one, a download, or lines that the user types."""

from functools import partial

import pandas as pd
import streamlit as st

from textlab.charts.blocks import note, notice
from textlab.data.corpora import is_available
from textlab.data.fetching import fetch
from textlab.data.labels import merge_spellings
from textlab.i18n import _
from textlab.ui.corpus import (
    BUILT_IN,
    MIN_ROWS_FOR_ACCURACY,
    SHARED,
    Corpus,
    chosen_name,
    corpus_choice,
    named,
    use_own,
)
from textlab.ui.page import Pending, set_language
from textlab.ui.tasks import Task, required
from textlab.ui.widgets import show

MAX_PASTED = 1_000_000
MAX_EDITED_ROWS = 500
_BAR = " | "


def current_corpus() -> Corpus:
    """The corpus that the sidebar shows."""
    return downloaded(chosen_name())


def downloaded(name: str) -> Corpus:
    """The corpus of that name. If it needs a download, the page stops to offer it."""
    if name in BUILT_IN and not is_available(name):
        show(notice(_("{corpus} is not downloaded yet.", corpus=_(BUILT_IN[name].title))))
        wanted = st.session_state.setdefault("downloads", set())
        if name not in wanted:
            st.button(_("Download it"), type="primary", on_click=wanted.add, args=(name,))
            raise Pending
        task = Task(SHARED, ("fetch", name), lambda: partial(fetch, name))
        required("download", task, _("Downloading"))
    return named(name)


def corpus_button(name: str, label: str) -> None:
    """A button that switches every page to a built-in corpus."""
    if st.button(label, key=f"use-{name}"):
        corpus_choice().set(name)
        st.rerun()


def require_scorable(corpus: Corpus) -> None:
    """Stop where there are too few labels to measure accuracy, and offer a corpus with more."""
    if corpus.can_be_scored:
        return
    message = _(
        "Accuracy needs two classes and at least {n} labelled texts, and {corpus} has fewer.",
        n=MIN_ROWS_FOR_ACCURACY,
        corpus=corpus.title,
    )
    if not corpus.colours:
        message = _("Accuracy needs labels, and {corpus} has none.", corpus=corpus.title)
    show(notice(message))
    corpus_button("imdb-train", _("Use 25,000 IMDB reviews"))
    raise Pending


def edit_lines() -> None:
    """The body of the dialog in which a small corpus is edited, or a new one pasted."""
    set_language()
    corpus = named(chosen_name()) if is_available(chosen_name()) else None
    lines = _as_lines(corpus) if corpus and len(corpus) <= MAX_EDITED_ROWS else ""
    show(note(_("One text on each line. To label it, end the line like this: Great film | good")))
    with st.form("lines", border=False):
        typed = st.text_area(_("Texts"), lines, height=340, label_visibility="collapsed")
        if not st.form_submit_button(_("Use these texts"), type="primary"):
            return
    if len(typed) > MAX_PASTED:
        limit = _("That is over {n:,} characters. Use the Your file page.", n=MAX_PASTED)
        show(notice(limit, "problem"))
    elif not typed.strip():
        show(notice(_("Type at least one line."), "problem"))
    else:
        use_own(from_lines(typed))
        st.rerun()


def from_lines(typed: str) -> Corpus:
    """A corpus of the lines that are not blank."""
    rows = [line.rsplit(_BAR, 1) for line in typed.split("\n") if line.strip()]
    columns = {
        "text": [row[0].strip() for row in rows],
        "label": merge_spellings(row[1] if len(row) > 1 else "" for row in rows),
    }
    code = f"import pandas\ncorpus = pandas.DataFrame({columns!r})"
    return Corpus(pd.DataFrame(columns), code=code)


def _as_lines(corpus: Corpus) -> str:
    return "\n".join(
        " ".join(text.split()) + (_BAR + label if label or _BAR in text else "")
        for text, label in zip(corpus.texts, corpus.labels, strict=True)
    )
