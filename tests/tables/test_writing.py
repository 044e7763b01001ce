import csv
import datetime
import io
import signal

import openpyxl
import pandas as pd
import pytest

from textlab import TextlabError, cli
from textlab.runtime.locations import ASSETS
from textlab.tables.excel.new_workbook import excel_obstacle
from textlab.tables.reading import read_file
from textlab.tables.writing import (
    FORMATS,
    count_formulas,
    table_bytes,
    with_results,
    write_table,
)

TEXTS = [
    "=1+1", " @home", "-1", "+", "007", "ação 😀", 'a "b", c; d\te', "two\r\nlines", "  padded ",
    "bell\x07 nul\x00", "_x0041_", "<r>x & y</r>", "https://example.org", "{=A1}", "",
]  # fmt: skip
FRAME = pd.DataFrame({"id": list(map(str, range(len(TEXTS)))), "text": TEXTS}, dtype="str")


@pytest.mark.parametrize("format", FORMATS)
def test_a_download_can_be_uploaded_again(format):
    table = read_file(table_bytes(FRAME, format, raw=True), f"a.{format}")
    assert table.frame.to_dict("list") == FRAME.to_dict("list")


def test_excel_holds_text_and_never_a_formula_or_link():
    sheet = openpyxl.load_workbook(io.BytesIO(table_bytes(FRAME))).active
    assert [cell.value for cell in sheet["B"][1:7]] == TEXTS[:6]
    assert {cell.data_type for cell in sheet["B"][:-1]} == {"s"}
    assert not any(cell.hyperlink for cell in sheet["B"])


def test_a_workbook_keeps_its_numbers_and_dates():
    rows = [("text", "n", "when"), ("good film", 4, datetime.datetime(2024, 1, 31, 9, 30))]
    rows += [("bad film", "007", True), ("so so", 0.1, None)]
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(stream)
    table = read_file(stream.getvalue())
    written = table_bytes(table.frame, like=table)
    assert list(openpyxl.load_workbook(io.BytesIO(written)).active.values) == rows


@pytest.mark.parametrize("cell", ["x" * 32_768, "😀" * 16_384], ids=["letters", "emoji"])
def test_a_cell_too_long_for_excel_is_refused_not_cut(cell):
    assert excel_obstacle(pd.DataFrame({"text": [cell[1:]]})) == ""
    with pytest.raises(TextlabError, match="32,767"):
        table_bytes(pd.DataFrame({"text": [cell]}))


def test_csv_guards_formulas_and_counts_them(tmp_path):
    frame = FRAME.rename(columns={"id": "=id"})
    assert write_table(frame, tmp_path / "a.CSV") == count_formulas(frame) == 3
    with (tmp_path / "a.CSV").open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    assert header == ["\ufeff'=id", "text"]
    assert [text for _id, text in rows] == ["'=1+1", "' @home", *TEXTS[2:]]


def test_csv_keeps_the_separator():
    table = read_file("text;label\nótimo, sim;a\nruim;b\n".encode())
    frame = table.frame.assign(confidence=[0.75, float("nan")])
    expected = '\ufefftext;label;confidence\n"ótimo, sim";a;0.75\nruim;b;\n'
    assert table_bytes(frame, "csv", like=table).decode() == expected


def test_results_overwrite_no_column():
    frame = pd.DataFrame({"prediction": ["mine"], "prediction_2": ["also mine"]})
    both = with_results(frame, pd.DataFrame({"prediction": ["new"], "note": [""]}))
    assert both.iloc[0].to_dict() == {
        "prediction": "mine", "prediction_2": "also mine", "prediction_3": "new", "note": "",
    }  # fmt: skip


def test_a_failure_leaves_the_old_file(tmp_path):
    path = tmp_path / "a.xlsx"
    path.write_text("old")
    with pytest.raises(TextlabError):
        write_table(pd.DataFrame({"text": ["x" * 40_000]}), path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_a_request_to_stop_while_writing_leaves_nothing(tmp_path, monkeypatch):
    def stopped(frame, stream, *_rest):
        stream.write(b"half")
        signal.raise_signal(signal.SIGTERM)

    arguments = ["classify", ASSETS / "sample.csv", "--model", "words", "-o", tmp_path / "a.csv"]
    monkeypatch.setattr("sys.argv", ["textlab", *map(str, arguments)])
    # The command's module first, or importing it would keep the stand-in for good.
    for module in ("textlab.commands.files", "textlab.tables.writing"):
        monkeypatch.setattr(f"{module}.write_stream", stopped)
    with pytest.raises(SystemExit, match="143"):
        cli.main()
    assert not list(tmp_path.iterdir())
