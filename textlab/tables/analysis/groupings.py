"""Ways to divide a table's rows into groups: by a column's values, ranges or months."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from textlab.data.labels import merge_spellings
from textlab.i18n import _, figure
from textlab.tables.analysis.dates import Period, read_dates
from textlab.tables.columns.profile import ratings
from textlab.tables.table import Role

MAX_GROUPS = 100
_MAX_LEVELS = 15
"""A column with more different numbers than this is cut into ranges."""


@dataclass(frozen=True, eq=False)
class Grouping:
    """The group of each row."""

    name: str
    groups: pd.Categorical
    """Numbers and dates are in their order, and other groups by size."""


def by_values(name: str, cells: Iterable[str]) -> Grouping:
    """A group for each value. Blank cells make one too, as do all values past `MAX_GROUPS`."""
    values = pd.Series(cells, dtype="str")
    sizes = (
        values[values != ""].value_counts().sort_index().sort_values(ascending=False, kind="stable")
    )
    if len(sizes) > MAX_GROUPS:
        sizes = sizes[: MAX_GROUPS - 1]
        values = values.where(values.isin([*sizes.index, ""]), _("(all others)"))
    return _with_blanks(name, values, sizes.index)


def by_column(column: pd.Series, role: Role, day_first: bool = False) -> Grouping:
    """The groups that suit what the column holds: a date's months, a rating's levels, and so on."""
    name, cells = str(column.name), column.str.slice(0, 200).str.strip()
    if role is Role.DATE:
        months = read_dates(cells, day_first).by(Period.MONTH).remove_unused_categories()
        return _with_blanks(name, pd.Series(months).astype("str").fillna(""), months.categories)
    numbers = ratings(cells) if role is Role.RATING else _numbers(cells)
    if role is Role.RATING or (numbers.notna() == (cells != "")).all():
        if numbers.nunique() > _MAX_LEVELS and role is not Role.GROUP:
            return _by_quartile(name, numbers)
        if numbers.nunique() <= MAX_GROUPS:
            levels = {number: figure(number, ".15g") for number in np.unique(numbers.dropna())}
            return _with_blanks(name, numbers.map(levels).fillna(""), levels.values())
    return by_values(name, merge_spellings(cells))


def by_length(texts: pd.Series) -> Grouping:
    """The shortest quarter of the texts, the next, and so on, in characters."""
    return _by_quartile(_("Length in characters"), texts.str.len().astype(float))


def _numbers(cells: pd.Series) -> pd.Series:
    """NaN for whatever is no plain number, such as the code 02134."""
    plain = cells.str.fullmatch(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]+|,[0-9]{1,2})?")
    return cells.where(plain).str.replace(",", ".").astype(float)


def _by_quartile(name: str, numbers: pd.Series) -> Grouping:
    quartiles = pd.qcut(numbers, 4, labels=False, duplicates="drop").fillna(numbers * 0)
    ranges = {
        quartile: " – ".join(figure(end, ",.15g") for end in sorted({part.min(), part.max()}))
        for quartile, part in numbers.groupby(quartiles)
    }
    return _with_blanks(name, quartiles.map(ranges).fillna(""), ranges.values())


def _with_blanks(name: str, values: pd.Series, order: Iterable[str]) -> Grouping:
    values = values.astype("str").replace("", _("(blank)"))
    names = dict.fromkeys([*order, *sorted(values.unique())])
    return Grouping(name, pd.Categorical(values, list(names)))
