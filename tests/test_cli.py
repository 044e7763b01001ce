import csv
import io
import subprocess
import sys
import types

import pytest

from textlab import Tagger, cli, read_table
from textlab.models.reproduce import Row
from textlab.runtime.locations import ASSETS

SAMPLE = ASSETS / "sample.csv"
RESULTS = ["prediction", "confidence", "evidence", "note"]


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["textlab", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            cli.main()
        out, err = capsys.readouterr()
        return types.SimpleNamespace(status=stop.value.code or 0, out=out, err=err)

    return run


def test_classify_prints_csv_and_reports_on_standard_error(run):
    done = run("classify", SAMPLE)
    header, *rows = csv.reader(io.StringIO(done.out))
    assert (done.status, header) == (0, [*read_table(SAMPLE).columns, *RESULTS])
    assert [row[:6] for row in rows] == read_table(SAMPLE).to_numpy().tolist()
    polar = [row for row in rows if row[5] != "neutral"]
    accuracy = sum(row[5] == row[6] for row in polar) / len(polar)
    assert f"Accuracy: {accuracy:.1%} of {len(polar)} rows" in done.err
    assert "the word model's" in done.err and "low ratings in “stars”" in done.err


def test_the_default_has_three_classes_and_reads_portuguese(run, tmp_path, sentence_model):
    texts = ["Adorei, ficou lindo na sala", "Péssimo, parou de funcionar", "The shop opens at nine"]
    (tmp_path / "a.txt").write_text("\n".join(texts), encoding="utf-8")
    assert "word model" not in run("classify", "a.txt", "-o", "a.csv").err
    assert read_table("a.csv")["prediction"].tolist() == ["positive", "negative", "neutral"]


def test_words_asks_for_no_download_and_loads_no_other_model(tmp_path):
    code = (
        "import sys; from textlab.cli import app\n"
        f"app(['classify', {str(SAMPLE)!r}, '--model', 'words'], standalone_mode=False)\n"
        "heavy = {'onnxruntime', 'huggingface_hub', 'sklearn', 'openpyxl', 'streamlit'}\n"
        "sys.exit(str(heavy & set(sys.modules)))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8")
    assert done.stderr.endswith("set()\n") and "sentence" not in done.stderr


def test_categories_sort_the_rows_and_a_saved_tagger_does_the_same(run):
    run("classify", SAMPLE, "--categories", "queue, wifi,view ", "-o", "a.csv")
    tagged = read_table("a.csv")
    assert set(tagged["prediction"][tagged["review"].str.contains("wifi")]) == {"wifi"}
    Tagger(["queue", "wifi", "view"]).fit(tagged["review"]).save("tagger.npz")
    run("classify", SAMPLE, "--model", "tagger.npz", "-o", "b.csv")
    assert read_table("b.csv").equals(tagged)


def test_each_open_question_can_be_classified(run, tmp_path):
    (tmp_path / "a.csv").write_text(
        "id,What did you like?,What went wrong?\n"
        "1,The staff were wonderful and kind,The soup was awful and cold\n"
        "2,A superb view of the sea,\n"
        "3,An excellent meal for the price,The room was dirty and horrible\n"
    )
    assert "--all-questions" in run("classify", "a.csv").err
    run("classify", "a.csv", "--all-questions", "-o", "b.csv")
    frame = read_table("b.csv")
    assert frame["prediction (What did you like?)"].tolist() == ["positive"] * 3
    assert frame["prediction (What went wrong?)"].tolist() == ["negative", "", "negative"]
    assert (frame.attrs["text_column"][:4], frame.attrs["label_column"]) == ("What", "")


def test_an_output_that_excel_has_open_is_found_before_the_work(run, tmp_path, monkeypatch):
    def locked(path, *_options):
        raise PermissionError(13, "Permission denied", str(path))

    (tmp_path / "out.xlsx").write_text("old")
    monkeypatch.setattr("pathlib.Path.open", locked)
    assert "out.xlsx is open in another program" in run("classify", SAMPLE, "-o", "out.xlsx").err


@pytest.mark.parametrize(("shell", "is_marked"), [("PowerShell.exe", True), ("cmd.exe", False)])
def test_old_powershell_is_told_the_encoding(run, monkeypatch, shell, is_marked):
    names = ["python.exe", "textlab.exe", shell, "powershell.exe"]
    parents = [types.SimpleNamespace(name=name.strip) for name in names]
    monkeypatch.setattr("psutil.Process.parents", lambda process: parents)
    windows = types.SimpleNamespace(system=lambda: "Windows")
    monkeypatch.setattr("textlab.commands.terminal.platform", windows)
    done = run("classify", SAMPLE)
    assert done.out.startswith("\ufeff") == ("use -o" in done.err) == is_marked


@pytest.mark.parametrize("suffix", ["xlsx", "csv", "tsv", "jsonl", "parquet"])
def test_a_result_can_be_classified_again(run, suffix):
    assert run("classify", SAMPLE, "-o", f"once.{suffix}").out == ""
    assert "Text: 'review'. Labels: 'sentiment'." in run(
        "classify", f"once.{suffix}", "-o", "twice.xlsx"
    ).err  # fmt: skip
    frame = read_table("twice.xlsx")
    assert frame["prediction"].tolist() == frame["prediction_2"].tolist()
    assert frame["confidence"].tolist() == frame["confidence_2"].tolist()


def test_options_codes_and_the_formula_guard(run, tmp_path):
    (tmp_path / "a.txt").write_text("=wonderful film\t1\nawful film\t0\na great film\t1\n")
    plain = run("classify", "a.txt")
    assert "'=wonderful" in plain.out and "--raw" in plain.err
    assert "Accuracy" not in plain.err and "0 = negative, 1 = positive" in plain.err
    chosen = run("classify", "a.txt", "--raw", "--match-codes", "--separator", "tab", "--no-header")
    assert "\n=wonderful film\t1\tpositive" in chosen.out and "100.0% of 3 rows" in chosen.err


def test_a_trained_model_completes_a_sheet_and_can_be_used_again(run, tmp_path):
    rows = [f"the {a} is {b},{label}" for label, things in
            [("fruit", ["apple", "pear"]), ("tool", ["hammer", "saw"])]
            for a in things for b in ["here", "there", "gone", "new", "old"]]  # fmt: skip
    (tmp_path / "a.csv").write_text("\n".join(["text,label", *rows, "my apple,", "my hammer,"]))
    done = run("train", "a.csv", "-o", "model", "--predictions", "full.csv")
    assert done.status == 0 and "Accuracy: 100.0% of 20 rows" in done.out
    run("classify", "a.csv", "--model", "model", "-o", "again.csv")
    full, again = read_table("full.csv"), read_table("again.csv")
    assert full["prediction"].tolist() == ["fruit"] * 10 + ["tool"] * 10 + ["fruit", "tool"]
    assert full.tail(2).equals(again.tail(2))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("classify missing.csv -o old.csv", "missing.csv"),
        ("classify . -o old.csv", "."),
        ("classify in.csv -o ./in.csv", "never overwritten"),
        ("classify in.csv -o out.doc", ".xlsx, .csv"),
        ("classify in.csv -o nowhere/out.csv", "no folder"),
        ("classify in.csv --text-column nope -o old.csv", "no column 'nope'"),
        ("classify in.csv --model in.csv -o old.csv", "not a textlab model"),
        ("classify in.csv --categories one", "two categories"),
        ("classify in.csv --categories a,b --model words", "either"),
        ("classify in.csv --nonsense", "--nonsense"),
        ("train in.csv", "--output"),
        ("train in.csv -o in.csv", "never overwritten"),
        ("train in.csv -o old.csv", "--predictions"),
        ("train in.csv -o model.npz", "No column of labels"),
        ("fetch nothing", "imdb"),
        ("--port 9000 serve", "go after serve"),
    ],
)
def test_an_error_is_one_line_and_harms_no_file(run, tmp_path, arguments, cause):
    before = {"in.csv": "text\nfine\n", "old.csv": "old"}
    for name, content in before.items():
        (tmp_path / name).write_text(content)
    done = run(*arguments.split())
    assert done.status != 0 and done.out == ""
    assert done.err.startswith("textlab: ") and done.err.count("\n") == 1 and cause in done.err
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == before


