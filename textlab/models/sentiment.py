"""Negative, neutral or positive, in English, Portuguese and other languages."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import inf, log
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np

from textlab.classifier.explanation import EVIDENCE_SHARE, EVIDENCE_WORDS, Explanation, TokenPush
from textlab.classifier.text_classifier import TextClassifier
from textlab.classifier.verdicts import Abstention, Verdicts
from textlab.models.evaluation import evaluate
from textlab.models.sentiment_network import CLASSES, WEIGHTS, Judgement, SentimentNetwork
from textlab.models.sentiment_words import has_words
from textlab.runtime.arrays import Array, Bools, Floats
from textlab.runtime.estimator import Estimator
from textlab.runtime.threads import Progress, silent, stage
from textlab.storage import load_model
from textlab.text.tokenizing import as_texts
from textlab.vectors.sentences.checkpoint import LOADED, open_checkpoint
from textlab.vectors.sentences.download import Folder, locate
from textlab.vectors.sentences.transformer import chunks

if TYPE_CHECKING:
    import pandas as pd

SHORTEST_REVIEW, LONG_REVIEW = 150, 400
"""In characters."""
SURE, SURE_OF_A_FILM = 0.9, 0.6
_ABOUT_A_FILM = re.compile(r"\b(?:movies?|films?|episodes?|acting|actors?|actress|dvd)\b", re.I)


@dataclass(frozen=True)
class SentimentExplanation(Explanation):
    """A token is a word, and its push estimates how far `score` would fall without it.

    `score` is the log-odds of `toward`, and `intercept` is what no single word accounts for.
    """

    by_word_model: bool = False
    """If so, this is the word model's explanation, with its exact pushes toward `positive`."""


@dataclass(frozen=True)
class Deletion:
    """The `probability` that a verdict keeps when its text is read again without one `word`."""

    word: str
    probability: float


