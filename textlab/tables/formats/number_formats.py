"""A number as its cell's format shows it: `02134`, `15%`, `$1,200.50`.

Unlike a spreadsheet, this never rounds a digit away.
"""

import re
from dataclasses import dataclass
from decimal import Decimal

BUILT_IN = {
    "2": "0.00",
    "3": "#,##0",
    "4": "#,##0.00",
    "9": "0%",
    "10": "0.00%",
    **dict.fromkeys(["37", "38"], "#,##0;(#,##0)"),
    **dict.fromkeys(["39", "40"], "#,##0.00;(#,##0.00)"),
}
"""The formats that a workbook gives only by number, less those that depend on the country."""

_TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|.', re.DOTALL)
_LONGEST_CODE = 255


@dataclass(frozen=True)
class NumberFormat:
    """One section of a format code, such as `"$"#,##0.00` or `00000-000`."""

    whole: tuple[str | None, ...]
    """What stands before the decimal point: None for each digit, and text as it is."""
    least_digits: int
    decimals: int
    suffix: str
    grouped: bool
    percent: bool

    def show(self, number: float) -> str:
        """`number`, without its sign."""
        exact = Decimal(f"{abs(number):.15g}").scaleb(2 * self.percent).normalize()
        digits, _point, fraction = f"{exact:f}".partition(".")
        digits = (f"{int(digits):,}" if self.grouped else digits).zfill(self.least_digits)
        fraction = fraction.ljust(self.decimals, "0")
        # Digits fill their places from the right, and the first place takes all that are left.
        parts, first = [], self.whole.index(None)
        for i, part in reversed(list(enumerate(self.whole))):
            if part is None:
                part, digits = (digits, "") if i == first else (digits[-1:], digits[:-1])
            parts.append(part)
        return ("".join(reversed(parts)) + f".{fraction}".rstrip(".") + self.suffix).strip()


def parse_format(code: str) -> NumberFormat | None:
    """The format for positive numbers; None for dates, fractions, and what shows no digits."""
    tokens = _TOKEN.findall(code[:_LONGEST_CODE])
    tokens = tokens[: tokens.index(";")] if ";" in tokens else tokens
    places = [i for i, token in enumerate(tokens) if token in "0#?"]
    if not places or any(token.lower() in "dmyhse/@" for token in tokens):
        return None
    point = tokens.index(".") if "." in tokens else places[-1] + 1
    if point <= places[0] or "," in tokens[places[-1] :]:  # A last comma scales by a thousand.
        return None
    return NumberFormat(
        whole=tuple(None if token in "0#?" else _literal(token) for token in tokens[:point]),
        least_digits=tokens[:point].count("0"),
        decimals=tokens[point:].count("0"),
        suffix="".join(map(_literal, tokens[max(point, places[-1] + 1) :])),
        grouped="," in tokens,
        percent="%" in tokens,
    )


def _literal(token: str) -> str:
    if token.startswith("["):  # A colour, or a currency as in [$R$-416].
        return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    if token[0] in "_*,.":  # Padding, and marks that the digits bring themselves.
        return ""
    return token[1:] if token[0] == "\\" else token.strip('"')
