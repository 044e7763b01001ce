"""The accuracy table of docs/sentiment.md, which also says where its inputs are published.

    python -m benchmarks.sentiment_accuracy sentiment.parquet [RESTAURANTS.tsv PORTUGUESE.csv]

Needs `textlab fetch imdb`. It reads only test rows, and takes a few minutes.
"""

import csv
import sys

import numpy as np
import pandas as pd
from sklearn.metrics import f1_score

from benchmarks.measuring import Report
from textlab import SentimentModel, load_corpus

MACRO_F1 = {"dynasent-r1 en": 0.72, "umsab en": 0.70, "umsab pt": 0.67, "umsab es": 0.63}
MODEL = SentimentModel()


def at_least(report: Report, name: str, value: float, target: float | None) -> None:
    goal = f"at least {target:.2f}" if target else ""
    report.figure(name, f"{value:.3f}", goal, value >= (target or 0))


def three_classes(report: Report, test: pd.DataFrame) -> None:
    """Macro-F1 for each source and language, then calibration and evidence on the main ones."""
    test = test.join(MODEL.classify(test["text"]))
    names = test["source"] + " " + test["language"]
    for name, rows in test.groupby(names):
        predictions = rows["prediction"].replace("", "neutral")
        f1 = f1_score(rows["label"], predictions, average="macro")
        at_least(report, f"macro-F1, {name}", f1, MACRO_F1.get(name))
    main = test[names.isin(MACRO_F1) & (test["prediction"] != "")]
    excess = main["confidence"] - (main["prediction"] == main["label"])
    error = excess.groupby(main["confidence"] // (1 / 15)).sum().abs().sum() / len(main)
    report.figure("calibration error, 15 bins", f"{error:.3f}", "at most 0.05", error <= 0.05)
    polar = main[(main["label"] != "neutral") & (main["prediction"] != "neutral")]
    share = faithfulness(polar.sample(1000, random_state=0))
    at_least(report, "top evidence word beats a random other word", share, 0.8)


def faithfulness(rows: pd.DataFrame) -> float:
    """How often the verdict's probability falls further without the first evidence word."""
    rng, variants, classes = np.random.default_rng(0), [], []
    for row in rows.itertuples():
        words, top = row.text.split(), row.evidence.split(", ")[0]
        # The shortest word that holds it. Cleaning may have changed it beyond finding: a miss.
        place = min(range(len(words)), key=lambda i: (top not in words[i].lower(), len(words[i])))
        if others := [i for i in range(len(words)) if i != place]:
            variants += [" ".join(words[:i] + words[i + 1 :]) for i in (place, rng.choice(others))]
            classes += [MODEL.classes_.tolist().index(row.prediction)] * 2
    left = MODEL.predict_proba(variants)[np.arange(len(variants)), classes]
    return float((left[::2] < left[1::2]).mean())


def two_classes(report: Report, name: str, texts: pd.Series, liked: pd.Series, goal: float) -> None:
    """`neutral` counts as an error."""
    right = MODEL.predict(texts) == np.where(liked, "positive", "negative")
    at_least(report, f"accuracy, {name} ({len(texts):,})", right.mean(), goal)


def main(public: str, restaurants: str = "", portuguese: str = "") -> None:
    report = Report()
    three_classes(report, pd.read_parquet(public).query("split == 'test'"))
    if restaurants:
        rows = pd.read_csv(restaurants, sep="\t", quoting=csv.QUOTE_NONE)
        two_classes(report, "restaurants", rows["Review"], rows["Liked"] == 1, 0.89)
    if portuguese:
        rows = pd.read_csv(portuguese).dropna(subset="review_text").query("overall_rating != 3")
        liked = rows["overall_rating"] > 3
        two_classes(report, "Portuguese reviews", rows["review_text"], liked, 0.90)
    rows = load_corpus("imdb").query("split == 'test'")
    two_classes(report, "IMDB", rows["text"], rows["label"] == "positive", 0.92)
    report.finish()


if __name__ == "__main__":
    main(*sys.argv[1:])
