import pandas as pd
import pytest

from textlab.tables.analysis.dates import Period, read_dates
from textlab.tables.analysis.groupings import MAX_GROUPS, by_column
from textlab.tables.table import Role


def column(*cells):
    return pd.Series(cells, name="c", dtype="str")


@pytest.mark.parametrize(
    "cell",
    [
        "2025-04-03",
        "2025-04-03T23:30:00-03:00",
        "2025/4/3 7:05",
        "03/04/2025 10:00:00",
        "3.4.25",
        "45750.5",
        "1743710400",
        "3 de abril de 2025 às 14h30",
        "April 3rd, 2025 at 2:15 pm",
        "Thu Apr 03 20:19:24 +0000 2025",
        "Thu, 03 Apr 2025 20:19:24 GMT",
        "03/Apr/25 9:41 AM",
    ],
)
def test_dates_as_they_are_written(cell):
    assert read_dates(column(cell), day_first=True).days[0] == pd.Timestamp("2025-04-03")


def test_one_date_settles_the_order_of_all_and_otherwise_it_is_in_doubt():
    settled = read_dates(column("03/04/2025", "04/25/2025", "soon", "9999-12-31"), day_first=True)
    assert settled.days[0].month == 3 and settled.days.count() == 2 and not settled.is_ambiguous
    assert read_dates(column("03/04/2025", "05/04/2025"), day_first=True).is_ambiguous


def test_periods_without_rows_keep_their_place():
    months = read_dates(column("2025-03-31", "", "2025-01-01"), True).by(Period.MONTH)
    assert list(months.categories) == ["2025-01", "2025-02", "2025-03"]
    assert months.codes.tolist() == [2, -1, 0]


@pytest.mark.parametrize(
    ("role", "cells", "groups"),
    [
        (Role.GROUP, ["Bath", "Leeds", "leeds ", "", "Leeds"], ["Leeds", "Bath", "(blank)"]),
        (Role.GROUP, ["02134", "2134", "2134"], ["2134", "02134"]),
        (Role.RATING, ["10", "9", "9/10", "N/A"], ["9", "10", "(blank)"]),
        (Role.DATE, ["2025-03-02", "2024-12-30", ""], ["2024-12", "2025-03", "(blank)"]),
        (Role.DATE, ["", "never"], ["(blank)"]),
        (Role.OTHER, map(str, range(1, 21)), ["1 – 5", "6 – 10", "11 – 15", "16 – 20"]),
    ],
)
def test_each_kind_of_column_has_its_groups(role, cells, groups):
    found = by_column(column(*cells), role).groups
    assert list(found.categories) == groups and not found.isna().any()


def test_a_long_tail_is_one_group():
    groups = by_column(column(*(f"user{i}" for i in range(500))), Role.OTHER).groups
    assert len(groups.categories) == MAX_GROUPS and (groups == "(all others)").sum() == 401
