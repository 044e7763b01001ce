"""Which columns of a text file Excel should hold as numbers or dates.

A cell becomes a value only with a number format that shows it as it was typed. So `12.50` can be
summed, while a column that has `02134` or a 16-digit card number stays text.
"""

import datetime
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

_EXACT_DIGITS = 15
"""The most digits that Excel keeps."""
_MISSING = {"", "-", "–", "na", "n/a", "nan", "null", "none"}
_NUMBERS = {
    point: re.compile(
        rf"(?P<sign>-?)(?P<currency>(?:[$€£¥]|R\$|US\$)\s?)?"
        rf"(?P<whole>0|[1-9][0-9]*|[1-9][0-9]{{0,2}}(?:[{thousands}][0-9]{{3}})+)"
        rf"(?:[{point}](?P<decimals>[0-9]+))?(?P<unit>%|\s?[€£])?"
    )
    for point, thousands in (".,", ",.")
}
_ISO_DATE = re.compile(r"(?:19|2[0-9])[0-9]{2}-[0-9-]{5}( [0-9]{2}:[0-9]{2}(:[0-9]{2})?)?")


class Formatted(NamedTuple):
    """A value, and how Excel is to show it."""

    value: float | datetime.datetime
    number_format: str


def typed(cells: Sequence[str]) -> Sequence[str | Formatted]:
    """The cells as values if all can be read one way, and only one: `1,234` alone stays text."""
    distinct = [cell for cell in set(cells) if cell.strip().lower() not in _MISSING]
    readers = (partial(_number, "."), partial(_number, ","), _date)
    readings = [reading for read in readers if (reading := _read_all(read, distinct))]
    if not readings or any(reading != readings[0] for reading in readings):
        return cells
    return [readings[0].get(cell, cell) for cell in cells]


def _read_all(read: Callable[[str], Formatted | None], cells: list[str]) -> dict[str, Formatted]:
    values = {}
    for cell in cells:
        if (value := read(cell)) is None:
            return {}
        values[cell] = value
    return values


def _number(point: str, cell: str) -> Formatted | None:
    if not (found := _NUMBERS[point].fullmatch(cell)):
        return None
    sign, currency, whole, decimals, unit = found.groups("")
    digits = re.sub("[.,]", "", whole)
    if len(digits + decimals) > _EXACT_DIGITS:
        return None
    code = ("0" if digits == whole else "#,##0") + ("." + "0" * len(decimals)) * bool(decimals)
    value = float(f"{sign}{digits}.{decimals}0e{-2 if unit == '%' else 0}")
    before, after = (text if text in ("", "%") else f'"{text}"' for text in (currency, unit))
    return Formatted(value, before + code + after)


def _date(cell: str) -> Formatted | None:
    if not (found := _ISO_DATE.fullmatch(cell)):
        return None
    try:
        value = datetime.datetime.fromisoformat(cell)
    except ValueError:
        return None
    code = "yyyy-mm-dd" + " hh:mm" * bool(found[1]) + ":ss" * bool(found[2])
    return Formatted(value, code) if value.year > 1900 else None  # Excel's calendar starts there.
