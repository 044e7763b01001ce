import ast
from contextvars import copy_context
from string import Formatter

import pytest

from scripts.update_catalogues import source_messages
from textlab.i18n import ENGLISH, _, best_language, catalogue, language, languages
from textlab.runtime.locations import APP_FOLDER


def placeholders(message):
    return {tuple(field) for _text, *field in Formatter().parse(message) if field[0] is not None}


@pytest.mark.parametrize("name", [name for name in languages() if name != ENGLISH])
def test_every_message_is_translated_with_its_placeholders(name):
    translations = catalogue(name)
    assert {message.id for message in source_messages() if message.id} == set(translations)
    assert not [m for m, other in translations.items() if placeholders(m) != placeholders(other)]


def test_no_page_hands_streamlit_an_untranslated_label():
    paths = [*(APP_FOLDER / "pages").glob("*.py"), *(APP_FOLDER / "textlab" / "ui").rglob("*.py")]
    showing = {"button", "download_button", "text_input", "note", "notice", "heading", "wait_with"}
    bare = [
        f"{path.name}:{call.lineno}"
        for path in paths
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(call, ast.Call)
        and ast.unparse(call.func).rpartition(".")[2] in showing
        and isinstance(call.args[0], ast.Constant)
    ]
    assert not bare


@pytest.mark.parametrize(
    ("tags", "name"), [(["pt-PT"], "pt_BR"), (["de", "en-GB"], "en"), ([], "en")]
)
def test_the_language_follows_the_browser(tags, name):
    assert best_language(tags) == name


def test_numbers_follow_the_language_and_braces_in_values_stay():
    def translate():
        language.set("pt_BR")
        return _("{n:,} {x:.1%} {text}", n=25_000, x=0.5, text="{n} 1.5")

    assert copy_context().run(translate) == "25.000 50,0% {n} 1.5"
