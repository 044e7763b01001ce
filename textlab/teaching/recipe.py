"""The settings that decide which terms a corpus has."""

from dataclasses import dataclass

from textlab.text.cleaning import CLEANERS, Cleaner
from textlab.text.tokenizing import tokenize
from textlab.text.vocabulary import RESERVED, Vocabulary
from textlab.vectors.vectorizer import Vectorizer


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

    @property
    def steps(self) -> Cleaner:
        """The cleaner without the skipped steps."""
        steps = [step for step in CLEANERS[self.cleaner] if step.name not in self.skipped]
        return steps if self.skipped else self.cleaner

    def tokenize(self, text: str) -> list[str]:
        """The tokens of one text."""
        return tokenize(text, self.steps, self.stop_words)

    def vocabulary(self) -> Vocabulary:
        """An unfitted vocabulary."""
        max_size = self.max_words and self.max_words + len(RESERVED)
        return Vocabulary(max_size, self.keep, self.steps, self.stop_words)

    def vectorizer(self, weighting: str) -> Vectorizer:
        """An unfitted vectorizer."""
        return Vectorizer(
            weighting,
            self.steps,
            (1, 2 if self.bigrams else 1),
            self.max_words,
            self.min_df,
            keep=self.keep,
            stop_words=self.stop_words,
        )
