import csv
import datetime
import io

import openpyxl
from openpyxl.styles import Font, PatternFill
from playwright.sync_api import expect

from benchmarks.chromium import settle
from textlab import TextClassifier

HOSTILE = "a$b$c **x** :red[y] <b>z</b> ->"
REVIEWS = [
    ["007", "A wonderful film; the café scene is superb", "1"],
    ["008", "", "0"],
    ["=1+1", "Boring and awful", "0"],
]
ANSWERS = [
    ("The staff were wonderful and the food superb", "positive"),
    ("An awful meal, cold and badly served", "negative"),
    (None, None),
    ("", None),
    ("A terrible wait and a rude waiter", "negative"),
    ("Excellent coffee, I loved it", "positive"),
]


def upload(page, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator("input[type=file]").first.set_input_files(file)


def download(page, label):
    settle(page)
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
    return started.value.path().read_bytes()


def as_csv(rows, encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=";").writerows(rows)
    return text.getvalue().encode(encoding)


def cells(workbook):
    sheet = openpyxl.load_workbook(io.BytesIO(workbook)).active
    assert all(cell.data_type != "f" for row in sheet for cell in row)
    return [["" if cell is None else cell for cell in row] for row in sheet.values]


def test_upload_classify_and_download(open_page):
    page = open_page("your-file")
    upload(
        page,
        f"{HOSTILE.replace('/', '')}.csv",
        as_csv([["id", HOSTILE, "liked"], *REVIEWS], "cp1252"),
    )
    expect(page.locator(".tl-caption b").first).to_contain_text("a$b$c **x** :red[y] <b>z")
    expect(page.locator(".tl-table th").nth(2)).to_contain_text(HOSTILE)
    page.get_by_text("Yes, that is what they mean").click()
    expect(page.locator(".tl-tiles b").first).to_have_text("66.7%")

    header, *rows = cells(download(page, "Download every row"))
    assert header == ["id", HOSTILE, "liked", "prediction", "confidence", "evidence", "note"]
    assert [row[:3] for row in rows] == [[*row[:2], int(row[2])] for row in REVIEWS]
    assert [row[3] for row in rows] == ["positive", "", "negative"] and rows[1][6]

    page.get_by_role("radio", name="CSV").click()
    expect(page.get_by_text("get an apostrophe in front: 1.")).to_be_visible()
    written = download(page, "Download every row")
    assert written.startswith(b"\xef\xbb\xbfid;") and "café".encode() in written
    assert b"\n'=1+1;Boring and awful;0;negative;" in written
    assert "?" not in page.url


def formatted_survey():
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.append(["Spring survey"])
    sheet.append([])
    sheet.append(["Sent", "Store", "Zip", "Discount", "What did you think of your visit?"])
    for i, (answer, _verdict) in enumerate(ANSWERS):
        if answer is None:
            sheet.append([])
            continue
        day = datetime.datetime(2025, 3, 1 + i, 9, 30)
        sheet.append([day, ("Bath", "Leeds")[i % 2], 2134 + i, 0.15, answer or None])
        codes = ("dd/mm/yyyy", "@", "00000", "0%")
        for cell, code in zip(sheet[sheet.max_row], codes, strict=False):
            cell.number_format = code
    for cell in sheet[3]:
        cell.font, cell.fill = Font(bold=True), PatternFill("solid", fgColor="DDEEFF")
    sheet["B4"].hyperlink = "https://example.org/bath"
    sheet.merge_cells("A1:C1")
    sheet.freeze_panes, sheet.column_dimensions["E"].width = "A4", 55
    book.create_sheet("Notes").append(["Ask Ana", "=COUNTA(Sheet!E:E)"])
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def test_a_formatted_workbook_comes_back_cell_for_cell(open_page):
    def look(cell):
        style = cell.number_format, cell.font.bold, cell.fill.fgColor.rgb
        return cell.value, style, cell.hyperlink and cell.hyperlink.target

    page, original = open_page("your-file"), formatted_survey()
    upload(page, "survey.xlsx", original)
    expect(page.get_by_role("heading", name="Predictions")).to_be_visible()
    expect(page.get_by_text("does not suit")).to_have_count(0)
    returned = download(page, "Download every row")
    before, after = (openpyxl.load_workbook(io.BytesIO(book)) for book in (original, returned))
    assert after.sheetnames == before.sheetnames
    for sheet in before:
        for cell in (cell for row in sheet for cell in row):
            assert look(after[sheet.title][cell.coordinate]) == look(cell)
    sheet = after.active
    assert [cell.value for cell in sheet[3][5:]] == ["prediction", "confidence", "evidence", "note"]
    assert [cell.value for cell in sheet["F"][3:]] == [verdict for _answer, verdict in ANSWERS]
    assert (sheet.freeze_panes, sheet.column_dimensions["E"].width) == ("A4", 55)
    assert str(sheet.merged_cells) == "A1:C1"

    page.get_by_role("radio", name="CSV").click()
    expect(page.get_by_text("This format holds only the table")).to_be_visible()
    assert b",Bath,02134,15%," in download(page, "Download every row")


def test_from_the_sample_to_a_report_that_opens_offline(open_page):
    page = open_page("your-file")
    page.get_by_role("button", name="Use the sample file").click()
    expect(page.locator(".tl-verdict")).to_be_visible()
    settle(page)
    page.get_by_role("button", name="Compare its groups").click()
    page.get_by_role("button", name="view", exact=True).click()
    expect(page.get_by_role("heading", name="The score of “view”")).to_be_visible()
    assert "view" not in page.url and "Station" not in page.url
    report = download(page, "Download the report").decode()
    page.goto("about:blank")
    page.set_content(report)
    expect(page.get_by_text("More negative than the rest: “Station”")).to_be_visible()


def test_a_file_stays_across_pages_and_a_corrected_one_replaces_it(open_page):
    page = open_page("your-file")
    upload(page, "a.txt", b"An excellent, moving film\nAnother superb one")
    expect(page.locator(".tl-verdict")).to_contain_text("positive")
    page.get_by_role("button", name="Explore on the other pages").click()
    expect(page.locator(".tl-caption span").first).to_have_text("a.txt, N = 2")
    page.get_by_role("link", name="Your file").click()
    expect(page.locator(".tl-verdict")).to_contain_text("positive")
    upload(page, "a.txt", b"An awful, boring film\nAnother terrible one")
    expect(page.locator(".tl-verdict")).to_contain_text("negative")
    assert "a.txt" not in page.url


def test_train_save_and_reload(open_page):
    topics = {"comida": ["arroz", "feijão", "bolo"], "esporte": ["bola", "gol", "time"]}
    labelled = [
        [f"hoje falamos de {word} pela {i}ª vez", label]
        for label, words in topics.items()
        for word in words
        for i in range(5)
    ]
    table = as_csv(
        [["frase", "assunto"], *labelled, ["um bolo de arroz", ""], ["o gol do time", ""]]
    )
    page = open_page("your-file")
    upload(page, "temas.csv", table)
    page.get_by_role("button", name="Learn these labels").click()
    page.get_by_role("button", name="Train a model").click()
    expect(page.get_by_text("held-out accuracy")).to_be_visible()
    completed, model = (
        cells(download(page, "Download every row")),
        download(page, "Download the model"),
    )
    assert [row[2] for row in completed[-2:]] == ["comida", "esporte"]
    assert list(TextClassifier.load(io.BytesIO(model)).classes_) == list(topics)

    later = open_page("your-file")
    upload(later, "temas-assunto.model.npz", model)
    expect(later.get_by_text("Your model temas-assunto.model.npz is ready.")).to_be_visible()
    upload(later, "temas.csv", table)
    expect(later.locator(".tl-verdict")).to_contain_text("comida")
    assert cells(download(later, "Download every row"))[-2:] == completed[-2:]
