import csv
import datetime
import io
import json
import random
import zipfile

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter

from textlab import TextlabError, read_table
from textlab.tables.columns.roles import with_columns
from textlab.tables.limits import PAGE_LIMITS, Limits
from textlab.tables.reading import read_file
from textlab.tables.table import ReadOptions

HEADER = ["id", "review", "sentiment"]
ROWS = [
    ["007", "A fine, warm film; the café scene is naïve", "positive"],
    ["008", "None", "negative"],
    ["009", 'She said "wow" and it’s true', "positive"],
    ["010", "", "negative"],
    ["011", "N/A", "positive"],
    ["012", "#dull\nand far too long", "negative"],
]


def saved(rows=(HEADER, *ROWS), **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def read(content, name="file.csv", **options):
    content = content.encode() if isinstance(content, str) else content
    return read_file(content, name, ReadOptions(**options))


def cells(table):
    return table.frame.to_numpy().tolist()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def parquet(**columns):
    stream = io.BytesIO()
    pq.write_table(pa.table(columns), stream)
    return stream.getvalue()


AS_PEOPLE_SAVE_IT = {
    "clean": saved(),
    "semicolons": saved(delimiter=";"),
    "tabs": saved(delimiter="\t"),
    "pipes": saved(delimiter="|"),
    "all quoted": saved(quoting=csv.QUOTE_ALL),
    "backslashes": saved(quoting=csv.QUOTE_ALL, doublequote=False, escapechar="\\"),
    "old Mac": saved().replace("\r\n", "\r"),
    "BOM": saved().encode("utf-8-sig"),
    "UTF-16": saved(delimiter="\t").encode("utf-16"),
    "Windows-1252": saved().encode("cp1252"),
    "sep line": "sep=;\r\n" + saved(delimiter=";"),
    "title": "Reviews, March 2024\n\n" + saved(delimiter=";"),
    "padded title": "Reviews,,\n,,\n" + saved(),
    "export details": "Source,Web\nCount,6\n\n" + saved(),
    "group names": "Data,,Labels\n" + saved(),
    "empty rows": saved([HEADER, *ROWS[:2], [], ["  "], *ROWS[2:], ["", "", ""]]),
    "trailing separator": saved([*row, ""] for row in [HEADER, *ROWS]),
    "workbook": workbook(Data=[["My title"], [], HEADER, *ROWS]),
    "JSON Lines": "\n".join(json.dumps(dict(zip(HEADER, row, strict=True))) for row in ROWS),
    "Parquet": parquet(**dict(zip(HEADER, zip(*ROWS, strict=True), strict=True))),
}


@pytest.mark.parametrize("form", AS_PEOPLE_SAVE_IT)
def test_every_form_reads_as_the_clean_file(form):
    table = read(AS_PEOPLE_SAVE_IT[form], "FILE.XLS")
    assert (list(table.frame.columns), cells(table)) == (HEADER, ROWS)
    assert (table.text_column, table.label_column) == ("review", "sentiment")


def test_read_table_takes_a_path_and_options(tmp_path):
    path = tmp_path / "a b.csv"
    path.write_bytes(saved().encode())
    assert read_table(path).attrs["text_column"] == "review"
    assert read_table(str(path), header=False).to_numpy().tolist() == [HEADER, *ROWS]


def test_what_is_left_out_is_said():
    table = read("My title\n\ntext,text,,label\na b,c,d,x\n\ne f,g,h,y\n")
    assert list(table.frame.columns) == ["text", "text_2", "column 3", "label"]
    assert (table.header_row_numbers, table.row_numbers.tolist()) == ((3,), [4, 6])
    title, empty, renamed = table.notes
    assert "My title" in title and "row 5" in empty and "text_2" in renamed


@pytest.mark.parametrize(
    "lines",
    [
        ["Good film, really", "Bad, sadly", "I liked it, a lot", "Fine, I suppose"],
        ["Great", "the plot is thin", "so so", "It cost 1,000; too much"],
        ['"Great" is the word', '"Never closed', "plain", 'the end"'],
        ["很好,不错,再来", "太差", "一般,还行", "好,好,好,好"],
    ],
)
@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
@pytest.mark.parametrize("header", [[], ["Customer review"]])
def test_one_column_has_a_text_on_each_line(lines, name, header):
    table = read("\n".join(header + lines), name)
    assert cells(table) == [[line] for line in lines]
    assert table.label_column == ""


def test_one_column_from_a_spreadsheet_keeps_its_empty_cell():
    table = read('text\n"Good, really"\n\n"two\nlines"\n\n')
    assert cells(table) == [["Good, really"], [""], ["two\nlines"]]
    assert "row 4" in table.notes[0]


@pytest.mark.parametrize("separator", [",", ";", "\t", ", "])
def test_without_a_header_the_first_row_is_data(separator):
    rows = [["Wow", "1"], ["Not my kind of film", "0"], ["Loved it", "1"], ["Awful stuff", "0"]]
    table = read("\n".join(map(separator.join, rows)))
    assert cells(table) == rows
    assert (table.text_column, table.label_column) == ("column 1", "column 2")


def test_an_unlabelled_first_row_is_no_title():
    rows = [["A first row", ""], ["A second row", "a"], ["A third row", "b"], ["The last", "a"]]
    assert cells(read(saved(rows))) == rows


def test_a_header_in_unknown_words_is_told_by_its_column():
    rows = [
        ["Bemerkung", "Urteil"],
        *([f"Der Film Nummer {i} war so", "ab"[i % 2]] for i in range(6)),
    ]
    table = read(saved(rows))
    assert (table.text_column, table.label_column) == ("Bemerkung", "Urteil")


@pytest.mark.parametrize("separator", [",", "\t"])
def test_stray_quotes_join_no_rows(separator):
    rows = [["fine", "pos"], ['"I love it', "pos"], ["dull", "neg"], ['he said no"', "neg"]]
    assert cells(read("\n".join(map(separator.join, [["text", "label"], *rows, ""])))) == rows


def test_single_quotes_count_only_where_they_are_needed():
    assert cells(read("a;'one; two'\nb;three\na;'four; five'\nb;six\n"))[0] == ["a", "one; two"]
    assert len(read("id,text,label\n1,'Tis good,a\n2,the dogs',b\n3,ok,a\n").frame) == 3


def test_the_end_of_a_long_file_counts():
    start = "text,label\n" + "a plain row of words,a\n" * 12_000
    table = read((start + '"a café, isn’t it",b\n').encode("cp1252"))
    assert cells(table)[-1] == ["a café, isn’t it", "b"]


def test_short_rows_are_padded():
    assert cells(read("text,label\ngood,a\nno label\nnor here\n"))[1] == ["no label", ""]


def test_random_tables_come_back_cell_for_cell():
    rng = random.Random(0)
    pieces = ["word", "é", " ", ", ", ",", ";", '"', "'", "\n", "|", "\\", "#", "="]
    for _ in range(25):
        texts = ["".join(rng.choices(pieces, k=8)) for _ in range(rng.randint(1, 30))]
        rows = [[str(i), text, rng.choice("ab")] for i, text in enumerate(texts)]
        assert cells(read(saved([HEADER, *rows], delimiter=rng.choice(",;\t")))) == rows


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        ("", "a.csv", "is empty"),
        ("text,label\n", "a.csv", "no rows"),
        ("text,label\ngood,a\nbad, really,b\nfine,a\n", "a.csv", "Row 3 has 3 cells"),
        ('text,label\n"a, b",x\nc,y\n"cut, off\nhere', "a.csv", "Line 4 has a quotation mark"),
        ('{"text": "a"}\n{"text": \n', "a.jsonl", "not valid JSON"),
        (b"PK\x03\x04 cut off", "a.xlsx", "damaged"),
        (b"PAR1\x15 cut off", "a.parquet", "damaged"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "a.csv", "not text"),
        (b"\x1f\x8b\x08 packed", "a.csv.gz", "compressed"),
        ('{"text": ["a"], "label": ["b"]}', "a.json", "not a list of rows"),
        ("<html><table></table></html>", "a.xls", "not a table"),
    ],
)
def test_bad_files_name_the_cause(content, name, cause):
    with pytest.raises(TextlabError, match=cause):
        read(content, name)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"text_column": "nope"}, "'id', 'review', 'sentiment'"),
        ({"text_column": "id", "label_column": "ID"}, "both"),
        ({"encoding": "klingon"}, "no encoding"),
        ({"encoding": "ascii"}, "not text in the encoding ascii"),
        ({"separator": "ab"}, "one character"),
        ({"skip_rows": -1}, "negative"),
    ],
)
def test_bad_options_name_the_cause(options, cause):
    with pytest.raises(TextlabError, match=cause):
        read(saved(), **options)


