"""Files as survey tools, help desks, chat apps and spreadsheets export them."""

import bz2
import csv
import datetime
import gzip
import io
import json
import lzma
import uuid
from itertools import permutations

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tests.tables.zips import zipped
from textlab import TextlabError, read_table
from textlab.tables.describing import remarks
from textlab.tables.reading import read_file
from textlab.tables.table import ReadOptions

SAID = [
    "The bike was ready on time and runs well",
    "Brakes still squeak, sadly",
    "Friendly mechanic who explained it all",
    "They charged me for parts I never got",
    "Quick job at a fair price",
    "Nobody answered the phone for days",
]
DITO = [
    "A atuação da equipe foi ótima, parabéns",
    "Não gostei da manutenção; o câmbio está péssimo",
    "Serviço rápido e preço justo",
    "Ninguém atendeu à ligação",
    "Ótima opção na região",
    "A revisão demorou três semanas",
]
MOODS = ["positive", "negative"] * 3
SHOPS = ["Quay", "Quay", "Mill", "Mill", "Park", "Park"]
PARTS = ["The brakes and their cables", "A chain that slips", "The lights", "Both of the tyres"]
RECORDS = [{"id": f"c{i}", "text": text} for i, text in enumerate(SAID)]


def saved(*rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(*rows, merged=(), formats=()):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    for cell, format in formats:
        book.active[cell].number_format = format
    book.save(stream)
    return stream.getvalue()


def parquet(table, **options):
    stream = io.BytesIO()
    pq.write_table(pa.table(table), stream, **options)
    return stream.getvalue()


def read(content, name="file.csv", **options):
    content = content.encode() if isinstance(content, str) else content
    return read_file(content, name, ReadOptions(**options))


def texts(table):
    return table.frame[table.text_column].tolist()


def each(*columns):
    """Rows from columns; a function gets the row's number, and any other value is repeated."""
    return [
        [c[i] if isinstance(c, list) else c(i) if callable(c) else c for c in columns]
        for i in range(len(SAID))
    ]


def day(i):
    return f"2025-05-0{i + 1} 09:30:00"


def import_ids(*names):
    return [json.dumps({"ImportId": name}) for name in names]


def lines(values):
    return "\n".join(map(json.dumps, values))


QUESTIONS = ["Respondent ID", "What did we fix?", "", "", "Anything else to tell us?"]
OPTIONS = ["", "Brakes", "Gears", "Other (please specify)", "Open-Ended Response"]
ANSWERS = each(lambda i: 900 + i, ["Brakes", ""] * 3, ["", "Gears", "Gears"] * 2, "", SAID)
CLEAN = saved(["review", "label"], *each(SAID, MOODS))
BILLS = [["review", "label", "bill"], *each(SAID, MOODS, [10, 20, 30, 40, 50, 60.5])]

EXPORTS = {
    "three header rows.csv": (
        saved(
            ["RecordedDate", "ResponseId", "Q3"],
            ["Recorded Date", "Response ID", "Your thoughts on the repair"],
            import_ids("recordedDate", "_recordId", "QID3_TEXT"),
            *each(day, lambda i: f"R_{i}x", SAID),
        ),
        "Q3",
    ),
    "two header rows, with repeated names.tsv": (
        saved(
            ["Progress", "arm", "cohort", "site", "Q1"],
            ["Progress", "arm", "cohort", "site", "Describe your visit"],
            *each(100, ["a", "b"] * 3, "spring", SHOPS, SAID),
            delimiter="\t",
        ).encode("utf-16"),
        "Q1",
    ),
    "only questions under their numbers.csv": (
        saved(["Q1", "Q2"], ["Which shop?", "How was the repair?"], *each(SHOPS, SAID)),
        "Q2",
    ),
    "questions under all but the id.csv": (
        saved(["id", "Q1", "Q2"], ["", "How old?", "How was it?"], *each(lambda i: i, 30, SAID)),
        "Q2",
    ),
    "a rule under the names.csv": (
        saved(["id", "review"], ["--", ":-----"], *each(lambda i: i, SAID), delimiter="|"),
        "review",
    ),
    "kind of feedback.csv": (
        saved(["Feedback type", "Response"], *each(["about the work", "about the bill"] * 3, SAID)),
        "Response",
    ),
    "numbered notes.csv": (saved(*BILLS, [], ["Notes"], ["1. In euros."], ["2. Net."]), "review"),
    "statements under their numbers.csv": (
        saved(
            ["Q1", "Q2"],
            ["Shop that you used", "Thoughts on it"],
            import_ids("a", "b"),
            *each(SHOPS, SAID),
        ),
        "Q2",
    ),
    "options under questions.csv": (saved(QUESTIONS, OPTIONS, *ANSWERS), QUESTIONS[-1]),
    "options under questions.xlsx": (
        workbook(QUESTIONS, OPTIONS, *ANSWERS, merged=["B1:D1"]),
        QUESTIONS[-1],
    ),
    "questions.xlsx": (
        workbook(["Rider", "Tell us about the repair"], *each(lambda i: f"Jo Smith{i}", SAID)),
        "Tell us about the repair",
    ),
    "form.csv": (
        saved(
            ["Carimbo de data/hora", "Endereço de e-mail", "O que podemos melhorar?"],
            *each("2025/05/01 9:30:00 AM GMT-3", lambda i: f"{'x' * 50}{i}@example.org", SAID),
        ),
        "O que podemos melhorar?",
    ),
    "ticked boxes.csv": (
        saved(
            ["Timestamp", "Which of these did we fix for you?", "Why?"],
            *each(day, lambda i: ";".join(list(permutations(PARTS, 3))[4 * i]), SAID),
            quoting=csv.QUOTE_ALL,
        ),
        "Why?",
    ),
    "posts.csv": (
        saved(["user_description", "full_text"], *each(lambda i: f"{SAID[0] * 3} {i}", SAID)),
        "full_text",
    ),
    "numbered people, without a header.csv": (
        saved(*each(lambda i: f"Customer {i + 8}", SAID)),
        "column 2",
    ),
    "total under the shops.csv": (
        saved(["shop", "review", "stars"], *each(SHOPS, SAID, 4), ["Total", "", 3.9]),
        "review",
    ),
    "note under the shops.csv": (
        saved(["shop", "review"], *each(SHOPS, SAID), ["Note: two were closed"]),
        "review",
    ),
    "ids, without a header.csv": (saved(*each(lambda i: f"R_{i}x{'abcdef'[i]}", SAID)), "column 2"),
    "numbered by pandas.csv": (saved([0, 1], *each(SAID, MOODS)), "0"),
    "statements above scores.csv": (
        saved(["Q1", "Q2"], ["The staff were kind to me", "Why?"], *each(4, SAID)),
        "Q2",
    ),
    "scale in brackets.csv": (
        saved(["review", "stars"], ["(free)", "(1-5)"], *each(SAID, 4)),
        "review",
    ),
    "count in its caption.csv": (CLEAN + "Total: 6\n", "review"),
    "total, then notes.csv": (
        saved(*BILLS, ["Total", "", 210.5], ["Note: net of tax"], ["Prepared by:", "Jo"]),
        "review",
    ),
    "typed with spaces.csv": (
        "id, review\n" + "".join(f'{i}, "{t}"\n' for i, t in enumerate(SAID)),
        "review",
    ),
    "app store.csv": (
        saved(
            ["Package Name", "Star Rating", "Review Title", "Review Text", "Developer Reply Text"],
            *each("org.example", [5, 2, 5, 1, 4, 1], "", SAID, lambda i: f"{SAID[0] * 4} {i}"),
        ).encode("utf-16"),
        "Review Text",
    ),
    "help desk.csv": (
        saved(
            ["Id", "Requester", "Subject", "Description", "Status", "Tags"],
            *each(lambda i: i, "Ana de Souza Lima", "About my bike", SAID, "Open", "a b c"),
            quoting=csv.QUOTE_ALL,
        ),
        "Description",
    ),
    "units.csv": (saved(BILLS[0], ["", "", "EUR"], *BILLS[1:]), "review"),
    "units in brackets.csv": (saved(BILLS[0], ["(text)", "", "(€)"], *BILLS[1:]), "review"),
    "total.xlsx": (workbook(*BILLS, ["Total", None, 210.5]), "review"),
    "total as a formula.xlsx": (workbook(*BILLS, [], ["TOTAL:", None, "=SUM(C2:C7)"]), "review"),
    "unnamed sum.csv": (saved(*BILLS, ["", "", "210.50"]), "review"),
    "sum and mean.csv": (saved(*BILLS, ["Sum", "", 210.5], ["Average", "", 35.08]), "review"),
    "subtotals.csv": (
        saved(*BILLS[:4], ["Subtotal", "", 60], *BILLS[4:], ["Grand Total", "", 210.5]),
        "review",
    ),
    "notes.csv": (saved(*BILLS, [], ["Figures are provisional."], ["Ask Jo for more"]), "review"),
    "source.csv": (CLEAN + "Source: workshop survey\r\n", "review"),
    "small print.csv": (CLEAN + "\nAll repairs\nCopyright 2025\nGenerated by Jo\n", "review"),
    "count.csv": (CLEAN + "Total responses,6\n", "review"),
    "one column with a note.xlsx": (
        workbook(["review"], *each(SAID), [], ["Source: Jo"]),
        "review",
    ),
    "one column with a count.xlsx": (workbook(["review"], *each(SAID), ["Total: 6"]), "review"),
    "one question.csv": (saved(["Why?"], ["Open-Ended Response"], *each(SAID)), "Why?"),
    "note under ids.csv": (
        saved(["id", "review"], *each(lambda i: i, SAID), ["Confidential"]),
        "review",
    ),
    "joined.csv": (
        saved(*BILLS[:4]) + "\ufeff" + saved(BILLS[0], *BILLS[4:]),
        "review",
    ),
    "years.csv": (saved(["comment", 2024, 2025], *each(SAID, 7, 9)), "comment"),
    "wrapped.json": (json.dumps({"count": 6, "next": None, "results": RECORDS}), "text"),
    "described.json": (json.dumps({"description": SAID[0] * 3, "items": RECORDS}), "text"),
    "wrapped deeper.json": (
        json.dumps({"took": 3, "hits": {"hits": [{"_source": r} for r in RECORDS]}}, indent=1),
        "_source.text",
    ),
    "pages.jsonl": (
        lines({"data": part, "meta": {"n": 3}} for part in (RECORDS[:3], [], RECORDS[3:])),
        "text",
    ),
    "one list for each shop.json": (
        json.dumps([{"shop": "Quay", "said": RECORDS[:2]}, {"shop": "Mill", "said": RECORDS[2:]}]),
        "text",
    ),
    "posts with replies.jsonl": (lines({**r, "replies": RECORDS} for r in RECORDS), "text"),
    "nested.json": (
        json.dumps([{"kind": "thread", "top": {"comment": r, "by": "Jo"}} for r in RECORDS]),
        "top.comment.text",
    ),
    "columns.json": (pd.DataFrame(RECORDS).to_json(), "text"),
    "split.json": (pd.DataFrame(RECORDS).to_json(orient="split"), "text"),
    "replies.jsonl": (lines({"said": text, "replies": RECORDS} for text in SAID), "said"),
    "lists.json": (json.dumps({"text": SAID, "label": MOODS}), "text"),
    "by id.json": (json.dumps({r["id"]: {"text": r["text"]} for r in RECORDS}), "text"),
    "texts by id.json": (json.dumps({r["id"]: r["text"] for r in RECORDS}), "text"),
    "grid.json": (json.dumps({"range": "A1:C7", "values": BILLS}), "review"),
    "posts.js": (
        "window.YTD.posts.part0 = "
        + json.dumps(
            [{"post": {"full_text": t, "entities": {"urls": []}}} for t in SAID], indent=2
        ),
        "post.full_text",
    ),
    "records.parquet": (parquet({"row": RECORDS}), "row.text"),
    "a.zip": (
        zipped({"out/a.csv": CLEAN, "__MACOSX/out/._a.csv": "\0" * 900, "README.txt": "x" * 900}),
        "review",
    ),
    "archive.zip": (
        zipped(
            {"app.js": "function a() {}" * 99, "data/posts.js": f"posts = {json.dumps(RECORDS)}"}
        ),
        "text",
    ),
    "workbook.zip": (zipped({"a.xlsx": workbook(*BILLS)}), "review"),
    "a.csv.gz": (gzip.compress(CLEAN.encode()), "review"),
    "a.jsonl.bz2": (bz2.compress(lines(RECORDS).encode(), 1), "text"),
    "a.csv.xz": (lzma.compress(CLEAN.encode()), "review"),
    "fasttext.txt": ("\n".join(f"__label__{m} {t}" for m, t in each(MOODS, SAID)), "text"),
}


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_gives_its_true_rows(name):
    content, column = EXPORTS[name]
    table = read(content, name)
    assert (table.text_column, texts(table)) == (column, SAID)


def test_a_header_of_several_rows_is_accounted_for():
    table = read(EXPORTS["three header rows.csv"][0])
    assert (table.header_row_numbers, table.row_numbers[0]) == ((1, 2, 3), 4)
    assert table.captions == {"Q3": "Your thoughts on the repair"} and "2, from" in table.notes[0]
    names = list(read(saved(QUESTIONS, OPTIONS, *ANSWERS)).frame.columns)
    assert names[1:3] == ["What did we fix? / Brakes", "What did we fix? / Gears"]


def test_every_guess_about_rows_can_be_overruled():
    content = saved(BILLS[0], ["", "", "EUR"], *BILLS[1:], ["Total", "", 210.5], [])
    assert any("Total 210.5" in note for note in read(content).notes)
    assert texts(read(content, header_rows=1, footer_rows=0)) == ["", *SAID, "Total"]
    assert texts(read(content, header_rows=3, footer_rows=2)) == SAID[1:-1]


@pytest.mark.parametrize(
    "rows",
    [
        [["review", "stars"], *each(SAID, 4), ["Average", 3]],
        [["review", "stars"], *each(SAID, 4), ["Average", 4]],
        [["review", "stars"], *each(SAID, 4), ["Total", 5]],
        [["review", "label", "stars"], *each(SAID, MOODS, 4), ["Average service", "", 4]],
        [["review", "label"], *each(SAID, MOODS), ["Total disaster", ""]],
        [["review", "label"], *each(SAID, MOODS), [], ["One that is still to label", ""]],
        [["id", "review"], *each(lambda i: i, SAID), [6, "Total"]],
        [["id", "review"], *each(lambda i: i + 1, SAID), [7, ""]],
        [["id", "review", "bill"], ["", "Why so slow?", "N/A"], *each(lambda i: i, SAID, 5)],
        [["id", "review", "bill"], ["", "Fine", "free"], *each(lambda i: i, SAID, 5)],
        [["date", "comment"], ["unknown", "No comment"], *each(day, SAID)],
        [["shop", "review"], *each(SHOPS, SAID), ["Quay", ""]],
        [["review", "label"], *each(SAID, MOODS), ["Note: the door sticks", ""]],
        [["review", "label"], *each(SAID, MOODS), ["Downloaded on Friday, broke 2 days on", ""]],
        [["review", "label"], *each(SAID, MOODS), ["3 responses and none helped me", ""]],
        [["review"], ["Fine"], [""], *each(SAID), [""], ["Note: the door sticks"]],
        [["order", "review", "n"], *each(lambda i: i, SAID, 4), [], ["lost", "A fine job", ""]],
        [["Q1", "age"], ["Can you open on Sundays?", ""], *each(SAID, lambda i: 30 + i)],
        [["visit", "stars"], ["(left blank)", ""], *each(SAID, 4)],
        [["Why?"], ["Price"], *each(SAID)],
        [["Why?"], ["4 stars"], *each(SAID)],
    ],
)
def test_odd_rows_of_data_stay(rows):
    assert len(read(saved(*rows)).frame) == sum(map(bool, rows[1:]))


@pytest.mark.parametrize("answer", ["Total", "Sum", "Nota: 10", "Obs: sem troco", "Descrição"])
@pytest.mark.parametrize("others", [SAID, ["Preço", "Frete", "Nada", "Cor", "Prazo", "Tudo"]])
@pytest.mark.parametrize("beside", [["", ""], [3, ""]])
def test_an_answer_that_reads_like_a_total_or_a_header_stays(answer, others, beside):
    odd = [answer, *beside]
    content = saved(["O que achou?", "Nota", "Loja"], odd, *each(others, 4, SHOPS), odd)
    assert texts(read(content)) == [answer, *others, answer]


@pytest.mark.parametrize("first", [["Feedback"], ["Price", "Feedback"], ["(none)"]])
@pytest.mark.parametrize("questions", [["Why?"], ["Why?", "What else?"]])
def test_the_first_answers_to_questions_are_no_header(first, questions):
    rows = [[text] * len(questions) for text in [*first, *SAID]]
    assert read(saved(questions, *rows)).frame.to_numpy().tolist() == rows


def test_a_first_row_with_a_label_is_data_until_the_user_says_otherwise():
    table = read(saved(["Product", "positive"], *each(SAID, MOODS)))
    assert (texts(table), table.header_in_doubt) == (["Product", *SAID], True)


@pytest.mark.parametrize("odd", ["Produto,bom", "Produto,"])
def test_a_text_that_reads_like_names_makes_no_columns(odd):
    lines = [*SAID[2:5], odd, *DITO[2:]]
    assert texts(read("\n".join(lines))) == lines


def test_a_question_above_peoples_questions_is_asked_about():
    table = read("What can we help with?\nWhere is my bike?\nCan I pay by card?\n")
    assert (len(table.frame), table.header_in_doubt) == (3, True)


def test_texts_added_under_an_empty_row_are_no_notes():
    assert texts(read(saved(*BILLS, [], *zip(DITO)))) == SAID + DITO


def test_a_sheet_of_figures_is_passed_over_for_the_texts():
    book, stream = openpyxl.Workbook(), io.BytesIO()
    texts_sheet = book.create_sheet("Said")
    for text in SAID:
        book.active.append(["Maria da Silva", 4.5, 3])
        texts_sheet.append([text])
    book.save(stream)
    assert texts(read(stream.getvalue())) == SAID


def test_rows_that_a_spreadsheet_left_unsplit_are_named():
    table = read(saved(["id,review"], *each(lambda i: f"{i},{SAID[i]}")))
    assert "Whole rows" in table.notes[0]


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
@pytest.mark.parametrize(
    ("first", "header", "in_doubt"),
    [
        ("Suggestions", True, False),
        ("Q7", True, False),
        ("Observações do cliente", True, False),
        ("How was the repair?", True, True),
        ("Conte como foi o atendimento", True, True),
        ("Why is my bike late?", False, False),
        ("The gears slip.", False, False),
        ("Please open on Sundays", False, False),
        ("Por favor abram aos domingos", False, False),
    ],
)
def test_the_header_of_one_column(name, first, header, in_doubt):
    table = read("\n".join([first, *SAID]), name)
    assert (texts(table), table.header_in_doubt) == ([first] * (not header) + SAID, in_doubt)


@pytest.mark.parametrize(
    "first",
    [
        "No comments",
        "Great feedback",
        "Nota 9",
        "Sem sugestões",
        "Obs: sem troco",
        "Quick response",
    ],
)
@pytest.mark.parametrize("rest", [each(SAID), each(SAID, MOODS)])
def test_a_short_first_answer_is_no_header(first, rest):
    assert texts(read(saved([first], *rest))) == [first, *SAID]


@pytest.mark.parametrize(
    "lines",
    [
        ["Slow, again.", "Response time", *SAID],
        ["9:15 - Note: nobody came", *SAID],
        ["9:15 - Till: no change", "9:20 - A long queue", "9:30 - Note: all well"],
    ],
)
def test_plain_lines_are_all_kept(lines):
    assert texts(read("\n".join(lines), "a.txt")) == lines


@pytest.mark.parametrize(
    "names",
    [("Review", "Response"), ("Relato", "Resposta da loja"), ("review", "product_description")],
)
def test_the_text_is_the_customers_and_not_the_companys(names):
    longer = [f"Thank you for taking the time to write to us about order {i}" * 3 for i in range(6)]
    assert texts(read(saved(names, *each(SAID, longer)))) == SAID


@pytest.mark.parametrize("name", ["Emotion", "emoção", "is_spam"])
def test_names_of_labels(name):
    rows = each(day, SAID, ["Yes", "No"] * 3)
    assert read(saved(["date", "text", name], *rows)).label_column == name


@pytest.mark.parametrize(
    ("name", "first", "role"),
    [
        ("created_utc", 1_700_000_000, "date"),
        ("timestamp_ms", 1_700_000_000_000, "date"),
        ("Data", 45_000.25, "date"),
        ("Postcode", 45_000, "other"),
        ("time", 45, "other"),
    ],
)
def test_numbers_that_are_dates(name, first, role):
    content = saved([name, "text"], *each(lambda i: first + i, SAID)).encode()
    assert read_table(content).attrs["roles"][name] == role


def test_a_zip_of_documents_is_no_table():
    with pytest.raises(TextlabError, match="read_documents"):
        read(zipped({"a.txt": SAID[0], "b.txt": SAID[1]}), "a.zip")
    columns = saved(*each(SAID, MOODS), delimiter="\t")
    assert texts(read(zipped({"a.txt": columns, "readme.txt": "Hello"}), "a.zip")) == SAID
    assert texts(read(zipped({"a.csv": CLEAN, "a.md": "x", "b.txt": "y"}), "a.zip")) == SAID


def test_a_doubt_is_said_until_it_is_settled():
    content = "\n".join(["Rückmeldung", *SAID]).encode()
    assert "'Rückmeldung' was taken for data" in remarks(read(content))[-1]
    assert "header=False" in read_table(b"How was it?\nfine\nslow\n").attrs["notes"][-1]
    assert not any(read(content, header=answer).header_in_doubt for answer in (True, False))


def test_merged_cells_hold_for_each_of_their_rows():
    rows = each(["good", None, None, "bad", None, None], SAID)
    table = read(workbook(["label", "review"], *rows, merged=["A2:A4", "A5:A7"]))
    assert table.frame["label"].tolist() == ["good"] * 3 + ["bad"] * 3


def test_merged_cells_in_opendocument():
    def cell(text, attributes=""):
        start = f'<table:table-cell office:value-type="string"{attributes}>'
        return f"{start}<text:p>{text}</text:p></table:table-cell>"

    gap, covered = (
        '<table:table-cell table:number-columns-repeated="2"/>',
        "<table:covered-table-cell/>",
    )
    rows = [cell("label") + cell("text"), cell("a", ' table:number-rows-spanned="2"') + cell("one")]
    rows += [covered + cell("two"), "<table:table-cell/>" + cell("three")]
    sheet = f'<table:table-row table:number-rows-repeated="2">{gap}</table:table-row>'
    sheet += "".join(f"<table:table-row>{gap}{row}</table:table-row>" for row in rows)
    files = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f'<a><table:table table:name="R&amp;D">{sheet}</table:table></a>',
    }
    assert read(zipped(files), "a.ods").frame["label"].tolist() == ["a", "a", ""]


