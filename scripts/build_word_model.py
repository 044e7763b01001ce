"""Rebuild assets/models/sentiment.npz: python scripts/build_word_model.py"""

import random
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from textlab import TextClassifier, load_corpus
from textlab.classifier.text_classifier import PRETRAINED

SOURCES = Path(__file__).parent / "word_model"
OPPOSITE = {"positive": "negative", "negative": "positive"}
EXAMPLES = {
    "adjective": 60,
    "feeling": 48,
    "noun": 40,
    "quality": 32,
    "verb": 200,
    "action": 60,
    "adverb": 32,
    "intention": 80,
    "remark": 16,
}
"""How many sentences each entry of the lexicon gets."""
FRAMES = ["{0}", "{0}", "{0}", "{aside}, {0}", "{0}, {aside}", "{aside} and {0}"]
NEGATED_SHARE = {"positive": 0.33, "negative": 0.42}
"""Reviews mostly negate praise, which would make "not" itself a complaint. This leans back."""
GROUP = 30
"""So many written sentences count as one in a word's frequency, not to drown out the reviews."""
RUN = 30
"""IMDB keeps a film's reviews together, so a run of rows stands in for a film."""


def entries(listed: str) -> list[str]:
    """The entries of a comma-separated list."""
    return [entry.strip() for entry in listed.split(",")]


def examples(seed: int = 0) -> Iterator[tuple[str, str]]:
    """Short sentences and their labels: each entry of the lexicon, in templates drawn at random."""
    lexicon, templates = (
        tomllib.loads((SOURCES / name).read_text("utf-8"))
        for name in ("lexicon.toml", "templates.toml")
    )
    fillers = {name: entries(listed) for name, listed in templates["fillers"].items()}
    rng = random.Random(seed)

    def fill(template: str) -> str:
        return re.sub(r"\{([a-z]+)\}", lambda slot: fill(rng.choice(fillers[slot[1]])), template)

    def example(kind: str, label: str, entry: str) -> tuple[str, str]:
        negated = templates[kind]["opposite"] and rng.random() < NEGATED_SHARE[label]
        template = rng.choice(templates[kind]["opposite" if negated else "same"])
        sentence = fill(rng.choice(FRAMES).replace("{0}", template))
        forms = entry.split("/") if kind in ("verb", "action") else [entry]
        text = sentence.format(*forms) + rng.choice(["", ".", ".", "!"])
        return text, OPPOSITE[label] if negated else label

    for kind, sides in lexicon.items():
        for label, listed in sides.items():
            for entry in entries(listed):
                yield from (example(kind, label, entry) for _ in range(EXAMPLES[kind]))


def training_rows() -> pd.DataFrame:
    """`text`, `label` and `group` of all that the model learns from.

    With a film as one group, its actors' names count once, and calibration is on unseen films.
    The written examples are too easy to calibrate on, so their groups are negative.
    """
    reviews, sentences = load_corpus("imdb-train"), load_corpus("rotten-tomatoes")
    written = pd.DataFrame(examples(), columns=["text", "label"])
    return pd.concat(
        [
            reviews.assign(group=np.arange(len(reviews)) // RUN),
            sentences.assign(group=len(reviews) + np.arange(len(sentences))),
            written.assign(group=-1 - np.arange(len(written)) // GROUP),
        ],
        ignore_index=True,
    )


def train(rows: pd.DataFrame) -> TextClassifier:
    """The sentiment model of these rows."""
    lines = (SOURCES / "foreign.txt").read_text("utf-8").splitlines()
    foreign = {word for line in lines if not line.startswith("#") for word in line.split()}
    model = TextClassifier(
        cost=0.4,
        longest=4,
        characters=False,
        negation=True,
        short_texts=True,
        foreign_words=sorted(foreign),
    )
    return model.fit(rows["text"], rows["label"], groups=rows["group"])


if __name__ == "__main__":
    train(training_rows()).save(PRETRAINED)
    print(f"Wrote {PRETRAINED} ({PRETRAINED.stat().st_size / 1e6:.1f} MB)")
