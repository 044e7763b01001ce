"""Excel and OpenDocument workbooks."""

import datetime
import zipfile
from dataclasses import replace
from itertools import islice
from typing import IO, Any

import python_calamine as calamine

from textlab.errors import TextlabError, choose
from textlab.i18n import _
from textlab.tables.columns.cells import Row, is_prose
from textlab.tables.formats.workbook_xml import (
    Contents,
    Merged,
    formatted_cells,
    inspect,
    merged_in_opendocument,
)
from textlab.tables.layout.building import build_table
from textlab.tables.layout.header import MAX_TITLE_ROWS
from textlab.tables.limits import Limits
from textlab.tables.table import ReadOptions, Table

_JUDGED_ROWS = 200
_MANY_SENTENCES = 5


def read_workbook(
    stream: IO[bytes], archive: zipfile.ZipFile | None, options: ReadOptions, limits: Limits
) -> Table:
    """One sheet of `stream`, which is also open as `archive` unless it is an old .xls file.

    A formula gives the value that was saved with it.
    """
    contents = inspect(archive, limits) if archive else Contents(merged_cells=True)
    stream.seek(0)
    content = stream.read()
    try:
        sheet, names = _open_sheet(stream, options.sheet, contents.merged_cells)
        limits.check_shape(sheet.height - MAX_TITLE_ROWS, sheet.width)
        values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        shown = [list(map(_as_text, row)) for row in values]
        for row, column, show in formatted_cells(content, sheet.name) if archive else ():
            value = values[row][column] if row < len(values) and column < len(values[row]) else ""
            if type(value) in (int, float):
                shown[row][column] = show(shown[row][column])
        merged = list(sheet.merged_cell_ranges or ()) if contents.merged_cells else []
        merged += merged_in_opendocument(archive, sheet.name) if archive else ()
    except TextlabError:
        raise
    except calamine.PasswordError:
        raise TextlabError(_("This workbook has a password. Save a copy without one.")) from None
    except (calamine.CalamineError, SyntaxError, KeyError, ValueError, RuntimeError):
        raise TextlabError(
            _("This file is damaged, or is not a workbook. Unpack it, or save it as .xlsx or .csv.")
        ) from None
    _fill_merged_cells(merged, shown, limits)
    table = build_table(iter(shown), options, limits)

    notes = list(table.notes)
    if contents.formulas:
        notes.insert(
            0, _("Formulas were read as the values saved with them; one without a value is empty.")
        )
    if options.sheet is None and (others := [name for name in names if name != sheet.name]):
        notes.append(
            _(
                "Only the sheet {sheet!r} was read. The others: {others}.",
                sheet=sheet.name,
                others=", ".join(others),
            )
        )
    return replace(
        table,
        format="excel",
        sheet=sheet.name,
        sheets=names,
        notes=tuple(notes),
        workbook=content,
    )


def _open_sheet(
    stream: IO[bytes], wanted: str | None, merged_cells: bool
) -> tuple[calamine.CalamineSheet, tuple[str, ...]]:
    """The sheet to read, and the names of all.

    Unless one is `wanted`, it is the first that is not small beside the others, as a cover is, nor
    without a sentence while another has many, as a sheet of totals is.
    """
    stream.seek(0)
    with calamine.CalamineWorkbook.from_filelike(stream) as book:
        known = {
            s.name: s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet
        }
        if wanted is None:
            names = [n for n, s in known.items() if s.visible == calamine.SheetVisibleEnum.Visible]
        else:
            names = [choose(_("sheet"), wanted, known).name]
        sheets = [book.get_sheet_by_name(n, load_merged_cells=merged_cells) for n in names or known]
    if not sheets:
        raise calamine.CalamineError
    if len(sheets) > 1 and max(counts := list(map(_count_sentences, sheets))) >= _MANY_SENTENCES:
        sheets = [sheet for sheet, count in zip(sheets, counts, strict=True) if count]
    largest = max(sheet.height * sheet.width for sheet in sheets)
    return next(s for s in sheets if 2 * s.height * s.width >= largest), tuple(known)


def _count_sentences(sheet: calamine.CalamineSheet) -> int:
    cells = (cell for row in sheet.to_python(nrows=_JUDGED_ROWS) for cell in row)
    sentences = (cell for cell in cells if isinstance(cell, str) and is_prose(cell))
    return len(list(islice(sentences, _MANY_SENTENCES)))


def _fill_merged_cells(merged: list[Merged], shown: list[Row], limits: Limits) -> None:
    """Give the value of a cell that is merged downwards to each row beside it that has any."""
    used = [any(row) for row in shown] if merged else []
    cells = characters = 0
    for (top, left), (bottom, _right) in merged:
        if top < len(shown) and left < len(shown[top]):
            rows = [row for row in range(top + 1, min(bottom + 1, len(shown))) if used[row]]
            cells += min(bottom, len(shown)) - top
            characters += len(rows) * len(shown[top][left])
            limits.check(cells=cells, unpacked_megabytes=characters / 1e6)
            for row in rows:
                shown[row][left] = shown[top][left]


def _as_text(cell: Any) -> str:
    """A cell as a spreadsheet shows it by default, with dates in ISO form."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() and abs(cell) < 1e21 else f"{cell:.15g}"
    if isinstance(cell, datetime.datetime):
        return cell.isoformat(" ")
    return cell.value if isinstance(cell, calamine.CellError) else str(cell)
