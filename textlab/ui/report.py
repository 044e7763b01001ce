"""The two downloads that Topics, Groups and Tag end with: the report, and every row."""

from functools import partial
from pathlib import PurePath

import streamlit as st

from textlab.charts.blocks import note
from textlab.charts.report import report_html
from textlab.i18n import _
from textlab.tables.analysis.results import Analysis
from textlab.tables.transfers import write_analysis
from textlab.ui.cached.tags import tag_results
from textlab.ui.cached.topics import topic_results, topics_of
from textlab.ui.cached.verdicts import verdicts_of
from textlab.ui.corpus import Corpus
from textlab.ui.page import guarded, section
from textlab.ui.tasks import outcome
from textlab.ui.widgets import show, toolbar
from textlab.ui.your_file.download import download_table, on_demand

_WANTS_TOPICS = "wants topics"


def offer_report(corpus: Corpus, shows_progress: bool = True) -> None:
    """A section with both downloads, if the texts are the visitor's own. Nothing is written yet.

    A page that already draws the progress of the verdicts turns off `shows_progress`.
    """
    if corpus.private and (part := section("report", _("Take it with you"))):
        with part, guarded():
            _downloads(corpus, shows_progress)


def _downloads(corpus: Corpus, shows_progress: bool) -> None:
    """The table never waits for the other parts, as it is how a visitor saves their labels."""
    contents = _(
        "The report is one page with the charts, quotes and method, which opens offline and "
        "prints. The table has every row with its sentiment, topic, tag and duplicate mark."
    )
    show(note(contents))
    sentiment = topics = None
    with guarded():
        task = verdicts_of(corpus)
        sentiment = outcome("verdicts", task, _("Classifying")) if shows_progress else task.ready()
    with guarded():
        if corpus.made.get(_WANTS_TOPICS) and not topic_results(corpus):
            topics_of(corpus)
        topics = topic_results(corpus)
    texts, tags = corpus.frame["text"], tag_results(corpus)
    analysis = Analysis(corpus.title, texts, corpus.table, sentiment, topics, tags)

    with toolbar():
        st.download_button(
            _("Download the report"),
            on_demand(partial(report_html, analysis), corpus.is_small),
            f"{PurePath(corpus.title).stem}-report.html",
            "text/html",
            type="primary",
            on_click="ignore",
            disabled=sentiment is None,
        )
        if not (topics or corpus.made.get(_WANTS_TOPICS)):
            st.button(
                _("Add the topics"), on_click=corpus.made.update, args=({_WANTS_TOPICS: True},)
            )
    table, write = analysis.as_table(), partial(write_analysis, analysis)
    download_table(corpus, table, table.frame, write, corpus.key, "analysis")
    if sentiment is None:
        show(note(_("Until every row is classified, the table has no sentiment.")))
