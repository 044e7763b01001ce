"""How a file was read, and what is in doubt, in words for the user."""

from textlab.i18n import N_, _
from textlab.tables.table import Table

_MAYBE_DATA = N_("{row!r} was taken for the header. If it is data, add {option}.")
_MAYBE_HEADER = N_("{row!r} was taken for data. If it is the header, add {option}.")


def describe(table: Table) -> str:
    """How the file was read, in one line."""
    formats = {"excel": "Excel", "jsonl": "JSON", "parquet": "Parquet"}
    parts = [formats.get(table.format, table.format.upper())]
    if table.format == "lines":
        parts = [_("one text on each line")]
    if table.format == "csv":
        parts.append(_("separator {character!r}", character=table.separator))
    if table.sheet:
        parts.append(_("sheet {name!r}", name=table.sheet))
    if table.encoding:
        parts.append(table.encoding)
    if not table.header:
        parts.append(_("no header"))
    return _("Rows read: {rows:,} ({how}).", rows=len(table.frame), how=", ".join(parts))


def remarks(table: Table) -> list[str]:
    """All that a command says about how it read a file."""
    columns = _("Text: {name!r}.", name=table.text_column)
    if table.label_column:
        columns += " " + _("Labels: {name!r}.", name=table.label_column)
    return [
        f"{describe(table)} {columns}",
        *table.notes,
        *doubts(table, "--header", "--no-header"),
    ]


def first_row(table: Table) -> str:
    """The start of the row that is, or might be, the header."""
    cells = table.frame.columns if table.header else table.frame.iloc[0]
    return " | ".join(cell[:80] for cell in cells[:10] if cell)[:80]


def text_doubt(table: Table) -> str:
    """A warning if the texts may be missing; else ""."""
    warning = _(
        "No column holds sentences. {name!r} was taken for the text: choose another if it is not.",
        name=table.text_column,
    )
    return warning if table.text_in_doubt else ""


def doubts(table: Table, header: str, no_header: str) -> list[str]:
    """What could be read another way, and the option that does so."""
    found = [text_doubt(table)] if table.text_in_doubt else []
    if table.header_in_doubt:
        message, option = (_MAYBE_DATA, no_header) if table.header else (_MAYBE_HEADER, header)
        found.append(_(message, row=first_row(table), option=option))
    return found
