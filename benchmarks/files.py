"""`textlab classify` as a whole process, and how well training finds wrong labels.

    python -m benchmarks.files [labels] [small] [large] [workbook] [sentiment] [huge]

All but `labels` and `workbook` need the `imdb` corpus (`textlab fetch imdb`, or TEXTLAB_DATA).
`sentiment` times the default model, and the others the word model. It takes minutes, and `huge`
writes 1.4 GB to the temporary folder, so those two run only when named.
"""

import io
import pickle
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import openpyxl
import pandas as pd
import psutil

from benchmarks.measuring import Report, seconds
from textlab import TextClassifier, load_corpus
from textlab.data.splits import shuffled
from textlab.tables.analysis.classifying import Sentiment, classify_table
from textlab.tables.analysis.training import train_on_table
from textlab.tables.reading import read_file
from textlab.tables.table import Table
from textlab.tables.writing import table_bytes, with_results

TEXTLAB = [sys.executable, "-c", "from textlab.cli import main; main()"]
BY_WORDS = [*TEXTLAB, "classify", "--model", "words"]

# The word model's n-grams, scales and weights in scikit-learn. It does less than textlab:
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
    ours = seconds(lambda: run(*BY_WORDS, source, "-o", outputs[0]), repeats + 1)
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


def workbook(report: Report, folder: Path, rows: int = 20_000) -> None:
    texts = load_corpus("rotten-tomatoes")["text"].sample(rows, replace=True, random_state=0)
    numbers = np.random.default_rng(0).integers(1000, size=(rows, 9))
    content = table_bytes(pd.DataFrame(numbers).add_prefix("n").assign(review=texts.array))
    table = read_file(content, "reviews.xlsx")
    results = classify_table(table, Sentiment.WORDS).results

    def with_openpyxl() -> None:
        book = openpyxl.load_workbook(io.BytesIO(content))
        for row, cells in enumerate([results.columns, *results.to_numpy()], 1):
            for column, cell in enumerate(cells, table.frame.shape[1] + 1):
                book.active.cell(row, column, cell)
        book.save(io.BytesIO())

    ours = seconds(lambda: table_bytes(with_results(table.frame, results), "xlsx", table))
    report.speedup(
        f"add results to a workbook of {rows:,} rows", ours, seconds(with_openpyxl, 1), 2
    )


def sentiment(report: Report, folder: Path) -> None:
    run(*TEXTLAB, "fetch", "sentence-model")
    load_corpus("rotten-tomatoes")[["text"]].head(10_000).to_csv(folder / "short.csv", index=False)
    save_reviews(folder / "long.csv", 50_000)
    for name, what, limit in (("short", "10,000 sentences", 60), ("long", "50,000 reviews", 120)):
        taken, peak = watch(*TEXTLAB, "classify", folder / f"{name}.csv", "-o", folder / "ours.csv")
        measured = f"{taken:.3g} s, {peak:.2f} GB"
        report.figure(f"three classes for {what}", measured, f"at most {limit} s", taken <= limit)


def huge(report: Report, folder: Path) -> None:
    runs = []
    for rows in (50_000, 500_000):
        save_reviews(folder / "reviews.csv", rows)
        runs.append(watch(*BY_WORDS, folder / "reviews.csv", "-o", folder / "ours.csv"))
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
    parts = {part.__name__: part for part in (labels, small, large, workbook, sentiment, huge)}
    report = Report()
    with TemporaryDirectory() as folder:
        for name in sys.argv[1:] or ["labels", "small", "large", "workbook"]:
            parts[name](report, Path(folder))
    report.finish()


if __name__ == "__main__":
    main()
