"""A workbook's codes and percentages as its sheet shows them, for formats that hold only text.

The number 2134 is the zip code 02134 only by its format, and 0.15 is 15%. Other formats merely
round a number or dress it, so there the full number is kept.
"""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import partial

import pandas as pd

from textlab.tables.excel.package import Package, Sheet, open_xlsx, parse, style_of
from textlab.tables.table import Table

_BUILT_IN = {"9": "0%", "10": "0.00%"}
_PERCENT = re.compile(r"[#,]*0(?:\.(0*)#*)?\s?%")
_CODE_PART = re.compile(r'(0)|\\(.)|"([^"]*)"|([-() ])')
_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?(e[-+][0-9]+)?")
_TEXT_CELL = re.compile(rb"""[^>]*\st=["'](?!n["'])""")


def as_shown(table: Table) -> pd.DataFrame:
    """`table.frame`, with each code padded and each percentage written as in the sheet."""
    package = open_xlsx(table.workbook)
    if package is None or not (formatters := _formatters(package)):
        return table.frame
    places = {number: place for place, number in enumerate(table.row_numbers.tolist())}
    names = dict(zip(table.column_numbers, table.frame.columns, strict=True))
    changed: dict[str, list[str]] = {}
    for row in Sheet(package.read(package.sheets()[str(table.sheet)])).rows():
        for column, cell in row.cells.items() if row.number in places else ():
            show = formatters.get(style_of(cell))
            if show and (name := names.get(column)) and not _TEXT_CELL.match(cell):
                if name not in changed:
                    changed[name] = table.frame[name].tolist()
                if _NUMBER.fullmatch(number := changed[name][places[row.number]]):
                    changed[name][places[row.number]] = show(number)
    frame = table.frame.copy(deep=False)
    for name, cells in changed.items():
        frame[name] = pd.array(cells, "str")
    return frame


def _formatters(package: Package) -> dict[int, Callable[[str], str]]:
    """For each style that makes a code or a percentage, the function that writes one."""
    formatters: dict[int, Callable[[str], str]] = {}
    for part in package.related(package.book, "styles").values():
        styles = parse(package.read(part))
        own = styles.iterfind("{*}numFmts/{*}numFmt")
        codes = _BUILT_IN | {entry.get("numFmtId"): entry.get("formatCode", "") for entry in own}
        for place, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
            code = re.sub(r"\[[^]]*]", "", codes.get(style.get("numFmtId"), "")).split(";")[0]
            parts = ["".join(part) for part in _CODE_PART.findall(code)]
            if percent := _PERCENT.fullmatch(code):
                formatters[place] = partial(_percentage, len(percent[1] or ""))
            elif parts.count("0") > 1 and not _CODE_PART.sub("", code):
                formatters[place] = partial(_code, parts)
    return formatters


def _percentage(decimals: int, number: str) -> str:
    """With at least the format's decimals, and never rounded."""
    value = (Decimal(number) * 100).normalize()
    return f"{value:.{max(decimals, -int(value.as_tuple().exponent))}f}%"


def _code(parts: list[str], number: str) -> str:
    """The digits in the places of the format's zeros: 1310100 in `00000-000` is 01310-100."""
    if not number.isdigit() or len(number) > parts.count("0"):
        return number
    digits = iter(number.zfill(parts.count("0")))
    return "".join(next(digits) if part == "0" else part for part in parts)
