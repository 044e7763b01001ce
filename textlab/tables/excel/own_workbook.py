"""The user's own workbook, with columns added to one sheet.

The new cells are written into the sheet's XML, and the other parts are copied. A library that
loads the workbook and saves it again would drop charts and the saved values of formulas.
"""

import heapq
import io
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from typing import IO, Any
from xml.sax.saxutils import escape

import pandas as pd
from lxml import etree
from openpyxl.utils import column_index_from_string, get_column_letter
from openpyxl.worksheet.cell_range import CellRange

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.tables.columns.names import unique_names
from textlab.tables.excel.new_workbook import MAX_COLUMNS, column_width, copy_values
from textlab.tables.excel.package import (
    Element,
    Package,
    Row,
    Sheet,
    has_value,
    open_xlsx,
    parse,
    style_of,
)
from textlab.tables.table import Table

_PLAIN_WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"
# What XML cannot hold is written as _x0007_, so text of that very form needs an escape too.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_DOLLARS = re.compile(r"(?<=:\$)[A-Z]+(?=\$\d+$)")


def add_columns(table: Table, added: pd.DataFrame, stream: IO[bytes]) -> None:
    """Write the table's workbook with `added` to the right of its cells, each row in its place."""
    package, tab = _as_xlsx(table)
    if len(added.columns):
        _add(package, tab, table, added)
    _drop_macros(package)
    package.save(stream)


def what_is_lost(table: Table) -> list[str]:
    """What `add_columns` cannot keep or do, in words for the user."""
    package, lost = open_xlsx(table.workbook), []
    if package is None:
        lost.append(
            _(
                "Every sheet's values are kept, but not formatting, links, formulas or charts. To "
                "keep those, save your workbook as .xlsx and use that."
            )
        )
    elif package.related(package.book, "vbaProject"):
        lost.append(_("Macros are not kept, since an .xlsx file cannot hold them."))
    if package and package.related("", "origin"):
        lost.append(_("The workbook's digital signature will no longer be valid."))
    if not table.header_row_numbers:
        lost.append(_("The sheet has no row of names, so the added columns have none either."))
    return lost


def _as_xlsx(table: Table) -> tuple[Package, int]:
    """The workbook, and the place of the table's sheet among its tabs."""
    if package := open_xlsx(table.workbook):
        return package, list(package.sheets()).index(str(table.sheet))
    names = copy_values(io.BytesIO(table.workbook or b""), copy := io.BytesIO())
    return Package(copy.getvalue()), names.index(str(table.sheet))


def _add(package: Package, tab: int, table: Table, added: pd.DataFrame) -> None:
    part = list(package.sheets().values())[tab]
    header_row = min(table.header_row_numbers, default=0)
    sheet = Sheet(package.read(part))
    lists = list(package.related(part, "table").values())
    last = _last_column(sheet, [parse(package.read(name)) for name in lists])
    columns = range(last + 1, last + 1 + added.shape[1])
    if columns.stop > MAX_COLUMNS + 1:
        raise TextlabError(_("This sheet has no room for more columns. Save the table as CSV."))

    # Sorting by a filter moves only the columns inside it, so the new ones must be inside.
    names = [str(name) for name in added.columns]
    for excel_table in map(package.edit, lists):
        cells = _range(excel_table)
        if cells.min_row in table.header_row_numbers and cells.max_col == last:
            header_row = cells.min_row
            names = _extend_table(excel_table, names)
    if (sheet_filter := sheet.layout.find("{*}autoFilter")) is not None:
        _extend_filter(package, tab, sheet_filter, columns[-1])
    for drawing in package.related(part, "drawing").values():
        _move_drawings(package.edit(drawing), columns)
    fitted = dict(zip(columns, added.items(), strict=True))
    if last in table.column_numbers and not _has_settings(sheet.layout, last):
        # Its texts could run on into the empty cells beside them, and now would be cut off.
        fitted[last] = "", table.frame.iloc[:, table.column_numbers.index(last)]
    widths = {c: column_width([name, *cells[:200]]) for c, (name, cells) in fitted.items()}
    _set_widths(sheet.layout, widths)
    for dimension in sheet.layout.iterfind("{*}dimension"):
        _widen(dimension, columns[-1])

    values = dict(zip(table.row_numbers.tolist(), added.to_numpy(object).tolist(), strict=True))
    if header_row:
        values[header_row] = names
    package.replace(part, sheet.with_rows(_filled(sheet, values, columns, header_row)))


def _last_column(sheet: Sheet, excel_tables: list[Element]) -> int:
    """The last column that a value, a merged range or a table takes up."""
    ranges = [*sheet.layout.iterfind("{*}mergeCells/{*}mergeCell"), *excel_tables]
    # A banner merged across the whole sheet is no reason to refuse it.
    last = max((c for r in ranges if (c := _range(r).max_col) < MAX_COLUMNS), default=0)
    for row in sheet.rows():
        last = max([last, *(c for c, cell in row.cells.items() if c > last and has_value(cell))])
    return int(last)


