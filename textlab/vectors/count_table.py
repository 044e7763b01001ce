"""Weights from a typed table of counts, as the textbooks' worked examples give them."""

import re
from dataclasses import dataclass
from typing import Self

import numpy as np

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.runtime.arrays import Floats, Ints
from textlab.vectors.term_weights import WeighedText, explain_terms
from textlab.vectors.weighting import Average, Cells, Weighting

MAX_TERMS, MAX_DOCUMENTS = 100, 20

_CORNERS = ("term", "terms", "termo", "termos")
_N = re.compile(r"N\s*=\s*(\S+)", re.IGNORECASE)
_NUMBER = re.compile(r"[-−+]?[0-9][0-9.,]*")
_WHOLE = re.compile(r"[0-9]{1,12}")


@dataclass(frozen=True)
class CountTable:
    """A row of `counts` for each term, and a column for each document."""

    terms: list[str]
    documents: list[str]
    counts: Ints
    df: Ints
    n_documents: int
    """N, which like `df` may describe a larger corpus than the table shows."""

    @classmethod
    def parse(cls, typed: str) -> Self:
        """Read a term and its counts from each line, between spaces, commas, semicolons or tabs.

        A first line may name the documents, and a last column `df`. A line may say `N = 37`.
        Without those two, df and N are counted in the table.
        """
        lines = [line for line in typed.splitlines() if line.strip()]
        stated = [_whole(n[1], line) for line in lines if (n := _N.fullmatch(line.strip()))]
        lines = [line for line in lines if not _N.fullmatch(line.strip())]
        names = _names(lines.pop(0)) if lines and _is_heading(lines[0]) else []
        if not lines:
            raise TextlabError(_("Type a term and its counts on each line, such as: cat 3 0 1"))
        if len(lines) > MAX_TERMS or len(_row(lines[0])[1]) > MAX_DOCUMENTS + 1:
            raise TextlabError(
                _(
                    "A typed table holds up to {terms} terms and {documents} documents.",
                    terms=MAX_TERMS,
                    documents=MAX_DOCUMENTS,
                )
            )
        terms, numbers = _rows(lines)
        width = numbers.shape[1]
        if names and len(names) not in (width, width + 1):
            raise TextlabError(
                _(
                    "The first line names {names} columns, but the terms have {n} numbers each.",
                    names=len(names),
                    n=width,
                )
            )
        names = names[-width:] or [f"d{i}" for i in range(1, width + 1)]
        has_df = width > 1 and names[-1].lower() == "df"
        counts = numbers[:, : width - has_df]
        df = numbers[:, -1] if has_df else np.count_nonzero(counts, axis=1)
        return cls(terms, names[: width - has_df], counts, df, (stated or [width - has_df])[-1])

    def __post_init__(self) -> None:
        if self.n_documents < len(self.documents):
            raise TextlabError(
                _("N must be at least {n}, the documents in the table.", n=len(self.documents))
            )
        for term, counts, df in zip(self.terms, self.counts, self.df, strict=True):
            least, most = np.count_nonzero(counts), self.n_documents - np.sum(counts == 0)
            if not least <= df <= most:
                raise TextlabError(
                    _(
                        "With N = {n:,} and these counts, the df of “{term}” must be from {least} "
                        "to {most:,}. To give N, add a line such as: N = 1000",
                        n=self.n_documents,
                        term=term,
                        least=least,
                        most=most,
                    )
                )

    def idf(self, weighting: Weighting) -> Floats:
        """The idf of each term; NaN for one that is in no document."""
        return np.where(
            self.df > 0, weighting.idf_of(self.df.clip(min=1), self.n_documents), np.nan
        )

    def weights(self, weighting: Weighting) -> Floats:
        """The table with a weight in the place of each count."""
        weights = np.zeros(self.counts.shape)
        for column, counts in enumerate(self.counts.T):
            weights[counts > 0, column] = [t.weight for t in self.weigh(column, weighting).terms]
        return weights

    def weigh(self, column: int, weighting: Weighting) -> WeighedText:
        """The arithmetic of one document. Its number of tokens is the sum of its counts."""
        rows = np.flatnonzero(self.counts[:, column])
        counts, idf = self.counts[rows, column], self.idf(weighting)[rows]
        n_columns = len(self.documents)
        average = Average(self.counts.sum() / n_columns, np.count_nonzero(self.counts) / n_columns)
        cells = Cells(
            counts.astype(float), np.array([len(rows)]), counts.sum(keepdims=True), average
        )
        terms = explain_terms(
            weighting, [self.terms[row] for row in rows], cells, self.df[rows], idf
        )
        return WeighedText(terms, weighting, int(counts.sum()), self.n_documents, average)


def _cells(line: str) -> list[str]:
    """A spreadsheet's cells are between tabs, and an empty one is 0."""
    if "\t" in line:
        return [cell.strip() or "0" for cell in line.split("\t")]
    return re.findall(r"[^\s,;|]+", line) or [line]


def _is_heading(line: str) -> bool:
    """Names may be years or end in numbers, so a corner that is empty or says `term` counts too."""
    if line.startswith("\t") or _cells(line)[0].lower() in _CORNERS:
        return True
    # In `Doc 1, Doc 2` and `Doc 1, Doc 2, df`, no name after the first is just a number.
    return not any(map(_NUMBER.fullmatch, _names(line)[1:]))


def _names(line: str) -> list[str]:
    """The columns' names, which may have spaces in them if something else separates them."""
    names = line.split("\t") if "\t" in line else re.split("[,;|]", line)
    return [name.strip() for name in names if name.strip()] if len(names) > 1 else line.split()


def _row(line: str) -> tuple[str, list[int]]:
    cells = _cells(line)
    first = next((i for i, cell in enumerate(cells) if i and _NUMBER.fullmatch(cell)), len(cells))
    return " ".join(cells[:first]), [_whole(cell, line) for cell in cells[first:]]


def _rows(lines: list[str]) -> tuple[list[str], Ints]:
    rows: dict[str, list[int]] = {}
    for line in lines:
        term, numbers = _row(line)
        width = len(next(iter(rows.values()), numbers)) or 1
        if len(numbers) != width:
            raise TextlabError(
                _("“{line}” needs {n} numbers after its term.", line=line.strip()[:60], n=width)
            )
        if term in rows:
            raise TextlabError(_("“{term}” is in the table twice.", term=term))
        rows[term] = numbers
    return list(rows), np.array(list(rows.values()), np.int64)


def _whole(cell: str, line: str) -> int:
    if not _WHOLE.fullmatch(cell):
        raise TextlabError(
            _(
                "In “{line}”, {cell} is no count. Type whole numbers from 0, in digits alone.",
                line=line.strip()[:60],
                cell=cell[:20],
            )
        )
    return int(cell)
