"""`textlab topics`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from textlab.commands.options import File, Raw, TextColumn, with_reading_options
from textlab.commands.terminal import progress_bar, remark, show_table
from textlab.errors import TextlabError
from textlab.i18n import _

if TYPE_CHECKING:
    from textlab.models.topics.topic_model import TopicModel
    from textlab.tables.analysis.classifying import Predictions


@with_reading_options
def topics(
    context: typer.Context,
    file: File,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", help="Save every row with its topic: .xlsx, .csv and so on."
        ),
    ] = None,
    report: Annotated[Path | None, typer.Option(help="Save a report, as one .html file.")] = None,
    n_topics: Annotated[
        int | None, typer.Option("--topics", "-n", min=1, help="How many. Default: what suits.")
    ] = None,
    text_column: TextColumn = None,
    raw: Raw = False,
) -> None:
    """Find what the texts of a file are about."""
    import numpy as np

    from textlab.commands import files
    from textlab.models.topics.topic_model import TopicModel
    from textlab.tables.analysis.classifying import classify_texts
    from textlab.tables.analysis.results import Analysis
    from textlab.tables.analysis.topic_columns import results_of

    if report and report.suffix.lower() not in (".html", ".htm"):
        raise TextlabError(_("The report's name must end in .html."))
    for path in filter(None, (output, report)):
        files.check_output(path, file)
    table = files.read(file, context.params, output)
    files.report_read(table)
    texts, sentiment_model = table.frame[table.text_column], files.sentiment_model()
    with progress_bar(_("Finding the topics")) as progress:
        model = TopicModel(n_topics).fit(texts, progress=progress)
    if not model.uses_sentences_:
        remark(_("Without the sentence model, the topics come from TF-IDF alone."))
    with progress_bar(_("Classifying")) as progress:
        sentiment = classify_texts(texts, sentiment_model, progress)

    found = results_of(model, np.arange(len(texts)), len(texts))
    analysis = Analysis(file.name, texts, table, sentiment, found)
    if output:
        files.write(table, analysis.columns(), output, raw)
    if report:
        files.write_report(analysis, report)
    _list_topics(model, sentiment)
    if wordless := int((model.labels_ < 0).sum()):
        remark(_("Rows without words, and so without a topic: {n:,}.", n=wordless))
    if copies := int(analysis.duplicates.is_copy.sum()):
        remark(_("Rows that repeat an earlier one, exactly or nearly: {n:,}.", n=copies))


def _list_topics(model: "TopicModel", sentiment: "Predictions") -> None:
    from textlab.charts.blocks import number, percent
    from textlab.models.groups.shares import overall

    groups = [
        overall(topic.name, sentiment.names[model.labels_ == place])
        for place, topic in enumerate(model.topics_)
    ]
    show_table(
        [_("Topic"), _("Rows"), _("Negative"), _("Key phrases")],
        [
            [
                topic.name,
                number(topic.size),
                f"{group.negative}/{group.judged}"
                if group.is_mostly_unjudged
                else percent(group.share, 0),
                ", ".join(phrase.text for phrase in topic.phrases[:5]),
            ]
            for topic, group in zip(model.topics_, groups, strict=True)
        ],
    )
