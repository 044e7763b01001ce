"""The lesson pages on an uploaded Portuguese file, and their scripts on the same file."""

import re
from itertools import product

import numpy as np
import pytest

from tests.pages.pictures import pick
from textlab.charts.blocks import number, percent
from textlab.runtime.memo import size_of
from textlab.text.cleaning import STEM, STOP_WORD_REMOVAL
from textlab.ui.corpus import SHARED, built_in
from textlab.ui.corpus_input import from_lines
from textlab.ui.your_file.upload import Upload

THINGS = ["A entrega", "A embalagem", "A geladeira", "A loja", "A cadeira", "A panela"]
OPINIONS = {"ótima": "bom", "perfeita": "bom", "péssima": "ruim", "horrível": "ruim"}
ENDINGS = [
    "e não tenho mais o que dizer",
    "como me disseram os vizinhos",
    "desde o primeiro dia de uso",
    "para quem mora em apartamento",
    "apesar do preço que paguei",
    "segundo a minha mãe e o meu pai",
    "nesta semana de muita chuva",
    "quando comparada com a antiga",
    "mesmo depois de três meses",
    "se você quer saber a verdade",
]
ROWS = [
    f"{thing} foi {opinion} {ending};{OPINIONS[opinion]}"
    for thing, opinion, ending in product(THINGS, OPINIONS, ENDINGS)
]
CONTENT = "\n".join(["texto;rótulo", *ROWS]).encode()


@pytest.fixture
def uploaded(visit, tmp_path, monkeypatch):
    """Gives a page on the file, and the variables that its script leaves."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "avaliações.csv").write_bytes(CONTENT)
    first = visit()
    first.workspace.replace_upload(Upload("avaliações.csv", CONTENT))
    first.go("your_file")

    def open_page(page, **link):
        visitor, script = visit(page, workspace=first.workspace, opened=["folded-code"], **link), {}
        for code in visitor.app.code:
            exec(code.value, script)
        return visitor, script

    return open_page


def test_the_scripts_read_the_file_and_print_the_pages_numbers(uploaded):
    visitor, script = uploaded("weights", stem="portuguese")
    assert visitor.bars == {t.token: number(t.weight, 3) for t in script["result"].itertuples()}

    visitor, script = uploaded("tokens")
    for token, token_id, _pieces in script["result"]:
        assert f"<span>{token}</span><b>{token_id}</b>" in visitor.html

    visitor, script = uploaded("matrix")
    assert visitor.html.count('<td class="') == script["result"].nnz

    visitor, script = uploaded("neighbours", curves="", query="7")
    for rank, row in enumerate(script["result"].head(5).itertuples(), start=1):
        assert f"{rank} {row.similarity:.3f} {row.label} {row.text}" in visitor.text
    assert f": {percent(script['accuracy'])} (" in visitor.text


def test_a_row_has_the_number_of_its_line_in_the_file(uploaded):
    text = ROWS[5].partition(";")[0]
    assert f"“{text}”" in uploaded("neighbours", query="7")[0].text
    assert re.search(r"1 Row (\d+)", uploaded("search", q=text)[0].text)[1] == "7"
    assert "Row 1 of the file is not one of its texts" in uploaded("neighbours", query="1")[0].text


@pytest.mark.parametrize(("step", "left"), [(STOP_WORD_REMOVAL, "entregas"), (STEM, "as entreg")])
def test_a_switch_comes_on_in_the_language_of_the_corpus(visit, step, left):
    visitor = visit("tokens", own=from_lines("\n".join(ROWS[:20])))
    pick(visitor.set("Your sentence", "as entregas"), step)
    assert re.findall(r"<span>([^<]*)</span><b>\d+</b>", visitor.html) == left.split()
    assert "portuguese" in visitor.link.values()


def test_a_built_in_corpus_does_not_count_the_cache_that_it_shares():
    SHARED.keep("ballast", np.zeros(2 * 10**6, np.uint8))
    assert size_of(built_in("demo")) < 10**5
