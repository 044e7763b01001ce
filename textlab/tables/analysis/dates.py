"""A column's dates, and the days, weeks, months or years that they fall in."""

import datetime
import re
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum

import pandas as pd

from textlab.tables.columns.cells import MONTHS, serial_day

_TIME = r"(?i)T?\d\d?[:h]\d\d(?::\d\d(?:[.,]\d+)?)?(?:\s?[+-]\d\d:?\d\d)?"
_YEAR_FIRST = re.compile(r"(\d{4})[-./](\d\d?)(?:[-./](\d\d?))?")
_YEAR_LAST = re.compile(r"(?<!\d)(\d\d?)[-./](\d\d?)[-./](\d{4}|\d\d)(?!\d)")
_MONTH = re.compile(r"\b(?:{})".format("|".join(f"({name})" for name in MONTHS.split("|"))))
MAX_PERIODS = 48


class Period(Enum):
    """A length of time, as pandas names it."""

    DAY = "D"
    WEEK = "W"
    MONTH = "M"
    QUARTER = "Q"
    YEAR = "Y"


@dataclass(frozen=True, eq=False)
class Dates:
    """The day of each row."""

    days: pd.Series
    """NaT where a cell is no date."""
    is_ambiguous: bool
    """Whether every date such as 03/04/2025 could be read either way round."""
    day_first: bool

    @property
    def periods(self) -> list[Period]:
        """Those of which the dates span few enough to draw, shortest first."""
        return [p for p in Period if len(self._span(p)) <= 2 * MAX_PERIODS or p is Period.YEAR]

    @property
    def fitting_period(self) -> Period:
        """The shortest period that gives a readable chart, with about 20 rows or more in each."""
        most = min(MAX_PERIODS, max(6, self.days.count() // 20))
        return next((period for period in Period if len(self._span(period)) <= most), Period.YEAR)

    def by(self, period: Period) -> pd.Categorical:
        """Each row's period. All from the first to the last are categories, unless too many."""
        periods, span = self.days.dt.to_period(period.value), self._span(period)
        if len(span) > 2 * MAX_PERIODS:
            span = pd.PeriodIndex(periods.dropna().unique()).sort_values()
        # A week goes by its Monday.
        names = span.start_time.strftime("%Y-%m-%d") if period is Period.WEEK else span.astype(str)
        return pd.Categorical.from_codes(span.get_indexer(periods), names, ordered=True)

    def _span(self, period: Period) -> pd.PeriodIndex:
        if not self.days.count():
            return pd.PeriodIndex([], freq=period.value)
        return pd.period_range(self.days.min(), self.days.max(), freq=period.value)


def read_dates(cells: pd.Series, day_first: bool) -> Dates:
    """Dates as they are written, in English or Portuguese, without regard to time zones.

    `day_first` settles 03/04/2025 only if no other cell, such as 25/04/2025, does.
    """
    bare = cells.str.slice(0, 60).str.replace(_TIME, " ", regex=True).str.lower()
    distinct = bare.unique().tolist()
    pairs = [(int(d[1]), int(d[2])) for cell in distinct if (d := _YEAR_LAST.search(cell))]
    lean = sum((first > 12) - (second > 12) for first, second in pairs)
    day_first = lean > 0 if lean else day_first
    days = bare.map({cell: _day(cell, day_first) for cell in distinct})
    is_ambiguous = not lean and any(first != second for first, second in pairs)
    return Dates(pd.to_datetime(days), is_ambiguous, day_first)


def _day(cell: str, day_first: bool) -> datetime.date | None:
    if counted := serial_day(cell):
        return counted
    numbers = [int(number) for number in re.findall(r"\d+", cell)]
    if found := _YEAR_FIRST.search(cell):
        year, month, day = map(int, found.groups("1"))
    elif found := _YEAR_LAST.search(cell):
        first, second, year = map(int, found.groups())
        day, month = (first, second) if day_first else (second, first)
    elif (found := _MONTH.search(cell)) and numbers:
        year, month, day = numbers[-1], found.lastindex or 1, numbers[0] if numbers[1:] else 1
    else:
        return None
    if year < 100:
        year += 2000 if year < 69 else 1900
    with suppress(ValueError):
        # Databases write "no date" as the year 1, 1900 or 9999.
        return datetime.date(year, month, day) if 1900 < year < 2200 else None
    return None
