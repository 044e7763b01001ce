"""Labels as people give them: checking them, merging spellings, and matching them to classes."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.runtime.arrays import Array, listed

_SENTIMENT_WORDS = {
    "positive": "positive pos + positivo positiva positif positiv good bom boa bueno fresh liked",
    "negative": "negative neg - negativo negativa négatif negatif negativ bad ruim mau malo rotten "
    "disliked",
    "neutral": "neutral neu neut neutro neutra neutre",
}
_SENTIMENT = {word: name for name, words in _SENTIMENT_WORDS.items() for word in words.split()}

# Codes for (negative, positive). A 1 may as well mean "is spam", so these are only proposed.
_CODES = [
    ("0", "1"),
    ("-1", "1"),
    ("0", "4"),
    ("1", "2"),
    ("no", "yes"),
    ("n", "y"),
    ("não", "sim"),
    ("false", "true"),
    ("falso", "verdadeiro"),
]
_CODES_WITH_NEUTRAL = [("-1", "0", "1"), ("0", "1", "2"), ("0", "2", "4")]

_SEPARATOR = re.compile(r"[;|]|,(?!\d)|(?<!\d),")
"""Between the labels of one cell. A comma inside a number is none."""
_SYMBOL = re.compile(r"[^\W\d_]?[a-zµ][A-Z][^\W\d_]?")
"""Such as mW, kB or pH, where case is meaning."""
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


@dataclass(frozen=True)
class Merge:
    """Spellings that are taken for one label."""

    spellings: dict[str, int]
    """How many rows have each, the commonest first (on a tie, the first to occur)."""

    @property
    def name(self) -> str:
        """The spelling that they all get."""
        return next(iter(self.spellings))


@dataclass(frozen=True)
class LabelMatch:
    """How a file's labels relate to a model's classes. Each label is in exactly one field."""

    certain: dict[str, str]
    """Label to class, where the label names the class."""
    proposed: dict[str, str]
    """Label to class, for codes such as 0 and 1. To be used only once the user agrees."""
    unmatched: tuple[str, ...]
    """Labels that the model has no class for."""


def as_labels(labels: Any) -> Array:
    """`labels` as a flat array, or an error for the usual slips: one bare string, a table, NaN."""
    import pandas as pd

    if labels is None:  # In the words that scikit-learn looks for.
        raise TextlabError(_("fit requires y to be passed, but the target y is None."))
    is_array = hasattr(labels, "__array__")
    if not is_array and (isinstance(labels, str) or not isinstance(labels, Iterable)):
        raise TextlabError(_("Expected a list or a column with one label for each text."))
    values = np.asarray(labels) if is_array else np.array(list(labels), object)
    if values.ndim > 1 and values.size != len(values):
        raise TextlabError(
            _("Give one label for each row, not a table of shape {shape}.", shape=values.shape)
        )
    values = values.ravel() if is_array else pd.Series(values.ravel()).infer_objects().to_numpy()
    if values.dtype == object and not all(issubclass(t, Hashable) for t in set(map(type, values))):
        raise TextlabError(_("Expected a list or a column with one label for each text."))
    require_labelled(pd.isna(values))
    return values


def require_labelled(is_missing: Array) -> None:
    """Refuse the first row whose label is missing."""
    if is_missing.any():
        row = int(is_missing.argmax())
        raise TextlabError(
            _("Row {row} has no label. Give one label for each row, with none missing.", row=row)
        )


def require_rows_to_score(n_rows: int) -> None:
    """Refuse to give the accuracy of nothing."""
    if n_rows == 0:
        raise TextlabError(_("There are no labelled rows to measure accuracy on."))


def require_same_kind(labels: Iterable[Any], classes: Iterable[Any]) -> None:
    """Refuse to score text against numbers: no `1` equals a `"1"`, so all would count as wrong."""
    kinds = [{isinstance(name, str) for name in set(names)} for names in (labels, classes)]
    if all(kinds) and kinds[0].isdisjoint(kinds[1]):
        raise TextlabError(
            _("The labels and the model's classes must both be text, or both be numbers.")
        )


def spelling_key(label: str) -> str:
    """What spellings share: `Positive` and ` positive.`; `1` and `1.0`; `a;b` and `b; a`."""
    parts = {_key_of_one(part) for part in _SEPARATOR.split(label)} - {""}
    return ";".join(sorted(parts)) or label.strip()


def _key_of_one(label: str) -> str:
    key = " ".join(unicodedata.normalize("NFC", label).translate(_FULL_WIDTH).split())
    if whole_number := re.fullmatch(r"\+?(-?[0-9]+)(?:\.0)?", key):
        return whole_number[1]
    key = key.removesuffix(".") or key
    return key if _SYMBOL.fullmatch(key) else key.lower()


def find_merges(labels: Iterable[str], keep_apart: Collection[str] = ()) -> list[Merge]:
    """Each label that has several spellings, unless one of them is in `keep_apart`."""
    trimmed: Counter[str] = Counter()
    for label, count in Counter(listed(labels)).items():
        if not isinstance(label, str):
            raise TextlabError(_("The label {value!r} is not a string.", value=label))
        trimmed[label.strip()] += count
    by_key: dict[str, dict[str, int]] = {}
    for label, count in trimmed.most_common():
        by_key.setdefault(spelling_key(label), {})[label] = count
    found = (Merge(spellings) for spellings in by_key.values() if len(spellings) > 1)
    return [merge for merge in found if merge.spellings.keys().isdisjoint(keep_apart)]


def merge_spellings(labels: Iterable[str], keep_apart: Collection[str] = ()) -> list[str]:
    """Each label trimmed, and under its name if it is in one of `find_merges`."""
    typed = listed(labels)
    names = {
        label: merge.name for merge in find_merges(typed, keep_apart) for label in merge.spellings
    }
    merged = {label: names.get(label.strip(), label.strip()) for label in set(typed)}
    return [merged[label] for label in typed]


def kept_apart(classes: Iterable[str]) -> list[str]:
    """The classes of a model that was told not to merge them."""
    return [name for merge in find_merges(classes) for name in merge.spellings]


def count_combined(labels: Iterable[str]) -> int:
    """How many labels combine others, as `a;b` does where `a` or `b` also occurs without it."""
    counts = Counter(listed(labels))
    parts = {label: spelling_key(label).split(";") for label in counts}
    uses = Counter(part for own in set(map(tuple, parts.values())) for part in own)

    def is_combined(label: str) -> bool:
        # With a comma it may be one name, such as "Lisbon, Portugal" beside "Porto, Portugal".
        shared = [uses[part] > 1 for part in parts[label]]
        return len(shared) > 1 and (all(shared) if "," in label else any(shared))

    return sum(count for label, count in counts.items() if is_combined(label))


def match_labels(labels: Iterable[str], classes: Iterable[str]) -> LabelMatch:
    """Match the distinct, non-empty `labels` to `classes`, so that accuracy can be measured."""
    keys = {label: spelling_key(label) for label in sorted(set(labels)) if label.strip()}
    names = set(classes)
    by_key = {spelling_key(name): name for name in sorted(names)}
    by_sentiment = {_SENTIMENT[key]: name for key, name in by_key.items() if key in _SENTIMENT}

    certain = {}
    for label, key in keys.items():
        if label in names:
            certain[label] = label
        elif name := by_key.get(key) or by_sentiment.get(_SENTIMENT.get(key, "")):
            certain[label] = name
    rest = {label: key for label, key in keys.items() if label not in certain}

    for codes, meanings in (
        (_CODES, ("negative", "positive")),
        (_CODES_WITH_NEUTRAL, ("negative", "neutral", "positive")),
    ):
        code = next((code for code in codes if set(rest.values()) <= set(code)), None)
        if code and by_sentiment.keys() >= set(meanings):
            meaning = dict(zip(code, map(by_sentiment.__getitem__, meanings), strict=True))
            return LabelMatch(certain, {label: meaning[key] for label, key in rest.items()}, ())
    return LabelMatch(certain, {}, tuple(rest))
