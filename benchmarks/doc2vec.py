"""Doc2Vec inference beside gensim, and the accuracy of nearest neighbours on IMDB.

`python -m benchmarks.doc2vec [inference] [shipped] [small] [lesson] [best]`; with no name, all run.
`lesson` and `best` need `textlab fetch imdb`, and each trains a model on 40,000 reviews.
"""

import multiprocessing
import sys
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from functools import cache, partial
from typing import Any

import numpy as np
import pandas as pd
from gensim.models import Doc2Vec

from benchmarks.measuring import Report, seconds
from textlab import CosineKNN, Embedder, Vectorizer, load_corpus
from textlab.data.splits import Split, corpus_split, split_rows
from textlab.models.lesson_b import run_lesson_b
from textlab.runtime.arrays import Floats
from textlab.runtime.threads import THREADS
from textlab.similarity import votes
from textlab.similarity.cosine import Rows, side_by_side, unit_rows
from textlab.text.tokenizing import tokenize_corpus
from textlab.vectors.doc2vec.embedder import METHODS


@cache
def gensim_twin(method: str) -> Any:
    """A gensim model that holds the shipped weights."""
    embedder = Embedder.pretrained(method)
    network, model = embedder.network_, Doc2Vec(**embedder.gensim_settings())
    model.build_vocab_from_freq(dict(zip(network.words, network.counts.tolist(), strict=True)))
    places = [model.wv.key_to_index[word] for word in network.words]
    model.syn1neg[places] = network.output_vectors
    if method == "dm":
        model.wv.vectors[places] = network.word_vectors
    return model


def gensim_block(method: str, documents: list[list[str]]) -> Floats:
    return np.array([gensim_twin(method).infer_vector(words, epochs=20) for words in documents])


def gensim_vectors(pool: Executor, method: str, documents: list[list[str]]) -> Floats:
    blocks = [documents[start : start + 50] for start in range(0, len(documents), 50)]
    return np.vstack(list(pool.map(partial(gensim_block, method), blocks)))


def inference(report: Report) -> None:
    """On held-out reviews, already tokenized. gensim gets the faster of threads and processes."""
    frame = load_corpus("imdb-train")
    tokens = tokenize_corpus(frame["text"].iloc[corpus_split("imdb-train", frame).validation])
    documents = [tokens[row] for row in range(len(tokens))]
    spawn = multiprocessing.get_context("spawn")
    for method in METHODS:
        embedder = Embedder.pretrained(method)
        runs: list[Floats] = []
        times = []
        for pool in (
            ThreadPoolExecutor(THREADS, initializer=gensim_twin, initargs=(method,)),
            ProcessPoolExecutor(THREADS, spawn, gensim_twin, (method,)),
        ):
            with pool:
                gensim_vectors(pool, method, documents[:500])
                run = partial(gensim_vectors, pool, method, documents)
                times.append(seconds(lambda: runs.append(unit_rows(run())), 1))  # noqa: B023
        time = seconds(partial(embedder.transform, tokens))
        report.speedup(f"{method}: infer {len(tokens):,} reviews, gensim", time, min(times), 3)

        itself = (runs[0] * runs[1]).sum(axis=1).mean()
        ours = (runs[0] * embedder.transform(tokens)).sum(axis=1).mean()
        measured = f"{ours:.4f}; gensim with itself {itself:.4f}"
        report.figure("  mean cosine with gensim", measured, "within 0.01", ours > itself - 0.01)
        time = seconds(
            partial(embedder.transform, ["The acting was wonderful, the plot dull."]), 50
        )
        report.figure("  one sentence", f"{time * 1000:.2f} ms", "under 1 ms", time < 0.001)


