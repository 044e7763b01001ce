from pathlib import Path

import numpy as np
import pytest

from textlab import Embedder, TextClassifier, TextlabError, storage

SAVED = Path(__file__).with_name("saved_models")
TEXTS = ["a wonderful cast", "the plot was not good", "wonderfull"]


@pytest.mark.parametrize(
    ("name", "probabilities"),
    [
        ("classifier-1", [0.6551, 0.3956, 0.5835]),
        ("negation-1", [0.6525, 0.4263, 0.5812]),
        ("classifier-2", [0.9219, 0.1067, 0.6249]),
    ],
)
def test_a_classifier_of_a_released_format_predicts_as_it_did(name, probabilities):
    model = TextClassifier.load(SAVED / f"{name}.npz")
    assert model.predict_proba(TEXTS)[:, 1] == pytest.approx(probabilities, abs=1e-4)


def test_a_doc2vec_model_of_a_released_format_embeds_as_it_did():
    vector = Embedder.load(SAVED / "doc2vec-1.npz").transform(TEXTS)[0]
    assert vector == pytest.approx([0.6011, 0.3967, 0.5744, 0.3891], abs=1e-3)


def test_a_newer_format_asks_for_an_upgrade(monkeypatch):
    monkeypatch.setattr(storage, "FORMAT_VERSION", 0)
    with pytest.raises(TextlabError, match="newer textlab"):
        Embedder.load(SAVED / "doc2vec-1.npz")


def test_a_file_that_unpacks_too_large_is_refused(monkeypatch):
    monkeypatch.setattr(storage, "MAX_MODEL_BYTES", 1_000)
    with pytest.raises(TextlabError, match="too large"):
        TextClassifier.load(SAVED / "classifier-1.npz")


def test_a_pickle_inside_a_model_is_never_opened(tmp_path):
    class Tripwire:
        def __reduce__(self):
            return Path.touch, (tmp_path / "opened",)

    np.savez(tmp_path / "model.npz", header=np.array([Tripwire()]))
    with pytest.raises(TextlabError, match="damaged"):
        TextClassifier.load(tmp_path / "model.npz")
    assert not (tmp_path / "opened").exists()


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    (path := tmp_path / "out.csv").write_text("old")
    with pytest.raises(KeyboardInterrupt), storage.replacing(path) as scratch:
        scratch.write_text("half")
        raise KeyboardInterrupt
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_model_of_format_1_keeps_its_way_of_reading(tmp_path):
    TextClassifier.load(SAVED / "negation-1.npz").save(tmp_path / "again.npz")
    for path in (SAVED / "negation-1.npz", tmp_path / "again.npz"):
        tokens = TextClassifier.load(path).explain("not goood 👍").tokens
        assert [token.token for token in tokens if token.negated] == ["goood", "👍"]
