"""Bring every message catalogue up to date with the source.

python -m scripts.update_catalogues [LANGUAGE]    LANGUAGE, such as `es`, starts a new one
"""

import sys

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from textlab.i18n import LOCALES
from textlab.runtime.locations import APP_FOLDER


def source_messages() -> Catalog:
    """Every literal that the source passes to `_` or `N_`."""
    messages = Catalog()
    for folder in ("pages", "textlab"):
        for path in sorted((APP_FOLDER / folder).rglob("*.py")):
            place = path.relative_to(APP_FOLDER).as_posix()
            for line, text, *_rest in extract_from_file("python", path, {"_": None, "N_": None}):
                if text:
                    messages.add(text, locations=[(place, line)])
    return messages


def main(new_languages: list[str]) -> None:
    """Add the new messages, untranslated, and drop those that are gone."""
    messages = source_messages()
    for name in {*new_languages, *(path.stem for path in LOCALES.glob("*.po"))}:
        path, catalogue = (
            LOCALES / f"{name}.po",
            Catalog(name, project="textlab", header_comment=""),
        )
        if path.exists():
            with path.open("rb") as file:
                catalogue = read_po(file)
        catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            write_po(file, catalogue, width=100, include_lineno=False, ignore_obsolete=True)
        print(f"{path.name}: {sum(not message.string for message in catalogue)} to translate")


if __name__ == "__main__":
    main(sys.argv[1:])
