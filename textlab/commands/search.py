"""`textlab search`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import typer

from textlab.commands.fetch import require_sentence_model
from textlab.commands.options import TextColumn, with_reading_options
from textlab.commands.terminal import progress_bar, remark, show_table
from textlab.errors import TextlabError
from textlab.i18n import _

EXCERPT_LENGTH = 100


@with_reading_options
def search(
    context: typer.Context,
    source: Annotated[
        Path,
        typer.Argument(
            metavar="FILE_OR_FOLDER", help="A table, a document, or a folder or zip of documents."
        ),
    ],
    query: Annotated[str, typer.Argument(help="What to look for, in quotes.")],
    k: Annotated[int, typer.Option("-k", "--top", min=1, help="How many results to list.")] = 10,
    scoring: Annotated[
        str, typer.Option(help="bm25, a SMART pair such as lnc.ltc, sentences or hybrid.")
    ] = "bm25",
    stem: Annotated[
        str | None,
        typer.Option(help="A language, or none. Default: english or portuguese, as the texts are."),
    ] = None,
    stop_words: Annotated[
        str | None, typer.Option(help="english or portuguese, to leave its grammar words out.")
    ] = None,
    split: Annotated[
        str | None,
        typer.Option(help="file or paragraph. Default: file, but paragraph for a single document."),
    ] = None,
    text_column: TextColumn = None,
) -> None:
    """List the rows or documents that best answer a query, with the matches in [brackets]."""
    from textlab.similarity.concordance import Concordance
    from textlab.similarity.results import why_no_result
    from textlab.similarity.search import SearchIndex
    from textlab.text.cleaning import steps_of
    from textlab.text.stop_words import language_of

    if not query.strip():
        raise TextlabError(_("The query is empty."))
    heading, names, texts = _read(source, split, context.params)
    if scoring in ("sentences", "hybrid"):
        require_sentence_model()
    stem = None if stem == "none" else stem or language_of(texts)
    with progress_bar(_("Indexing")) as progress:
        index = SearchIndex(scoring, stem, stop_words).fit(texts, progress=progress)
    (scores,), (ranking,) = index.search([query], len(texts))
    found = ranking[ranking >= 0].tolist()
    if not found:
        remark(why_no_result(index.scoring_.explain(query, [0])[0].terms))
        return

    lines, steps = [], steps_of("standard", stop_words, stem)
    for place, explanation in enumerate(index.scoring_.explain(query, found[:k])):
        concordance = Concordance(explanation.passage or texts[found[place]], steps)
        stretches = concordance.excerpt(explanation.matches, EXCERPT_LENGTH)
        marked = "".join(f"[{text}]" if term else text for text, term in stretches)
        lines.append([str(place + 1), f"{scores[place]:.3f}", names[found[place]], marked])
    show_table([_("rank"), _("score"), heading, _("text")], lines)
    if len(found) > k:
        remark(_("These are the first {n:,} of {total:,}. -k lists more.", n=k, total=len(found)))


def _read(
    source: Path, split: str | None, settings: Mapping[str, Any]
) -> tuple[str, list[str], list[str]]:
    """What the texts' names are called, their names, and the texts."""
    from textlab.commands import files
    from textlab.tables.documents import load_documents

    if not (split or _holds_documents(source)):
        table = files.read(source, settings, None)
        files.report_read(table)
        return _("row"), list(map(str, table.row_numbers)), table.frame[table.text_column].tolist()
    is_single = source.is_file() and source.suffix.lower() != ".zip"
    with progress_bar(_("Reading")) as progress:
        split = split or ("paragraph" if is_single else "file")
        documents = load_documents(source, split, progress=progress)
    for line in documents.notes:
        remark(line)
    titles = documents.frame["title"]
    if split == "paragraph":
        titles = titles + " ¶" + (titles.groupby(titles).cumcount() + 1).astype(str)
    return _("document"), titles.tolist(), documents.frame["text"].tolist()


def _holds_documents(source: Path) -> bool:
    from textlab.tables.documents import holds_documents

    if not source.is_file():
        return source.is_dir()
    with source.open("rb") as stream:
        return holds_documents(source.name, stream)
