import io
from pathlib import Path

import pytest

from textlab import Embedder

RELEASED = Path(__file__).parents[1] / "saved_models" / "doc2vec-1.npz"


def reloaded(embedder):
    embedder.save(file := io.BytesIO())
    file.seek(0)
    return Embedder.load(file)


def test_a_doc2vec_model_keeps_the_cleaning_that_it_was_trained_with():
    old = Embedder.load(RELEASED)
    word = next(word for word in old.network_.words if word.isalpha() and word.isascii())
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in word)
    assert old.known_share([word, wide]) == reloaded(old).known_share([word, wide]) == 0.5
    pytest.importorskip("gensim")
    new = Embedder(min_count=1, epochs=1).fit([f"{word} a b c d e f g h i j"] * 100)
    assert new.known_share([word, wide]) == reloaded(new).known_share([word, wide]) == 1
