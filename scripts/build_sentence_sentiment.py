"""Rebuild the weights of `SentimentModel`. Needs PyTorch, and about half an hour of one core.

    python -m scripts.build_sentence_sentiment sentiment.parquet

docs/sentiment.md describes that file and credits its sources. Only its `train` rows are read.
"""

import sys

import numpy as np
import pandas as pd

from scripts.sentence_sentiment import heads, rows
from scripts.sentence_sentiment.tuning import Tuner
from textlab.models.sentiment_network import WEIGHTS, SentimentNetwork
from textlab.storage import save_model
from textlab.vectors.sentences.checkpoint import open_checkpoint
from textlab.vectors.sentences.download import locate

EPOCHS, EVIDENCE_TEXTS = 4, 4000


def build(public: pd.DataFrame) -> None:
    """Tune, calibrate, fit the evidence head, and save."""
    checkpoint = open_checkpoint(locate())
    train, held_out = rows.hold_out(public)
    epochs = [rows.epoch_rows(train, epoch) for epoch in range(EPOCHS)]
    tuner, snapshots = Tuner(checkpoint), []
    for epoch, own_rows in enumerate(epochs):
        losses = tuner.train(own_rows, epoch / EPOCHS, (epoch + 1) / EPOCHS)
        print(f"Epoch {epoch + 1} of {EPOCHS}: loss {np.mean(list(losses)):.3f}")
        snapshots.append(tuner.arrays())
    # The mean of the epochs' weights does better on the held-out rows than any one of them.
    learned = {name: np.mean([own[name] for own in snapshots], axis=0) for name in snapshots[0]}
    learned["fingerprints"] = rows.published_fingerprints(pd.concat(epochs))
    factor = heads.calibrate(SentimentNetwork(checkpoint, learned), held_out)
    learned |= {name: factor * learned[name] for name in ("head", "bias")}
    texts = rows.epoch_rows(train, EPOCHS)["text"].sample(EVIDENCE_TEXTS, random_state=0)
    deletions = heads.delete_each_word(SentimentNetwork(checkpoint, learned), list(texts))
    save_model(WEIGHTS, "sentiment", {}, learned | heads.fit_evidence(deletions))
    print(f"Wrote {WEIGHTS} ({WEIGHTS.stat().st_size / 1e6:.1f} MB)")


if __name__ == "__main__":
    build(pd.read_parquet(sys.argv[1]))
