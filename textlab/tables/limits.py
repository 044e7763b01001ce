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

    def check(self, **amounts: float) -> None:
        """Refuse the file if any amount, named as the fields are, is past its limit."""
        for name, amount in amounts.items():
            if amount > (limit := getattr(self, name)):
                advice = _(
                    "That is the limit here. On the command line, textlab classify and "
                    "textlab train take files of any size."
                )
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
)
