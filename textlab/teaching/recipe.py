"""The settings that decide which terms a corpus has."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from textlab.text.cleaning import CLEANERS, Cleaner
from textlab.text.tokenizing import Tokens, tokenize, tokenize_corpus
from textlab.text.vocabulary import RESERVED, Vocabulary
from textlab.vectors.vectorizer import Vectorizer
from textlab.vectors.weighting import Weighting


@dataclass(frozen=True)
class Recipe:
    """Hashable, so that what is computed from a recipe can be cached under it."""

    cleaner: str = "standard"
    skipped: tuple[str, ...] = ()
    """The names of the cleaner's steps that are switched off."""
    stop_words: str | None = None
    max_words: int | None = None
    keep: str = "frequent"
    min_df: int = 1
    bigrams: bool = False
    stem: str | None = None

    @property
    def steps(self) -> Cleaner:
        """The cleaner without the skipped steps."""
        steps = [step for step in CLEANERS[self.cleaner] if step.name not in self.skipped]
        return steps if self.skipped else self.cleaner

    @property
    def cleaning(self) -> "Recipe":
        """Only the settings that decide a text's tokens."""
        return Recipe(self.cleaner, self.skipped, self.stop_words, stem=self.stem)

    def tokenize(self, text: str) -> list[str]:
        """The tokens of one text."""
        return tokenize(text, self.steps, self.stop_words, self.stem)

    def tokenize_corpus(self, texts: Iterable[str]) -> Tokens:
        """The tokens of many texts."""
        return tokenize_corpus(texts, self.steps, self.stop_words, self.stem)

    def vocabulary(self) -> Vocabulary:
        """An unfitted vocabulary."""
        max_size = self.max_words and self.max_words + len(RESERVED)
        return Vocabulary(max_size, self.keep, self.steps, self.stop_words, self.stem)

    def vectorizer(self, weighting: str | Weighting) -> Vectorizer:
        """An unfitted vectorizer."""
        return Vectorizer(
            weighting,
            self.steps,
            (1, 2 if self.bigrams else 1),
            self.max_words,
            self.min_df,
            keep=self.keep,
            stop_words=self.stop_words,
            stem=self.stem,
        )

    def fitting_code(self, weighting: Weighting, unknown_column: bool = False) -> list[str]:
        """Lines of Python that fit a `vectorizer` with these settings on a script's `corpus`."""
        vectorizer = self.vectorizer(weighting.name or weighting.code or weighting)
        vectorizer.set_params(cleaner=self.cleaner, unknown_column=unknown_column)
        if weighting.code and not weighting.name and weighting.log_base != math.e:
            vectorizer.set_params(log_base=weighting.log_base)
        lines = [f"vectorizer = textlab.{vectorizer!r}"]
        if vectorizer.weighting is weighting:
            lines.append("from textlab.vectors.weighting import Weighting")
        if self.skipped:
            lines += [
                "from textlab.text.cleaning import CLEANERS",
                f"steps = [s for s in CLEANERS[{self.cleaner!r}] if s.name not in {self.skipped}]",
                "vectorizer.set_params(cleaner=steps)",
            ]
        if weighting.idf == "nb":
            labelled = 'known = corpus[corpus.label != ""]'
            return [*lines, labelled, "vectorizer.fit(known.text, known.label)"]
        return [*lines, "vectorizer.fit(corpus.text)"]