def test_codes_and_percentages_are_read_as_shown():
    formats = [("B2", "00000"), ("C2", "0%"), ("D2", '"$"0.00')]
    table = read(workbook(["text", *"abc"], ["fine", 501, 0.125, 2.345], formats=formats))
    assert table.frame.iloc[0].tolist() == ["fine", "00501", "12.5%", "2.345"]


def test_a_brazilian_spreadsheet_has_decimal_commas():
    rows = each("01/05/2025", "1.234,50", DITO)
    total = ["Total geral", "7.407,00", ""]
    content = saved(["Data", "Valor", "Comentário"], *rows, total, delimiter=";").encode("cp1252")
    assert read(content).frame.to_numpy().tolist() == rows
    assert read(saved(*each("1,5", SAID), delimiter=";")).frame.shape == (6, 2)


@pytest.mark.parametrize(
    "start",
    [
        "05/06/2025, 18:04 - ",
        "05/06/2025 18:04 - ",
        "6/5/25, 6:04\u202fPM - ",
        "[05/06/2025, 18:04:59] ",
        "\u200e[05.06.25, 6:04:59 p.\u00a0m.] ",
        "[18:04, 05/06/2025] ",
    ],
)
def test_a_chat_has_a_row_for_each_message(start):
    said = ["Jo criou o grupo", "Jo: Até às 9: ok?", "+55 11 5555-0100: Sim,\n\nvou", "Jo: 👍"]
    table = read("".join(f"{start}{line}\r\n" for line in said), "_chat.txt")
    assert texts(table) == ["Até às 9: ok?", "Sim,\n\nvou", "👍"]
    assert table.frame["sender"].tolist() == ["Jo", "+55 11 5555-0100", "Jo"]
    assert (table.row_numbers.tolist(), table.label_column) == ([2, 3, 6], "")
    assert "Notices" in table.notes[0]


