"""Getting a page its corpus: the chosen one, a download, or lines that the user types."""

from functools import partial
from itertools import count

import streamlit as st

from textlab.charts.blocks import note, notice
from textlab.data.corpora import is_available
from textlab.data.fetching import fetch
from textlab.data.pasted import read_lines, unpack, write_lines
from textlab.i18n import _
from textlab.ui.corpus import (
    BUILT_IN,
    MIN_ROWS_FOR_ACCURACY,
    OWN,
    SHARED,
    Corpus,
    chosen_name,
    corpus_choice,
    named,
    use_own,
)
from textlab.ui.documents import drop_documents
from textlab.ui.page import Pending, guarded, set_language
from textlab.ui.settings import Setting
from textlab.ui.tasks import Task, required
from textlab.ui.widgets import show
from textlab.ui.workspace import workspace

MAX_EDITED_ROWS = 500
HANDOUT = Setting("pasted", "", "", private=True)
"""Packed lines, in a link that was made to hand them out."""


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
        "Accuracy needs two classes and at least {n} labelled texts. Classes here: {classes:,}. "
        "Labelled texts: {labelled:,}.",
        n=MIN_ROWS_FOR_ACCURACY,
        classes=len(corpus.colours),
        labelled=corpus.n_labelled,
    )
    if not corpus.colours:
        message = _("Accuracy needs labels, and these texts have none.")
    if corpus.table and not corpus.colours:
        message += " " + _("If a column holds them, choose it on the Your file page.")
    show(notice(message))
    corpus_button("imdb-train", _("Use 25,000 IMDB reviews"))
    raise Pending


def edit_texts() -> None:
    """The body of the dialog in which texts are pasted or edited, or documents dropped."""
    set_language()
    chosen = chosen_name()
    corpus = named(chosen) if chosen not in BUILT_IN or is_available(chosen) else None
    lines = corpus.lines if corpus else ""
    if corpus and not corpus.private and len(corpus) <= MAX_EDITED_ROWS:
        lines = write_lines(corpus.texts, corpus.labels)
    how = _(
        "One text on each line. To label it, end the line like this: Great film | good. Columns "
        "copied from a spreadsheet work too: title, text, label."
    )
    show(note(how))
    with st.form("lines", border=False):
        typed = st.text_area(_("Texts"), lines, height=240, label_visibility="collapsed")
        is_submitted = st.form_submit_button(_("Use these texts"), type="primary")
    with guarded():
        if is_submitted:
            # Labels and models that were made of the old lines stay with them.
            is_edit = corpus and corpus.lines and not any(corpus.made.values())
            use_lines(typed, chosen if is_edit else "")
            st.rerun()
    drop_documents()


def use_lines(lines: str, replacing: str = "") -> None:
    """Make these lines the corpus, beside those pasted before or in the place of one."""
    own = workspace().corpora
    same = (name for name, corpus in own.items() if corpus.lines and corpus.lines == lines)
    if name := next(same, None):
        use_own(own[name], name)
        return
    unused = (name for n in count(1) if (name := OWN if n == 1 else f"{OWN}-{n}") not in own)
    name = replacing or next(unused)
    use_own(from_lines(lines, name.partition("-")[2]), name)


def from_lines(lines: str, number: str = "") -> Corpus:
    """A corpus of pasted lines. Its `number` tells it from the visitor's others."""
    frame = read_lines(lines)
    code = f"import pandas\ncorpus = pandas.DataFrame({frame.to_dict('list')!r})"
    return Corpus(frame, title=number, code=code, lines=lines)


def take_handout() -> None:
    """If the link that opened this tab carries texts, make them the corpus."""
    if packed := HANDOUT.value:
        HANDOUT.reset()
        use_lines(unpack(packed))
