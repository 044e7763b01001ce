"""`Vectorizer` beside scikit-learn's `TfidfVectorizer`.

python -m benchmarks.vectorizer [FILE ...]

It runs on the IMDB training set, on 20 Newsgroups if that is fetched, and on the texts of each
table. A file whose name starts with a key of `TARGETS` is held to that target.
"""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.measuring import Report, peak_megabytes, seconds
from textlab import Vectorizer, load_corpus, read_table
from textlab.data.corpora import is_available

SENTENCE = ["The movie was wonderful, but the plot was boring"]
TARGETS = {"zh": 2, "pt": 4, "banking77": 6, "newsgroups": 6}


def vectorizer(who: str, longest: int) -> Any:
    """The peer, or textlab with the cleaner called `who`."""
    if who == "peer":
        return TfidfVectorizer(ngram_range=(1, longest))
    return Vectorizer("tfidf-sklearn", who, (1, longest))


def fitting(who: str, longest: int) -> Callable[[], object]:
    """One `fit_transform`, with the texts and the compiled code already loaded."""
    texts = load_corpus("imdb-train")["text"].tolist()
    vectorizer(who, longest).fit_transform(texts[:200])  # Fewer would not start numba.
    return lambda: vectorizer(who, longest).fit_transform(texts)


def other_corpus(report: Report, name: str, texts: list[str]) -> None:
    """Time for words, with the peer's tokens and with textlab's own."""
    target = next((times for start, times in TARGETS.items() if name.startswith(start)), 2)
    repeats = 3 if sum(map(len, texts)) > 5_000_000 else 10
    peer, *ours = (
        seconds(partial(vectorizer(who, 1).fit_transform, texts), repeats)
        for who in ("peer", "sklearn", "standard")
    )
    for cleaner, time in zip(("sklearn", "standard"), ours, strict=True):
        report.speedup(f"{name[:30]}, cleaner {cleaner}", time, peer, target)


def longest_column(path: Path) -> list[str]:
    """The texts of a table."""
    columns: list[list[str]] = [cells.tolist() for _name, cells in read_table(path).items()]
    return max(columns, key=lambda cells: sum(map(len, cells)))


def imdb(report: Report) -> None:
    """Time and memory for words and for bigrams, and the largest difference in a weight."""
    texts = load_corpus("imdb-train")["text"].tolist()
    for name, longest, target in (("words", 1, 8), ("bigrams", 2, 6)):
        peer_seconds = seconds(fitting("peer", longest), 2)
        for cleaner in ("sklearn", "standard"):
            ours = seconds(fitting(cleaner, longest), 5)
            report.speedup(f"fit_transform, {name}, cleaner {cleaner}", ours, peer_seconds, target)
        ours, theirs = (peak_megabytes(fitting, who, longest) for who in ("standard", "peer"))
        measured = f"{ours:.0f} MB against {theirs:.0f} MB"
        report.figure(f"peak memory, {name}", measured, "no more", ours <= theirs)

        pair = [vectorizer(who, longest) for who in ("sklearn", "peer")]
        gap = abs(pair[0].fit_transform(texts) - pair[1].fit_transform(texts)).max()
        report.figure(f"largest difference, {name}", f"{gap:.1e}", "under 1e-6", gap < 1e-6)
        ours, theirs = (seconds(partial(fitted.transform, SENTENCE), 500) for fitted in pair)
        report.speedup(f"transform of one sentence, {name}", ours, theirs, 1)


def main() -> None:
    """Every corpus at hand."""
    report = Report()
    imdb(report)
    if is_available("newsgroups"):
        other_corpus(report, "newsgroups", load_corpus("newsgroups")["text"].tolist())
    for path in map(Path, sys.argv[1:]):
        other_corpus(report, path.stem, longest_column(path))
    report.finish()


if __name__ == "__main__":
    main()