def shipped(report: Report) -> None:
    """Test accuracy at k = 30 of the shipped models, beside TF-IDF."""
    for name in ("imdb-train", "rotten-tomatoes"):
        frame = load_corpus(name)
        split, texts, labels = corpus_split(name, frame), frame["text"], frame["label"].to_numpy()
        models: dict[str, Any] = {method: Embedder.pretrained(method) for method in METHODS}
        models["tfidf"] = Vectorizer().fit(texts.iloc[split.train])
        for kind, model in models.items():
            rows = model.transform(texts)
            knn = CosineKNN(30).fit(rows[split.train], labels[split.train])
            report.figure(
                f"{name}, {kind}", f"{knn.score(rows[split.test], labels[split.test]):.3f}"
            )


def small(report: Report) -> None:
    """Both methods, trained with their defaults on the 6,824 training sentences."""
    frame = load_corpus("rotten-tomatoes")
    split = corpus_split("rotten-tomatoes", frame)
    train, *held_out = (frame.iloc[rows] for rows in (split.train, split.validation, split.test))
    for method in METHODS:
        embedder = Embedder(method)
        rows = embedder.fit_transform(train["text"])
        cosine = float((embedder.transform(held_out[0]["text"]) @ rows.T).mean())
        report.figure(f"{method}: mean cosine", f"{cosine:.2f}", "under 0.8", cosine < 0.8)
        knn = CosineKNN(30).fit(rows, train["label"])
        validation, test = (knn.score(embedder.transform(p["text"]), p["label"]) for p in held_out)
        target = ("at least 0.64", test >= 0.64) if method == "dbow" else ("", True)
        report.figure("  validation and test, k = 30", f"{validation:.3f} and {test:.3f}", *target)


def lesson(report: Report) -> None:
    frame = load_corpus("imdb")
    result = run_lesson_b(frame["text"], frame["label"])
    curve, accuracy = result.validation_accuracy, result.test.accuracy
    report.figure("lesson B, validation at k = 3 and 30", f"{curve[2]:.4f} and {curve[29]:.4f}")
    met = abs(accuracy - 0.8) <= 0.02
    report.figure("lesson B, test at k = 30", f"{accuracy:.4f}", "0.80 ± 0.02", met)


def best(report: Report) -> None:
    """On lesson B's split. k, the vote and the winner are all chosen on validation."""
    frame = load_corpus("imdb")
    split = split_rows(frame["text"], frame["label"])
    tokens, train = tokenize_corpus(frame["text"]), frame.iloc[split.train]
    vectorizer = Vectorizer("nb", ngram_range=(1, 4), min_df=2).fit(train["text"], train["label"])
    n_grams = vectorizer.transform(tokens)
    dbow = Embedder("dbow").fit(train["text"]).transform(tokens)
    candidates = {
        "PV-DBOW": dbow,
        "nb 1–4-grams": n_grams,
        "both, side by side": side_by_side(n_grams, dbow),
    }
    results = [
        tuned(report, name, rows, frame["label"], split) for name, rows in candidates.items()
    ]
    _validation, test = max(results, key=lambda accuracies: accuracies[0])
    report.figure("best on validation, tested", f"{test:.4f}", "at least 0.89", test >= 0.89)


def tuned(
    report: Report, name: str, rows: Rows, labels: pd.Series, split: Split
) -> tuple[float, float]:
    """Validation and test accuracy, with the k and the vote that do best on validation."""
    known, truth = labels.iloc[split.train], labels.iloc[split.validation]
    knn = CosineKNN().fit(rows[split.train], known)
    found = knn.neighbors(rows[split.validation], 200)
    curves = {w: votes.accuracy_by_k(found, known, truth, w) for w in votes.WEIGHS_BY_SIMILARITY}
    weights = max(curves, key=lambda w: float(curves[w].max()))
    k, validation = int(curves[weights].argmax()) + 1, float(curves[weights].max())
    knn.set_params(n_neighbors=k, weights=weights)
    test = knn.score(rows[split.test], labels.iloc[split.test])
    report.figure(name, f"k = {k}, {weights}: validation {validation:.4f}, test {test:.4f}")
    return validation, test


def main() -> None:
    report = Report()
    parts = {part.__name__: part for part in (inference, shipped, small, lesson, best)}
    for name in sys.argv[1:] or parts:
        parts[name](report)
    report.finish()


if __name__ == "__main__":
    main()
