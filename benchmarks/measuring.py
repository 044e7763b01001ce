"""What every benchmark needs: a clock, a memory gauge and a table of targets."""

import multiprocessing
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any

import psutil


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The best of `repeats` runs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def peak_megabytes(prepare: Callable[..., Callable[[], object]], *arguments: Any) -> float:
    """How far resident memory rises, in a fresh process, while `prepare(*arguments)()` runs.

    What `prepare` itself loads (imports, inputs) is not counted.
    """
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_rise, prepare, arguments).result()


def _rise(prepare: Callable[..., Callable[[], object]], arguments: tuple[Any, ...]) -> float:
    worker = threading.Thread(target=prepare(*arguments))
    process = psutil.Process()
    before = peak = process.memory_info().rss
    worker.start()
    while worker.is_alive():
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.001)
    return float(peak - before) / 1e6


class Report:
    """Prints each figure beside its target; `finish` exits with 1 if one was missed."""

    def __init__(self) -> None:
        self.missed = 0

    def figure(self, name: str, measured: str, target: str = "", met: bool = True) -> None:
        """One line of the table."""
        self.missed += not met
        verdict = f"{'met' if met else 'MISSED'}: {target}" if target else ""
        print(f"{name:<50} {measured:<52} {verdict}", flush=True)

    def speedup(self, name: str, ours: float, peer: float, at_least: float) -> None:
        """Two times in seconds, and their ratio."""
        measured = f"{ours:.3g} s against {peer:.3g} s, {peer / ours:.1f}×"
        self.figure(name, measured, f"at least {at_least:g}×", peer / ours >= at_least)

    def finish(self) -> None:
        """End the run."""
        sys.exit(1 if self.missed else 0)
