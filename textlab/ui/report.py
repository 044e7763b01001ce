"""The two downloads that Topics, Groups and Tag end with: the report, and every row."""

from functools import partial
from pathlib import PurePath

import streamlit as st

from textlab.charts.blocks import note
from textlab.charts.report import report_html
from textlab.i18n import _
from textlab.tables.findings import Findings
from textlab.tables.transfers import write_findings
from textlab.ui.cached.verdicts import verdicts_of
from textlab.ui.corpus import Corpus
from textlab.ui.page import guarded, section
from textlab.ui.tasks import required
from textlab.ui.widgets import show
from textlab.ui.your_file.download import download_table, on_demand


def offer_report(corpus: Corpus) -> None:
    """A section with both downloads, if the texts are the visitor's own. Nothing is written yet."""
    if corpus.private and (part := section("report", _("Take it with you"))):
        with part, guarded():
            _downloads(corpus)


def _downloads(corpus: Corpus) -> None:
    sentiment = required("verdicts", verdicts_of(corpus), _("Classifying"))
    findings = Findings(corpus.title, corpus.frame["text"], corpus.table, sentiment)
    contents = _(
        "The report is one page with the charts, quotes and method, which opens offline and "
        "prints. The table has every row with its sentiment, topic, tag and duplicate mark."
    )
    show(note(contents))
    st.download_button(
        _("Download the report"),
        on_demand(partial(report_html, findings), corpus.is_small),
        f"{PurePath(corpus.title).stem}-report.html",
        "text/html",
        type="primary",
        on_click="ignore",
    )
    table = findings.as_table()
    write = partial(write_findings, findings)
    download_table(corpus, table, table.frame, write, corpus.key, "findings")
