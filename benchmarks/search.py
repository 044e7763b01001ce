"""Cosine search beside scikit-learn, sparse_dot_topn and faiss. Needs `textlab fetch imdb`.

Every side gets all cores, and is timed from raw rows to sorted neighbours, indexing included.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import faiss
import numpy as np
from scipy import sparse
from sklearn.neighbors import NearestNeighbors
from sparse_dot_topn import sp_matmul_topn

from benchmarks.measuring import Report, peak_megabytes, seconds
from textlab import CosineKNN, Embedder, Vectorizer, load_corpus
from textlab.data.splits import shuffled, split_rows
from textlab.runtime.arrays import Floats
from textlab.runtime.threads import THREADS
from textlab.similarity.cosine import Rows
from textlab.similarity.top_k import Neighbors

K = 50


def ours(rows: Rows, queries: Rows) -> Neighbors:
    return CosineKNN(K).fit(rows).neighbors(queries)


def scikit_learn(rows: Rows, queries: Rows, n_jobs: int) -> Neighbors:
    search = NearestNeighbors(n_neighbors=K, metric="cosine", algorithm="brute", n_jobs=n_jobs)
    distances, indices = search.fit(rows).kneighbors(queries)
    return Neighbors(1 - distances, indices)


def against_scikit_learn(report: Report, name: str, rows: Rows, queries: Rows) -> float:
    """Reports speed and agreement, and returns our time."""
    time = seconds(lambda: ours(rows, queries), 5)
    peer = min(seconds(partial(scikit_learn, rows, queries, jobs), 1) for jobs in (1, THREADS))
    report.speedup(f"{name}, scikit-learn", time, peer, 5)
    expected = scikit_learn(rows, queries[:500], 1).similarities
    gap = np.abs(ours(rows, queries[:500]).similarities - expected).max()
    report.figure("  largest difference in similarity", f"{gap:.1e}", "under 1e-5", gap < 1e-5)
    return time


def flat_index(rows: Floats, queries: Floats) -> Neighbors:
    rows, queries = rows.copy(), queries.copy()
    faiss.normalize_L2(rows)
    faiss.normalize_L2(queries)
    index = faiss.IndexFlatIP(rows.shape[1])
    index.add(rows)
    return Neighbors(*index.search(queries, K))


def against_faiss(report: Report, size: int) -> None:
    """An exact search does the same work on any numbers, so these are random."""
    faiss.omp_set_num_threads(THREADS)
    vectors = np.random.default_rng(size).standard_normal((43_000, size), np.float32)
    rows, queries = vectors[:40_000], vectors[40_000:]
    time, peer = (seconds(partial(search, rows, queries), 5) for search in (ours, flat_index))
    report.speedup(f"{size} dimensions, 3,000 × 40,000, faiss", time, peer, 1.2)
    gap = np.abs(ours(rows, queries).similarities - flat_index(rows, queries).similarities).max()
    report.figure("  largest difference in similarity", f"{gap:.1e}", "under 1e-5", gap < 1e-5)


def saved_search(folder: Path) -> Callable[[], object]:
    rows, queries = (sparse.load_npz(folder / f"{name}.npz") for name in ("rows", "queries"))
    ours(rows[:100], queries[:1])
    return lambda: ours(rows, queries)


def main() -> None:
    report = Report()
    for size in (100, 384):
        against_faiss(report, size)
    frame = load_corpus("imdb")
    time = seconds(lambda: split_rows(frame["text"], frame["label"]))
    report.figure("split 50,000 reviews", f"{time:.3f} s")

    frame = frame.iloc[shuffled(len(frame), 0)]
    train, test = (frame["text"][frame["split"] == part] for part in ("train", "test"))
    vectorizer = Vectorizer("tfidf-sklearn", dtype=np.float32)
    rows, all_queries = vectorizer.fit_transform(train), vectorizer.transform(test)
    queries = all_queries[:5_000]
    name = "TF-IDF 5,000 × 25,000"
    time = against_scikit_learn(report, name, rows, queries)
    peer = seconds(lambda: sp_matmul_topn(queries, rows.T.tocsr(), K, sort=True, n_threads=THREADS))
    report.speedup(f"{name}, sparse_dot_topn", time, peer, 2)

    knn, query = CosineKNN(K).fit(rows[:20_000]), queries[:1]
    time = seconds(lambda: knn.neighbors(query), 50) * 1000
    report.figure("one review against 20,000", f"{time:.2f} ms", "under 3 ms", time < 3)

    with TemporaryDirectory() as folder:
        sparse.save_npz(Path(folder, "rows.npz"), rows, compressed=False)
        sparse.save_npz(Path(folder, "queries.npz"), all_queries, compressed=False)
        peak = peak_megabytes(saved_search, Path(folder))
    report.figure("memory, TF-IDF 25,000 × 25,000", f"{peak:.0f} MB", "under 1 GB", peak < 1000)

    vectors = Embedder.pretrained("dm").transform(frame["text"].iloc[:45_000])
    against_scikit_learn(report, "PV-DM 5,000 × 40,000", vectors[:40_000], vectors[40_000:])
    report.finish()


if __name__ == "__main__":
    main()
