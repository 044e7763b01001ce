"""A text as the sentiment network reads it: in plain words, with nobody's identity or name."""

import hashlib
import html
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import regex

from textlab.runtime.arrays import Array
from textlab.text.identity import mask_identity
from textlab.text.informal import normalize_informal
from textlab.vectors.sentences.unigram import UNKNOWN, UnigramTokenizer

_TAG = regex.compile(r"</?(?:br|p|div|span|b|i|u|em|strong|li|ul|a)\b[^<>]{0,200}>", regex.I)
_EMOJI = regex.compile(r"(\p{Extended_Pictographic})\1*")
# Skin tones, the signs for male and female that follow a joiner, and flags say who someone is.
_EMOJI_VARIANT = regex.compile(r"[\p{Emoji_Modifier}\p{Regional_Indicator}\ufe0f]|\u200d[♀♂]?")
_EMOTICON = regex.compile(r">?[:;=]['-]?[()DP]+|\):|<3|\^_*\^")
_SIGN = regex.compile(rf"[\p{{L}}\p{{N}}\p{{Extended_Pictographic}}]|{_EMOTICON.pattern}")
_FIRST_TO_LAST_LETTER = regex.compile(r"\w(?:.*\w)?")


@dataclass(frozen=True)
class Word:
    """What stands between two spaces, or one emoji."""

    text: str
    ids: Sequence[int]
    is_masked: bool
    """Whether `ids` spell a stand-in for a name, or for who someone is."""

    @property
    def bare(self) -> str:
        """Without the punctuation around it. An emoticon stays whole."""
        letters = _FIRST_TO_LAST_LETTER.search(self.text)
        return letters[0] if letters and not _EMOTICON.fullmatch(self.text) else self.text


def has_words(text: str) -> bool:
    """Whether there is anything to judge: a letter, a digit, an emoji or an emoticon."""
    return bool(_SIGN.search(text))


def read_words(
    texts: Sequence[str], tokenizer: UnigramTokenizer, mask: bool = True
) -> list[list[Word]]:
    """The words of each text. Only training turns `mask` off, to teach about unlisted words."""
    pairs = []
    for text in map(_plain, texts):
        read = mask_identity(text, identity="X", name="Alex") if mask else text
        pairs.append(list(zip(text.split(), read.split(), strict=True)))
    distinct = list({pair for text_pairs in pairs for pair in text_pairs})
    # The model has seen few words in capitals, and would spell them out letter by letter.
    spellings = [read.lower() if read.isupper() and len(read) > 2 else read for _, read in distinct]
    words = {}
    for (shown, read), ids in zip(distinct, tokenizer.encode(spellings), strict=True):
        if UNKNOWN in ids and _EMOJI.fullmatch(read):  # It is newer than the model.
            (ids,) = tokenizer.encode([unicodedata.name(read[0], "").lower()])
        words[shown, read] = Word(shown, ids, shown != read)
    return [[words[pair] for pair in text_pairs if words[pair].ids] for text_pairs in pairs]


def token_ids(words: Sequence[Word]) -> list[int]:
    """The ids of all these words' pieces."""
    return [i for word in words for i in word.ids]


def fingerprints(texts: Sequence[str]) -> Array:
    """A 64-bit hash of each text, whatever its case, spacing or punctuation."""
    letters = (regex.sub(r"\W+", "", text.lower()).encode() for text in texts)
    hashes = b"".join(hashlib.blake2b(text, digest_size=8).digest() for text in letters)
    return np.frombuffer(hashes, "<u8")


def _plain(text: str) -> str:
    text = normalize_informal(_TAG.sub(" ", html.unescape(text)))
    text = unicodedata.normalize("NFC", text).replace("’", "'")
    return str(_EMOJI.sub(r" \1 ", _EMOJI_VARIANT.sub("", text)))
