"""A new workbook, for a table that did not come in an .xlsx file."""

import datetime
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import IO, Any

import pandas as pd

from textlab.i18n import _
from textlab.tables.excel.cell_types import Formatted, typed

MAX_ROWS, MAX_COLUMNS, MAX_CHARACTERS = 1_048_575, 16_384, 32_767

_DATE_FORMATS = {
    datetime.datetime: "yyyy-mm-dd hh:mm:ss",
    datetime.date: "yyyy-mm-dd",
    datetime.time: "hh:mm:ss",
    datetime.timedelta: "[h]:mm:ss",
}


def excel_obstacle(frame: pd.DataFrame) -> str:
    """Why Excel cannot hold `frame` unchanged, or "" if it can."""
    if len(frame) > MAX_ROWS or frame.shape[1] > MAX_COLUMNS:
        return _("This table has more rows or columns than Excel holds. Save it as CSV.")
    for name, column in frame.select_dtypes("str").items():
        for cell in column[column.str.len() > MAX_CHARACTERS // 2]:
            if len(cell.encode("utf-16-le")) > 2 * MAX_CHARACTERS:  # An emoji counts as two.
                return _(
                    "A cell of {name!r} has more than the {limit:,} characters that Excel holds. "
                    "Save the table as CSV.",
                    name=name,
                    limit=MAX_CHARACTERS,
                )
    return ""


def column_width(cells: Iterable[Any]) -> int:
    """Room for the longest cell, in characters."""
    return min(max(len(str(cell)) for cell in cells) + 3, 60)


def write_frame(frame: pd.DataFrame, stream: IO[bytes], to_type: Sequence[str] = ()) -> None:
    """One sheet. In the columns `to_type`, numbers and dates that came as text become values."""
    with _workbook(stream) as (book, write):
        sheet = book.add_worksheet()
        sheet.set_row(0, None, book.add_format({"bold": True}))
        sheet.freeze_panes(1, 0)
        for column, name in enumerate(frame.columns):
            cells = frame[name].tolist()
            sheet.set_column(column, column, column_width([name, *cells[:200]]))
            for row, cell in enumerate([str(name), *(typed(cells) if name in to_type else cells)]):
                write(sheet, row, column, cell)


def copy_values(source: IO[bytes], stream: IO[bytes]) -> list[str]:
    """Every sheet of an .xls, .xlsb or .ods workbook, with each value in its place.

    Gives the sheets' old names, in order: Excel refuses some names that other programs allow.
    """
    import python_calamine as calamine

    with calamine.CalamineWorkbook.from_filelike(source) as old, _workbook(stream) as (book, write):
        tabs = [s for s in old.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
        for tab in tabs:
            sheet = _add_sheet(book, tab.name)
            if tab.visible != calamine.SheetVisibleEnum.Visible:
                sheet.hide()
            values = old.get_sheet_by_name(tab.name, load_merged_cells=False)
            rows = values.to_python(skip_empty_area=False, preserve_errors=True)
            for column, cells in enumerate(zip(*rows, strict=True)):
                sheet.set_column(column, column, column_width(cells[:200]))
                for row, cell in enumerate(cells):
                    is_error = isinstance(cell, calamine.CellError)
                    write(sheet, row, column, cell.value if is_error else cell)
    return [tab.name for tab in tabs]


def _add_sheet(book: Any, name: str) -> Any:
    from xlsxwriter.exceptions import XlsxInputError

    try:
        return book.add_worksheet(name)
    except XlsxInputError:
        return book.add_worksheet()


@contextmanager
def _workbook(stream: IO[bytes]) -> Iterator[tuple[Any, Any]]:
    """A workbook that uses no temporary file, and a function that writes a cell of any type."""
    import xlsxwriter

    book = xlsxwriter.Workbook(stream, {"in_memory": True, "use_zip64": True})
    style = cache(lambda code: book.add_format({"num_format": code}) if code else None)

    def write(sheet: Any, row: int, column: int, cell: Any) -> None:
        if isinstance(cell, Formatted):
            sheet.write(row, column, cell.value, style(cell.number_format))
        elif not isinstance(cell, str):
            if not pd.isna(cell):
                sheet.write(row, column, cell, style(_DATE_FORMATS.get(type(cell))))
        elif cell.startswith("<r>") and cell.endswith("</r>"):
            # XlsxWriter would take this for its own markup, and copy it in unescaped.
            sheet.write_rich_string(row, column, "<", "r", cell[2:])
        elif cell:
            sheet.write_string(row, column, cell)  # Never a formula, a link or a number.

    yield book, write
    book.close()
