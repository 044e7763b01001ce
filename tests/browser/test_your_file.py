import csv
import io

import openpyxl
from playwright.sync_api import expect

from benchmarks.chromium import settle
from textlab import TextClassifier

HOSTILE = "a$b$c **x** :red[y] <b>z</b> ->"
REVIEWS = [
    ["007", "A wonderful film; the café scene is superb", "1"],
    ["008", "", "0"],
    ["=1+1", "Boring and awful", "0"],
]


def upload(page, name, content, box=0):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator("input[type=file]").nth(box).set_input_files(file)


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
    assert [row[:3] for row in rows] == REVIEWS
    assert [row[3] for row in rows] == ["positive", "", "negative"] and rows[1][6]

    page.get_by_role("radio", name="CSV").click()
    expect(page.get_by_text("get an apostrophe in front: 1.")).to_be_visible()
    written = download(page, "Download every row")
    assert written.startswith(b"\xef\xbb\xbfid;") and "café".encode() in written
    assert b"\n'=1+1;Boring and awful;0;negative;" in written
    assert "?" not in page.url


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
    page.get_by_role("button", name="Train a model").click()
    expect(page.get_by_text("held-out accuracy")).to_be_visible()
    completed, model = (
        cells(download(page, "Download every row")),
        download(page, "Download the model"),
    )
    assert [row[2] for row in completed[-2:]] == ["comida", "esporte"]
    assert list(TextClassifier.load(io.BytesIO(model)).classes_) == list(topics)

    later = open_page("your-file")
    upload(later, "temas.csv", table)
    later.get_by_role("radio", name="Classify").click()
    expect(later.locator("input[type=file]")).to_have_count(2)
    upload(later, "temas-assunto.model.npz", model, box=1)
    expect(later.locator(".tl-verdict")).to_contain_text("comida")
    assert cells(download(later, "Download every row"))[-2:] == completed[-2:]
