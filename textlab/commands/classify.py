"""`textlab classify`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from textlab.commands.options import File, LabelColumn, Raw, TextColumn, with_reading_options
from textlab.commands.terminal import progress_bar, remark
from textlab.errors import TextlabError
from textlab.i18n import _

if TYPE_CHECKING:
    import pandas as pd

    from textlab.runtime.threads import Progress
    from textlab.tables.analysis.classifying import Classified, Classifier, Predictions, Sentiment


@with_reading_options
def classify(
    context: typer.Context,
    file: File,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", help=".xlsx, .csv, .tsv, .jsonl or .parquet. Default: print CSV."
        ),
    ] = None,
    model: Annotated[
        str | None,
        typer.Option(
            help="A saved model or tagger, or words for the quick two-class English model. "
            "Default: negative, neutral or positive."
        ),
    ] = None,
    categories: Annotated[
        str | None, typer.Option(help='Sort the rows into your own, as in "price, delivery".')
    ] = None,
    all_questions: Annotated[
        bool, typer.Option("--all-questions", help="Classify every column of open answers.")
    ] = False,
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
    match_codes: Annotated[
        bool, typer.Option("--match-codes", help="Score 0 as negative, 1 as positive, and so on.")
    ] = False,
    raw: Raw = False,
) -> None:
    """Add a prediction, its confidence and its evidence to each row."""
    from textlab.commands import files
    from textlab.tables.analysis.classifying import against, classify_texts, results_by_question

    if model is not None and categories is not None:
        raise TextlabError(_("Give either --model or --categories."))
    if output:
        files.check_output(output, file, Path(model) if model not in (None, "words") else None)
    chosen = None if model is None else _load(model)
    table = files.read(file, context.params, output)
    questions = table.text_columns if all_questions else [table.text_column]
    if categories is not None:
        sort = _sorter(categories)
    else:
        sort = partial(classify_texts, model=chosen or files.sentiment_model())
    answers = {}
    for question in questions:
        with progress_bar(_("Classifying")) as progress:
            answers[question] = sort(table.frame[question], progress=progress)

    files.report_read(table)
    files.write(table, results_by_question(answers), output, raw)
    for question, predictions in answers.items():
        remark(f"{question}: " * all_questions + _shares(predictions))
    _report_checks(against(table, answers[table.text_column]), match_codes)
    if others := table.text_columns[len(questions) :]:
        names = ", ".join(map(repr, others))
        remark(_("There is more writing in {names}. --all-questions classifies it.", names=names))


def _load(model: str) -> "Classifier | Sentiment":
    from textlab.tables.analysis.classifying import Sentiment

    if model == Sentiment.WORDS.value:
        return Sentiment.WORDS
    from textlab.commands.fetch import ensure_sentence_model
    from textlab.models.loading import load_classifier

    loaded = load_classifier(model)
    if getattr(loaded, "uses_sentences_", False) and not ensure_sentence_model():
        raise TextlabError(_("This tagger needs the sentence model."))
    return loaded


def _sorter(categories: str) -> Callable[..., "Predictions"]:
    """What sorts a column into the categories, by their names and the column's own texts."""
    from textlab.commands.fetch import ensure_sentence_model
    from textlab.models.tagging.categories import parse_categories
    from textlab.models.tagging.tagger import Tagger
    from textlab.runtime.threads import stage
    from textlab.tables.analysis.classifying import classify_texts

    names = parse_categories(categories)
    if len(names) < 2:
        raise TextlabError(_('Name two categories or more, as in --categories "price, delivery".'))
    if not ensure_sentence_model():
        remark(_("Without the sentence model, the categories are guessed by TF-IDF alone."))

    def sort(texts: "pd.Series", progress: "Progress") -> "Predictions":
        tagger = Tagger(names).fit(texts, progress=stage(progress, 0, 0.95))
        return classify_texts(texts, tagger, stage(progress, 0.95, 1))

    return sort


def _shares(predictions: "Predictions") -> str:
    commonest = sorted(predictions.counts.items(), key=lambda item: -item[1])[:10]
    counts = [*commonest, (_("no prediction"), predictions.abstentions)]
    rows = len(predictions.names)
    return ", ".join(f"{name}: {n:,} ({n / rows:.0%})" for name, n in counts if n)


def _report_checks(classified: "Classified", match_codes: bool) -> None:
    from textlab.commands.files import accuracy

    scoring = classified.score(match_codes)
    if scoring.evaluation:
        remark(accuracy(scoring.evaluation))
    if scoring.trained_on:
        remark(
            _(
                "Not scored, because the model was trained on them: {count:,} rows.",
                count=scoring.trained_on,
            )
        )
    if classified.match.proposed and not match_codes:
        pairs = ", ".join(f"{code} = {name}" for code, name in classified.match.proposed.items())
        remark(_("If {pairs}, add --match-codes to see the accuracy.", pairs=pairs))
    elif scoring.unmatched:
        remark(
            _(
                "Not scored, because the model has no class for their label: {count:,} rows.",
                count=scoring.unmatched,
            )
        )
    if classified.has_other_labels:
        remark(_("The file's labels are not this model's classes. textlab train learns them."))
    if classified.rating:
        remark(classified.rating.summary)
    if classified.is_unsuited:
        remark(
            _(
                "This model does not suit the file: it knows too few of its words. textlab train "
                "learns from your labels, and --categories needs none."
            )
        )
