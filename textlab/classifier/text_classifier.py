"""A text classifier that needs no tuning and shows its evidence."""

from collections.abc import Collection, Iterable, Iterator
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from textlab.classifier import abstention, explanation
from textlab.classifier.calibration import class_scores, probabilities
from textlab.classifier.clauses import MARKS
from textlab.classifier.explanation import Explanation
from textlab.classifier.feature_rows import multiply
from textlab.classifier.features import Reading, cleaner_for
from textlab.classifier.linear import LinearModel, Scored
from textlab.classifier.verdicts import Abstention, Verdicts
from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.models.evaluation import evaluate
from textlab.runtime.arrays import Array, Bools, Floats, Ints, find
from textlab.runtime.estimator import Estimator, as_classes, require_one_label_each
from textlab.runtime.locations import ASSETS
from textlab.runtime.threads import Progress, silent, stage
from textlab.storage import File, expect, load_model, save_model
from textlab.text.cleaning import join_unspaced
from textlab.text.tokenizing import Tokens, as_texts, cut, tokenize_corpus
from textlab.vectors.terms import LONGEST_SAVED

if TYPE_CHECKING:
    import pandas as pd

PRETRAINED = ASSETS / "models" / "sentiment.npz"
BATCH_CHARACTERS = 24_000_000
"""How much text is tokenized at a time, which bounds the memory that predicting takes."""


