"""The inside of an .xlsx file: a zip archive of XML parts that refer to one another (ECMA-376)."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import IO, Any, TypeAlias
from urllib.parse import unquote

from lxml import etree
from openpyxl.utils import column_index_from_string

Element: TypeAlias = Any

_SHEET_DATA = re.compile(rb"<(\w+:|)sheetData\b[^>]*?(/?)>")
_ROW_TAG = re.compile(rb"<(/?)(?:\w+:)?row\b([^>]*)>")
_CELL_TAG = re.compile(rb"""<(?:\w+:)?c(?=[\s/>])(?:[^>]*?\sr=["']([A-Z]+))?""")
_VALUE = re.compile(rb"<(?:\w+:)?(?:f\b|[vt](?:\s[^>]*)?(?<!/)>[^<])")
_STYLE = re.compile(rb"""[^>]*?\ss=["'](\d+)""")
_ROW_NUMBER = re.compile(rb"""\sr=["'](\d+)["']""")
_ROW_PLACE = re.compile(rb"""\s(?:r|spans)=["'][^"']*["']|/$""")


class Package:
    """A workbook's parts. Those that are not changed are saved byte for byte."""

    def __init__(self, content: bytes) -> None:
        self._archive = zipfile.ZipFile(io.BytesIO(content))
        self._names = {name.lower(): name for name in self._archive.namelist()}
        self._trees: dict[str, Element] = {}
        self._replaced: dict[str, Iterable[bytes]] = {}
        self.book = next(iter(self.related("", "officeDocument").values()), "")
        """The name of the part that lists the sheets."""

    def read(self, part: str) -> bytes:
        """The part as it was given."""
        return self._archive.read(part)

    def edit(self, part: str) -> Element:
        """The part as a tree, whose changes are saved."""
        if part not in self._trees:
            self._trees[part] = parse(self.read(part))
        return self._trees[part]

    def replace(self, part: str, chunks: Iterable[bytes]) -> None:
        """Save these bytes in the part's place."""
        self._replaced[part] = chunks

    def related(self, part: str, kind: str) -> dict[str, str]:
        """The parts of this kind, such as `table`, that `part` refers to, by the reference's id."""
        if _relationships(part).lower() not in self._names:
            return {}
        found = {
            link.get("Id"): self._names.get(_target(part, link).lower())
            for link in parse(self.read(self._names[_relationships(part).lower()]))
            if link.get("Type", "").endswith(f"/{kind}")
        }
        return {key: name for key, name in found.items() if name}

    def remove(self, part: str, kind: str) -> None:
        """Take out the parts of this kind that `part` refers to, and the references."""
        for key, name in self.related(part, kind).items():
            links, types = self.edit(_relationships(part)), self.edit("[Content_Types].xml")
            links[:] = [link for link in links if link.get("Id") != key]
            types[:] = [entry for entry in types if entry.get("PartName") != f"/{name}"]
            for gone in (name, _relationships(name)):
                self._names.pop(gone.lower(), None)

    def sheets(self) -> dict[str, str]:
        """Each sheet's name and its part, in the order of the tabs. A chart's tab has no part."""
        parts = self.related(self.book, "worksheet")
        return {
            sheet.get("name"): parts.get(sheet.xpath("string(@*[local-name()='id'])"), "")
            for sheet in parse(self.read(self.book)).iterfind("{*}sheets/{*}sheet")
        }

    def save(self, stream: IO[bytes]) -> None:
        """Write the workbook."""
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
            for name in self._names.values():
                if name in self._trees:
                    archive.writestr(name, serialize(self._trees[name]))
                elif name in self._replaced:
                    is_huge = self._archive.getinfo(name).file_size > 1e9
                    with archive.open(name, "w", force_zip64=is_huge) as part:
                        part.writelines(self._replaced[name])
                else:
                    archive.writestr(name, self.read(name))


@dataclass
class Row:
    """A row of a sheet, as XML."""

    number: int
    attributes: bytes
    """Its height, style and so on."""
    cells: dict[int, bytes]
    """By column, counted from 1."""


class Sheet:
    """A worksheet. Its cells stay bytes, as a tree of them would take twenty times the memory."""

    def __init__(self, xml: bytes) -> None:
        opening = next(_SHEET_DATA.finditer(xml))
        self.prefix = opening[1]
        """What stands before each tag's name: nothing, or a namespace such as `x:`."""
        end = opening.end() if opening[2] else xml.rindex(b"</%bsheetData" % self.prefix)
        self._rows = xml[opening.end() : end]
        self.layout = parse(xml[: opening.end()] + xml[end:])
        """All but the cells: widths, merged ranges, the filter, links."""

    def rows(self) -> Iterator[Row]:
        """The rows that the file holds. A row or cell without a number follows the last."""
        number, tags = 0, _ROW_TAG.finditer(self._rows)
        for opening in tags:
            numbered = _ROW_NUMBER.search(opening[2])
            number = int(numbered[1]) if numbered else number + 1
            end = opening.end() if opening[2].endswith(b"/") else next(tags).start()
            cells = _cells(self._rows[opening.end() : end])
            yield Row(number, _ROW_PLACE.sub(b"", opening[2]), cells)

    def with_rows(self, rows: Iterable[Row]) -> Iterator[bytes]:
        """The XML of `layout` around these rows."""
        data = self.layout.find("{*}sheetData")
        data.text = ""
        before, closing, after = serialize(self.layout).partition(b"</%bsheetData>" % self.prefix)
        yield before
        for row in rows:
            cells = b"".join(row.cells[column] for column in sorted(row.cells))
            parts = (self.prefix, row.number, row.attributes, cells, self.prefix)
            yield b'<%brow r="%d"%b>%b</%brow>' % parts
        yield closing + after


def open_xlsx(content: bytes | None) -> Package | None:
    """The workbook's parts, or None if it is in another format, such as .xls, .xlsb or .ods."""
    if not content or not content.startswith(b"PK"):
        return None
    package = Package(content)
    return package if package.book.endswith(".xml") else None


def has_value(cell: bytes) -> bool:
    """Whether a cell holds a value or a formula, and not only a style."""
    return bool(_VALUE.search(cell))


def style_of(cell: bytes) -> int:
    """The cell's place in the workbook's list of styles."""
    found = _STYLE.match(cell)
    return int(found[1]) if found else 0


def parse(xml: bytes) -> Element:
    """The root of a part."""
    return etree.fromstring(xml, etree.XMLParser(resolve_entities=False))


def serialize(root: Element) -> bytes:
    """The inverse of `parse`."""
    return bytes(etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True))


def _cells(xml: bytes) -> dict[int, bytes]:
    cells, column, end = {}, 0, len(xml)
    starts = []
    for tag in _CELL_TAG.finditer(xml):
        column = column_index_from_string(tag[1].decode()) if tag[1] else column + 1
        starts.append((column, tag.start()))
    for column, start in reversed(starts):
        cells[column], end = xml[start:end], start
    return cells


def _relationships(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def _target(part: str, link: Element) -> str:
    path = posixpath.join("/", posixpath.dirname(part), unquote(link.get("Target", "")))
    return posixpath.normpath(path).lstrip("/")
