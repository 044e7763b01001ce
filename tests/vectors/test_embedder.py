import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from importlib import import_module

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.pipeline import make_pipeline

from tests.estimator_checks import run_checks
from textlab import CosineKNN, Embedder, TextlabError, load_corpus, tokenize
from textlab.data.splits import corpus_split
from textlab.models.lesson_b import run_lesson_b
from textlab.similarity.cosine import unit_rows
from textlab.vectors.doc2vec._inference import keep_probability, noise_table
from textlab.vectors.doc2vec.network import why_no_training

trains = pytest.mark.skipif(bool(why_no_training()), reason=why_no_training())

WORDS = {
    "fruit": [f"fruit{a}{b}" for a in "abcdefgh" for b in "abcdefghij"],
    "tool": [f"tool{a}{b}" for a in "abcdefgh" for b in "abcdefghij"],
}
TOPICS = list(WORDS) * 150
TEXTS = [" ".join(np.random.default_rng(i).choice(WORDS[t], 60)) for i, t in enumerate(TOPICS)]


@pytest.fixture(scope="module")
def reviews():
    frame = load_corpus("imdb-train")
    split = corpus_split("imdb-train", frame)
    return frame.iloc[split.train[::10]], frame.iloc[split.validation[::8]]


@pytest.fixture(scope="module", params=["dm", "dbow"])
def shipped(request):
    return Embedder.pretrained(request.param)


@pytest.mark.parametrize(
    "settings",
    [{"dm": 1, "dm_mean": 1, "window": 10}, {"dm": 0, "negative": 3, "sample": 1e-4}],
    ids=["dm", "dbow"],
)
def test_inference_agrees_with_gensim_as_well_as_gensim_does(reviews, settings):
    doc2vec = pytest.importorskip("gensim.models.doc2vec")
    train, held_out = (part["text"].tolist() for part in reviews)
    documents = [doc2vec.TaggedDocument(tokenize(text), [i]) for i, text in enumerate(train[::5])]
    model = doc2vec.Doc2Vec(documents, vector_size=20, workers=1, epochs=15, **settings)
    # An unknown word changes only where gensim starts from, as another process would.
    first, second = (
        np.array([model.infer_vector([*tokenize(t), unknown], epochs=20) for t in held_out[:60]])
        for unknown in ("qzxv", "vxzq")
    )
    embedder = Embedder.from_gensim(model)
    # A small model's vectors all point one way, so they are compared without that direction too.
    for centre in (0, 1):
        ours, one, other = (
            unit_rows(unit_rows(vectors) - centre * unit_rows(first).mean(axis=0))
            for vectors in (embedder.transform(held_out[:60]), first, second)
        )
        assert (ours * one).sum(axis=1).mean() > (other * one).sum(axis=1).mean() - 0.01

    counts = embedder.network_.counts
    kept = model.wv.expandos["sample_int"] / 2**32
    np.testing.assert_allclose(keep_probability(counts, model.sample), kept, atol=1e-6)
    drawn = np.bincount(noise_table(counts, 0.75))
    np.testing.assert_allclose(drawn.cumsum() / drawn.sum(), model.cum_table / 2**31, atol=1e-4)


def test_shipped_models_place_reviews_near_others_of_their_class(shipped, reviews):
    train, held_out = reviews
    knn = CosineKNN().fit(shipped.transform(train["text"]), train["label"])
    assert knn.score(shipped.transform(held_out["text"]), held_out["label"]) > 0.72
    assert shipped.known_share(held_out["text"]) > 0.95
    assert shipped.known_share(load_corpus("demo-pt")["text"]) < 0.5


def test_a_text_gets_the_same_vector_in_any_batch_or_thread(shipped, reviews):
    texts = reviews[1]["text"].tolist()[:120]
    batch = shipped.transform(texts)
    with ThreadPoolExecutor(4) as pool:
        alone = np.vstack(list(pool.map(lambda text: shipped.transform([text]), texts)))
    assert (alone == batch).all()
    assert (shipped.transform(texts[::-1]) == batch[::-1]).all()


def test_a_text_gets_the_same_vector_in_another_process():
    code = "Embedder.pretrained('dm').transform(['A dull plot, well acted.']).tobytes().hex()"
    script = f"from textlab import Embedder; print({code})"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == eval(code)


def test_unit_vectors_or_zeros_for_no_known_word(shipped):
    vectors = shipped.transform(["", "qzxv", "the", "a", "great qzxv film", "great film", "qzxv"])
    assert np.linalg.norm(vectors, axis=1) == pytest.approx([0, 0, 1, 1, 1, 1, 0], abs=1e-6)
    assert (vectors[4] == vectors[5]).all()
    assert shipped.known(["great", "qzxv"]).tolist() == [True, False]
    assert shipped.known_share(["great qzxv qzxv", "film"]) == 0.5
    assert shipped.transform([]).shape == (0, vectors.shape[1])


def test_the_end_of_a_very_long_text_is_read(shipped, reviews):
    start = " ".join(reviews[1]["text"].iloc[:70])
    assert len(tokenize(start)) > 12_000
    end, other = " ballet waltz tango" * 100, " war army soldier" * 100
    with_end, with_other, ballet, war = shipped.transform([start + end, start + other, end, other])
    assert with_end @ ballet > with_other @ ballet
    assert with_other @ war > with_end @ war


