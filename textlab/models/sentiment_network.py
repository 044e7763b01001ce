"""The sentence model, tuned for sentiment, with one head for the class and one for the evidence.

logits = head × the mean of the last layer's token states + bias

Deleting each word in turn would show what it does to the verdict, at the price of a pass for each.
The evidence head was trained to foresee that from the states of the one pass.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from textlab.classifier.calibration import softmax
from textlab.models.sentiment_words import Word, fingerprints, read_words, token_ids
from textlab.runtime.arrays import Array, Bools, Floats, find
from textlab.runtime.locations import ASSETS
from textlab.runtime.threads import Progress, silent
from textlab.vectors.sentences.checkpoint import Checkpoint
from textlab.vectors.sentences.transformer import Transformer

WEIGHTS = ASSETS / "models" / "sentence-sentiment.npz"
CLASSES = ("negative", "neutral", "positive")
NEUTRAL = CLASSES.index("neutral")
DEPTHS = (4, 8, 12)
"""The layers whose states the evidence head reads."""
_HEADS = ("head", "bias", "evidence.hidden", "evidence.bias", "evidence.out")


@dataclass(frozen=True, eq=False)
class Judgement:
    """What the network makes of one text."""

    words: list[Word]
    probabilities: Floats
    """For each of `CLASSES`."""
    pushes: Floats
    """For each word, about how far the likeliest class's log-odds would fall without it."""


@dataclass(frozen=True, eq=False)
class _Part:
    logits: Floats
    pushes: Floats
    """For each token and class."""


def evidence_features(states: Sequence[Floats]) -> Floats:
    """For each token but `<s>` and `</s>`: its states less their text's mean, and the last mean."""
    means = [layer.mean(axis=1, keepdims=True) for layer in states]
    centred = [layer - mean for layer, mean in zip(states, means, strict=True)]
    return np.concatenate([*centred, np.broadcast_to(means[-1], states[-1].shape)], axis=2)[:, 1:-1]


class SentimentNetwork:
    """`learned` holds the heads, and for each matrix W of the encoder its update, up × down."""

    def __init__(self, checkpoint: Checkpoint, learned: Mapping[str, Array]) -> None:
        self._learned = learned
        self._heads = {k: v.astype(np.float32) for k, v in learned.items() if k in _HEADS}
        self.transformer = Transformer(checkpoint, DEPTHS, self._tuned)

    def judge(self, texts: Sequence[str], progress: Progress = silent) -> list[Judgement]:
        """A judgement of each text, however long."""
        read = read_words(texts, self.transformer.checkpoint.tokenizer)
        parts = self.transformer.read(list(map(token_ids, read)), self._summarize, progress)
        return list(map(_combine, read, parts))

    def seen(self, texts: Sequence[str]) -> Bools:
        """Which texts it was trained on. Texts without letters all hash alike, and do not count."""
        hashes = fingerprints(texts)
        is_listed = find(hashes, self._learned["fingerprints"]) >= 0
        seen: Bools = is_listed & (hashes != fingerprints([""]))
        return seen

    def logits(self, *states: Floats) -> Floats:
        """A row for each text of a batch. Unlike BLAS, `einsum` rounds alike in any batch."""
        scores = np.einsum("td,cd->tc", states[-1].mean(axis=1), self._heads["head"])
        logits: Floats = scores + self._heads["bias"]
        return logits

    def _tuned(self, name: str, pretrained: Floats) -> Floats:
        matrix = name.removesuffix(".weight")
        if f"{matrix}.up" not in self._learned:
            return pretrained
        up, down = (self._learned[f"{matrix}.{part}"].astype(np.float32) for part in ("up", "down"))
        tuned: Floats = pretrained + up @ down
        return tuned

    def _summarize(self, *states: Floats) -> list[_Part]:
        hidden = evidence_features(states) @ self._heads["evidence.hidden"]
        pushes = np.maximum(0, hidden + self._heads["evidence.bias"]) @ self._heads["evidence.out"]
        return list(map(_Part, self.logits(*states), pushes))


def _combine(words: list[Word], parts: list[_Part]) -> Judgement:
    """The parts of a long text count by their chance of holding an opinion: facts dilute none."""
    if not parts:
        return Judgement(words, np.eye(len(CLASSES))[NEUTRAL], np.zeros(0))
    logits = np.array([part.logits for part in parts], float)
    shares = 1 - softmax(logits)[:, NEUTRAL]
    shares /= shares.sum()
    probabilities = softmax(shares @ logits)
    verdict = probabilities.argmax()
    pushes = [share * part.pushes[:, verdict] for share, part in zip(shares, parts, strict=True)]
    starts = np.cumsum([0, *(len(word.ids) for word in words[:-1])])
    by_word = np.add.reduceat(np.concatenate(pushes), starts)
    return Judgement(words, probabilities, by_word * [not word.is_masked for word in words])
