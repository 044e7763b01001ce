"""TextClassifier's accuracy and speed, each beside its peer.

python -m benchmarks.classifier sentiment [FOLDER]   FOLDER holds Restaurant_Reviews.tsv
python -m benchmarks.classifier untuned [FILE ...]   labelled tables; `split` columns are obeyed
python -m benchmarks.classifier neutral FILE         sentences in three classes, as Parquet
python -m benchmarks.classifier rare FILE            the SMS Spam Collection
python -m benchmarks.classifier speed
python -m benchmarks.classifier memory

`sentiment`, `speed` and `memory` need `textlab fetch imdb`.
"""

import csv
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Normalizer
from sklearn.svm import LinearSVC
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from benchmarks.measuring import Report, peak_megabytes, seconds
from textlab import TextClassifier, load_corpus
from textlab.data.splits import folds
from textlab.models.cross_validation import ModelKind
from textlab.models.evaluation import calibration_error, evaluate
from textlab.runtime.arrays import Ints
from textlab.tables.analysis.training import train_on_table, with_training_column
from textlab.tables.reading import read_file
from textlab.tables.writing import table_bytes
from textlab.vectors.weighting import log_count_ratio, smooth_idf

PHRASINGS = Path(__file__).parent / "phrasings" / "held-out.tsv"
TARGETS = {
    "banking77": 0.90,
    "newsgroups": 0.70,
    "pt_product_reviews": 0.90,
    "zh_ChnSentiCorp_htl_all": 0.87,
}


def sentiment(report: Report, paths: list[Path]) -> None:
    """The pretrained model. On sentences, an abstention is an error."""
    model, test = TextClassifier.pretrained(), load_corpus("imdb").query("split == 'test'")
    verdicts = model.verdicts(test["text"])
    right = verdicts.likeliest == test["label"].to_numpy()
    error = calibration_error(verdicts.confidence, right)
    report.figure("IMDB test set", f"{right.mean():.4f}", "at least 0.925", right.mean() >= 0.925)
    report.figure("  with abstentions as errors", f"{(right & verdicts.answered).mean():.4f}")
    report.figure("  calibration error", f"{error:.4f}", "at most 0.02", error <= 0.02)

    for kind, rows in _tsv(PHRASINGS).groupby("kind"):
        _against_vader(report, model, f"Held-out phrasings: {kind}", rows, least=0.9)
    for folder in paths:
        rows = _tsv(folder / "Restaurant_Reviews.tsv").set_axis(["text", "label"], axis=1)
        rows["label"] = rows["label"].map({0: "negative", 1: "positive"})
        _against_vader(report, model, "Restaurant sentences", rows, least=0)


def _against_vader(
    report: Report, model: TextClassifier, name: str, rows: pd.DataFrame, least: float
) -> None:
    predicted, vader = model.classify(rows["text"])["prediction"], SentimentIntensityAnalyzer()
    compound = np.array([vader.polarity_scores(text)["compound"] for text in rows["text"]])
    # VADER scores many texts 0. It gets whichever reading of that suits it best.
    peer = max(
        (
            np.where(compound, np.where(compound > 0, "positive", "negative"), tie) == rows["label"]
        ).mean()
        for tie in ("negative", "positive", "")
    )
    ours, seen = (predicted == rows["label"]).mean(), model.seen(rows["text"]).sum()
    measured = f"{ours:.3f}, VADER {peer:.3f}; {(predicted == '').sum()} abstained, {seen} seen"
    target = "above VADER" + (f" and {least}" if least else "")
    report.figure(f"{name} ({len(rows)})", measured, target, ours > peer and ours >= least)


def neutral(report: Report, paths: list[Path]) -> None:
    """How often the pretrained model gives a verdict, on English test rows of each source."""
    rows = pd.read_parquet(paths[0]).query("split == 'test' and language in ('en', 'english')")
    rows["answered"] = TextClassifier.pretrained().verdicts(rows["text"]).answered
    for source, own in rows.groupby("source"):
        polar, plain = own.groupby(own["label"] == "neutral")["answered"].mean()
        report.figure(str(source), f"answers {polar:.0%} of polar texts, {plain:.0%} of neutral")


def rare(report: Report, paths: list[Path]) -> None:
    """The training report on 2,000 messages of which 1% are spam, for five samples."""
    read = with_training_column(read_file(paths[0]))
    rows = read.frame[[read.text_column, read.label_column]].set_axis(["text", "label"], axis=1)
    for seed in range(5):
        parts = [
            rows[rows["label"] == label].sample(n, random_state=seed)
            for label, n in (("ham", 1_980), ("spam", 20))
        ]
        table = read_file(table_bytes(pd.concat(parts), "csv"), "spam.csv")
        scores = train_on_table(table, kind=ModelKind.WORDS).evaluation
        recall, precision = scores.recall[scores.rarest], scores.precision[scores.rarest]
        measured, met = f"{recall:.2f} at {precision:.2f}", recall >= 0.6 and precision >= 0.8
        report.figure(f"Recall at precision, sample {seed}", measured, "0.6 at 0.8", met)


