import os

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from safetensors import safe_open
from scipy.special import erf, softmax
from tokenizers import Tokenizer

from tests.estimator_checks import run_checks
from textlab import SentenceEncoder, TextlabError, load_corpus
from textlab.vectors.sentences.checkpoint import open_checkpoint
from textlab.vectors.sentences.graph import LARGEST_WEIGHT
from textlab.vectors.sentences.transformer import WINDOW, split_evenly

TEXTS = [
    "The doctor bought a car",
    "A physician purchased an automobile",
    "O médico comprou um carro",
    "The doctor ate a sandwich",
    "ok",
    "這家飯店很乾淨 😀",
]


@pytest.fixture(scope="module")
def library_ids(sentence_model_folder):
    tokenizer = Tokenizer.from_file(sentence_model_folder / "tokenizer.json").compile()
    return lambda text: tokenizer.encode(text, padding=None, truncation=None).ids


def bert(folder, ids):
    """The sentence vector as the papers give it, in NumPy and without rounding."""
    file = safe_open(folder / "model.safetensors", "np")

    def linear(x, name):
        return x @ file.get_tensor(f"{name}.weight").T + file.get_tensor(f"{name}.bias")

    def norm(x, name):
        x = (x - x.mean(1, keepdims=True)) / x.std(1, keepdims=True)
        gain, bias = (file.get_tensor(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return x * gain + bias

    words = file.get_slice("embeddings.word_embeddings.weight")
    x = np.concatenate([words[i : i + 1] for i in ids])
    x += file.get_tensor("embeddings.position_embeddings.weight")[: len(ids)]
    x = norm(x + file.get_tensor("embeddings.token_type_embeddings.weight")[0], "embeddings")
    for layer in (f"encoder.layer.{i}" for i in range(12)):
        q, k, v = (
            linear(x, f"{layer}.attention.self.{role}").reshape(-1, 12, 32).swapaxes(0, 1)
            for role in ("query", "key", "value")
        )
        mixed = (softmax(q @ k.swapaxes(1, 2) / 32**0.5, axis=2) @ v).swapaxes(0, 1)
        x += linear(mixed.reshape(-1, 384), f"{layer}.attention.output.dense")
        x = norm(x, f"{layer}.attention.output")
        wide = linear(x, f"{layer}.intermediate.dense")
        x += linear(wide * (1 + erf(wide / 2**0.5)) / 2, f"{layer}.output.dense")
        x = norm(x, f"{layer}.output")
    return x.mean(0) / np.linalg.norm(x.mean(0))


def test_vectors_match_the_unrounded_model(sentence_model, library_ids):
    for text, vector in zip(TEXTS, SentenceEncoder().transform(TEXTS), strict=True):
        assert vector @ bert(sentence_model, library_ids(text)) > 0.99


def test_pieces_match_the_tokenizers_library(sentence_model_folder, library_ids):
    encode = open_checkpoint(sentence_model_folder).tokenizer.encode
    texts = [*TEXTS, *load_corpus("demo-pt").text, "ﬁm ①\xa0x\0y ▁z", "🤮🤮 a🤮b", "\n\t "]
    assert encode(texts) == [library_ids(text)[1:-1] for text in texts]

    @given(st.text(st.characters(codec="utf-8", exclude_characters="<"), max_size=40))
    def agree(text):
        assert encode([text]) == [library_ids(text)[1:-1]]

    agree()


def test_paraphrases_and_translations_are_near(sentence_model):
    vectors = SentenceEncoder().transform(TEXTS)
    _same, paraphrase, translation, sandwich = vectors[:4] @ vectors[0]
    assert min(paraphrase, translation) > 0.8 > 0.6 > sandwich
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-6)


def test_a_text_has_the_same_vector_alone_and_in_a_batch(sentence_model):
    texts = [*TEXTS, *load_corpus("demo").text, *TEXTS]
    alone = [SentenceEncoder().transform([text])[0] for text in texts]
    np.testing.assert_allclose(SentenceEncoder().transform(texts), alone, atol=1e-6)


def test_a_text_without_words_is_zeros(sentence_model):
    vectors = SentenceEncoder().transform(["", " \n", "?!…", "\ud800", "😀", "7"])
    assert vectors.any(axis=1).tolist() == [False] * 4 + [True] * 2
    assert SentenceEncoder().transform([]).shape == (0, 384)


def test_the_end_of_a_long_text_counts(sentence_model):
    start = "The committee met and read the minutes. " * 16
    assert len(SentenceEncoder().tokenize(start)) > WINDOW
    short, long, end = SentenceEncoder().transform(
        [start, start + "Tigers hunt deer in the jungle. " * 15, "Tigers hunt deer"]
    )
    assert long @ end > short @ end + 0.3


@given(st.integers(0, 1000))
def test_parts_fit_the_window_and_lose_nothing(n):
    parts = split_evenly(range(n))
    assert [i for part in parts for i in part] == list(range(n))
    assert all(min(n, WINDOW // 2) <= len(part) <= WINDOW for part in parts)


def test_tokenize_shows_the_pieces(sentence_model):
    assert SentenceEncoder().tokenize("Hello wörld 🤮") == [
        "▁Hello",
        "▁w",
        "ör",
        "ld",
        "▁",
        "<unk>",
    ]


def test_two_products_fit_in_sixteen_bits():
    assert np.iinfo(np.int16).max >= 2 * 255 * LARGEST_WEIGHT


def test_onnx_runtime_reports_to_no_one(sentence_model):
    SentenceEncoder().transform(["a"])
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"


def test_a_folder_can_be_an_argument(sentence_model_folder):
    assert SentenceEncoder(sentence_model_folder).transform(["a"]).any()
    with pytest.raises(TextlabError, match="must hold"):
        SentenceEncoder().transform(["a"])


def test_scikit_learns_checks(sentence_model):
    run_checks(SentenceEncoder())