class SentimentModel(Estimator):
    """The sentence model, tuned to tell opinions from each other and from facts. It needs no `fit`.

    Long English reviews go to `TextClassifier.pretrained()` when it is sure of them, since it reads
    those as well and far faster.

    Args:
        folder: Where the sentence model is, as for `SentenceEncoder`.
    """

    role = "classifier"
    requires_fit = False
    classes_: ClassVar[Array] = np.array(CLASSES, object)

    def __init__(self, folder: Folder = None) -> None:
        self.folder = folder

    def fit(self, texts: Iterable[str], labels: object = None) -> Self:
        """Learn nothing: the model is pretrained."""
        return self

    def predict(self, texts: Iterable[str]) -> Array:
        """The likeliest of `classes_` for each text. A text without words is `neutral`."""
        return self.verdicts(texts).likeliest

    def predict_proba(self, texts: Iterable[str]) -> Floats:
        """A row for each text, with the probability of each of `classes_`."""
        return self._judge(as_texts(texts), silent)[0]

    def score(self, texts: Iterable[str], labels: Iterable[Any]) -> float:
        """The accuracy of `predict`."""
        return evaluate(labels, self.predict(texts)).accuracy

    def classify(self, texts: Iterable[str], progress: Progress = silent) -> "pd.DataFrame":
        """A row for each text: `prediction`, `confidence`, `evidence` and `note`.

        Only a text without words, such as a bare link, gets no verdict: `prediction` is `""`, and
        `note` says why. `note` also marks the texts that the model was trained on.
        """
        import pandas as pd

        index = texts.index if isinstance(texts, pd.Series) else None
        return self.verdicts(texts, progress).to_frame(index)

    def verdicts(self, texts: Iterable[str], progress: Progress = silent) -> Verdicts:
        """What `classify` says, as arrays for a program to read."""
        return self._judge(as_texts(texts), progress)[1]

    def explain(self, text: str) -> SentimentExplanation:
        """The verdict on one text, and the push of each word."""
        network, (text,) = _network(locate(self.folder)), as_texts([text])
        needed = _probability_needed(text)
        if needed < inf and _is_sure(word_model().verdicts([text]), needed)[0]:
            by_words = word_model().explain(text)
            chances = {name: by_words.probabilities.get(name, 0.0) for name in CLASSES}
            return SentimentExplanation(
                **vars(replace(by_words, probabilities=chances)), by_word_model=True
            )
        (judged,) = network.judge([text if has_words(text) else ""])
        reason = Abstention.NONE if judged.words else Abstention.NO_WORDS
        toward, confidence = CLASSES[judged.probabilities.argmax()], judged.probabilities.max()
        score = log(confidence / max(1 - confidence, 1e-12))
        pushes = zip(judged.words, judged.pushes.tolist(), strict=True)
        return SentimentExplanation(
            [TokenPush(word.text, True, push, 1.0, None) for word, push in pushes],
            contributions=[],
            intercept=score - float(judged.pushes.sum()),
            score=score,
            toward=toward,
            probabilities=dict(zip(CLASSES, judged.probabilities.tolist(), strict=True)),
            verdict=None if reason else toward,
            reason=reason,
        )

    def delete_strongest(self, explained: SentimentExplanation) -> Deletion | None:
        """Test the estimated pushes on the word with the largest, if there are several words."""
        if explained.by_word_model or len(explained.tokens) < 2:
            return None
        strongest = max(explained.tokens, key=lambda token: token.push)
        rest = " ".join(token.token for token in explained.tokens if token is not strongest)
        return Deletion(strongest.token, self.explain(rest).probabilities[explained.toward])

    def _judge(self, texts: list[str], progress: Progress) -> tuple[Floats, Verdicts]:
        """Each text's probabilities and verdict. Copies are judged once."""
        network = _network(locate(self.folder))
        rows = {text: row for row, text in enumerate(dict.fromkeys(texts))}
        distinct = np.array([text if has_words(text) else "" for text in rows], object)
        probabilities = np.zeros((len(rows), len(CLASSES)))
        evidence, seen = np.full(len(rows), "", object), np.zeros(len(rows), bool)
        reasons = np.full(len(rows), Abstention.NONE)
        lengths = np.array(list(map(len, distinct)), int)
        needed = np.array(list(map(_probability_needed, distinct)))
        long = np.flatnonzero(needed < inf)
        share = 0.1 * lengths[long].sum() / max(1, lengths.sum())
        if len(long):
            by_words = word_model().verdicts(distinct[long], stage(progress, 0, share))
            sure, confidence = _is_sure(by_words, needed[long]), by_words.confidence
            positive = np.where(by_words.likeliest == "positive", confidence, 1 - confidence)[sure]
            probabilities[long[sure]] = np.column_stack([1 - positive, 0 * positive, positive])
            evidence[long[sure]], seen[long] = by_words.evidence[sure], by_words.seen
        rest = np.flatnonzero(~probabilities.any(axis=1))
        seen[rest] |= network.seen(distinct[rest].tolist())
        for chunk, part in chunks(distinct[rest].tolist(), stage(progress, share, 1)):
            judgements = network.judge(distinct[rest[chunk]].tolist(), part)
            for row, judged in zip(rest[chunk], judgements, strict=True):
                probabilities[row], evidence[row] = judged.probabilities, _evidence(judged)
                if not judged.words:  # Such as a text that is only a link, or only markup.
                    reasons[row] = Abstention.NO_WORDS
        progress(1)
        order = np.array([rows[text] for text in texts], int)
        return probabilities[order], Verdicts(
            self.classes_[probabilities.argmax(axis=1)[order]],
            probabilities.max(axis=1)[order],
            evidence[order],
            reasons[order],
            seen[order],
        )


def word_model() -> TextClassifier:
    """The two-class word model, loaded once. Treat it as read-only."""
    return LOADED.get("word model", TextClassifier.pretrained)


def _network(folder: Path) -> SentimentNetwork:
    def build(settings: object, learned: dict[str, Array]) -> SentimentNetwork:
        return SentimentNetwork(open_checkpoint(folder), learned)

    return LOADED.get(("sentiment", folder), lambda: load_model(WEIGHTS, "sentiment", build))


def _probability_needed(text: str) -> float:
    """How sure the word model must be to take this text; infinite if it is not to be asked.

    It was calibrated on long film reviews. Elsewhere, a slight lean is as often no opinion at all.
    """
    is_long = len(text) >= LONG_REVIEW
    is_film = len(text) >= SHORTEST_REVIEW and _ABOUT_A_FILM.search(text)
    return SURE_OF_A_FILM if is_long and is_film else SURE if is_long or is_film else inf


def _is_sure(verdicts: Verdicts, needed: Floats | float) -> Bools:
    """The word model gives no verdict on another language, or on a text without an opinion."""
    return verdicts.answered & (verdicts.confidence >= needed)


def _evidence(judged: Judgement) -> str:
    """The words that push hardest toward the verdict: always one, and others that come close."""
    pushes: dict[str, float] = defaultdict(float)
    for word, push in zip(judged.words, judged.pushes.tolist(), strict=True):
        if not word.is_masked and has_words(word.text):
            pushes[word.bare.lower()] += push
    first, *others = sorted(pushes, key=lambda word: -pushes[word])[:EVIDENCE_WORDS] or [""]
    close = [word for word in others if pushes[word] > max(0, EVIDENCE_SHARE * pushes[first])]
    return ", ".join([first, *close])
