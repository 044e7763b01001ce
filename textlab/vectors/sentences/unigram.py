"""SentencePiece's unigram tokenizer (Kudo 2018): each word is cut into its likeliest pieces.

`tokenizers` normalizes the text. Its own search would keep a trie of 300 MB for this vocabulary,
so the search is done here, in a dictionary, and tested equal to it.
"""

import json
from array import array
from collections.abc import Sequence
from functools import cache
from math import inf
from pathlib import Path

from tokenizers import Tokenizer

WORD_START = "▁"
START, END, UNKNOWN = 0, 2, 3
"""The ids of `<s>`, `</s>` and `<unk>`."""
_UNKNOWN_CHARACTER = "\0"


class UnigramTokenizer:
    """Reads a `tokenizer.json`. `pieces` holds the piece of each id."""

    def __init__(self, path: Path) -> None:
        saved = json.loads(path.read_bytes())
        vocabulary = saved["model"]["vocab"]
        self.pieces: list[str] = [piece for piece, _score in vocabulary]
        self._log_probabilities = array("d", [score for _piece, score in vocabulary])
        # `<s>` and `<mask>` in a text are only text.
        self._ids = {piece: i for i, piece in enumerate(self.pieces[:-1]) if i > UNKNOWN}
        self._longest = max(map(len, self._ids))
        self._ids[_UNKNOWN_CHARACTER] = UNKNOWN
        characters = [entry for entry in vocabulary if len(entry[0]) == 1]
        saved["model"] |= {"vocab": [[_UNKNOWN_CHARACTER, 0.0], *characters], "unk_id": 0}
        saved |= {"added_tokens": [], "post_processor": None, "padding": None, "truncation": None}
        self._speller = Tokenizer.from_str(json.dumps(saved)).compile()

    def encode(self, texts: Sequence[str]) -> list[list[int]]:
        """The ids of each text's pieces, however many, without `START` and `END`."""
        segment = cache(self._segment)  # For this call only: a visitor's words are not kept.
        return [[i for word in self._words(text) for i in segment(word)] for text in texts]

    def _words(self, text: str) -> list[str]:
        normalized = "".join(self._speller.tokenize(text.encode(errors="replace").decode()))
        return [WORD_START + word for word in normalized.split(WORD_START)[1:]]

    def _segment(self, word: str) -> list[int]:
        """Viterbi: the best way to reach a place ends a best way to an earlier one by a piece."""
        best, last = [0.0] + [-inf] * len(word), [(0, UNKNOWN)] * (len(word) + 1)
        for start in range(len(word)):
            for end in range(start + 1, min(len(word), start + self._longest) + 1):
                if piece := self._ids.get(word[start:end]):
                    score = best[start] + self._log_probabilities[piece]
                    if score > best[end]:
                        best[end], last[end] = score, (start, piece)
        ids, end = [], len(word)
        while end:
            end, piece = last[end]
            ids.append(piece)
        return ids[::-1]
