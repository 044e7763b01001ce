"""Small work runs as plain Python, and must give what the compiled loops give."""

import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from pandas.testing import assert_frame_equal

from textlab import SearchIndex, TextClassifier, Vectorizer, load_corpus
from textlab.runtime import kernels

TEXTS = [
    *load_corpus("demo")["text"],
    *load_corpus("demo-pt")["text"],
    "",
    "?!",
    "I can't praise it enough, but the end was far from good :(",
    "房间很干净，服务不好\ud83d",
    "Neither dull nor <b>slow</b>,\u2028it isn't\xa0bad\x1c. " * 30,
]


@pytest.fixture
def in_python(monkeypatch):
    """Calls a function as if numba were not loaded, and fails if it needs a compiled loop."""

    def call(function):
        with monkeypatch.context() as patch:
            patch.setattr(kernels, "sys", SimpleNamespace(modules={}))
            patch.setattr(kernels, "_steps_left", 10**9)
            patch.setattr(kernels._Kernel, "compiled", property(lambda _: pytest.fail("compiled")))
            return function()

    return call


@pytest.fixture(scope="module", params=["shipped", "three classes"])
def model(request):
    if request.param == "shipped":
        return TextClassifier.pretrained()
    return TextClassifier().fit(TEXTS[:30], ["a", "b", "c"] * 10)


def test_a_classifier_says_exactly_the_same(model, in_python):
    plain = in_python(lambda: model.classify(TEXTS))
    assert_frame_equal(plain, model.classify(TEXTS), check_exact=True)
    assert in_python(lambda: model.explain(TEXTS[-3])) == model.explain(TEXTS[-3])


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"ngram_range": (2, 4), "min_df": 2, "unknown_column": True, "weighting": "count"},
        {"ngram_range": (1, 3), "max_features": 50, "stem": "english", "stop_words": "english"},
    ],
)
def test_a_vectorizer_gives_exactly_the_same(settings, in_python):
    def run():
        vectorizer = Vectorizer(**settings).fit(TEXTS[::2])
        return vectorizer.get_feature_names_out(), vectorizer.transform(TEXTS).toarray()

    for plain, compiled in zip(in_python(run), run(), strict=True):
        np.testing.assert_array_equal(plain, compiled)


@pytest.mark.parametrize("scoring", ["bm25", "lnc.ltc"])
@pytest.mark.parametrize("texts", [TEXTS[:3], TEXTS * 8])
def test_a_search_ranks_exactly_the_same(scoring, texts, in_python):
    def run():
        return SearchIndex(scoring).fit(texts).search([TEXTS[0], TEXTS[-3], "the a", ""], k=20)

    for plain, compiled in zip(in_python(run), run(), strict=True):
        np.testing.assert_array_equal(plain, compiled)


def test_large_work_and_much_small_work_go_to_numba(monkeypatch):
    assert not kernels.is_left_to_python(1)
    monkeypatch.setattr(kernels, "sys", SimpleNamespace(modules={}))
    monkeypatch.setattr(kernels, "_steps_left", kernels.LARGEST_SMALL_WORK + 25)
    assert not kernels.is_left_to_python(kernels.LARGEST_SMALL_WORK + 1)
    assert kernels.is_left_to_python(kernels.LARGEST_SMALL_WORK)
    assert [kernels.is_left_to_python(10) for _ in range(3)] == [True, True, False]


def test_a_small_file_is_classified_without_numba_or_scipy(tmp_path):
    (tmp_path / "in.csv").write_text("text\n" + "It was not bad at all.\nA dull film.\n" * 50)
    script = (
        "import atexit, sys; from textlab.cli import main\n"
        "atexit.register(lambda: print(sorted({'numba', 'scipy'} & set(sys.modules)))); main()"
    )
    command = ["classify", tmp_path / "in.csv", "--model", "words"]
    root = Path(__file__).parents[2]
    lines = subprocess.run(
        [sys.executable, "-c", script, *command], capture_output=True, check=True, cwd=root
    ).stdout.splitlines()
    assert len(lines) == 102 and lines[-1] == b"[]"
