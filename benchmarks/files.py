"""`textlab classify` as a whole process, and how well training finds wrong labels.

    python -m benchmarks.files [labels] [small] [large] [huge]

All but `labels` need the `imdb` corpus (`textlab fetch imdb`, or TEXTLAB_DATA). `huge` writes
1.4 GB to the temporary folder, and runs only when named.
"""

import pickle
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import psutil

from benchmarks.measuring import Report, seconds
from textlab import TextClassifier, load_corpus
from textlab.data.splits import shuffled
from textlab.tables.table import Table
from textlab.tables.training import train_on_table

TEXTLAB = [sys.executable, "-c", "from textlab.cli import main; main()"]

# The sentiment model's n-grams, scales and weights in scikit-learn. It does less than textlab:
# no negation, no corrections for short texts, no evidence and no abstention.
PEER = """
import pickle, sys
import numpy as np, pandas as pd
from scipy.special import expit
from sklearn.preprocessing import normalize
vectorizer, scales, weights, intercept = pickle.load(open(sys.argv[1], "rb"))
frame = pd.read_csv(sys.argv[2])
rows = normalize(vectorizer.transform(frame["review"]).multiply(scales).tocsr())
positive = expit(rows @ weights + intercept)
frame["prediction"] = np.where(positive > 0.5, "positive", "negative")
frame["confidence"] = np.maximum(positive, 1 - positive)
frame.to_csv(sys.argv[3], index=False)
"""


def save_peer(path: Path) -> None:
    from sklearn.feature_extraction.text import CountVectorizer

    model = TextClassifier.pretrained().model_
    ngrams = model.features.ngrams
    n = len(ngrams)
    vectorizer = CountVectorizer(
        token_pattern=r"[\w']+|[.,!?]",
        ngram_range=ngrams.ngram_range,
        binary=True,
        dtype=np.float32,
    )
    vectorizer.vocabulary_ = {name: i for i, name in enumerate(ngrams.names(np.arange(n)))}
    parts = (vectorizer, model.scales[:n], model.weights[:n, 0], model.intercepts[0])
    path.write_bytes(pickle.dumps(parts))


def save_reviews(path: Path, rows: int) -> None:
    corpus = load_corpus("imdb").rename(columns={"text": "review", "label": "sentiment"})
    reviews = corpus.iloc[shuffled(len(corpus), 0)[:rows]][["review", "sentiment"]]
    for copy in range(rows // len(reviews)):
        reviews.to_csv(path, index=False, mode="a" if copy else "w", header=not copy)


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, capture_output=True)


def watch(*command: str | Path) -> tuple[float, float]:
    """The seconds that a process takes, and its peak resident memory in GB."""
    start, peak = time.perf_counter(), 0
    with psutil.Popen(command, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
    return time.perf_counter() - start, peak / 1e9


def against_peer(report: Report, folder: Path, rows: int, at_least: float, repeats: int) -> None:
    source, peer = folder / "reviews.csv", folder / "peer.pickle"
    outputs = folder / "ours.csv", folder / "theirs.csv"
    save_reviews(source, rows)
    save_peer(peer)
    ours = seconds(lambda: run(*TEXTLAB, "classify", source, "-o", outputs[0]), repeats + 1)
    theirs = seconds(lambda: run(sys.executable, "-c", PEER, peer, source, outputs[1]), repeats)
    report.speedup(f"classify {rows:,} reviews, whole process", ours, theirs, at_least)
    first, second = (pd.read_csv(path)["prediction"] for path in outputs)
    report.figure("  the same prediction as the script", f"{(first == second).mean():.1%}")


def small(report: Report, folder: Path) -> None:
    helping = seconds(lambda: run(*TEXTLAB, "--help"))
    report.figure("textlab --help", f"{helping:.2f} s", "under 0.5 s", helping < 0.5)
    against_peer(report, folder, 100, at_least=1, repeats=3)


def large(report: Report, folder: Path) -> None:
    against_peer(report, folder, 50_000, at_least=3, repeats=1)


def huge(report: Report, folder: Path) -> None:
    runs = []
    for rows in (50_000, 500_000):
        save_reviews(folder / "reviews.csv", rows)
        runs.append(watch(*TEXTLAB, "classify", folder / "reviews.csv", "-o", folder / "ours.csv"))
    (once, _memory), (tenfold, peak) = runs
    growth = f"{tenfold:.3g} s, {tenfold / once:.1f} times as long as 50,000"
    report.figure("classify 500,000 reviews", growth, "at most 11 times", tenfold <= 11 * once)
    report.figure("  peak memory", f"{peak:.2f} GB", "under 1.5 GB", peak < 1.5)


def labels(report: Report, folder: Path) -> None:
    corpus = load_corpus("rotten-tomatoes")
    for seed in range(3):
        frame, flipped = corpus.copy(), shuffled(len(corpus), seed)[: len(corpus) // 20]
        other = {"positive": "negative", "negative": "positive"}
        frame.loc[flipped, "label"] = frame["label"][flipped].map(other)
        table = Table(frame, np.arange(len(frame)), text_column="text", label_column="label")
        found = int(train_on_table(table).suspects["row"].head(100).isin(flipped).sum())
        name = f"flipped labels in the 100 most suspect, seed {seed}"
        report.figure(name, f"{found}, {found / 5:.1f}× chance", "at least 8×", found >= 40)


def main() -> None:
    parts = {part.__name__: part for part in (labels, small, large, huge)}
    report = Report()
    with TemporaryDirectory() as folder:
        for name in sys.argv[1:] or ["labels", "small", "large"]:
            parts[name](report, Path(folder))
    report.finish()


if __name__ == "__main__":
    main()
