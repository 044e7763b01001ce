import io

import docx
import pytest

from benchmarks.reading import pdf_of
from tests.tables.zips import zipped
from textlab import TextlabError, read_documents
from textlab.tables.documents import load_documents
from textlab.tables.limits import Limits

FIRST = "The harbour café opens at dawn, when the boats come in and the gulls begin to quarrel."
SECOND = "Nobody hurries."
WRAPPED = ["The harbour café opens at dawn, when the", "boats come in and the gulls begin to"]


def word_file(*paragraphs):
    document, stream = docx.Document(), io.BytesIO()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(stream)
    return stream.getvalue()


FORMS = {
    "wrapped.txt": "\r\n".join([*WRAPPED, "quarrel.", " ", SECOND]).encode("cp1252"),
    "lines.TXT": f"{FIRST}\n{SECOND}\n".encode("utf-16"),
    "notes.md": "---\ntags: sea\n---\n{}\n\n> {}".format(
        FIRST.replace("boats", "[*boats*](https://example.org)"), SECOND
    ).encode(),
    "page.html": "<title>S</title><style>p {{}}</style><nav>Home</nav><p>{}<p>{}<script>x".format(
        FIRST.replace("é", "&eacute;").replace("gulls", "<b>gull</b>s\n"), SECOND
    ).encode(),
    "print.pdf": pdf_of([[*WRAPPED, "quarrel.", SECOND]]),
    "letter.docx": word_file(FIRST, "", SECOND),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_format_gives_the_same_text(name):
    (title, text), *others = read_documents([(name, FORMS[name])]).to_numpy()
    assert (title, text.split(), others) == (name.split(".")[0], f"{FIRST} {SECOND}".split(), [])
    assert read_documents([(name, FORMS[name])], "paragraph")["text"].tolist() == [FIRST, SECOND]


def test_folders_and_zips_are_searched_without_their_hidden_files(tmp_path):
    for name in ["a/one.txt", "b/one.txt", "b/two.md", ".git/x.txt", "b/~$two.docx"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(name[0])
    mac = zipped({"memXXria.txt": "z", "__MACOSX/._memoria.txt": "\0"})
    (tmp_path / "c.zip").write_bytes(mac.replace(b"XX", "ó".encode()))
    done = []
    frame = read_documents(tmp_path, progress=done.append)
    assert frame["title"].tolist() == ["a/one.txt", "b/one.txt", "two", "memória"]
    assert frame["text"].tolist() == list("abbz")
    assert done == sorted(done) and done[-1] == 1 and len(done) > 4


def test_a_file_that_cannot_be_read_is_named_with_the_reason():
    locked = pdf_of([[SECOND]]).replace(
        b"/Root",
        b"/ID[(a)(a)]/Encrypt<</Filter/Standard/V 1/R 2/P -1/O(%b)/U(%b)>>/Root"
        % (2 * (b"x" * 32,)),
    )
    reasons = {
        "scan.pdf": (pdf_of([[], []]), "scan"),
        "locked.pdf": (locked, "password"),
        "cut.pdf": (b"%PDF-1.4 cut", "damaged"),
        "cut.docx": (word_file(FIRST)[:900], "damaged"),
        "other.docx": (zipped({"a": "b"}), "damaged"),
        "cut.zip": (b"PK\x03\x04", "damaged"),
        "empty.html": (b"<p> </p>", "no text"),
        "photo.png": (b"\x89PNG", "not a .txt"),
    }
    files = [(name, content) for name, (content, _reason) in reasons.items()]
    with pytest.warns(UserWarning, match="Skipped scan.pdf"):
        frame = read_documents([*files, ("good.txt", b"fine")])
    assert frame["title"].tolist() == ["good"]
    for name, (_content, reason) in reasons.items():
        assert reason in frame.attrs["skipped"][name]
    with pytest.raises(TextlabError, match=r"No document could be read.*scan\.pdf"):
        read_documents(files)


def test_a_pdf_loses_its_running_heads_and_joins_its_broken_words():
    def page(n, animal):
        body = [f"Along the {animal} path we found a wonder-", f"ful {animal} and then a"]
        return ["Annual Report", *body, f"second {animal}", f"and a third {animal}", f"Page {n}"]

    content = pdf_of([page(n, animal) for n, animal in enumerate(["fox", "owl", "elk"], 9)])
    (text,) = read_documents([("a.pdf", content)])["text"]
    assert text.count("wonderful") == 3 and "Annual" not in text and "Page" not in text


def test_a_word_file_includes_its_tables():
    document, stream = docx.Document(), io.BytesIO()
    document.add_paragraph("Above")
    document.add_table(1, 1).cell(0, 0).text = "Inside"
    document.save(stream)
    assert read_documents([("a.docx", stream.getvalue())])["text"][0] == "Above\n\nInside"


@pytest.mark.parametrize(
    "limit", [{"files": 1}, {"all_megabytes": 0.001}, {"all_characters": 900}, {"paragraphs": 50}]
)
def test_too_much_in_all_is_refused(limit):
    archive = zipped({"a.txt": "A line.\n\n" * 90, "b.txt": "A line.\n\n" * 90})
    with pytest.raises(TextlabError, match="more than"):
        load_documents([("a.zip", archive)], "paragraph", Limits(**limit))


def test_one_file_past_a_limit_is_skipped():
    files = [("a.pdf", pdf_of([["a"]] * 3)), ("b.docx", word_file("b")), ("c.txt", b"c")]
    skipped = load_documents(files, limits=Limits(pages=2, markup_megabytes=0.001)).skipped
    assert "2 pages" in skipped["a.pdf"] and "markup" in skipped["b.docx"]


def test_bad_arguments_name_the_cause(tmp_path):
    with pytest.raises(TextlabError, match="no file or folder"):
        read_documents(tmp_path / "nowhere")
    with pytest.raises(TextlabError, match="file, paragraph"):
        read_documents(tmp_path, split="page")
