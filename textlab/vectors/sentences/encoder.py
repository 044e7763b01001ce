"""Sentence vectors: the mean of a pretrained transformer's token states, at unit length."""

from collections.abc import Iterable
from pathlib import Path
from typing import Self

import numpy as np
import regex

from textlab.runtime.arrays import Array, Floats
from textlab.runtime.estimator import Estimator
from textlab.runtime.threads import Progress, silent
from textlab.text.tokenizing import as_texts
from textlab.vectors.sentences.checkpoint import LOADED, open_checkpoint
from textlab.vectors.sentences.download import Folder, locate
from textlab.vectors.sentences.transformer import Transformer, chunks

DIMENSIONS = 384

_WORD = regex.compile(r"[\p{L}\p{N}\p{Extended_Pictographic}]")


class SentenceEncoder(Estimator):
    """Vectors that are near when texts mean the same, in any of 50 languages. It needs no `fit`.

    The model is paraphrase-multilingual-MiniLM-L12-v2 (Reimers and Gurevych 2020). The first use
    downloads it, unless `textlab fetch sentence-model` has.

    Args:
        folder: Holds the model's `tokenizer.json` and `model.safetensors`, in place of the hub.
            By default, the folder that `TEXTLAB_SENTENCE_MODEL` names, if any.
    """

    requires_fit = False

    def __init__(self, folder: Folder = None) -> None:
        self.folder = folder

    def fit(self, texts: Iterable[str], labels: object = None) -> Self:
        """Learn nothing: the model is pretrained."""
        return self

    def fit_transform(
        self, texts: Iterable[str], labels: object = None, progress: Progress = silent
    ) -> Floats:
        """The same as `transform`."""
        return self.transform(texts, progress)

    def transform(self, texts: Iterable[str], progress: Progress = silent) -> Floats:
        """A unit vector for each text, or zeros if it has no letter, digit or emoji.

        A text of more than 126 tokens is read in parts, and the mean is over all of their tokens.
        """
        texts, transformer = as_texts(texts), _pretrained(locate(self.folder))
        distinct = list(dict.fromkeys(texts))
        vectors = np.zeros((len(distinct), DIMENSIONS), np.float32)
        for chunk, part in chunks(distinct, progress):
            worded = [text if _WORD.search(text) else "" for text in distinct[chunk]]
            ids = transformer.checkpoint.tokenizer.encode(worded)
            sums: list[list[Floats]] = transformer.read(
                ids, lambda states: states.sum(axis=1), part
            )
            for row, parts in enumerate(sums, chunk.start):
                if parts:
                    total = np.sum(parts, axis=0)
                    vectors[row] = total / np.linalg.norm(total)
        progress(1)
        if len(distinct) == len(texts):
            return vectors
        rows = {text: row for row, text in enumerate(distinct)}
        return vectors[[rows[text] for text in texts]]

    def tokenize(self, text: str) -> list[str]:
        """The pieces that the model reads. `▁` marks a word's start, and `<unk>` what it lacks."""
        tokenizer = open_checkpoint(locate(self.folder)).tokenizer
        return [tokenizer.pieces[i] for i in tokenizer.encode(as_texts([text]))[0]]

    def get_feature_names_out(self, input_features: object = None) -> Array:
        """A name for each column."""
        return np.array([f"sentenceencoder{column}" for column in range(DIMENSIONS)], object)


def _pretrained(folder: Path) -> Transformer:
    return LOADED.get(("encoder", folder), lambda: Transformer(open_checkpoint(folder)))