def test_fasttext_labels_are_a_column():
    table = read("__label__a __label__b one\n__label__a two, too\nthree\n", "a.train")
    assert table.frame.to_numpy().tolist() == [["a; b", "one"], ["a", "two, too"], ["", "three"]]


def test_another_file_of_a_zip_or_list_of_a_json_can_be_chosen():
    content = zipped({"big.csv": CLEAN, "small.csv": "text\nhello\n"})
    assert read(content).sheets == ("big.csv", "small.csv") and "small" in read(content).notes[0]
    assert texts(read(content, sheet="small.csv")) == ["hello"]
    content = json.dumps({"train": RECORDS[:4], "test": RECORDS[4:]})
    assert "test" in read(content).notes[1] and texts(read(content, sheet="test")) == SAID[4:]


def test_values_are_as_a_person_would_write_them():
    table = read('{"text": "a", "v": 1.10, "big": 1e3, "all": [2.50, true]}', "a.json")
    assert table.frame.iloc[0].tolist() == ["a", "1.10", "1e3", "[2.50, true]"]
    key, noon = uuid.UUID(int=7), datetime.datetime(2025, 5, 1, 12)
    columns = {"id": pa.array([key.bytes], pa.uuid()), "took": [datetime.timedelta(hours=26)]}
    table = read(parquet({"text": ["a"], "at": [noon], **columns}))
    assert table.frame.iloc[0].tolist() == ["a", "2025-05-01 12:00:00", str(key), "1 day, 2:00:00"]


