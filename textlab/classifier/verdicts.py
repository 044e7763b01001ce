"""A model's answers for many texts, and its reasons for giving none."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from enum import IntEnum
from typing import TYPE_CHECKING, Any

import numpy as np

from textlab.i18n import N_, _
from textlab.runtime.arrays import Array, Bools, Floats, Ints

if TYPE_CHECKING:
    import pandas as pd


class Abstention(IntEnum):
    """Why a text gets no verdict. `NONE`, which is false, is for a text that gets one."""

    NONE = 0
    NO_WORDS = 1
    NO_KNOWN_WORD = 2
    MOSTLY_UNKNOWN = 3
    NO_OPINION = 4

    @property
    def message(self) -> str:
        """The reason as a sentence in the user's language, or `""`."""
        return _(_MESSAGES[self]) if self else ""


_MESSAGES = {
    Abstention.NO_WORDS: N_("The text has no words."),
    Abstention.NO_KNOWN_WORD: N_("The model knows none of these words."),
    Abstention.MOSTLY_UNKNOWN: N_(
        "The model knows too few of these words. The text may be in another language."
    ),
    Abstention.NO_OPINION: N_("The model finds no opinion in this text."),
}
SEEN = N_("The model was trained on this text.")


@dataclass(frozen=True, eq=False)
class Verdicts:
    """An entry for each text. The first three fields are filled even where the model abstains."""

    likeliest: Array
    """The likeliest class."""
    confidence: Floats
    """Its probability."""
    evidence: Array
    """The words that led to it, as one string."""
    abstentions: Ints
    """A value of `Abstention`."""
    seen: Bools
    """Whether the model was trained on the text."""

    @classmethod
    def joined(cls, parts: Sequence["Verdicts"]) -> "Verdicts":
        """Several batches as one."""
        names = [field.name for field in fields(cls)]
        return cls(*(np.concatenate([getattr(part, name) for part in parts]) for name in names))

    @property
    def answered(self) -> Bools:
        """Which texts have a verdict."""
        answered: Bools = self.abstentions == Abstention.NONE
        return answered

    def to_frame(self, index: Any = None) -> "pd.DataFrame":
        """The table that `classify` gives, with the reasons and `seen` in words."""
        import pandas as pd

        notes = [[f"{why.message} {mark}".strip() for why in Abstention] for mark in ("", _(SEEN))]
        return pd.DataFrame(
            {
                "prediction": np.where(self.answered, self.likeliest.astype(object), ""),
                "confidence": np.where(self.answered, self.confidence, np.nan),
                "evidence": np.where(self.answered, self.evidence, ""),
                "note": np.array(notes, object)[self.seen.astype(int), self.abstentions],
            },
            index=index,
        )
