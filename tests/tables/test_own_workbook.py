import csv
import datetime
import io
import re
import zipfile

import openpyxl
import pandas as pd
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from textlab.tables.excel.cell_types import Formatted, typed
from textlab.tables.reading import read_file
from textlab.tables.writing import table_bytes, what_is_lost, with_results

COMMENTS = ["The soup was lovely and hot", "We waited an hour for a table", "Parking is behind it"]


def workbook(fill):
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"in_memory": True}) as book:
        fill(book, book.add_worksheet("Answers"))
    return stream.getvalue()


def survey(book, sheet):
    """A title, a blank row among the answers, codes, a link, a formula, a chart and a filter."""
    style = {code: book.add_format({"num_format": code}) for code in ("00000-000", "0%", "0.00")}
    sheet.write("A1", "Spring survey")
    bold = book.add_format({"bold": True, "bg_color": "#DDEEFF"})
    sheet.write_row("A3", ["Zip", "Discount", "Doubled", "Comment"], bold)
    for row, comment in zip((3, 4, 6), COMMENTS, strict=True):
        sheet.write(row, 0, 1310100 + row, style["00000-000"])
        sheet.write(row, 1, 0.125, style["0%"])
        sheet.write_formula(row, 2, f"=B{row + 1}*2", style["0.00"], 0.25)
        sheet.write(row, 3, comment)
        sheet.write_blank(row, 4, None, bold)
        sheet.write_blank(row, 9, None, bold)
    sheet.write_url("D4", "https://example.org/a", string=COMMENTS[0])
    sheet.autofilter("A3:D7")
    sheet.set_column("E:H", None, None, {"hidden": True})
    chart = book.add_chart({"type": "bar"})
    chart.add_series({"values": "=Answers!$B$4:$B$7"})
    sheet.insert_chart("J2", chart)
    book.add_worksheet("Notes").write("B2", "Ask Ana")


def returned(content, format="xlsx", **results):
    table = read_file(content, "a.xlsx")
    added = pd.DataFrame(results or {"echo": table.frame[table.text_column], "sure": 0.75})
    return table_bytes(with_results(table.frame, added), format, table)


def parts(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewritten(content, change):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, part in change(parts(content)).items():
            archive.writestr(name, part)
    return stream.getvalue()


def first_sheet(content, **options):
    return openpyxl.load_workbook(io.BytesIO(content), **options).worksheets[0]


def test_every_cell_stays_and_each_result_is_on_its_row(monkeypatch):
    monkeypatch.setattr("tempfile.mkstemp", None)
    monkeypatch.setattr("tempfile.NamedTemporaryFile", None)
    original = workbook(survey)
    download = returned(original)
    before, after = first_sheet(original), first_sheet(download)
    for cell in (cell for row in before["A1:D7"] for cell in row):
        kept = after[cell.coordinate]
        assert (kept.value, kept._style) == (cell.value, cell._style)
    assert [c.value for c in after["E"]] == [None, None, "echo", *COMMENTS[:2], None, COMMENTS[2]]
    assert after["F7"].value == 0.75 and after["F3"].font.bold and after["J4"].font.bold
    assert after["D4"].hyperlink.target == "https://example.org/a"
    assert first_sheet(download, data_only=True)["C4"].value == 0.25
    changed = {name for name, part in parts(original).items() if parts(download)[name] != part}
    assert not any(word in name for name in changed for word in ("chart", "sheet2", "styles"))


def test_the_new_columns_are_in_sight_and_inside_the_filter():
    original = workbook(survey)
    sheet = first_sheet(download := returned(original))
    hidden = {name: size.hidden for name, size in sheet.column_dimensions.items()}
    assert hidden == {"D": False, "E": False, "F": False, "G": True}
    assert sheet.column_dimensions["D"].width > len(COMMENTS[1])
    assert sheet.auto_filter.ref == "A3:F7" and b"$A$3:$F$7" in parts(download)["xl/workbook.xml"]
    assert (
        sheet._charts[0].anchor._from.col == first_sheet(original)._charts[0].anchor._from.col + 2
    )


def test_a_formatted_table_takes_the_columns_in():
    def fill(book, sheet):
        columns = [{"header": "Note"}, {"header": "Comment"}]
        sheet.add_table("B2:C5", {"columns": columns, "data": list(enumerate(COMMENTS))})

    sheet = first_sheet(returned(workbook(fill), note=["a", "b", "c"]))
    (table,) = sheet.tables.values()
    assert (table.ref, table.autoFilter.ref) == ("B2:D5", "B2:D5")
    assert table.column_names == [cell.value for cell in sheet[2][1:]]
    assert table.column_names == ["Note", "Comment", "note_2"]


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda xml: re.sub(rb' r="[A-Z]*\d+"', b"", xml),
        lambda xml: re.sub(rb"<(/?)(?=\w)", rb"<\1x:", xml).replace(b"xmlns=", b"xmlns:x="),
        lambda xml: xml.replace(b"><c ", b">\n  <c ").replace(b"</row>", b"\n</row>\n"),
    ],
    ids=["no addresses", "a prefix", "indented"],
)
def test_sheets_as_other_programs_write_them(rewrite):
    def fill(book, sheet):
        for row, cells in enumerate([("id", "comment"), *enumerate(COMMENTS)]):
            sheet.write_row(row, 0, cells)

    name = "xl/worksheets/sheet1.xml"
    original = rewritten(workbook(fill), lambda all_: all_ | {name: rewrite(all_[name])})
    sheet = first_sheet(returned(original))
    assert [cell.value for cell in sheet["C"]] == ["echo", *COMMENTS]