def test_the_user_can_correct_the_reading():
    content = 'junk\n"a":x\n"b":y\n'
    table = read(content, separator=":", quote="", skip_rows=1, header=False, text_column="2")
    assert (cells(table), table.text_column) == ([['"a"', "x"], ['"b"', "y"]], "column 2")
    assert with_columns(table, "column 1", "").label_column == ""
    assert cells(read("text,label\na,b\n", separator="", header=False)) == [["text,label"], ["a,b"]]


def test_proposed_columns_are_not_ids_links_or_dates():
    rows = [
        [f"rev-{i:030x}", f"https://example.org/{'x' * 60}{i}", "2024-01-0" + "12"[i % 2],
         f"some words about film {i}", "abc"[i % 3]]
        for i in range(12)
    ]  # fmt: skip
    table = read(saved([["review_id", "link", "day", "what", "kind"], *rows]))
    assert (table.text_column, table.training_column) == ("what", "kind")


def test_a_workbook_shows_numbers_and_dates_as_typed():
    row = ["fine film", 4, 0.1 + 0.2, True, datetime.date(2024, 1, 31), "#N/A", "007"]
    table = read(workbook(Data=[["text", *"abcdef"], row]))
    assert cells(table) == [["fine film", "4", "0.3", "TRUE", "2024-01-31", "#N/A", "007"]]


