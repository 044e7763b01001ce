"""Your own categories, learned from their names and as few labels as you care to give."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import expit

from textlab.classifier.calibration import probabilities
from textlab.classifier.explanation import EVIDENCE_WORDS
from textlab.classifier.verdicts import Abstention, Verdicts
from textlab.data.labels import require_rows_to_score, require_same_kind
from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.models.hybrid import HybridSpace, HybridVectors, count_words
from textlab.models.pool import TextPool, hash_texts, sentence_vectors, uses_model
from textlab.models.tagging import kernel_ridge
from textlab.models.tagging.categories import (
    NO_CATEGORY,
    Categories,
    as_example,
    described,
    join_label,
    list_classes,
    read_labels,
)
from textlab.models.tagging.tag_learning import Learned, PoolLearner, margins
from textlab.runtime.arrays import Array, Bools, Floats, Ints, find
from textlab.runtime.estimator import Estimator, as_classes, require_one_label_each
from textlab.runtime.threads import Progress, silent, stage
from textlab.storage import File, expect, load_model, save_model
from textlab.text.function_words import GRAMMARS
from textlab.text.tokenizing import Tokens, as_texts, tokenize_corpus

KIND = "tagger"
BATCH_ROWS = 5_000


class Tagger(Estimator):
    """A classifier that learns from names, from a few labels, and from the unlabelled rows.

    `tag_learning.py` has the method. The texts that `fit` saw get the best guesses, since their
    neighbours help, so give it the whole file. Methods that take texts also take their ready
    sentence `vectors`, from `SentenceEncoder`.

    Args:
        categories: Names, or a mapping from names to descriptions. Each counts as an example.
            The labels add any that are missing here.
        multiple: Whether a row may have several categories, written `"a; b"`.
        sentences: Whether to use the sentence model beside TF-IDF; by default, if it is there.
    """

    role = "classifier"

    def __init__(
        self,
        categories: Categories | None = None,
        multiple: bool = False,
        sentences: bool | None = None,
    ) -> None:
        self.categories = categories
        self.multiple = multiple
        self.sentences = sentences

    def fit(
        self,
        texts: Iterable[str] | TextPool,
        labels: Iterable[Any] | None = None,
        progress: Progress = silent,
        vectors: ArrayLike | None = None,
    ) -> Self:
        """Learn `classes_` from texts and their labels. Fitting the same texts again is quick.

        A label is `""` for an unlabelled row, and `"(none)"` for one that fits no category.
        """
        source = texts if isinstance(texts, TextPool) else as_texts(texts)
        n_rows = len(source.texts if isinstance(source, TextPool) else source)
        given = [()] * n_rows if labels is None else read_labels(labels, self.multiple)
        require_one_label_each(n_rows, len(given))
        descriptions = described(self.categories)
        classes = list_classes({*descriptions, *(name for label in given for name in label)})
        names = {name: as_example(name, descriptions.get(name, "")) for name in classes}

        pool = source if isinstance(source, TextPool) else self._pool(source, vectors, progress)
        learner: PoolLearner | None = getattr(self, "_learner", None)
        if learner is None or learner.pool is not pool or learner.names != names:
            learner = PoolLearner(pool, names)
        self._learned = learner.learn(given, self.multiple)
        self._learner: PoolLearner | None = learner
        self._space, self._hashes = pool.space, pool.hashes
        self.classes_ = as_classes(classes)
        self.uses_sentences_ = pool.space.uses_sentences
        progress(1)
        return self

    def with_labels(self, labels: Iterable[Any]) -> Self:
        """Another tagger, fitted on the same texts with these labels. This one stays as it is."""
        other = type(self)(**self.get_params())
        other._learner = self._fitted_learner()
        return other.fit(other._learner.pool, labels)

    def predict(self, texts: Iterable[str] | TextPool, vectors: ArrayLike | None = None) -> Array:
        """The likeliest of `classes_` for each text; if `multiple`, all likely ones, as `a; b`."""
        return self._guesses(self._scores(texts, vectors))

    def predict_proba(
        self, texts: Iterable[str] | TextPool, vectors: ArrayLike | None = None
    ) -> Floats:
        """The probability of each of `classes_`. If `multiple`, a row need not sum to 1."""
        return self._probabilities(self._scores(texts, vectors))

    def score(self, texts: Iterable[str], labels: Iterable[Any]) -> float:
        """The share of the labelled rows whose categories `predict` gets exactly right."""
        guesses = self.predict(texts)
        multiple = bool(self._learned.ratio)
        given = read_labels(labels, multiple)
        require_one_label_each(len(guesses), len(given))
        require_rows_to_score(sum(map(bool, given)))
        if not multiple:
            require_same_kind(chain.from_iterable(given), self.classes_)
        pairs = zip(read_labels(guesses, multiple), given, strict=True)
        return float(np.mean([set(guess) == set(label) for guess, label in pairs if label]))

    def classify(
        self, texts: Iterable[str], progress: Progress = silent, vectors: ArrayLike | None = None
    ) -> pd.DataFrame:
        """A row for each text: `prediction`, `confidence`, `evidence` and `note`.

        `evidence` has the words that tie the text to the category's examples, and is empty where
        only its meaning does. Where there is nothing to go by, `prediction` is `""`, `confidence`
        is NaN and `note` says why. `note` also marks the texts that were labelled.
        """
        index = texts.index if isinstance(texts, pd.Series) else None
        return self.verdicts(texts, progress, vectors).to_frame(index)

    def verdicts(
        self, texts: Iterable[str], progress: Progress = silent, vectors: ArrayLike | None = None
    ) -> Verdicts:
        """What `classify` says, as arrays for a program to read."""
        texts = as_texts(texts)
        scores, tokens = self._scores(texts, vectors, progress), tokenize_corpus(texts)
        why_not = np.where(tokens.lengths, Abstention.NO_KNOWN_WORD, Abstention.NO_WORDS)
        return Verdicts(
            self._guesses(scores),
            self._probabilities(scores).max(axis=1),
            np.array(list(self._evidence(tokens, scores.argmax(axis=1))), object),
            np.where(scores.any(axis=1), Abstention.NONE, why_not),
            self.seen(texts),
        )

    def can_guess(self, texts: Iterable[str] | TextPool) -> Bools:
        """Which texts give anything to go by. For the others, `classify` abstains."""
        has_score: Bools = np.any(self._scores(texts, None), axis=1)
        return has_score

    def seen(self, texts: Iterable[str]) -> Bools:
        """Which texts were among the labelled ones."""
        self._require_fitted()
        return np.isin(hash_texts(as_texts(texts)), self._hashes[self._learned.labelled])

    def next_to_label(self, n: int = 1, skip: Iterable[int] = ()) -> Ints:
        """The positions of the `n` unlabelled rows whose labels would teach most, best first.

        No text comes twice, nor that of a row in `skip`, so there may be fewer than `n`.
        """
        learner = self._fitted_learner()
        if not isinstance(n, int | np.integer) or n < 0:
            raise TextlabError(_("n must be a whole number from 0."))
        skip, n_rows = list(skip), len(learner.pool.texts)
        if not all(isinstance(row, int | np.integer) and 0 <= row < n_rows for row in skip):
            raise TextlabError(_("Rows run from 0 to {last}.", last=n_rows - 1))
        skipped = learner.pool.members[skip]
        return learner.pool.rows[learner.next_members(self._learned, n, skipped[skipped >= 0])]

    def save(self, file: File) -> None:
        """Write one file with vectors, hashes and pieces of words: no text, and no code."""
        self._require_fitted()
        learned, (pieces, space) = self._learned, self._space.to_parts()
        settings = {
            "categories": list(described(self.categories).items()),
            "classes": self.classes_.tolist(),
            "ratio": learned.ratio,
            "pieces": pieces,
        }
        arrays = {
            "weights": learned.weights,
            "pool_scores": learned.pool_scores,
            "labelled": learned.labelled,
            "hashes": self._hashes,
        }
        save_model(file, KIND, settings, arrays | space | learned.examples.to_parts())

    @classmethod
    def load(cls, file: File) -> Self:
        """Read what `save` wrote."""

        def build(saved: dict[str, Any], arrays: dict[str, Array]) -> Any:
            space = HybridSpace.from_parts(saved["pieces"], arrays)
            examples, ratio = HybridVectors.from_parts(arrays, space), float(saved["ratio"])
            weights, scores, labelled, hashes = (
                arrays[name] for name in ("weights", "pool_scores", "labelled", "hashes")
            )
            classes = as_classes(saved["classes"])
            expect(classes.ndim == 1 < len(classes) and hashes.ndim == 1 <= len(hashes))
            expect(weights.shape == (len(examples), len(classes)) and len(examples))
            expect(scores.shape == (len(hashes), len(classes)) and hashes[labelled].ndim == 1)
            expect(hashes.dtype == np.uint64 and np.isfinite(weights.sum() + scores.sum()))
            self = cls(dict(saved["categories"]) or None, ratio > 0, space.uses_sentences)
            self._learned = Learned(examples, weights, scores, ratio, labelled)
            self._learner, self._space, self._hashes = None, space, hashes
            self.classes_, self.uses_sentences_ = classes, space.uses_sentences
            return self

        loaded: Self = load_model(file, KIND, build)
        return loaded

    def __getstate__(self) -> dict[str, Any]:
        """A copy that goes to another process leaves the file's texts behind, as `save` does."""
        return vars(self) | ({"_learner": None} if "_learner" in vars(self) else {})

    def _fitted_learner(self) -> PoolLearner:
        self._require_fitted()
        if self._learner is None:
            raise TextlabError(_("A saved tagger holds no rows. Call fit first."))
        return self._learner

    def _pool(self, texts: list[str], vectors: ArrayLike | None, progress: Progress) -> TextPool:
        """That of the last fit, if it would come out the same."""
        last = getattr(self, "_learner", None)
        same_kind = last and vectors is None and self.uses_sentences_ == uses_model(self.sentences)
        if last and same_kind and last.pool.texts == texts:
            pool: TextPool = last.pool
            return pool
        return TextPool.of(texts, vectors, self.sentences, stage(progress, 0, 0.9))

    def _scores(
        self,
        texts: Iterable[str] | TextPool,
        vectors: ArrayLike | None,
        progress: Progress = silent,
    ) -> Floats:
        """Log-odds for each text and category; all 0 where there is nothing to go by."""
        self._require_fitted()
        learned = self._learned
        if isinstance(texts, TextPool) and texts.hashes is self._hashes:
            return learned.pool_scores[texts.members] * (texts.members >= 0)[:, None]
        texts = texts.texts if isinstance(texts, TextPool) else as_texts(texts)
        ready = None if vectors is None else sentence_vectors(texts, vectors, self.uses_sentences_)
        members = find(hash_texts(texts), self._hashes)
        scores, new = learned.pool_scores[members], np.flatnonzero(members < 0)
        for start in range(0, len(new), BATCH_ROWS):
            rows = new[start : start + BATCH_ROWS]
            batch = [texts[row] for row in rows]
            step = stage(progress, start / len(new), (start + len(rows)) / len(new))
            given = None if ready is None else ready[rows]
            tokens = tokenize_corpus(batch)
            meanings = sentence_vectors(batch, given, self.uses_sentences_, step)
            placed = self._space.place(tokens, meanings)
            scores[rows] = kernel_ridge.score(placed, learned.examples, learned.weights)
            scores[rows[tokens.lengths == 0]] = 0
            step(1)
        return scores

    def _probabilities(self, scores: Floats) -> Floats:
        ratio, scores = self._learned.ratio, scores.astype(float)
        return expit(margins(scores, ratio)) if ratio else probabilities(scores)

    def _guesses(self, scores: Floats) -> Array:
        best: Array = self.classes_[scores.argmax(axis=1)]
        if not self._learned.ratio:
            return best
        likely = (margins(scores, self._learned.ratio) > 0) & (self.classes_ != NO_CATEGORY)
        guesses = best.astype(str).astype(object)
        for row in np.flatnonzero((likely.sum(axis=1) > 1) & (best != NO_CATEGORY)):
            guesses[row] = join_label(self.classes_[likely[row]])
        return guesses

    def _evidence(self, tokens: Tokens, classes: Ints) -> Iterator[str]:
        """Each text's words whose pieces weigh most in the examples of its class."""
        learned, counts = self._learned, count_words(tokens)
        by_piece = (learned.examples.spelling.T @ learned.weights) * self._space.idf[:, None]
        by_word = self._space.pieces_in(tokens.words) @ by_piece
        by_word -= by_word.mean(axis=1, keepdims=True)
        by_word[[word in GRAMMARS[None].words for word in tokens.words]] = 0
        for row, best in enumerate(classes):
            words = counts.indices[counts.indptr[row] : counts.indptr[row + 1]]
            pushes = by_word[words, best]
            strongest = np.argsort(-pushes, kind="stable")[:EVIDENCE_WORDS]
            enough = pushes.max(initial=0) / 4
            yield ", ".join(tokens.words[words[i]] for i in strongest if pushes[i] > enough)
