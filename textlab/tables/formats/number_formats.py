"""A workbook's codes and percentages as its sheet shows them.

The number 2134 is the zip code 02134 only by its format, and 0.15 is 15%. Other formats merely
round a number or dress it, so there the full number is kept.
"""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import partial

Formatter = Callable[[str], str]

BUILT_IN = {"9": "0%", "10": "0.00%"}
"""The formats that a workbook gives only by their number."""
_PERCENT = re.compile(r"[#,]*0(?:\.(0*)#*)?\s?%")
_CODE_PART = re.compile(r'(0)|\\(.)|"([^"]*)"|([-() ])')
_LONGEST_FORMAT = 255


def formatter(format: str) -> Formatter | None:
    """The function that writes a number in `format`, if that makes a code or a percentage."""
    positive = re.sub(r"\[[^]]*]", "", format[:_LONGEST_FORMAT]).split(";")[0]
    if percent := _PERCENT.fullmatch(positive):
        return partial(_percentage, len(percent[1] or ""))
    parts = ["".join(part) for part in _CODE_PART.findall(positive)]
    is_code = parts.count("0") > 1 and not _CODE_PART.sub("", positive)
    return partial(_code, parts) if is_code else None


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
