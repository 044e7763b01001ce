import zipfile

import pytest
from typer.testing import CliRunner

from textlab import SearchIndex, TextlabError, cli
from textlab.runtime.threads import silent
from textlab.vectors.sentences import download

ANSWERS = ["A entrega atrasou de novo", "O atendente foi educado", "As entregas e a loja são boas"]
NOTES = {"owls.md": "Owls hunt at night.\n\nThey sleep by day.", "bees.txt": "Bees make honey."}


def search(*arguments):
    return CliRunner().invoke(cli.app, ["search", *map(str, arguments)], catch_exceptions=False)


def zipped(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


@pytest.mark.parametrize("in_zip", [False, True])
def test_a_table_is_searched_in_its_own_language(tmp_path, in_zip):
    (table := tmp_path / "a.csv").write_text("\n".join(["text", *ANSWERS]), "utf-8")
    source = zipped(tmp_path / "a.zip", {"a.csv": table.read_text("utf-8")}) if in_zip else table
    _header, first, second = search(source, "entrega").stdout.splitlines()
    score = SearchIndex(stem="portuguese").fit(ANSWERS).search(["entrega"]).scores[0, 0]
    assert first.split(maxsplit=3) == ["1", f"{score:.3f}", "2", "A [entrega] atrasou de novo"]
    assert "[entregas]" in second
    assert "[entregas]" not in search(source, "entrega", "--stem", "none").stdout
    assert "first 1 of 2" in search(source, "entrega", "-k", 1).stderr


def test_documents_are_named_and_a_single_one_is_split(tmp_path):
    for name, text in (NOTES | {"broken.pdf": "no PDF"}).items():
        (tmp_path / name).write_text(text)
    done = search(tmp_path, "honey")
    assert "bees      Bees make [honey]." in done.stdout and "broken.pdf" in done.stderr
    assert "owls ¶2   They [sleep] by day." in search(tmp_path / "owls.md", "sleep").stdout
    assert "bees" in search(zipped(tmp_path / "notes.zip", NOTES), "honey").stdout


def test_no_result_and_no_query_are_said(tmp_path):
    (tmp_path / "bees.txt").write_text(NOTES["bees.txt"])
    done = search(tmp_path, "zebra")
    assert (done.exit_code, done.stdout) == (0, "") and "anything in common" in done.stderr
    with pytest.raises(TextlabError, match="empty"):
        search(tmp_path, " ")


def test_a_search_by_meaning_shows_the_progress_of_its_download(tmp_path, monkeypatch):
    def fetch(progress=silent):
        raise TextlabError("unseen" if progress is silent else "with a progress bar")

    monkeypatch.setattr(download, "fetch", fetch)
    (table := tmp_path / "a.csv").write_text("\n".join(["text", *ANSWERS]), "utf-8")
    with pytest.raises(TextlabError, match="with a progress bar"):
        search(table, "entrega", "--scoring", "hybrid")