def test_parquet_checksums_are_checked():
    content = parquet({"text": SAID}, compression="none", write_page_checksum=True)
    with pytest.raises(TextlabError, match="damaged"):
        read(content.replace(b"squeak", b"squawk", 1))


@pytest.mark.parametrize(
    "encoding", ["mac-roman", "cp850", "cp1252", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_older_encodings(encoding):
    assert texts(read(saved(["texto", "n"], *each(DITO, 1)).encode(encoding))) == DITO


@pytest.mark.parametrize("odd", ["£5 too much", "a nice café", "It’s fine", "“Fine”", "Well…"])
@pytest.mark.parametrize("copies", [1, 500])
def test_english_with_one_sign_of_windows(odd, copies):
    said = [*SAID * copies, odd]
    assert texts(read(saved(["text"], *zip(said)).encode("cp1252"))) == said


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", "Велосипед починили быстро и недорого"),
        ("gb18030", "自行车修得很快，价格也很公道"),
    ],
)
def test_untypical_first_lines_do_not_decide_the_encoding(encoding, text):
    said = [f"{line} …" for line in SAID[:3]] + [text] * 30
    assert texts(read(saved(["text"], *zip(said)).encode(encoding))) == said


def test_plain_ascii_is_read_as_utf_8():
    assert read(CLEAN).encoding == "utf-8"


@pytest.mark.parametrize("line", [16, 23, 30])
def test_a_damaged_byte_names_its_line(line):
    content = [text.encode() for text in ["texto", *DITO * 5]]
    content.insert(line - 1, b"p\xe3o duro")
    with pytest.raises(TextlabError, match=f"Line {line} is not text"):
        read(b"\n".join(content))


@pytest.mark.parametrize(
    ("content", "cells"),
    [
        ('1,"a \\"big\\" one, too"\n2,D:\\tmp\\new.txt', ['a "big" one, too', "D:\\tmp\\new.txt"]),
        ('1,"a \\"b\\""\n2,"\\\\host\\share"', ['a "b"', "\\\\host\\share"]),
        ('1,"it\'s fine, I\'d say"\n2,"a 6\'2" rider"', ["it's fine, I'd say", "a 6'2\" rider"]),
        ('1,"say "hi", then go"\n2,"say "bye""', ['say "hi", then go', 'say "bye"']),
    ],
)
def test_quotes_inside_cells_change_no_cell(content, cells):
    assert texts(read(f"id,text\n{content}\n")) == cells
