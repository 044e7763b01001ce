"""Categories as people type them, and the labels that put rows in them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.runtime.arrays import listed

NO_CATEGORY = "(none)"
"""The label of a row that fits no category."""
SEPARATOR = ";"
"""Stands between the categories of a row that has several."""
MAX_CATEGORIES = 500

Categories = Sequence[str] | Mapping[str, str]
"""Names, or each name with a description."""


def parse_categories(typed: str) -> dict[str, str]:
    """Names and their descriptions, from `a, b, c` or from lines such as `delivery: late, lost`."""
    lines = typed.strip().splitlines()
    is_list = len(lines) == 1 and ": " not in lines[0]
    return parse_entries(re.split("[,;]", lines[0]) if is_list else lines)


def write_categories(categories: Mapping[str, str]) -> str:
    """A line for each, as `parse_entries` reads them."""
    return "\n".join(f"{name}: {about}" if about else name for name, about in categories.items())


def parse_entries(entries: Iterable[str]) -> dict[str, str]:
    """Each entry is a name, and perhaps a colon and a description."""
    parts = (" ".join(entry.split()).partition(": ") for entry in entries)
    named = ((name.removesuffix(":").strip(), about) for name, _colon, about in parts)
    return {name.replace(SEPARATOR, ","): about for name, about in named if name}


def described(categories: Categories | None) -> dict[str, str]:
    """Each name with its description, which may be empty."""
    if categories is None:
        return {}
    if isinstance(categories, str):
        raise TextlabError(_("categories must be a list of names, not one string."))
    names = [name.item() if isinstance(name, np.generic) else name for name in categories]
    if any(isinstance(name, str) and not name.strip() for name in names):
        raise TextlabError(_("A category needs a name."))
    if not isinstance(categories, Mapping):
        return dict.fromkeys(names, "")
    # A description that is read from an empty cell is NaN.
    return {name: about if isinstance(about, str) else "" for name, about in categories.items()}


def as_example(name: Any, description: str) -> str:
    """The text that stands for a category before any row does; empty for a mere code."""
    if not isinstance(name, str) or name == NO_CATEGORY:
        return ""
    words = name.replace("_", " ") if any(map(str.isalpha, name)) else ""
    return ": ".join(filter(None, [words, description]))


def read_labels(labels: Iterable[Any], multiple: bool) -> list[tuple[Any, ...]]:
    """The categories of each row. A row that is blank, None or NaN has none: it is unlabelled."""
    if hasattr(labels, "__array__"):
        labels = np.asarray(labels, object)
    if isinstance(labels, str) or getattr(labels, "ndim", 1) != 1:
        raise TextlabError(_("Expected a list or a column with one label for each text."))

    def read(label: Any) -> tuple[Any, ...]:
        if isinstance(label, str):
            if multiple:
                return split_label(label)
            return (label,) if label.strip() else ()
        if isinstance(label, list | tuple | set | frozenset):
            if len(label) > 1 and not multiple:
                raise TextlabError(_("A row has several labels. Set multiple=True to allow that."))
            return tuple(label)
        return () if pd.isna(label) else (label,)

    return [() if type(label) is str and not label else read(label) for label in listed(labels)]


def split_label(label: str) -> tuple[str, ...]:
    """`b; a` is in the categories `a` and `b`."""
    return tuple(sorted(set(map(str.strip, label.split(SEPARATOR))) - {""})) if label else ()


def join_label(names: Iterable[Any]) -> str:
    """The reverse of `split_label`."""
    return f"{SEPARATOR} ".join(sorted(map(str, names)))


def list_classes(names: set[Any]) -> list[Any]:
    """The sorted classes. A single category is told apart from `NO_CATEGORY`."""
    if len({isinstance(name, str) for name in names}) > 1:
        raise TextlabError(_("The categories and labels mix text with numbers."))
    if any(isinstance(name, float) and not name.is_integer() for name in names):
        raise TextlabError(_("The labels are continuous numbers, not categories."))
    if len(names) == 1 and isinstance(min(names), str):
        names = names | {NO_CATEGORY}
    if len(names) < 2:
        raise TextlabError(_("Give the categories' names, or label rows of more than one class."))
    if len(names) > MAX_CATEGORIES:
        raise TextlabError(
            _(
                "There are {n:,} categories, and the limit is {limit}.",
                n=len(names),
                limit=MAX_CATEGORIES,
            )
        )
    return sorted(names)