class TextClassifier(Estimator):
    """A calibrated linear model of n-grams, for two classes or many, in any language.

    Args:
        cost: The C of the support vector machine; higher fits the training texts more closely.
        longest: The most words in an n-gram; by default 3 for two classes, and 2 for more.
        characters: Whether pieces of words are features too; by default, except in a large corpus.
        negation: Read the texts as English opinions, as `negation.py` describes.
        short_texts: Let short texts have weights of their own, for a corpus of both lengths.
        foreign_words: Words which show that a text is in another language than the model's.
        ignored_words: Words that can change no score, such as names, in lower case.
        neutral: A label that is no class. Its texts teach `classify` where to give no verdict.
    """

    role = "classifier"

    def __init__(
        self,
        cost: float = 0.7,
        longest: int | None = None,
        characters: bool | None = None,
        negation: bool = False,
        short_texts: bool = False,
        foreign_words: Collection[str] = (),
        ignored_words: Collection[str] = (),
        neutral: Any = None,
    ) -> None:
        self.cost = cost
        self.longest = longest
        self.characters = characters
        self.negation = negation
        self.short_texts = short_texts
        self.foreign_words = foreign_words
        self.ignored_words = ignored_words
        self.neutral = neutral

    def fit(
        self,
        texts: Iterable[str],
        labels: Iterable[Any],
        progress: Progress = silent,
        groups: Iterable[int] | None = None,
    ) -> Self:
        """Learn `classes_` and `model_`.

        Rows of one group (by default, copies of a text) count once in a term's frequency, and are
        held out together for calibration. A group with a negative number is supplementary: it is
        never held out, and has less say in the terms' scales.
        """
        from textlab.classifier import fitting

        texts = as_texts(texts)
        names, classes = fitting.number_classes(labels, self.neutral)
        require_one_label_each(len(texts), len(classes))
        self._check_settings()
        tokens = tokenize_corpus(texts, cleaner_for(self.negation))
        progress(0.15)
        hashes, copies = np.unique(abstention.fingerprints(tokens), return_inverse=True)
        numbers = copies if groups is None else np.array(list(groups), int)
        require_one_label_each(len(texts), len(numbers))
        features = fitting.choose_features(
            tokens,
            len(names),
            self.longest,
            self.characters,
            self.negation,
            frozenset(self.ignored_words),
        )
        problem = fitting.Problem(features, tokens, classes, numbers, self.cost, self.short_texts)
        self.model_ = fitting.train(problem, stage(progress, 0.4, 1))
        self.classes_, self.fingerprints_ = as_classes(names), hashes[hashes != 0]
        self.coverage_ = abstention.usual_coverage(tokens, fitting.least_df(tokens))
        self._foreign = frozenset(self.foreign_words)
        return self

    def decision_function(self, texts: Iterable[str]) -> Floats:
        """The scores: with two classes the log-odds of the second, else a column for each."""
        scores = self._scores(texts)
        return scores[:, 0] if len(self.classes_) == 2 else scores

    def predict(self, texts: Iterable[str]) -> Array:
        """The likeliest of `classes_` for each text. It never abstains."""
        likeliest: Ints = class_scores(self._scores(texts)).argmax(axis=1)
        return self.classes_[likeliest]

    def predict_proba(self, texts: Iterable[str]) -> Floats:
        """A row for each text, with the probability of each of `classes_`."""
        return probabilities(self._scores(texts))

    def score(self, texts: Iterable[str], labels: Iterable[Any]) -> float:
        """The accuracy of `predict`."""
        return evaluate(labels, self.predict(texts)).accuracy

    def classify(self, texts: Iterable[str], progress: Progress = silent) -> "pd.DataFrame":
        """A row for each text: `prediction`, `confidence`, `evidence` and `note`.

        Where the model abstains, `prediction` is `""`, `confidence` is NaN and `note` says why.
        `note` also marks the texts that the model was trained on.
        """
        import pandas as pd

        return self.verdicts(texts, progress).to_frame(
            texts.index if isinstance(texts, pd.Series) else None
        )

    def verdicts(self, texts: Iterable[str], progress: Progress = silent) -> Verdicts:
        """What `classify` says, as arrays for a program to read."""
        return Verdicts.joined([self._judge(*batch) for batch in self._batches(texts, progress)])

    def explain(self, text: str) -> Explanation:
        """The verdict on one text, with the whole of its arithmetic."""
        tokens = self._tokenize([text])
        reading = self.model_.features.read(tokens)
        scored, votes = self.model_.score(reading), self._votes(reading)
        reason = Abstention(self._abstentions(tokens, votes, scored)[0])
        names, machine = self.classes_.tolist(), int(scored.scores.argmax())
        return Explanation(
            explanation.token_pushes(reading, scored, machine),
            explanation.contributions(self.model_.features, tokens[0], scored, machine),
            intercept=float(self.model_.intercepts[machine]),
            score=float(scored.scores[0, machine]),
            toward=names[1 if len(names) == 2 else machine],
            probabilities=dict(zip(names, probabilities(scored.scores)[0].tolist(), strict=True)),
            verdict=None if reason else names[class_scores(scored.scores).argmax()],
            reason=reason,
        )

    def seen(self, texts: Iterable[str]) -> Bools:
        """Which texts the model was trained on, whatever their case, spacing or punctuation."""
        return np.concatenate([self._seen(reading.tokens) for reading, _p in self._batches(texts)])

    def telling_words(self, n: int = 10) -> dict[Any, list[tuple[str, float]]]:
        """For each class, the `n` words and phrases with most weight for it, and those weights."""
        self._require_fitted()
        ngrams = self.model_.features.ngrams
        weights = self.model_.weights[: len(ngrams)].T
        telling = {}
        for name, row in zip(
            self.classes_.tolist(),
            (-weights[0], weights[0]) if len(weights) == 1 else weights,
            strict=True,
        ):
            candidates = np.flatnonzero(row > 0)
            best = candidates[np.argsort(-row[candidates], kind="stable")[: 10 * n]]
            terms = zip(ngrams.names(best), row[best].tolist(), strict=True)
            telling[name] = [
                (join_unspaced(term), weight)
                for term, weight in terms
                if MARKS.isdisjoint(term.split())
            ][:n]
        return telling

    def save(self, file: File) -> None:
        """Write one file, which holds the training texts' n-grams and hashes, and no code."""
        self._require_fitted()
        model, arrays = self.model_.to_parts()
        settings = {
            "settings": self.get_params()
            | {
                "foreign_words": sorted(self._foreign),
                "ignored_words": model["ignored"],
            },
            "classes": self.classes_.tolist(),
            "coverage": self.coverage_,
            "model": model,
        }
        save_model(file, "classifier", settings, arrays | {"fingerprints": self.fingerprints_})

    @classmethod
    def load(cls, file: File) -> Self:
        """Read what `save` wrote."""

        def build(saved: dict[str, Any], arrays: dict[str, Array]) -> Any:
            self = cls(**saved["settings"])
            self.model_ = LinearModel.from_parts(saved["model"], arrays)
            self.classes_, self.coverage_ = as_classes(saved["classes"]), float(saved["coverage"])
            self.fingerprints_, self._foreign = (
                arrays["fingerprints"],
                frozenset(self.foreign_words),
            )
            n = len(self.classes_)
            expect(self.classes_.ndim == 1 < n and len(self.model_.intercepts) == n - (n == 2))
            expect(self.fingerprints_.dtype == np.uint64 and self.fingerprints_.ndim == 1)
            return self

        loaded: Self = load_model(file, "classifier", build)
        return loaded

    @classmethod
    def pretrained(cls) -> Self:
        """The English word model of sentiment, with the classes `negative` and `positive`."""
        return cls.load(PRETRAINED)

    def _check_settings(self) -> None:
        if not (isinstance(self.cost, Real) and self.cost > 0):
            raise TextlabError(_("cost must be above 0."))
        if self.longest is not None and not (
            isinstance(self.longest, Integral) and 1 <= self.longest <= LONGEST_SAVED
        ):
            raise TextlabError(
                _(
                    "{name} must be a whole number from 1 to {most:,}.",
                    name="longest",
                    most=LONGEST_SAVED,
                )
            )
        for name in ("foreign_words", "ignored_words"):
            if isinstance(getattr(self, name), str):
                raise TextlabError(_("{name} must be a list of words, not one string.", name=name))

    def _tokenize(self, texts: list[str]) -> Tokens:
        self._require_fitted()
        return tokenize_corpus(texts, self.model_.features.cleaner)

    def _batches(
        self, texts: Iterable[str], progress: Progress = silent
    ) -> Iterator[tuple[Reading, Progress]]:
        texts = as_texts(texts)
        ends = np.cumsum([0, *(len(text) + 20 for text in texts)])
        for start, end in cut(ends, BATCH_CHARACTERS):
            tokens = self._tokenize(texts[start:end])
            done = ends[[start, end]] / max(1, ends[-1])
            yield self.model_.features.read(tokens), stage(progress, *done.tolist())

    def _scores(self, texts: Iterable[str]) -> Floats:
        blocks = []
        for reading, _progress in self._batches(texts):
            blocks += reading.map(lambda block: self.model_.score(block).scores)
        return np.concatenate(blocks)

    def _judge(self, reading: Reading, progress: Progress) -> Verdicts:
        votes, is_word = self._votes(reading), abstention.are_words(reading.tokens)

        def judge(block: Reading) -> tuple[Array, ...]:
            tokens, scored = block.tokens, self.model_.score(block)
            classes = class_scores(scored.scores).argmax(axis=1)
            pushes = scored.pushes(classes) * is_word.take(tokens.ids)
            if len(self.classes_) == 2:
                pushes *= (2 * classes - 1).repeat(tokens.lengths)
            words = np.array(explanation.evidence(tokens, pushes, scored.scopes.distances), object)
            confidence = probabilities(scored.scores).max(axis=1)
            return (
                self.classes_[classes],
                confidence,
                words,
                self._abstentions(tokens, votes, scored),
            )

        blocks = reading.map(judge, progress)
        likeliest, confidence, words, reasons = map(np.concatenate, zip(*blocks, strict=True))
        return Verdicts(likeliest, confidence, words, reasons, self._seen(reading.tokens))

    def _votes(self, reading: Reading) -> Floats:
        return abstention.word_votes(reading, self._foreign, self.model_.features.legacy)

    def _abstentions(self, tokens: Tokens, votes: Floats, scored: Scored) -> Ints:
        summed = multiply(tokens.offsets, tokens.ids, np.ones(len(tokens.ids)), votes)
        reasons = abstention.abstentions(summed, self.coverage_)
        if detector := self.model_.detector:
            neutral = detector.finds_none(scored.parts[0].bag, scored.scores)
            reasons[neutral & (reasons == Abstention.NONE)] = Abstention.NO_OPINION
        return reasons

    def _seen(self, tokens: Tokens) -> Bools:
        return find(abstention.fingerprints(tokens), self.fingerprints_) >= 0
