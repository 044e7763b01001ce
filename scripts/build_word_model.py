"""Rebuild assets/models/sentiment.npz: python scripts/build_word_model.py SENTENCES.parquet

The file holds public sentences in three classes, with the columns `text`, `label`, `split`,
`source` and `language`. docs/classifier.md names its sources. Only English `train` rows are read.
"""

import random
import re
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from textlab import TextClassifier, load_corpus
from textlab.classifier.text_classifier import PRETRAINED
from textlab.text.identity import AMBIGUOUS_WORDS, IDENTITY_FORMS
from textlab.text.names import NAMES, NAMES_THAT_ARE_WORDS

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
    "task": 24,
    "nuisance": 20,
    "tribute": 16,
    "emoji": 60,
    "remark": 16,
}
"""How many sentences each entry of the lexicon gets."""
NEUTRAL_EXAMPLES = {"facts": 400, "questions": 200, "people": 100, "non_answers": 30}
"""How many sentences each neutral template gets."""
MOST_FROM_A_SOURCE = 9_000
"""Reddit comments are many and their labels noisy, so they must not outweigh the rest."""
OPINIONS_TOO = {"poor", "rich", "thin", "joy", "grace", "hope", "faith", "harmony", "will", "may"}
"""Names and identity words whose other sense is worth keeping."""
FRAMES = ["{0}", "{0}", "{0}", "{aside}, {0}", "{0}, {aside}", "{aside} and {0}"]
NEGATED_SHARE = {"positive": 0.33, "negative": 0.42}
"""Reviews mostly negate praise, which would make "not" itself a complaint. This leans back."""
GROUP = 60
"""So many other sentences count as one in a word's frequency, not to drown out the reviews."""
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
        forms = entry.split("/") if kind in ("verb", "action") else [fill(entry)]
        text = sentence.format(*forms) + rng.choice(["", ".", ".", "!"])
        return text, OPPOSITE[label] if negated else label

    for kind, sides in lexicon.items():
        for label, listed in sides.items():
            for entry in entries(listed):
                yield from (example(kind, label, entry) for _ in range(EXAMPLES[kind]))
    for kind, count in NEUTRAL_EXAMPLES.items():
        for template in templates["neutral"][kind] * count:
            yield fill(template) + rng.choice(["", "."]) * (kind != "questions"), "neutral"


def public_sentences(path: Path) -> pd.DataFrame:
    """The English training rows of the file, shuffled."""
    rows = pd.read_parquet(path).query("split == 'train' and language in ('en', 'english')")
    return rows.sample(frac=1, random_state=0).groupby("source").head(MOST_FROM_A_SOURCE)


def training_rows(public: pd.DataFrame) -> pd.DataFrame:
    """`text`, `label` and `group` of all that the model learns from.

    With a film as one group, its actors' names count once, and calibration is on unseen films.
    The other sentences are supplementary, so their groups are negative.
    """
    reviews, sentences = load_corpus("imdb-train"), load_corpus("rotten-tomatoes")
    public = public.sort_values(["source", "label"])[["text", "label"]]
    written = pd.DataFrame(examples(), columns=["text", "label"])
    others = pd.concat([public, written])
    return pd.concat(
        [
            reviews.assign(group=np.arange(len(reviews)) // RUN),
            sentences.assign(group=len(reviews) + np.arange(len(sentences))),
            others.assign(group=-1 - np.arange(len(others)) // GROUP),
        ],
        ignore_index=True,
    )


def train(rows: pd.DataFrame) -> TextClassifier:
    """The sentiment model of these rows."""
    lines = (SOURCES / "foreign.txt").read_text("utf-8").splitlines()
    foreign = {word for line in lines if not line.startswith("#") for word in line.split()}
    identities = [*IDENTITY_FORMS, *AMBIGUOUS_WORDS["english"], "blacks", "whites"]
    model = TextClassifier(
        cost=0.4,
        longest=4,
        characters=False,
        negation=True,
        short_texts=True,
        foreign_words=sorted(foreign),
        ignored_words=sorted({*identities, *NAMES, *NAMES_THAT_ARE_WORDS} - OPINIONS_TOO),
        neutral="neutral",
    )
    return model.fit(rows["text"], rows["label"], groups=rows["group"])


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    train(training_rows(public_sentences(Path(sys.argv[1])))).save(PRETRAINED)
    print(f"Wrote {PRETRAINED} ({PRETRAINED.stat().st_size / 1e6:.1f} MB)")
