"""Random tables, written in each layout and read back; and files made to be too much."""

import csv
import gzip
import io
import json
import random
import subprocess
import sys

import pytest
import xlsxwriter

from tests.tables.zips import zipped
from textlab import TextlabError
from textlab.tables.reading import read_file

WORDS = "the a bike wheel não ótimo was very slow total note average 5 it's café".split()  # noqa: SIM905
MARKS = [", ", "; ", ' "', '" ', "\n", "|", "\\", ": ", "? ", " 😀 ", *[" "] * 20]
COLUMNS = {
    "Date": lambda rng: f"2025-0{rng.randint(1, 9)}-1{rng.randint(0, 9)}",
    "Store": lambda rng: rng.choice(["Quay", "Old Mill", ""]),
    "Amount": lambda rng: str(rng.randint(1, 500)),
    "Email": lambda rng: f"user{rng.randint(0, 999)}@example.org",
    "Would you return?": lambda rng: rng.choice(["Yes", "No"]),
}


def random_table(rng):
    def sentence(rng):
        pairs = [rng.choice(WORDS) + rng.choice(MARKS) for _ in range(rng.randint(5, 12))]
        return "".join(pairs) + "end"

    text = rng.choice(["Comment", "Comentários", "What did you think of it?"])
    makers = [*rng.sample(sorted(COLUMNS.items()), rng.randint(0, 4)), (text, sentence)]
    rng.shuffle(makers)
    rows = [[str(100 + i), *(make(rng) for _, make in makers)] for i in range(rng.randint(5, 40))]
    return ["ID", *(name for name, _ in makers)], rows, text


def with_gaps(names, rows):
    return [names, *rows[:2], [], *rows[2:4], [""] * len(names), *rows[4:]]


def with_total(names, rows):
    sums = [
        str(sum(int(row[i]) for row in rows)) if name == "Amount" else ""
        for i, name in enumerate(names)
    ]
    return [names, *rows, ["Total", *sums[1:]]]


LAYOUTS = {
    "plain": lambda names, rows: [names, *rows],
    "title": lambda names, rows: [["Spring survey"], ["Made by the front desk"], [], names, *rows],
    "margin": lambda names, rows: [[], *(["", *row] for row in [names, *rows])],
    "names twice": lambda names, rows: [names, names, [f'{{"id":"{n}"}}' for n in names], *rows],
    "second header": lambda names, rows: [names, ["", *["Response"] * (len(names) - 1)], *rows],
    "gaps": with_gaps,
    "total": with_total,
    "notes": lambda names, rows: [names, *rows, [], ["Collected in May"], ["Not for sharing"]],
    "joined": lambda names, rows: [names, *rows[:3], names, *rows[3:]],
}


def as_delimited(rng, grid):
    text = io.StringIO()
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    escapes = rng.choice([{}, {}, {"doublequote": False, "escapechar": "\\"}]) if quoting else {}
    if not any('"' in cell for row in grid for cell in row):
        escapes = {}
    csv.writer(text, delimiter=rng.choice(",;\t|"), quoting=quoting, **escapes).writerows(grid)
    return text.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))


def as_workbook(rng, grid):
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"in_memory": True, "strings_to_numbers": True}) as book:
        sheet = book.add_worksheet()
        for i, row in enumerate(grid):
            sheet.write_row(i, 0, row)
    return stream.getvalue()


def in_zip(content):
    return zipped({"table.csv": content})


@pytest.mark.parametrize("layout", LAYOUTS)
def test_random_tables_come_back_from_every_layout(layout):
    for seed in range(12):
        rng = random.Random(f"{layout} {seed}")
        names, rows, text = random_table(rng)
        grid = LAYOUTS[layout](names, rows)
        content = rng.choice([as_delimited, as_delimited, as_workbook])(rng, grid)
        table = read_file(rng.choice([bytes, gzip.compress, in_zip])(content), "table.csv")
        assert (list(table.frame.columns), table.frame.to_numpy().tolist()) == (names, rows), seed
        assert table.text_column == text, seed
        assert [
            [grid[r - 1][c - 1] for c in table.column_numbers] for r in table.row_numbers
        ] == rows


@pytest.mark.parametrize(
    "write",
    [
        json.dumps,
        lambda records: "\n".join(map(json.dumps, records)),
        lambda records: json.dumps({"ok": True, "body": {"items": records}, "links": ["a"]}),
        lambda records: "\n".join(
            json.dumps({"data": part}) for part in (records[:3], records[3:])
        ),
        lambda records: json.dumps([{"node": record} for record in records], indent=2),
    ],
)
def test_random_records_come_back_from_every_wrapping(write):
    for seed in range(8):
        names, rows, text = random_table(random.Random(seed))
        table = read_file(write([dict(zip(names, row, strict=True)) for row in rows]).encode())
        assert table.frame.to_numpy().tolist() == rows and table.text_column.endswith(text), seed


def test_a_damaged_file_is_read_or_refused_but_never_crashes():
    rng = random.Random(0)
    names, rows, _text = random_table(rng)
    text = as_delimited(rng, [names, *rows])
    records = json.dumps({"data": [dict(zip(names, row, strict=True)) for row in rows]}).encode()
    refused = 0
    for content in [text, records, gzip.compress(text), in_zip(text), as_workbook(rng, rows)] * 15:
        damaged = bytearray(content)
        damaged[rng.randrange(len(damaged))] = rng.randrange(256)
        try:
            read_file(bytes(damaged[: rng.choice([None, rng.randrange(len(damaged))])]))
        except TextlabError:
            refused += 1
    assert 0 < refused < 75


CAPPED = r"""
import gzip, resource
from dataclasses import replace
from textlab import TextlabError
from textlab.tables.limits import PAGE_LIMITS
from textlab.tables.reading import read_file

def attempt(content):
    try:
        return read_file(content, "a.csv", limits=replace(PAGE_LIMITS, **SMALLER)).frame.shape
    except TextlabError as error:
        return error

SMALLER = {"unpacked_megabytes": 20, "rows": 10_000, "cells": 500_000}
attempt(b"text,label\na,b\n")
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(attempt(gzip.compress(b"a" * 10**6) * 5_000))
for start, unit in [(b"", b"a"), (b"", b"\n"), (b"", b","), (b"", b"a,b\n"), (b'[{"a":[', b"[],")]:
    print(attempt(gzip.compress(start) + gzip.compress(unit * (10**6 // len(unit))) * 19))
for unit in ["\u0301\u0316", "\U0001f1e7", "1 ", "a@", ', "', "(", "a.", "\\"]:
    cell = '"' + (unit * (80_000 // len(unit))).replace('"', '""') + '"'
    print(attempt(f"{cell},b\n{cell},c\n{cell},c\n".encode()))
print((resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) // 1000)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="The caps are set as on Linux.")
def test_the_limits_hold_under_a_cap_on_memory_and_time():
    """Work that grew with the square of a cell's length would run into the cap."""
    run = subprocess.run([sys.executable, "-c", CAPPED], capture_output=True, text=True, check=True)
    *outcomes, megabytes = run.stdout.splitlines()
    assert all("more than" in outcome for outcome in outcomes[:6])
    assert outcomes[6:] == ["(3, 2)"] * 8 and int(megabytes) < 250
