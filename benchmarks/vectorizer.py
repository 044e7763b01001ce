"""`Vectorizer` beside scikit-learn's `TfidfVectorizer`, on the IMDB training set."""

from collections.abc import Callable
from functools import partial
from typing import Any

from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.measuring import Report, peak_megabytes, seconds
from textlab import Vectorizer, load_corpus

SENTENCE = ["The movie was wonderful, but the plot was boring"]


def vectorizer(who: str, longest: int) -> Any:
    """The peer, or textlab with the cleaner called `who`."""
    if who == "peer":
        return TfidfVectorizer(ngram_range=(1, longest))
    return Vectorizer("tfidf-sklearn", who, (1, longest))


def fitting(who: str, longest: int) -> Callable[[], object]:
    """One `fit_transform`, with the texts and the compiled code already loaded."""
    texts = load_corpus("imdb-train")["text"].tolist()
    vectorizer(who, longest).fit_transform(texts[:10])
    return lambda: vectorizer(who, longest).fit_transform(texts)


def main() -> None:
    """Time and memory for words and for bigrams, and the largest difference in a weight."""
    report, texts = Report(), load_corpus("imdb-train")["text"].tolist()
    for name, longest, target in (("words", 1, 4), ("bigrams", 2, 6)):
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
    report.finish()


if __name__ == "__main__":
    main()