def test_a_formula_without_a_saved_value_is_not_lost_in_silence():
    table = read(workbook(Data=[["text", "n"], ["fine film", "=1+1"]]))
    assert cells(table) == [["fine film", ""]] and "Formulas" in table.notes[0]


def test_the_main_sheet_is_read_unless_another_is_chosen():
    content = workbook(Cover=[["About this file"]], Data=[HEADER, *ROWS])
    table = read(content)
    assert (table.sheet, table.sheets) == ("Data", ("Cover", "Data"))
    assert "Cover" in table.notes[0]
    assert cells(read(content, sheet="Cover")) == [["About this file"]]
    with pytest.raises(TextlabError, match="Cover, Data"):
        read(content, sheet="Other")


def test_json_and_parquet_values_become_text():
    lines = '{"text": "a \\ud83d", "n": 1}\n\n{"text": null, "tags": ["é"]}\n'
    assert cells(read(lines, "a.jsonl")) == [["a \\ud83d", "1", ""], ["", "", '["é"]']]
    assert cells(read('{"reviews": ["a", "b"]}', "a.json")) == [["a"], ["b"]]
    table = read(parquet(text=["a", None], n=[1, None], tags=[["x"], None]))
    assert cells(table) == [["a", "1", '["x"]'], ["", "", ""]]
    assert all(dtype == pd.StringDtype(na_value=float("nan")) for dtype in table.frame.dtypes)


@pytest.mark.parametrize("form", ["clean", "workbook", "JSON Lines", "Parquet"])
@pytest.mark.parametrize(
    "limit", [{"megabytes": 1e-4}, {"rows": 5}, {"columns": 2}, {"cells": 17}, {"characters": 30}]
)
def test_past_a_limit_the_command_line_is_offered(form, limit):
    content = AS_PEOPLE_SAVE_IT[form]
    content = content.encode() if isinstance(content, str) else content
    with pytest.raises(TextlabError, match="command line"):
        read_file(content, limits=Limits(**limit))
    assert len(read_file(content, limits=Limits(rows=6, columns=3, cells=18)).frame) == 6


def test_small_files_that_unpack_to_huge_ones_are_refused():
    packed, shared = io.BytesIO(), io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", " " * 2_000_000)
    with xlsxwriter.Workbook(shared) as book:
        book.add_worksheet().write_column(0, 0, ["word " * 4_000] * 100)
    for content in (packed.getvalue(), shared.getvalue(), parquet(text=["word " * 4_000] * 100)):
        with pytest.raises(TextlabError, match="unpacks to more than 1 MB"):
            read_file(content, limits=Limits(unpacked_megabytes=1))


def test_a_value_far_from_the_table_is_refused():
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "text")
        sheet.write("XFD1048576", "oops")
    with pytest.raises(TextlabError, match="column XFD"):
        read_file(stream.getvalue(), limits=PAGE_LIMITS)