def test_ctrl_c_while_writing_leaves_the_old_file(run, tmp_path, monkeypatch):
    def interrupted(frame, stream, *_rest):
        stream.write(b"half")
        raise KeyboardInterrupt

    monkeypatch.setattr("textlab.tables.writing.write_stream", interrupted)
    (tmp_path / "old.csv").write_text("old")
    assert run("classify", SAMPLE, "-o", "old.csv").status == 130
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_serve_is_the_default_command(run, monkeypatch):
    calls = []
    monkeypatch.setattr("textlab.server.launch.serve", lambda *given: calls.append(given))
    for arguments in ([], ["--port", "9000"], ["serve", "--share"]):
        run(*arguments)
    assert calls == [(None, False), (9000, False), (None, True)]


def test_fetch_prints_where_the_corpus_is(run, monkeypatch, tmp_path):
    monkeypatch.setattr("textlab.data.fetching.fetch", lambda name, progress: tmp_path / name)
    assert run("fetch", "imdb").out == f"{tmp_path / 'imdb'}\n"


def test_reproduce_prints_a_table(run, monkeypatch):
    rows = [
        Row("B", "Cosine", 0.0, False, -1e-17),
        Row("A", "Forest", 0.84, True, None, "Fetch it"),
    ]
    monkeypatch.setattr("textlab.models.reproduce.reproduce", lambda progress: iter(rows))
    assert [line.split() for line in run("reproduce").out.splitlines()[1:]] == [
        ["B", "Cosine", "0.0000", "0.0000"],
        ["A", "Forest", "0.8400", "(re-run)", "Fetch", "it"],
    ]


def test_help_loads_no_heavy_library():
    code = "import sys, textlab.cli; print({'numpy', 'pandas', 'streamlit'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
