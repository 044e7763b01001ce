"""What each column is for: the text, a label, a rating, a date or a group."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import chain

import pandas as pd

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.tables.columns import names
from textlab.tables.columns.cells import Kind
from textlab.tables.columns.profile import SPILLED, Profile
from textlab.tables.table import Role, Table

_RESULTS = ("prediction", "confidence", "evidence", "note")
_ADDED = (
    _RESULTS,
    ("sentiment", *(f"sentiment_{name}" for name in _RESULTS[1:]), "topic", "duplicate_of"),
)
"""The sets of columns that downloads add. The first four of a set are always there."""


def with_columns(table: Table, text: str | None = None, label: str | None = None) -> Table:
    """`table` with these text and label columns. None proposes one; "" means no labels."""
    frame = table.frame
    text, label = text and _find_column(frame, text), label and _find_column(frame, label)
    own = _own_columns(frame)
    columns = {name: Profile.of(name, frame[name], table.captions.get(name, "")) for name in own}
    in_doubt = False
    if not text:
        candidates = [column for column in columns.values() if column.name != label]
        text, in_doubt = _propose_text(candidates or list(columns.values()))
    if label == text:
        raise TextlabError(_("The column {name!r} cannot be both text and label.", name=text))

    others = {column.name: column for column in columns.values() if column.name != text}
    roles = dict.fromkeys(frame.columns, Role.OTHER) | {n: c.role for n, c in others.items()}
    label = _propose_label(others, roles) if label is None else label
    roles |= {text: Role.TEXT} | ({label: Role.LABEL} if label else {})
    return replace(
        table,
        roles=roles,
        text_column=text,
        text_in_doubt=in_doubt,
        label_column=label,
        training_column=label or _likeliest_to_learn(others, roles),
    )


def _propose_text(columns: list[Profile]) -> tuple[str, bool]:
    """The column with the most writing in it, and whether even that hardly reads like any."""
    opinions = [column for column in columns if column.holds_opinions()]
    fullest = max((column.filled for column in opinions), default=0)
    # A company's reply and a product's description are longer than the review beside them.
    own = [
        column for column in columns if not column.is_by_company() or column.filled > 1.2 * fullest
    ]
    best = max(own or columns, key=lambda column: column.writing)
    is_writing = best.prose or best.named_as_text or len(columns) == 1 or best.role is Role.TEXT
    if best.kind is Kind.WORDS and is_writing:
        return best.name, False
    named = (c for c in columns if c.named_as_text and c.kind is not Kind.NUMBER)
    return next(named, best).name, True


def _propose_label(columns: Mapping[str, Profile], roles: Mapping[str, Role]) -> str:
    """The column that there is reason to take for labels, or "". The strongest reason is first."""
    filled = [column for column in columns.values() if column.cells]
    groups = [column for column in filled if roles[column.name] is Role.GROUP]
    telling = [c for c in filled if roles[c.name] in (Role.GROUP, Role.RATING, Role.DATE)]
    beside_text = [c for c in filled if c.filled > SPILLED and "id" not in c.words]
    varied = [c for c in filled if len(c.values) > 1 and roles[c.name] is not Role.RATING]
    found = chain(
        (column for column in filled if column.is_named(names.LABEL)),
        (column for column in groups if column.mentions_labels()),
        (column for column in filled if column.holds_sentiments()),
        # The rest have the shape of a training set, with little but this column beside the text.
        (c for c in varied if c.is_named(names.CATEGORY) and telling in ([], [c])),
        (column for column in groups if beside_text == [column] and column.could_be_classes()),
    )
    return next((column.name for column in found), "")


def _likeliest_to_learn(columns: Mapping[str, Profile], roles: Mapping[str, Role]) -> str:
    """The group or rating that is most likely to follow from the text, or ""."""

    def unlikelihood(column: Profile) -> tuple[bool, bool, bool, int]:
        circumstance = bool(column.words & (names.GROUP | names.IDENTITY))
        named = bool(column.words & (names.CATEGORY | {"type", "tipo"}))
        return circumstance, not named, column.filled < 0.5, len(column.values)

    learnable = [c for c in columns.values() if roles[c.name] in (Role.GROUP, Role.RATING)]
    return min(learnable, key=unlikelihood).name if learnable else ""


def _find_column(frame: pd.DataFrame, wanted: str) -> str:
    """The column called `wanted`, in any letter case, or else the one at that position from 1."""
    present: list[str] = list(frame.columns)
    found = [name for name in present if name == wanted]
    found += [name for name in present if name.casefold() == " ".join(wanted.casefold().split())]
    found += [name for position, name in enumerate(present, 1) if str(position) == wanted]
    if not found:
        raise TextlabError(
            _(
                "There is no column {name!r}. The columns are: {names}.",
                name=wanted,
                names=", ".join(map(repr, present[:30])),
            )
        )
    return found[0]


def _own_columns(frame: pd.DataFrame) -> list[str]:
    """The columns, less those that textlab added if this file is one of its downloads."""
    stems = {name: re.sub(r"(?s)( \(.*\))?(_\d+)?$", "", name[:500]) for name in frame.columns}
    present = set(stems.values())
    added = {stem for group in _ADDED if set(group[:4]) <= present for stem in group}
    return [name for name, stem in stems.items() if stem not in added] or list(stems)
