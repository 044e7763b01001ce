"""What the sentiment network learns from, drawn afresh for each epoch."""

import random

import numpy as np
import pandas as pd

from scripts import build_word_model
from scripts.sentence_sentiment.examples import Writer
from textlab import load_corpus
from textlab.models.sentiment_words import fingerprints
from textlab.runtime.arrays import Array

SHARES = {
    "dynasent-r1": 1.5,
    "dynasent-r2": 1.0,
    "umsab": 1.0,
    "goemotions": 0.09,
    "vader-products": 0.5,
    "vader-posts": 0.35,
    "vader-editorials": 0.25,
}
"""How much of each public source is in one epoch."""
MAIN_LANGUAGES, OTHER_LANGUAGES_SHARE = ["en", "pt", "es"], 0.3
OPINIONS = {"english": 3400, "portuguese": 3000}
PEOPLE, LEXICON, FILM_SENTENCES, FILM_REVIEWS = 500, 1200, 1000, 150
REVIEW_WORDS = 85


def hold_out(public: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The `train` rows to learn from, and a tenth of the best-labelled ones to calibrate on."""
    train = public[public["split"] == "train"]
    best = train["source"].isin(["dynasent-r1", "umsab"]) & train["language"].isin(MAIN_LANGUAGES)
    held_out = train[best].sample(frac=0.1, random_state=0)
    return train.drop(held_out.index), held_out


def epoch_rows(public: pd.DataFrame, epoch: int) -> pd.DataFrame:
    """`text`, `label` and `source`. The epochs go through each sampled source in turn."""
    parts = []
    for (source, language), rows in public.groupby(["source", "language"]):
        share = SHARES[source] * (1 if language in MAIN_LANGUAGES else OTHER_LANGUAGES_SHARE)
        parts.append(_next_rows(rows, round(share * len(rows)), epoch))
    lexicon = pd.DataFrame(build_word_model.examples(), columns=["text", "label"])
    lexicon = lexicon[lexicon["label"].isin(["negative", "positive"])]
    reviews = _next_rows(load_corpus("imdb-train"), FILM_REVIEWS, epoch)
    endings = [" ".join(text.split()[-REVIEW_WORDS:]) for text in reviews["text"]]
    parts += [
        _next_rows(lexicon, LEXICON, epoch).assign(source="written"),
        _next_rows(load_corpus("rotten-tomatoes"), FILM_SENTENCES, epoch).assign(source="films"),
        reviews.assign(text=endings, source="films"),
    ]
    for language, n in OPINIONS.items():
        writer = Writer(language, random.Random(epoch))
        parts.append(pd.DataFrame([writer.opinion() for _ in range(n)]).assign(source="written"))
        people = pd.DataFrame([writer.person() for _ in range(PEOPLE)])
        parts.append(people.assign(source="people"))
    return pd.concat(parts, ignore_index=True)[["text", "label", "source"]]


def published_fingerprints(rows: pd.DataFrame) -> Array:
    """Of the rows that a user's file may hold too. A text of a few words recurs by chance."""
    published = rows.loc[~rows["source"].isin(["written", "people"]), "text"]
    return np.unique(fingerprints([text for text in published if len(text.split()) > 4]))


def _next_rows(rows: pd.DataFrame, n: int, epoch: int) -> pd.DataFrame:
    """The `n` rows after those of the earlier epochs, starting again when they run out."""
    shuffled = rows.sample(frac=1, random_state=0)
    return shuffled.iloc[[(epoch * n + i) % len(rows) for i in range(n)]]
