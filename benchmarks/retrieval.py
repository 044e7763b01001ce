"""SearchIndex beside bm25s, byte-pair merges, and the Search page in a browser.

Name the parts to run (`speed`, `merges`, `page`, `cranfield`), or none for all. The last needs the
sentence model, and `cranfield.json` in the data folder; docs/search.md describes that file.
"""

import json
import statistics
import sys
from collections.abc import Sequence
from functools import partial
from typing import Any

import bm25s
import numpy as np
import Stemmer

from benchmarks.chromium import chromium
from benchmarks.classroom import servers
from benchmarks.measuring import Report, seconds
from benchmarks.pages import first_draw, key_to_picture
from textlab import BytePairEncoder, SearchIndex, load_corpus
from textlab.runtime.locations import data_folder
from textlab.runtime.threads import THREADS
from textlab.similarity.inverted_index import InvertedIndex
from textlab.similarity.relevance import judge
from textlab.similarity.scorings import ByMeaning, ByWords, Hybrid, weightings_of

K = 10
N_QUERIES, QUERY_WORDS = 2_000, 6
N_MERGES = 1_000


def peer_index(texts: Sequence[str], backend: str = "numpy", **cleaning: Any) -> Any:
    index = bm25s.BM25(method="lucene", backend=backend)
    index.index(bm25s.tokenize(texts, show_progress=False, **cleaning), show_progress=False)
    return index


def peer_search(index: Any, queries: Sequence[str], threads: int = 0, **cleaning: Any) -> Any:
    tokens = bm25s.tokenize(queries, return_ids=False, show_progress=False, **cleaning)
    return index.retrieve(tokens, k=K, n_threads=threads, show_progress=False).documents


def runs_of_words(texts: Sequence[str]) -> list[str]:
    """Queries: a few words in a row from random texts."""
    random, queries = np.random.default_rng(0), []
    for row in random.integers(len(texts), size=N_QUERIES):
        words = texts[row].split()
        start = random.integers(max(1, len(words) - QUERY_WORDS))
        queries.append(" ".join(words[start : start + QUERY_WORDS]))
    return queries


def speed(report: Report) -> None:
    """From raw strings to ranked rows. bm25s removes its stop words, and textlab keeps them."""
    texts = load_corpus("imdb-train")["text"].tolist()
    queries, index = runs_of_words(texts), SearchIndex().fit(texts)
    ours, peer = seconds(lambda: SearchIndex().fit(texts)), seconds(lambda: peer_index(texts), 2)
    report.speedup(f"index {len(texts):,} reviews, bm25s", ours, peer, 5)

    ours = seconds(lambda: index.search(queries, K), 5)
    for backend, at_least in (("numpy", 2), ("numba", 1)):
        search = partial(peer_search, peer_index(texts, backend), queries)
        peer = min(seconds(partial(search, threads)) for threads in (0, THREADS))
        report.speedup(f"{len(queries):,} queries, bm25s with {backend}", ours, peer, at_least)


def merges(report: Report) -> None:
    texts = load_corpus("imdb-train")["text"].tolist()
    ours = seconds(lambda: BytePairEncoder(N_MERGES).fit(texts))
    report.figure(f"{N_MERGES:,} merges on imdb-train", f"{ours:.2f} s", "under 5 s", ours < 5)


def page(report: Report) -> None:
    with chromium() as browser, servers.textlab(TEXTLAB_WARM_UP="0") as server:
        tab = browser.new_page(viewport={"width": 1366, "height": 768})
        first_draw(tab, f"http://localhost:{server.port}/search?corpus=imdb-train")
        took = 1000 * key_to_picture(tab, ".tl-query", "Your query")
    report.figure("key to results, IMDB", f"{took:.0f} ms", "at most 100 ms", took <= 100)


def cranfield(report: Report) -> None:
    collection = json.loads((data_folder() / "cranfield.json").read_text(encoding="utf-8"))
    texts, queries = collection["documents"], [query["text"] for query in collection["queries"]]

    def add(name: str, rankings: Any, at_least: float = 0) -> None:
        pairs = zip(rankings, collection["queries"], strict=True)
        ndcg = statistics.mean(judge(rows, query["relevant"], K).ndcg for rows, query in pairs)
        target = f"at least {at_least}" if at_least else ""
        report.figure(f"nDCG@{K}, {name}", f"{ndcg:.4f}", target, ndcg >= at_least)

    stemmer = Stemmer.Stemmer("english")
    peer = peer_index(texts, stemmer=stemmer)
    add("bm25s, stems, stop words", peer_search(peer, queries, stemmer=stemmer))
    meaning = SearchIndex("sentences").fit(texts).scoring_
    assert isinstance(meaning, ByMeaning)
    add("sentences", meaning.best(queries, K).indices)
    for name, stem, stop_words, targets in (
        ("whole words", None, None, (0, 0)),
        ("stems", "english", None, (0, 0)),
        ("stems, stop words", "english", "english", (0.38, 0.405)),
    ):
        index = InvertedIndex(texts, stop_words, stem)
        bm25, smart = (ByWords(index, *weightings_of(scoring)) for scoring in ("bm25", "lnc.ltc"))
        add(f"bm25, {name}", bm25.best(queries, K).indices, targets[0])
        add(f"lnc.ltc, {name}", smart.best(queries, K).indices)
        add(f"hybrid, {name}", Hybrid(bm25, meaning).best(queries, K).indices, targets[1])


def main() -> None:
    report, parts = Report(), {part.__name__: part for part in (speed, merges, page, cranfield)}
    for name in sys.argv[1:] or parts:
        parts[name](report)
    report.finish()


if __name__ == "__main__":
    main()
