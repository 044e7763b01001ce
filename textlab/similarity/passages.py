"""Long texts as passages, so that a search by meaning finds one paragraph in a book."""

import re
from collections.abc import Sequence

import numpy as np

from textlab.runtime.arrays import Floats
from textlab.similarity.cosine import unit_rows
from textlab.text.excerpts import readable

MAX_CHARACTERS = 500
"""About what the sentence model reads at a time."""

_ENDINGS = (r"[.!?…](?= )|[。！？]", r".(?= )", r".")
_PASSAGE = re.compile(
    rf"(?=\S)(?:.{{1,{MAX_CHARACTERS}}}$|"
    + "|".join(rf".{{100,{MAX_CHARACTERS - 1}}}(?:{ending})" for ending in _ENDINGS)
    + ")"
)
"""The rest of the text if it fits; else up to the last sentence, word or character that does."""


class Passages:
    """The passages of text `i` are `texts[offsets[i]:offsets[i + 1]]`. A short text is its own."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.is_short = np.array([len(text) <= MAX_CHARACTERS for text in texts])
        split = [
            [text] if is_short else _PASSAGE.findall(readable(text)) or [""]
            for text, is_short in zip(texts, self.is_short, strict=True)
        ]
        self.texts: list[str] = [passage for passages in split for passage in passages]
        self.sizes = np.array([len(passages) for passages in split])
        self.offsets = np.append(0, self.sizes.cumsum())
        self.rows = np.arange(len(split)).repeat(self.sizes)
        """The text that each passage is from."""

    def whole_texts(self, vectors: Floats) -> Floats:
        """A unit vector for each text: the mean of its passages' `vectors`, by their lengths."""
        lengths = np.array([len(text) for text in self.texts], np.float32)
        sums = np.add.reduceat(vectors * lengths[:, None], self.offsets[:-1])
        return np.asarray(unit_rows(sums), np.float32)
