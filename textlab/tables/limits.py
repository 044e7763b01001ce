"""How large a file may be on the page, where many visitors share one computer."""

import math
from dataclasses import dataclass

from textlab.errors import TextlabError
from textlab.i18n import N_, _

_TOO_MUCH = {
    "megabytes": N_("This file is larger than {limit:,} MB."),
    "unpacked_megabytes": N_("This file unpacks to more than {limit:,} MB."),
    "rows": N_("This file has more than {limit:,} rows."),
    "columns": N_("This file has more than {limit:,} columns."),
    "cells": N_("This file has more than {limit:,} cells."),
    "characters": N_("This file has a cell of more than {limit:,} characters."),
    "files": N_("There are more than {limit:,} documents."),
    "all_megabytes": N_("These documents take more than {limit:,} MB."),
    "all_characters": N_("There are more than {limit:,} characters of text."),
    "paragraphs": N_("There are more than {limit:,} paragraphs."),
    "pages": N_("This file has more than {limit:,} pages."),
    "markup_megabytes": N_("This file has more than {limit:,} MB of markup."),
}


@dataclass(frozen=True)
class Limits:
    """The most that a file may hold. By default there is no limit."""

    megabytes: float = math.inf
    unpacked_megabytes: float = math.inf
    rows: float = math.inf
    columns: float = math.inf
    cells: float = math.inf
    characters: float = math.inf
    # Of documents: the first four for all together, and the others for each.
    files: float = math.inf
    all_megabytes: float = math.inf
    all_characters: float = math.inf
    paragraphs: float = math.inf
    pages: float = math.inf
    markup_megabytes: float = math.inf

    def check(self, **amounts: float) -> None:
        """Refuse the file if any amount, named as the fields are, is past its limit."""
        for name, amount in amounts.items():
            if amount > (limit := getattr(self, name)):
                advice = _("That is the limit here. The command line takes files of any size.")
                raise TextlabError(f"{_(_TOO_MUCH[name], limit=limit)} {advice}")

    def check_shape(self, rows: int, columns: int) -> None:
        """Refuse a table of this many rows and columns, if it is too large."""
        self.check(rows=rows, columns=columns, cells=rows * columns)


NO_LIMITS = Limits()
PAGE_LIMITS = Limits(
    megabytes=200,
    unpacked_megabytes=400,
    rows=250_000,
    columns=1_000,
    cells=10_000_000,
    characters=200_000,
    files=5_000,
    all_megabytes=400,
    all_characters=100_000_000,
    paragraphs=250_000,
    pages=5_000,
    markup_megabytes=30,
)
