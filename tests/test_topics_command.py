import csv

from tests.models.feedback import TEXTS, TRUTH
from tests.test_cli import run  # noqa: F401


def test_topics_lists_saves_and_reports(run, tmp_path):  # noqa: F811
    (tmp_path / "a.csv").write_text("\n".join(["comment", *TEXTS, TEXTS[0], "?"]))
    done = run("topics", "a.csv", "-n", 3, "-o", "b.csv", "--report", "c.html")
    assert done.status == 0 and "TF-IDF alone" in done.err and len(done.out.splitlines()) == 4
    with (tmp_path / "b.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert len({(row["topic"], name) for row, name in zip(rows, TRUTH, strict=False)}) == 3
    assert (rows[-2]["duplicate_of"], rows[-1]["topic"]) == ("2", "")
    assert rows[0]["topic"] in done.out and rows[0]["topic"] in (tmp_path / "c.html").read_text(
        "utf-8"
    )


def test_the_report_overwrites_no_other_kind_of_file(run, tmp_path):  # noqa: F811
    (tmp_path / "a.csv").write_text("comment\nfine")
    done = run("topics", "a.csv", "--report", "b.xlsx")
    assert done.status == 1 and "must end in .html" in done.err
