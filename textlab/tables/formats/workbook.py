"""Excel and OpenDocument workbooks."""

import datetime
import re
import zipfile
import zlib
from dataclasses import replace
from typing import IO, Any

import python_calamine as calamine

from textlab.errors import TextlabError, choose
from textlab.i18n import _
from textlab.tables.layout import MAX_TITLE_ROWS, build_table
from textlab.tables.limits import Limits
from textlab.tables.table import ReadOptions, Table

_MAX_AREA = 50_000_000
"""The most cells between A1 and a sheet's last value. Each takes memory, even if it is empty."""

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s[^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>')
_SHARED_CELL = re.compile(rb' t="s"[^>]*>\s*<(?:\w+:)?v>(\d+)')
_SHARED_TEXT = re.compile(rb"<(?:\w+:)?si\b")


def read_workbook(stream: IO[bytes], options: ReadOptions, limits: Limits) -> Table:
    """One sheet. A formula gives the value that was saved with it."""
    try:
        notes = _inspect(stream, limits) if zipfile.is_zipfile(stream) else ()
        stream.seek(0)
        with calamine.CalamineWorkbook.from_filelike(stream) as book:
            sheets = {
                s.name: s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet
            }
            if options.sheet is None:
                shown = [
                    n for n, s in sheets.items() if s.visible == calamine.SheetVisibleEnum.Visible
                ]
            else:
                shown = [choose(_("sheet"), options.sheet, sheets).name]
            sheet = _main_sheet(
                [book.get_sheet_by_name(n, load_merged_cells=False) for n in shown or sheets]
            )
    except calamine.PasswordError:
        raise TextlabError(_("This workbook has a password. Save a copy without one.")) from None
    except (calamine.CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise TextlabError(
            _("This file is damaged, or is not a workbook. Unpack it, or save it as .xlsx or .csv.")
        ) from None

    limits.check_shape(sheet.height - MAX_TITLE_ROWS, sheet.width)
    cells = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    table, positions = build_table((list(map(_as_text, row)) for row in cells), options, limits)
    rows = [cells[number - 1] for number in table.row_numbers.tolist()]
    typed = {
        name: [row[i].value if isinstance(row[i], calamine.CellError) else row[i] for row in rows]
        for name, i in zip(table.frame.columns, positions, strict=True)
        if not all(isinstance(row[i], str) for row in rows)
    }
    notes += table.notes
    if options.sheet is None and (others := [name for name in sheets if name != sheet.name]):
        notes += (
            _(
                "Only the sheet {sheet!r} was read. The others: {others}.",
                sheet=sheet.name,
                others=", ".join(others),
            ),
        )
    return replace(
        table,
        format="excel",
        sheet=sheet.name,
        sheets=tuple(sheets),
        notes=notes,
        typed_cells=typed,
        workbook=_own_bytes(stream),
    )


def _own_bytes(stream: IO[bytes]) -> bytes | None:
    if (
        not zipfile.is_zipfile(stream)
        or "xl/workbook.xml" not in zipfile.ZipFile(stream).namelist()
    ):
        return None
    stream.seek(0)
    return stream.read()


def _main_sheet(sheets: list[calamine.CalamineSheet]) -> calamine.CalamineSheet:
    """The first sheet that is not small beside the others, as a cover or a summary is."""
    if not sheets:
        raise calamine.CalamineError
    largest = max(sheet.height * sheet.width for sheet in sheets)
    return next(sheet for sheet in sheets if 2 * sheet.height * sheet.width >= largest)


def _inspect(stream: IO[bytes], limits: Limits) -> tuple[str, ...]:
    """Refuse what would fill the memory, before any of it is built; give a note on any formulas.

    A small workbook can be huge in three ways: it compresses well, many cells share one long text,
    or one value lies far from the others.
    """
    with zipfile.ZipFile(stream) as archive:
        limits.check(unpacked_megabytes=sum(part.file_size for part in archive.infolist()) / 1e6)
        lengths: list[int] = []
        shared: list[int] = []
        has_formulas = False
        for name in archive.namelist():
            xml = archive.read(name)  # Also fails if a part is larger than it claims.
            if name.lower().endswith("sharedstrings.xml"):
                lengths = list(map(len, _SHARED_TEXT.split(xml)[1:]))
            elif "worksheets/" in name and name.endswith(".xml"):
                limits.check(rows=xml.count(b"</row>") / 5)
                _check_area(xml)
                has_formulas |= b"</f>" in xml
                shared += map(int, _SHARED_CELL.findall(xml))
    limits.check(unpacked_megabytes=sum(lengths[i] for i in shared if i < len(lengths)) / 1e6)
    note = _("Formulas were read as the values saved with them; one without a value is empty.")
    return (note,) if has_formulas else ()


def _check_area(xml: bytes) -> None:
    columns, height = set(), 0
    for cell in _FILLED_CELL.finditer(xml):
        columns.add(cell[1])
        height = max(height, int(cell[2]))
    last = max(columns, key=lambda letters: (len(letters), letters), default=b"A")
    width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(last)))
    if width * height > _MAX_AREA:
        raise TextlabError(
            _(
                "A sheet reaches to column {column} and row {row:,}, which is too large to open. "
                "Delete the cells outside your table, or save it as CSV.",
                column=last.decode(),
                row=height,
            )
        )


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
