"""The sentence model's two files: its tokenizer and its weights."""

import json
import zlib
from pathlib import Path

import numpy as np

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.runtime.arrays import Floats, Ints
from textlab.runtime.memo import Memo
from textlab.vectors.sentences.download import REPOSITORY, TOKENIZER, WEIGHTS
from textlab.vectors.sentences.unigram import UnigramTokenizer

LOADED = Memo(megabytes=1_000)
"""The models of this process. Threads that ask at the same moment load one copy."""
_WEIGHTS_BYTES, _POSITIONS_CRC32, _VOCABULARY_SIZE = 470_641_600, 3466160587, 250_002


class Checkpoint:
    """Reads tensors from the disk as they are needed: the word table alone has 384 MB."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / WEIGHTS
        try:
            self.tokenizer = UnigramTokenizer(folder / TOKENIZER)
            with self._path.open("rb") as file:  # safetensors: a length, JSON, then the numbers.
                self._header = json.loads(file.read(int.from_bytes(file.read(8)[:3], "little")))
                self._start = file.tell()
            self._positions = np.array(self.tensor("embeddings.position_embeddings.weight"))
            found = (
                self._path.stat().st_size,
                zlib.crc32(self._positions.data),
                len(self.tokenizer.pieces),
            )
            if found != (_WEIGHTS_BYTES, _POSITIONS_CRC32, _VOCABULARY_SIZE):
                raise ValueError("another model")
        except (ValueError, KeyError, TypeError) as error:
            raise TextlabError(
                _(
                    "The files in {folder} are damaged, or are not {model}."
                    " Run: textlab fetch sentence-model",
                    folder=folder,
                    model=REPOSITORY,
                )
            ) from error
        self._positions += self.tensor("embeddings.token_type_embeddings.weight")[0]

    def tensor(self, name: str) -> Floats:
        """A read-only view of the file. Its pages leave the process's memory when it is dropped."""
        entry = self._header[name]
        offset = self._start + entry["data_offsets"][0]
        return np.asarray(np.memmap(self._path, "<f4", "r", offset, tuple(entry["shape"])))

    def embed(self, ids: Ints) -> Floats:
        """Each token's row of the word table, plus the vector of its position."""
        rows: Floats = self.tensor("embeddings.word_embeddings.weight")[ids]
        return rows + self._positions[: ids.shape[-1]]


def open_checkpoint(folder: Path) -> Checkpoint:
    """One for each folder, shared by every model that reads it."""
    return LOADED.get(("checkpoint", folder), lambda: Checkpoint(folder))
