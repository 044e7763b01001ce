"""Work in blocks on all cores, and its progress."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from typing import TypeVar

Block = TypeVar("Block")
Result = TypeVar("Result")

Progress = Callable[[float], None]
"""Is told the fraction of the work that is done."""

THREADS = min(
    8, len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
)


def silent(fraction: float) -> None:
    """The progress that nobody watches."""


def stage(progress: Progress, start: float, end: float) -> Progress:
    """The progress of one stage, which covers `start` to `end` of the whole."""
    return lambda fraction: progress(start + fraction * (end - start))


def map_blocks(
    work: Callable[[Block], Result], blocks: Sequence[Block], progress: Progress = silent
) -> list[Result]:
    """`work` on each block, on all cores, with the results in order."""
    results = []
    # Threads cost more to start than one sentence takes.
    with ThreadPoolExecutor(THREADS) if len(blocks) > 1 else nullcontext() as pool:
        for result in (pool.map if pool else map)(work, blocks):
            results.append(result)
            progress(len(results) / len(blocks))
    return results