def _tsv(path: Path) -> pd.DataFrame:
    return pd.read_csv(path, sep="\t", quoting=csv.QUOTE_NONE, keep_default_na=False)


def untuned(report: Report, paths: list[Path]) -> None:
    """Default settings against scikit-learn's: on a table's own split, or else in five folds."""
    for path in paths:
        read = with_training_column(read_file(path))
        table = read.frame
        texts, labels = table[read.text_column], table[read.label_column]
        if "split" in table:
            parts = [np.flatnonzero(table["split"] == part) for part in ("train", "test")]
            splits: list[tuple[Ints, Ints]] = [(parts[0], parts[1])]
        else:
            splits = [(fold.train, fold.validation) for fold in folds(texts, labels)]
        truth = np.concatenate([labels.iloc[test] for _train, test in splits])
        accuracies = []
        for model in (TextClassifier(), make_pipeline(TfidfVectorizer(), LogisticRegression())):
            predicted = [
                model.fit(texts.iloc[train], labels.iloc[train]).predict(texts.iloc[test])
                for train, test in splits
            ]
            accuracies.append(evaluate(truth, np.concatenate(predicted)).accuracy)
        (ours, peer), least = accuracies, TARGETS.get(path.stem, 0)
        target = "above the peer" + (f" and {least}" if least else "")
        measured = f"{ours:.4f} against {peer:.4f}"
        report.figure(path.name, measured, target, ours > peer and ours >= least)


class Scales(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """TextClassifier's scales for two classes, as a step of a pipeline."""

    def fit(self, rows: Any, labels: Any) -> "Scales":
        """√idf × |naive Bayes ratio|^¾."""
        inside, outside = (rows[labels == label].sum(axis=0).A1 for label in np.unique(labels))
        idf = smooth_idf(inside + outside, rows.shape[0])
        self.scales_ = np.sqrt(idf) * np.abs(log_count_ratio(inside, outside)) ** 0.75
        return self

    def transform(self, rows: Any) -> Any:
        """Each column times its scale."""
        rows.data *= self.scales_[rows.indices]
        return rows


def speed(report: Report, paths: list[Path]) -> None:
    """The peer is the same model, but is spared the second fit that calibration takes."""
    reviews = load_corpus("imdb")
    train, test = (reviews[reviews["split"] == part] for part in ("train", "test"))
    texts, labels, unseen = train["text"].tolist(), train["label"].to_numpy(), test["text"].tolist()
    counter = CountVectorizer(
        token_pattern=r"[\w']+|[.,!?*/\"]", ngram_range=(1, 3), min_df=2, binary=True, dtype=float
    )
    ours = TextClassifier()
    peer = make_pipeline(counter, Scales(), Normalizer(copy=False), LinearSVC(C=ours.cost))
    times = seconds(lambda: ours.fit(texts, labels)), seconds(lambda: peer.fit(texts, labels), 1)
    report.speedup("Fit, 25,000 reviews", *times, 4)
    times = seconds(lambda: ours.predict(unseen)), seconds(lambda: peer.predict(unseen), 1)
    report.speedup("Predict, 25,000 reviews", *times, 4)
    accuracies = (f"{model.score(unseen, test['label']):.4f}" for model in (ours, peer))
    report.figure("  accuracy", " against ".join(accuracies))

    model, load = TextClassifier.pretrained(), seconds(TextClassifier.pretrained)
    report.figure("Load the pretrained model", f"{load:.3f} s", "at most 0.5 s", load <= 0.5)
    once = seconds(
        lambda: model.explain("The story is never dull, but I didn't like the end."), 200
    )
    report.figure("Explain a sentence", f"{once * 1000:.2f} ms", "at most 1 ms", once <= 0.001)


def memory(report: Report, paths: list[Path]) -> None:
    """What `classify` takes beyond its input, which should hardly grow with it."""
    for copies in (1, 10):
        rise = peak_megabytes(_classifying, copies)
        report.figure(f"Classify {50_000 * copies:,} reviews", f"{rise:.0f} MB")


def _classifying(copies: int) -> Callable[[], object]:
    model, texts = TextClassifier.pretrained(), load_corpus("imdb")["text"].tolist() * copies
    model.classify(texts[:1])
    return lambda: model.classify(texts)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (sentiment, neutral, untuned, rare, speed, memory)}
    if len(sys.argv) < 2 or sys.argv[1] not in parts:
        sys.exit(__doc__)
    figures = Report()
    parts[sys.argv[1]](figures, [Path(path) for path in sys.argv[2:]])
    figures.finish()
