"""What a column is for: which row names the columns, and which hold the text and the label."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from statistics import median

import numpy as np
import pandas as pd

from textlab.data.labels import match_labels, spelling_key
from textlab.errors import TextlabError
from textlab.i18n import _

RESULT_COLUMNS = ("prediction", "confidence", "evidence", "note")


def _words(name: str) -> list[str]:
    """`reviewText`, `Review text` and `review_text` give the same words, without accents."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", spaced.casefold()))
    return [word.removesuffix("s") for word in re.findall(r"[^\W_]+", bare)]


_TEXT = set(
    _words(
        "text review comment message sentence content body tweet feedback description phrase "
        "response answer question post document utterance verbatim opinion sms texto comentário "
        "avaliação avaliações mensagem frase resenha opinião resposta conteúdo descrição reseña "
        "mensaje texte commentaire avis kommentar testo commento текст отзыв 评论 文本 内容"
    )
)
_LABEL = set(
    _words(
        "label sentiment class category target polarity intent topic tag liked rótulo sentimento "
        "classe categoria classificação polaridade etiqueta sentimiento catégorie kategorie 标签"
    )
)
_OTHER = set(
    _words(
        "id index date time timestamp name title author user customer product movie film rating "
        "score stars source type email url column data nome nota título cliente produto "
        "prediction confidence evidence note"
    )
)
_NAMES = _TEXT | _LABEL | _OTHER
_NUMBER_OR_DATE = re.compile(r"[-+$€£]?\d[\d\s.,:/TZ%+-]*")
_DATE = re.compile(r"\d+([-./])\d+\1\d+")


def is_column_name(cell: str) -> bool:
    """Whether `cell` is made of words that people name columns with, as in `Customer review`."""
    words = _words(cell) if len(cell) < 40 else []
    return bool(words) and set(words) <= _NAMES and not cell.rstrip().endswith((".", "!"))


def names_a_text(cell: str) -> bool:
    """Whether `cell` is a name for a column of texts."""
    return is_column_name(cell) and not _TEXT.isdisjoint(_words(cell))


def header_evidence(row: Sequence[str], below: Sequence[Sequence[str]]) -> int:
    """Above zero if `row` names the columns of the rows `below`, rather than being one of them."""
    below = [other for other in below if other != row]  # Joined files repeat their header.
    cells = {i: cell.strip() for i, cell in enumerate(row) if cell.strip()}
    if len(cells) > 1 and list(cells.values()) == [str(i) for i in range(len(cells))]:
        return 1  # What pandas writes for columns without names.
    columns = {i: [r[i].strip() for r in below if i < len(r) and r[i].strip()] for i in cells}
    return sum(_cell_evidence(cell, columns[i]) for i, cell in cells.items())


def _cell_evidence(cell: str, column: list[str]) -> int:
    short = len(cell) < 40 and len(cell.split()) <= 3 and not cell.endswith((".", "!", "。"))
    if short and spelling_key(cell) in {spelling_key(v) for v in set(column) if len(v) < 40}:
        return -2
    if is_column_name(cell):
        return 3
    if _NUMBER_OR_DATE.fullmatch(cell):
        return -2
    if short and match_labels([cell], ["negative", "positive"]).certain:
        return -2
    if not column:
        return 0
    if sum(bool(_NUMBER_OR_DATE.fullmatch(value)) for value in column) > 0.9 * len(column):
        return 2
    if short and not _NAMES.isdisjoint(_words(cell)):
        return 1
    if len(set(column)) <= len(column) / 2:  # Labels, and this is none of them.
        return 1
    if short:
        return int(median(map(len, column)) > 2 * len(cell) and " " not in cell)
    # A survey's columns are named by its questions.
    asks = cell.endswith(("?", ":")) and sum(v.endswith("?") for v in column) < len(column) / 4
    return 0 if asks else -1


def propose_text(frame: pd.DataFrame) -> str:
    """The column with the most varied writing in it; a name such as `review` counts for much."""

    def promise(name: str) -> float:
        cells = {cell[:300] for cell in _sample(frame[name]) if not re.match(r"\w+://\S+$", cell)}
        # Ids, addresses and codes have letters too, but only writing has spaces or other scripts.
        letters = sum(
            sum(map(str.isalpha, cell)) * (0.2 if cell.isascii() and " " not in cell else 1)
            for cell in cells
        )
        words = set(_words(name))
        if words & _TEXT and not words & (_LABEL | {"id", "title", "date", "url", "name"}):
            return (letters + 1) * (20 if words <= _TEXT else 5)
        return letters

    return max(_own_columns(frame), key=promise)


def propose_label(frame: pd.DataFrame, text_column: str) -> str:
    """The column named like a label, else the one with the fewest repeated values; "" for none."""
    ranked = []
    for name in _own_columns(frame):
        if name == text_column:
            continue
        cells = _sample(frame[name]) or _sample(frame[name][frame[name] != ""])
        counts = Counter(map(spelling_key, cells))
        words = set(_words(name))
        named = bool(words & _LABEL)
        repeated = 2 <= len(counts) <= max(len(cells) / 2, 2) and median(map(len, cells)) < 60
        # A few cells that spilled out of the text, or one mark for each row, are no labels.
        plausible = repeated and len(cells) > 2 and not words & {"id", "date", "split"}
        if cells and all(map(_DATE.match, cells)):
            continue
        if plausible or (named and counts and (words <= _LABEL or len(cells) < 10)):
            sparse = (frame[name] == "").mean() > 0.5
            ranked.append((not named, not words <= _LABEL, sparse, len(counts), name))
    return min(ranked, key=lambda rank: rank[:-1])[-1] if ranked else ""


def find_column(frame: pd.DataFrame, wanted: str) -> str:
    """The column called `wanted`, in any letter case, or else the one at that position from 1."""
    names: list[str] = list(frame.columns)
    found = [name for name in names if name == wanted]
    found += [name for name in names if spelling_key(name) == spelling_key(wanted)]
    found += [name for position, name in enumerate(names, 1) if str(position) == wanted]
    if not found:
        raise TextlabError(
            _(
                "There is no column {name!r}. The columns are: {names}.",
                name=wanted,
                names=", ".join(map(repr, names[:30])),
            )
        )
    return found[0]


def unique_names(wanted: Sequence[str], taken: Sequence[str] = ()) -> list[str]:
    """The `wanted` names, each given a suffix such as `_2` if it is already in use."""
    used = set(taken)
    reserved = set(wanted)
    names = []
    for name in wanted:
        unique, copy = name, 1
        while unique in used or (copy > 1 and unique in reserved):
            copy += 1
            unique = f"{name}_{copy}"
        used.add(unique)
        names.append(unique)
    return names


def _own_columns(frame: pd.DataFrame) -> list[str]:
    """The columns, less those that textlab added if this file is one of its downloads."""
    stems = {name: re.sub(r"_\d+$", "", name) for name in frame.columns}
    added = RESULT_COLUMNS if set(RESULT_COLUMNS) <= set(stems.values()) else ()
    return [name for name, stem in stems.items() if stem not in added] or list(stems)


def _sample(column: pd.Series) -> list[str]:
    """The non-empty cells of up to 1,000 rows, from all over: files are often sorted by label."""
    rows = np.random.default_rng(0).choice(len(column), min(len(column), 1000), replace=False)
    return [cell.strip() for cell in map(column.array.__getitem__, rows.tolist()) if cell.strip()]
