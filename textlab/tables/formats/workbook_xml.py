"""What only the XML inside a workbook tells: its true size, its number formats, and so on."""

import html
import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree import ElementTree

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.tables.formats.archives import unpack
from textlab.tables.formats.number_formats import BUILT_IN, Formatter, formatter
from textlab.tables.limits import Limits

Merged = tuple[tuple[int, int], tuple[int, int]]
"""The row and column, from 0, of a range's first cell and of its last."""

_MAX_AREA = 50_000_000
"""The most cells between A1 and a sheet's last value. Each takes memory, even if it is empty."""

_CELL = rb"<(?:\w{1,20}:)?c\s"
_PLACE = rb'[^<>]{0,200}?\br="([A-Z]{1,3})(\d{1,9})"'
_FILLED_CELL = re.compile(_CELL + _PLACE + rb"[^<>]{0,200}(?<!/)>")
_STYLED_CELL = re.compile(_CELL + rb'(?=[^<>]{0,200}?\bs="(\d{1,9})")' + _PLACE)
_SHARED_CELL = re.compile(rb' t="s"[^<>]{0,200}>\s*<(?:\w{1,20}:)?v>(\d{1,9})')
_SHARED_TEXT = re.compile(rb"<(?:\w{1,20}:)?si\b")
_ODS_ELEMENT = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^<>]*)")
_ODS_ATTRIBUTE = re.compile(rb'table:([\w-]{1,30})="([^"]{0,500})"')


@dataclass(frozen=True)
class Contents:
    """What a workbook's sheets hold, beside values."""

    formulas: bool = False
    merged_cells: bool = False


def inspect(archive: zipfile.ZipFile, limits: Limits) -> Contents:
    """Refuse what would fill the memory, before any of it is built.

    A small workbook can be huge in three ways: it compresses well, many cells share one long text,
    or one value lies far from the others.
    """
    limits.check(unpacked_megabytes=sum(part.file_size for part in archive.infolist()) / 1e6)
    lengths: list[int] = []
    shared: list[int] = []
    formulas = merged_cells = False
    for part in archive.infolist():
        xml = unpack(archive, part, limits).getvalue()  # Fails if it is larger than it claims.
        if part.filename.lower().endswith("styles.xml"):
            limits.check(markup_megabytes=len(xml) / 1e6)
        elif part.filename.lower().endswith("sharedstrings.xml"):
            limits.check(cells=xml.count(b"si>") / 10)
            lengths = list(map(len, _SHARED_TEXT.split(xml)[1:]))
        elif "worksheets/" in part.filename and part.filename.endswith(".xml"):
            limits.check(rows=xml.count(b"</row>") / 5, cells=xml.count(b"</c>") / 5)
            _check_area(xml)
            formulas |= b"</f>" in xml
            merged_cells |= b"mergeCell " in xml
            shared += map(int, _SHARED_CELL.findall(xml))
    limits.check(unpacked_megabytes=sum(lengths[i] for i in shared if i < len(lengths)) / 1e6)
    return Contents(formulas, merged_cells)


def formatted_cells(content: bytes, sheet: str) -> Iterator[tuple[int, int, Formatter]]:
    """The row, column (both from 0) and formatter of each cell that is a code or a percentage."""
    archive = zipfile.ZipFile(io.BytesIO(content))
    if "xl/styles.xml" not in archive.namelist():
        return
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    listed = styles.iterfind("{*}numFmts/{*}numFmt")
    codes = BUILT_IN | {code.get("numFmtId", ""): code.get("formatCode", "") for code in listed}
    formatters = {
        str(i).encode(): found
        for i, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        if (found := formatter(codes.get(style.get("numFmtId", ""), "")))
    }
    if formatters:
        from textlab.tables.excel.package import Package

        package = Package(content)
        for cell in _STYLED_CELL.finditer(package.read(package.sheets()[sheet])):
            if cell[1] in formatters:
                yield int(cell[3]) - 1, _column_number(cell[2]) - 1, formatters[cell[1]]


def merged_in_opendocument(archive: zipfile.ZipFile, sheet: str) -> Iterator[Merged]:
    """The cells of an .ods sheet that are merged downwards, which calamine does not report."""
    xml = archive.read("content.xml") if "content.xml" in archive.namelist() else b""
    name, row, next_row, column = "", 0, 0, 0
    for element in _ODS_ELEMENT.finditer(xml if b"rows-spanned" in xml else b""):
        attributes = dict(_ODS_ATTRIBUTE.findall(element[2]))
        if element[1] == b"table":
            name, next_row = html.unescape(attributes.get(b"name", b"").decode()), 0
        elif element[1] == b"table-row":
            row, column = next_row, 0
            next_row += int(attributes.get(b"number-rows-repeated", 1))
        else:
            if name == sheet and (rows := int(attributes.get(b"number-rows-spanned", 1))) > 1:
                yield (row, column), (row + rows - 1, column)
            column += int(attributes.get(b"number-columns-repeated", 1))


def _check_area(xml: bytes) -> None:
    columns, height = set(), 0
    for cell in _FILLED_CELL.finditer(xml):
        columns.add(cell[1])
        height = max(height, int(cell[2]))
    last = max(columns, key=_column_number, default=b"A")
    if _column_number(last) * height > _MAX_AREA:
        raise TextlabError(
            _(
                "A sheet reaches to column {column} and row {row:,}, which is too large to open. "
                "Delete the cells outside your table, or save it as CSV.",
                column=last.decode(),
                row=height,
            )
        )


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
