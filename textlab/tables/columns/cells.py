"""What a single cell holds. Only the start of a cell is looked at, so none can take long."""

import datetime
import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum

Row = list[str]

START = 200
"""How many characters of a cell tell its kind."""


class Kind(Enum):
    """The form of a cell's value."""

    EMPTY = "empty"
    """Nothing, or a mark for nothing such as `N/A`."""
    NUMBER = "number"
    DATE = "date"
    CODE = "code"
    """A link, an e-mail address, an id or JSON: meant for a machine."""
    WORDS = "words"


_IN_NAMES = {"de", "da", "do", "das", "dos", "e", "of", "van", "von"}
MONTHS = "jan|fe[bv]|mar|a[pb]r|ma[iy]|jun|jul|a[ug][go]|se[pt]|o[cu]t|nov|de[cz]"
"""How each starts, in English or Portuguese."""
_MONTH = rf"(?:{MONTHS})[a-zç]*\.?"
_TIME = (
    r"\d\d?[:h]\d\d(?::\d\d(?:[.,]\d+)?)?(?:\s?[ap]\.?m\.?)?(?:\s?[a-z]{1,4})?(?:\s?[+-][\d:]+)?"
)
_DAY = (
    r"(?:\d{4}([-./])\d\d?\1\d\d?|\d\d?([-./])\d\d?\2(?:\d\d){1,2}|(?:19|20)\d\d-[01]\d"
    rf"|\d\d?(?:st|nd|rd|th)?(?:[-/ ]| de ){_MONTH}(?:[-/ ]|, | de )(?:\d\d){{1,2}}"
    rf"|{_MONTH} (?:\d\d?(?:st|nd|rd|th)?,? |\d\d? {_TIME} )?\d{{4}})"
)
_FORMS = {
    Kind.EMPTY: r"|[-–—.?]+|#?n/?a|nan|null|none",
    Kind.DATE: rf"(?:[a-zçá-]{{3,13}},? )?{_DAY}(?:(?:t|,? | at | às ){_TIME})?",
    Kind.NUMBER: r"[-+−(]?(?:[a-z]{0,2}[$€£¥]\s?)?[-+]?[.,]?\d[\d\s.,:/'-]*(?:e[-+]?\d+)?[%€)]?",
    Kind.CODE: r'(?:\w+://|www\.|@)\S+|[^\s@]+@[\w-]+\.[\w.-]+|(?=\S*\d)[\w#:./+=-]+|\[?\{".*|\[".*',
}
_PATTERNS = {
    kind: re.compile(form, re.IGNORECASE | re.DOTALL | (re.ASCII if kind is Kind.CODE else 0))
    for kind, form in _FORMS.items()
}
_SERIAL = re.compile(r"([3-5]\d{4}|[12]\d{9}|[12]\d{12})(?:[.,]\d+)?")


def filled(cells: Sequence[str]) -> int:
    """How many of the `cells` hold anything but white space."""
    return sum(not cell.isspace() for cell in cells if cell)


def kind_of(cell: str) -> Kind:
    """The form of `cell`."""
    start = cell[:START].strip()
    return next((kind for kind, form in _PATTERNS.items() if form.fullmatch(start)), Kind.WORDS)


def usual_kind(cells: Sequence[str]) -> Kind:
    """The kind of four in five of the `cells` that hold something; words if there is none."""
    kinds = Counter(map(kind_of, cells))
    del kinds[Kind.EMPTY]
    if not kinds:
        return Kind.EMPTY
    kind, count = kinds.most_common(1)[0]
    return kind if count >= 0.8 * kinds.total() else Kind.WORDS


def is_short(cell: str, words: int = 3) -> bool:
    """Whether `cell` has so few `words`, and so little punctuation, that it could be a name."""
    return len(cell) < 40 and len(cell.split()) <= words and not cell.endswith((".", "!", "。"))


def is_prose(cell: str) -> bool:
    """Whether `cell` reads like a sentence, and not like a word or `Maria da Silva`."""
    start = cell[:START]
    if kind_of(start) is not Kind.WORDS:
        return False
    words = [word for word in start.split() if word[0].isalpha()]
    if len(words) < 3:  # Chinese, Japanese and Thai leave no spaces.
        return len(re.findall("[\u0e00-\u0e7f\u3040-\u9fff]", start)) > 5
    telling = [word for word in words if word not in _IN_NAMES]
    return sum(word.istitle() for word in telling) < 0.7 * len(telling)


def serial_day(cell: str) -> datetime.date | None:
    """The day meant by a spreadsheet's serial number, or by a Unix time in seconds or milliseconds.

    Only days from 1982 to 2065 count, so that few other numbers pass for one.
    """
    if not (found := _SERIAL.fullmatch(cell[:START].strip())):
        return None
    if len(found[1]) == 5:
        return datetime.date(1899, 12, 30) + datetime.timedelta(days=int(found[1]))
    return datetime.date(1970, 1, 1) + datetime.timedelta(seconds=int(found[1][:10]))
