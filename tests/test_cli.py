import csv
import io
import subprocess
import sys
import types

import pytest

from textlab import cli, read_table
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
    assert (done.status, header) == (0, ["id", "review", "sentiment", *RESULTS])
    assert [row[:3] for row in rows] == read_table(SAMPLE).to_numpy().tolist()
    accuracy = sum(row[2] == row[3] for row in rows) / len(rows)
    assert f"Accuracy: {accuracy:.1%} of 40 rows" in done.err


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