def _filled(
    sheet: Sheet, values: Mapping[int, Sequence[Any]], columns: range, header_row: int
) -> Iterator[Row]:
    """The sheet's rows with the new cells. The new names take the style of the last old one."""
    number, prefix = attrgetter("number"), sheet.prefix.decode()
    letters = [get_column_letter(column) for column in columns]
    wanted = (Row(n, b"", {}) for n in sorted(values))  # A file leaves its empty rows out.
    for n, (row, *_wanted) in groupby(heapq.merge(sheet.rows(), wanted, key=number), number):
        named = [c for c, cell in row.cells.items() if has_value(cell)] if n == header_row else []
        style = style_of(row.cells[max(named)]) if named else 0
        for column, letter, value in zip(columns, letters, values.get(n, ()), strict=False):
            if cell := _cell(f"{letter}{n}", value, style, prefix):
                row.cells[column] = cell.encode(errors="replace")
        yield row


def _cell(place: str, value: Any, style: int, x: str) -> str:
    """A number, or a text that is never run as a formula; "" for an empty cell."""
    opening = f'<{x}c r="{place}"' + (f' s="{style}"' if style else "")
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{opening}><{x}v>{value}</{x}v></{x}c>" if math.isfinite(value) else ""
    if pd.isna(value) or value == "":
        return ""
    text = f'<{x}t xml:space="preserve">{escape(_writable(str(value)))}</{x}t>'
    return f'{opening} t="inlineStr"><{x}is>{text}</{x}is></{x}c>'


def _writable(text: str) -> str:
    return _UNWRITABLE.sub(lambda character: f"_x{ord(character[0]):04X}_", text)


def _range(element: Element) -> CellRange:
    return CellRange(element.get("ref"))


def _widen(element: Element, last: int) -> str:
    """Let a range such as A1:C9 or A:C reach the column `last`, and give its last letter."""
    start, _colon, end = element.get("ref", "").partition(":")
    if not (corner := re.fullmatch(r"([A-Z]{1,3})(\d*)", end or start)):
        return str(get_column_letter(last))
    letter = str(get_column_letter(max(column_index_from_string(corner[1]), last)))
    element.set("ref", f"{start}:{letter}{corner[2]}")
    return letter


def _extend_table(excel_table: Element, names: list[str]) -> list[str]:
    """Add columns to a range formatted as a table, whose names must differ in more than case."""
    listed = excel_table.find("{*}tableColumns")
    taken = {column.get("name").lower() for column in listed}
    names = unique_names(names, [name for name in names if name.lower() in taken] + [*taken])
    last = _range(excel_table).max_col + len(names)
    for number, name in enumerate(names, 1 + max(int(column.get("id")) for column in listed)):
        etree.SubElement(listed, listed[0].tag, id=str(number), name=_writable(name))
    listed.set("count", str(len(listed)))
    for element in (excel_table, *excel_table.iterfind("{*}autoFilter")):
        _widen(element, last)
    return names


def _extend_filter(package: Package, tab: int, sheet_filter: Element, last: int) -> None:
    """A sheet's filter has its range written twice: in the sheet, and as a hidden name."""
    letter = _widen(sheet_filter, last)
    hidden = f".//{{*}}definedName[@name='_xlnm._FilterDatabase'][@localSheetId='{tab}']"
    for name in package.edit(package.book).iterfind(hidden):
        name.text = _DOLLARS.sub(letter, name.text or "")


def _move_drawings(drawing: Element, columns: range) -> None:
    """Charts and pictures beside the table move right, so as not to cover the new columns."""
    for anchor in drawing:
        corners = anchor.findall("{*}from/{*}col") + anchor.findall("{*}to/{*}col")
        if corners and int(corners[0].text) + 1 >= columns.start:
            for corner in corners:
                corner.text = str(min(int(corner.text) + len(columns), MAX_COLUMNS - 1))


def _has_settings(layout: Element, column: int) -> bool:
    """Whether the user gave a column a width or a style."""
    spans = layout.iterfind("{*}cols/{*}col")
    return any(int(span.get("min")) <= column <= int(span.get("max")) for span in spans)


def _set_widths(layout: Element, widths: dict[int, int]) -> None:
    """Give the new columns settings of their own. They may have been among the hidden ones."""
    tag, first, last = etree.QName(layout).namespace, min(widths), max(widths)
    if (listed := layout.find("{*}cols")) is None:
        layout.find("{*}sheetData").addprevious(listed := etree.Element(f"{{{tag}}}cols"))
    spans = [(c, c, {"width": str(width), "customWidth": "1"}) for c, width in widths.items()]
    for old in listed.findall("{*}col"):
        low, high = int(old.get("min")), int(old.get("max"))
        spans += [(low, min(high, first - 1), dict(old.attrib))]
        spans += [(max(low, last + 1), high, dict(old.attrib))]
    listed.clear()
    for low, high, settings in sorted(spans, key=lambda span: span[0]):
        if low <= high:
            etree.SubElement(listed, f"{{{tag}}}col", settings, min=str(low), max=str(high))


def _drop_macros(package: Package) -> None:
    """Excel refuses an .xlsx file that has macros, or says that it is a template."""
    package.remove(package.book, "vbaProject")
    for entry in package.edit("[Content_Types].xml"):
        if entry.get("ContentType", "").endswith(("macroEnabled.main+xml", "template.main+xml")):
            entry.set("ContentType", _PLAIN_WORKBOOK)
