"""`TopicModel` beside BERTopic, how it scales, and how soon Tag shows the next row.

    python -m benchmarks.topics banking77.parquet --peer-python /path/to/python

The file has the columns `text`, `label` and `split`. The peer's interpreter needs `bertopic`.
"""

import argparse
import json
import multiprocessing
import re
import resource
import statistics
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pandas as pd
from playwright.sync_api import FilePayload

from benchmarks.chromium import chromium, settle
from benchmarks.classroom import servers
from benchmarks.measuring import Report
from textlab import SentenceEncoder, TopicModel, load_corpus
from textlab.vectors.sentences.download import REPOSITORY

_PRESS_AND_WAIT = """(key) => new Promise((done) => {
  const row = () => document.querySelector(".tl-to-label")?.dataset.row;
  const [before, start] = [row(), performance.now()];
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const look = () =>
    row() !== before ? done(performance.now() - start) : requestAnimationFrame(look);
  look();
})"""


def fitting(texts: list[str], runs: int) -> tuple[list[float], int, float]:
    """In a fresh process: each run's seconds, the number of topics, and the peak memory in MB."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_fit, texts, runs).result()


def _fit(texts: list[str], runs: int) -> tuple[list[float], int, float]:
    SentenceEncoder().transform(["Loads the model."])
    times = []
    for _run in range(runs):
        start = time.perf_counter()
        model = TopicModel(sentences=True).fit(texts)
        times.append(time.perf_counter() - start)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return times, len(model.topics_), peak / (1e6 if sys.platform == "darwin" else 1e3)


def beside_bertopic(report: Report, rows: pd.DataFrame, python: str) -> None:
    """From texts to topics. A first run includes what each process compiles, as users meet it."""
    from sklearn.metrics import adjusted_mutual_info_score

    texts = rows["text"].tolist()
    ours = fitting(texts, 2)[0]
    script, question = Path(__file__).with_name("bertopic_peer.py"), [REPOSITORY, texts]
    answer = subprocess.check_output([python, "-P", script], input=json.dumps(question), text=True)
    theirs, topics = json.loads(answer.splitlines()[-1])
    for run, own, peer in zip(("first", "second"), ours, theirs, strict=True):
        report.speedup(f"{len(texts):,} texts to topics, {run} run", own, peer, 4)
    agreement = adjusted_mutual_info_score(rows["label"], topics)
    measured = f"{agreement:.3f}, {topics.count(-1) / len(topics):.0%} left as outliers"
    report.figure("BERTopic's adjusted mutual information", measured)


def scaling(report: Report, n: int) -> None:
    """Sentences of film reviews, since banking77 has too few rows."""
    reviews = load_corpus("imdb-train")["text"].sample(n // 2, random_state=0)
    split = (part for text in reviews for part in re.split(r"(?<=[.!?]) ", text))
    sentences = pd.Series(sorted({part for part in split if 30 < len(part) < 120}))
    texts = sentences.sample(n, random_state=0).tolist()
    (*_first, small), few, _peak = fitting(texts[: n // 10], 2)
    (large,), many, peak = fitting(texts, 1)
    measured = f"{small:.3g} s to {large:.3g} s, {large / small:.1f}×"
    report.figure(f"{n // 10:,} to {n:,} rows", measured, "at most 15×", large <= 15 * small)
    report.figure(f"peak memory, {n:,} rows", f"{peak:.0f} MB", "under 2 GB", peak < 2000)
    report.figure(
        "topics by default", f"{few} and {many}", "5 to 30", {few, many} <= {*range(5, 31)}
    )


def next_row(report: Report, rows: pd.DataFrame, presses: int) -> None:
    """In a browser, from a key to the next row, with all the labels' names as categories."""
    file = FilePayload(name="a.csv", mimeType="text/csv", buffer=rows["text"].to_csv().encode())
    with servers.textlab(TEXTLAB_WARM_UP="0") as server, chromium() as browser:
        page = browser.new_page()
        page.goto(f"http://localhost:{server.port}/your-file")
        page.locator("input[type=file]").first.set_input_files(file)
        page.get_by_text(f"Texts: {len(rows):,}.").wait_for(timeout=180_000)
        page.get_by_role("link", name="Tag", exact=True).click()
        page.get_by_label("Categories, one on each line").fill("\n".join(rows["label"].unique()))
        page.get_by_role("button", name="Use these categories").click()
        page.locator(".tl-to-label").wait_for(timeout=300_000)
        times = []
        for _press in range(presses):
            settle(page)
            times.append(page.evaluate(_PRESS_AND_WAIT, "1"))
    middle, high = statistics.median(times), statistics.quantiles(times, n=10)[-1]
    name = f"next row of {len(rows):,}, {rows['label'].nunique()} categories"
    measured = f"median {middle:.0f} ms, 9 in 10 within {high:.0f} ms"
    report.figure(name, measured, "within 200 ms", high <= 200)


def main() -> None:
    """Every part, or those named."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("banking77", type=Path)
    parser.add_argument("--peer-python", default=sys.executable, help="has bertopic installed")
    parser.add_argument("--only", choices=["peer", "scaling", "next-row"])
    parser.add_argument("--scale", type=float, default=1, help="a share of the rows, for a trial")
    options, report = parser.parse_args(), Report()
    rows = pd.read_parquet(options.banking77).sample(frac=options.scale, random_state=0)
    if options.only in (None, "peer"):
        beside_bertopic(report, rows[rows["split"] == "test"], options.peer_python)
    if options.only in (None, "scaling"):
        scaling(report, round(20_000 * options.scale))
    if options.only in (None, "next-row"):
        next_row(report, rows[rows["split"] == "train"], max(10, round(70 * options.scale)))
    report.finish()


if __name__ == "__main__":
    main()
