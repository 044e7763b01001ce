"""Labels as people type them: merging spellings, and matching them to a model's classes."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

_SENTIMENT_WORDS = {
    "positive": "positive pos + positivo positiva positif positiv good bom boa bueno fresh liked",
    "negative": "negative neg - negativo negativa négatif negatif negativ bad ruim mau malo rotten "
    "disliked",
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


@dataclass(frozen=True)
class LabelMatch:
    """How a file's labels relate to a model's classes. Each label is in exactly one field."""

    certain: dict[str, str]
    """Label to class, where the label names the class."""
    proposed: dict[str, str]
    """Label to class, for codes such as 0 and 1. To be used only once the user agrees."""
    unmatched: tuple[str, ...]
    """Labels that the model has no class for."""


def spelling_key(label: str) -> str:
    """What spellings share: `Positive`, ` positive.` and `POSITIVE`; or `1` and `1.0`."""
    words = unicodedata.normalize("NFKC", label).casefold().split()
    key = " ".join(words)
    if whole_number := re.fullmatch(r"\+?(-?\d+)(?:[.,]0)?", key):
        return whole_number[1]
    return key.removesuffix(".") or key


def merge_spellings(labels: Iterable[str]) -> list[str]:
    """Each label in the commonest spelling of its class (on a tie, the first). Blank becomes ""."""
    typed = list(labels.tolist() if hasattr(labels, "tolist") else labels)
    counts = Counter(typed)
    trimmed: Counter[str] = Counter()
    for label, count in counts.items():
        trimmed[label.strip()] += count
    commonest: dict[str, str] = {}
    for label, _count in trimmed.most_common():
        commonest.setdefault(spelling_key(label), label)
    merged = {label: commonest[spelling_key(label)] for label in counts}
    return [merged[label] for label in typed]


def match_labels(labels: Iterable[str], classes: Iterable[str]) -> LabelMatch:
    """Match the distinct, non-empty `labels` to `classes`, so that accuracy can be measured."""
    keys = {label: spelling_key(label) for label in sorted(set(labels)) if label.strip()}
    by_key = {spelling_key(name): name for name in classes}
    by_sentiment = {_SENTIMENT[key]: name for key, name in by_key.items() if key in _SENTIMENT}

    certain = {}
    for label, key in keys.items():
        if name := by_key.get(key) or by_sentiment.get(_SENTIMENT.get(key, "")):
            certain[label] = name
    rest = {label: key for label, key in keys.items() if label not in certain}

    code = next((pair for pair in _CODES if set(rest.values()) <= set(pair)), None)
    if code and len(by_sentiment) == 2:
        meaning = {code[0]: by_sentiment["negative"], code[1]: by_sentiment["positive"]}
        return LabelMatch(certain, {label: meaning[key] for label, key in rest.items()}, ())
    return LabelMatch(certain, {}, tuple(rest))
