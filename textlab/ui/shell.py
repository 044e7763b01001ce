"""What surrounds the pages: the look, the language, the navigation and the sidebar."""

import json
from typing import NamedTuple

import streamlit as st
from babel import Locale

from textlab.charts.blocks import note, notice
from textlab.i18n import ENGLISH, N_, _, best_language, languages
from textlab.runtime.locations import APP_FOLDER, ASSETS
from textlab.ui.corpus import BUILT_IN, choose, corpus_choice, named
from textlab.ui.corpus_input import edit_texts, take_handout
from textlab.ui.documents import take_documents
from textlab.ui.page import PRESENTER, SUBJECT, guarded, set_language
from textlab.ui.settings import Choice
from textlab.ui.sharing import share_panel
from textlab.ui.view_state import view_state
from textlab.ui.widgets import component, show, web_asset
from textlab.ui.workspace import work_was_lost, workspace


class Page(NamedTuple):
    """A script in pages/, and the corpus that it opens on until the user chooses one."""

    name: str
    title: str
    corpus: str = "imdb-train"


SECTIONS = {
    N_("Words to numbers"): [
        Page("weights", N_("Word weights"), "demo"),
        Page("tokens", N_("Tokens"), "demo"),
        Page("matrix", N_("Matrix"), "demo"),
        Page("search", N_("Search")),
    ],
    N_("Geometry"): [
        Page("vectors", N_("Vectors")),
        Page("similarity", N_("Similarity")),
        Page("doc2vec", N_("Doc2Vec")),
    ],
    N_("Classify"): [
        Page("neighbours", N_("Neighbours")),
        Page("sentiment", N_("Sentiment")),
        Page("compare", N_("Compare")),
    ],
    N_("Your texts"): [
        Page("your_file", N_("Your file")),
        Page("topics", N_("Topics"), "rotten-tomatoes"),
        Page("groups", N_("Groups"), "demo"),
        Page("tag", N_("Tag"), "rotten-tomatoes"),
    ],
}
PAGES = {page.name: page for pages in SECTIONS.values() for page in pages}

_SHEETS = [ASSETS / "web" / "app.css", *sorted((ASSETS / "web" / "pictures").glob("*.css"))]
_STYLE = f"<style>{''.join(path.read_text(encoding='utf-8') for path in _SHEETS)}</style>"
_PRESENTER_STYLE = f"<style>{web_asset('presenter.css')}</style>"
_LOGO, _ICON = ((ASSETS / name).read_text(encoding="utf-8") for name in ("logo.svg", "icon.svg"))
_ADDRESS = component("address")
_LANGUAGE_NAMES = {name: str(Locale.parse(name).language_name).title() for name in languages()}


def run() -> None:
    """Draw the whole app."""
    st.set_page_config(page_icon=_ICON, layout="wide", initial_sidebar_state=250)
    set_language()  # The language buttons are read in the language that they were drawn in.
    browser_language = best_language([st.context.locale or ENGLISH])
    language_choice = Choice("lang", N_("Language"), browser_language, _LANGUAGE_NAMES)
    view_state().language = language_choice.value
    set_language()

    presenting = PRESENTER.value
    script = st.navigation(
        {_(section): [_script(page) for page in pages] for section, pages in SECTIONS.items()},
        expanded=True,
    )
    st.set_page_config(f"{script.title} · textlab")
    st.logo(_LOGO, size="large", icon_image=_ICON)
    working = json.dumps(_("Working…"), ensure_ascii=False)
    words = f"<style>:root {{ --tl-working: {working}; }}</style>"
    st.html(_STYLE + _PRESENTER_STYLE * presenting + words)
    _ADDRESS(key="address")

    page = PAGES[script.url_path.replace("-", "_") or "weights"]
    if st.session_state.setdefault("page", page.name) != page.name:
        st.session_state["page"] = page.name
        SUBJECT.reset()
    with st.container(key="messages"), guarded():
        _say_what_was_lost()
        take_handout()
        take_documents()
    with st.sidebar:
        choose(name := corpus_choice(page.corpus).menu())
        show(note(_about(name)))
        with st.container(horizontal=True, gap="xsmall"):
            editing = st.button(_("Edit texts"))
            sharing = st.button(_("Share"))
        language_choice.buttons(label_visibility="collapsed")
        if not presenting:
            PRESENTER.toggle()
        forgetting = st.button(_("Forget my work"), key="forget", type="tertiary")
    if presenting:
        with st.container(key="leave-presenter"):
            PRESENTER.toggle()
    if editing:
        st.dialog(_("Edit or paste texts"), width="large")(edit_texts)()
    elif sharing:
        st.dialog(_("Share"), width="large")(share_panel)(script.url_path)
    elif forgetting:
        st.dialog(_("Forget my work"))(_confirm_forgetting)()
    script.run()


def _about(name: str) -> str:
    """A built-in corpus's credit, or what was found in the visitor's own."""
    if name in BUILT_IN:
        return _(BUILT_IN[name].credit)
    corpus = named(name)
    return _("Texts: {n:,}. With a label: {labelled:,}.", n=len(corpus), labelled=corpus.n_labelled)


def _say_what_was_lost() -> None:
    if work_was_lost():
        message = _(
            "Your files, texts and models are gone: they are kept for two hours after your last "
            "visit, and only while the server runs. Bring them again to go on."
        )
        show(notice(message, "problem"))


def _confirm_forgetting() -> None:
    set_language()
    message = _(
        "The server keeps your files, texts, labels and models in memory, for this browser alone, "
        "until two hours after your last visit. This removes all of them now."
    )
    show(notice(message))
    if st.button(_("Forget everything"), type="primary"):
        workspace().forget()
        view_state().forget_typed()
        st.rerun()


def _script(page: Page) -> st.Page:
    return st.Page(
        APP_FOLDER / "pages" / f"{page.name}.py",
        title=_(page.title),
        url_path=page.name.replace("_", "-"),
        default=page.name == "weights",
    )