@settings(max_examples=25)
@given(
    st.lists(
        st.text(st.sampled_from("=<&>\"' \r\n\x07_x041é😀"), min_size=1), min_size=3, max_size=3
    )
)
def test_any_result_comes_back_as_the_same_text(texts):
    results = [f"={text}_x0041_" for text in texts]
    assert read_file(returned(workbook(survey), echo=results)).frame["echo"].tolist() == results


def test_macros_are_named_and_left_out():
    def with_macros(book, sheet):
        survey(book, sheet)
        book.add_vba_project(io.BytesIO(b"macro"), is_stream=True)

    original = workbook(with_macros)
    assert "Macros" in what_is_lost(read_file(original), "xlsx")[0]
    assert not re.search(
        b"macroEnabled|vbaProject.bin", b"".join(parts(returned(original)).values())
    )
    assert what_is_lost(read_file(workbook(survey)), "xlsx") == []


def test_another_kind_of_workbook_keeps_its_values_in_place():
    def row(*cells):
        texts = (
            f'<table:table-cell office:value-type="string"><text:p>{c}</text:p>' for c in cells
        )
        return f"<table:table-row>{'</table:table-cell>'.join([*texts, ''])}</table:table-row>"

    gap = "<table:table-row><table:table-cell/></table:table-row>"
    rows = row("id", "comment") + row("007", COMMENTS[0]) + gap + row("008", COMMENTS[1])
    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    ods = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f"<office:document-content {names}><office:body><office:spreadsheet>"
        f'<table:table table:name="{"long " * 8}">{rows}</table:table>'
        f'<table:table table:name="Notes">{row("Ask Ana")}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>",
    }
    content = rewritten(workbook(survey), lambda _parts: ods)
    table = read_file(content, "a.ods")
    assert "not formatting" in what_is_lost(table, "xlsx")[0]
    frame = table.frame.assign(echo=table.frame["comment"])
    book = openpyxl.load_workbook(io.BytesIO(table_bytes(frame, "xlsx", table)))
    assert [cell.value for cell in book.active["C"]] == ["echo", COMMENTS[0], None, COMMENTS[1]]
    assert (book.active["A2"].value, book["Notes"]["A1"].value) == ("007", "Ask Ana")


def test_csv_has_codes_and_percentages_as_shown_and_rounds_nothing():
    original = workbook(survey)
    rows = list(csv.reader(io.StringIO(returned(original, "csv").decode("utf-8-sig"))))
    assert rows[1][:3] == ["01310-103", "12.5%", "0.25"]
    assert "other sheets" in what_is_lost(read_file(original), "csv")[0]


def test_a_csv_becomes_numbers_and_dates_where_they_look_the_same():
    text = (
        f"day,zip,amount,comment\n2024-03-01,02134,12.50,{COMMENTS[0]}\n2024-03-02,94110,N/A,10\n"
    )
    table = read_file(text.encode(), "a.csv")
    sheet = first_sheet(table_bytes(table.frame, "xlsx", table))
    assert list(sheet.values)[1:] == [
        (datetime.datetime(2024, 3, 1), "02134", 12.5, COMMENTS[0]),
        (datetime.datetime(2024, 3, 2), "94110", "N/A", "10"),
    ]
    assert sheet["C2"].number_format == "0.00"


@pytest.mark.parametrize(
    ("cells", "first"),
    [
        (["12,5", "3"], Formatted(12.5, "0.0")),
        (["R$ 1.234,50", "R$ 3,00"], Formatted(1234.5, '"R$ "#,##0.00')),
        (["1,234", "5.5"], Formatted(1234, "#,##0")),
        (["-$5.00"], Formatted(-5, '"$"0.00')),
        (["15%", ""], Formatted(0.15, "0%")),
        (["0.125"], Formatted(0.125, "0.000")),
        (["1,234", "5"], "1,234"),
        (["1234567890123456"], "1234567890123456"),
        (["+5511987654321"], "+5511987654321"),
        (["1e5"], "1e5"),
        (["03/04/2024"], "03/04/2024"),
        (["2024-02-30"], "2024-02-30"),
    ],
)
def test_a_cell_is_a_value_only_if_there_is_one_way_to_read_it(cells, first):
    assert typed(cells)[0] == first