def test_similar_words_and_analogies():
    dm = Embedder.pretrained("dm")
    assert "bad" in dict(dm.similar_words("Good"))
    assert dm.analogy("actor", "man", "woman", 3)[0][0] == "actress"
    word, similarity = dm.similar_words("terrible", 1)[0]
    a, b = unit_rows(dm.network_.word_vectors[[*map(dm.network_.words.index, [word, "terrible"])]])
    assert word != "terrible" and similarity == pytest.approx(a @ b, abs=1e-5)
    with pytest.raises(TextlabError, match="qzxv"):
        dm.analogy("king", "qzxv", "woman")
    with pytest.raises(TextlabError, match="Use PV-DM"):
        Embedder.pretrained("dbow").similar_words("good")


@trains
@pytest.mark.parametrize("method", ["dm", "dbow"])
def test_training_learns_topics_repeatably_and_survives_saving(method):
    embedder = Embedder(method, size=10, window=3, epochs=20)
    pipeline = make_pipeline(embedder, CosineKNN(5)).fit(TEXTS[:250], TOPICS[:250])
    assert pipeline.score(TEXTS[250:], TOPICS[250:]) > 0.9
    told, file = [], io.BytesIO()
    vectors = clone(embedder).fit_transform(TEXTS[:250], progress=told.append)
    assert told == sorted(told) and len(told) > 10 and told[-1] == 1
    embedder.save(file)
    loaded = Embedder.load(file)
    assert loaded.get_params() == embedder.get_params()
    assert (loaded.transform(TEXTS[:250]) == vectors).all()


@trains
def test_progress_can_cancel_training():
    def cancel(fraction):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        Embedder().fit(TEXTS, progress=cancel)


@trains
@pytest.mark.parametrize("change", [{"words": ["one"]}, {"window": 0}, {"negative": -1}])
def test_a_model_whose_parts_do_not_fit_is_refused(change):
    embedder, file = Embedder(size=4, epochs=1).fit(TEXTS[:50]), io.BytesIO()
    embedder.network_ = replace(embedder.network_, **change)
    embedder.save(file)
    with pytest.raises(TextlabError, match="damaged"):
        Embedder.load(file)


@trains
@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda: Embedder().fit(load_corpus("demo")["text"]), "too small"),
        (lambda: Embedder().fit([]), "too small"),
        (lambda: Embedder(size=0).fit(TEXTS), "size must be"),
        (lambda: Embedder("cbow").fit(TEXTS), "dbow, dm"),
        (lambda: Embedder.from_gensim(import_module("gensim.models").Doc2Vec()), "trained"),
    ],
)
def test_slips_are_named(slip, message):
    with pytest.raises(TextlabError, match=message):
        slip()


@trains
@pytest.mark.parametrize("method", ["dm", "dbow"])
def test_the_defaults_keep_the_texts_of_a_small_corpus_apart(method):
    sentences = load_corpus("rotten-tomatoes")["text"].iloc[::20]
    vectors = Embedder(method).fit_transform(sentences)
    assert (vectors @ vectors.T).mean() < 0.8


@pytest.mark.parametrize(
    ("method", "n_tokens", "epochs", "sample"),
    [("dbow", 5_000_000, 20, 1e-4), ("dm", 5_000_000, 10, 1e-3), ("dbow", 125_000, 104, 2e-4)],
)
def test_a_smaller_corpus_is_read_more_often(method, n_tokens, epochs, sample):
    settings = Embedder(method).gensim_settings(n_tokens)
    assert (settings["epochs"], settings["sample"]) == (epochs, pytest.approx(sample))
    assert Embedder(method, epochs=3).gensim_settings(n_tokens)["epochs"] == 3


def test_settings_changed_after_fitting_change_neither_vectors_nor_file():
    embedder, text, file = Embedder.pretrained("dm"), ["Dull, slow... AWFUL!"], io.BytesIO()
    before = embedder.transform(text)
    embedder.set_params(cleaner="minimal", method="dbow", size=3).save(file)
    assert (embedder.transform(text) == before).all()
    assert (Embedder.load(file).transform(text) == before).all()
    frame = embedder.set_output(transform="pandas").transform(X=text)
    assert list(frame) == list(embedder.get_feature_names_out()) and frame.shape == (1, 60)


@trains
def test_scikit_learns_estimator_checks(monkeypatch):
    monkeypatch.setattr("textlab.vectors.doc2vec.network.MIN_TOKENS", 1)
    monkeypatch.setattr("textlab.vectors.doc2vec.network.MIN_WORDS", 1)
    run_checks(Embedder(size=4, epochs=1, min_count=1))


def test_without_gensim_only_training_is_missing(monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim", None)
    with pytest.raises(TextlabError, match="needs gensim"):
        Embedder().fit(TEXTS)
    assert Embedder.pretrained("dm").transform(["a dull plot"]).any()


@trains
def test_lesson_b_runs_from_start_to_end():
    told = []
    words = " ".join(TEXTS).split()
    starts = range(0, len(words), 6)
    texts, topics = [" ".join(words[i : i + 6]) for i in starts], [TOPICS[i // 60] for i in starts]
    result = run_lesson_b(texts, topics, told.append)
    assert len(result.validation_accuracy) == 50
    assert result.validation_accuracy[result.best_k - 1] > 0.9
    assert result.test.n == len(result.split.test) == 300
    assert result.test.accuracy > 0.9
    assert told == sorted(told) and told[-1] == 1
