"""A class on one computer, over the real WebSocket on loopback.

    python -m benchmarks.load [typing] [heavy] [arrival] [memory] [uploads] [largest] [hall] [start]

With no name it runs them all, in under ten minutes. The simulated browsers share the cores with
the server. They fetch and parse what a browser does, but draw nothing.
"""

import argparse
import asyncio
import secrets
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from benchmarks.classroom import heavy_work, servers
from benchmarks.classroom.servers import Server
from benchmarks.classroom.students import MAX_SECONDS, Lesson, teach
from benchmarks.measuring import Report
from textlab.server import visitors
from textlab.server.join_code import COOKIE, VARIABLE, ticket_for
from textlab.ui.workspace import MEMORY

CLASS = 60
LIMIT = 0.25
SECONDS = 20
GRACE = 4
"""How long a session outlives its connection here, in place of two minutes."""

_CODE = secrets.token_hex(8)
_COOKIE = f"{COOKIE}={ticket_for(_CODE)}"


@contextmanager
def warm_server() -> Iterator[Server]:
    """textlab behind its join code, once it has finished warming up."""
    settings = {VARIABLE: _CODE, "STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": str(GRACE)}
    with servers.textlab(**settings) as server:
        server.wait_until_warm()
        yield server


def typing(report: Report) -> None:
    """Sixty students who each edit once a second, and the same on the plain page."""
    with warm_server() as server:
        ours = asyncio.run(teach(server.port, CLASS, SECONDS, _COOKIE))
    _latency(report, f"{CLASS} typing", ours, LIMIT)
    with servers.plain_page() as server:
        asyncio.run(teach(server.port, 1, 2, links=["/"], arrival=0))
        peer = asyncio.run(teach(server.port, CLASS, SECONDS, links=["/"]))
    report.figure("the plain page", _summary(peer))
    report.speedup("p95 against the plain page", ours.percentile(95), peer.percentile(95), 20)


def heavy(report: Report) -> None:
    """The same class, for as long as a forest trains and 50,000 rows are classified."""
    table, took = heavy_work.reviews(50_000), []

    async def timed(name: str, work: Awaitable[None]) -> None:
        start = time.perf_counter()
        await work
        took.append(f"{name} {time.perf_counter() - start:.0f} s")

    async def both() -> None:
        await asyncio.gather(
            timed("forest", heavy_work.train_forest(server.port, _COOKIE)),
            timed("file", heavy_work.classify(server.port, _COOKIE, table)),
        )

    with warm_server() as server, server.watching_memory() as megabytes:
        lesson = asyncio.run(teach(server.port, CLASS, MAX_SECONDS, _COOKIE, meanwhile=both))
    _latency(report, f"{CLASS} typing beside a forest and 50,000 rows", lesson, 1)
    report.figure("the two jobs", ", ".join(took))
    _memory(report, "peak memory meanwhile, with workers", max(megabytes))


def arrival(report: Report) -> None:
    """Sixty students with empty browser caches, within ten seconds."""
    with warm_server() as server:
        lesson = asyncio.run(teach(server.port, CLASS, 0, _COOKIE, arrival=10))
    slowest, seen = max(lesson.first_charts), len(lesson.first_charts)
    report.figure(
        f"{CLASS} arriving within 10 s: first chart",
        f"{seen} saw it, the slowest after {slowest:.2f} s",
        "all within 5 s",
        seen == CLASS and slowest <= 5 and not lesson.errors,
    )


def memory(report: Report) -> None:
    """Five classes, one after another. In each, one student also classifies a file."""
    after, errors, table = [], [], heavy_work.reviews(5_000)
    with warm_server() as server, server.watching_memory() as megabytes:
        for _ in range(5):
            errors += asyncio.run(teach(server.port, CLASS, 5, _COOKIE, arrival=2)).errors
            asyncio.run(heavy_work.classify(server.port, _COOKIE, table))
            time.sleep(GRACE * 1.5)
            after.append(server.megabytes())
    _memory(report, "peak memory over five classes, with workers", max(megabytes))
    measured = ", ".join(f"{each:.0f}" for each in after) + f" MB; {len(errors)} errors"
    is_level = after[-1] <= 1.1 * after[0] and not errors
    report.figure("after each class has left", measured, "the last within 10%", is_level)


def uploads(report: Report) -> None:
    """Twenty visitors who each upload 198 MB, four at a time, while ten students type."""
    table = heavy_work.reviews(150_000)[: 198 * 10**6].rpartition(b"\n")[0]
    accepted = []

    async def upload_in_turn(first: int) -> None:
        for visitor in range(first, 20, 4):
            cookie = f"{_COOKIE}; {visitors.COOKIE}={visitor}"
            accepted.append(await heavy_work.upload(server.port, cookie, table))

    with warm_server() as server, server.watching_memory() as megabytes:
        idle, own = server.process.memory_info().rss / 1e6, []

        async def everyone() -> None:
            uploading = asyncio.gather(*map(upload_in_turn, range(4)))
            while not uploading.done():
                own.append(server.process.memory_info().rss / 1e6)
                await asyncio.sleep(0.05)
            await uploading

        lesson = asyncio.run(
            teach(server.port, 10, MAX_SECONDS, _COOKIE, arrival=1, meanwhile=everyone)
        )
    budget, growth = MEMORY.limit / 1e6, max(own) - idle
    report.figure("uploads of 198 MB", f"{sum(accepted)} taken, {accepted.count(False)} refused")
    report.figure("the server grew by", f"{growth:,.0f} MB", f"{budget:,.0f} MB", growth <= budget)
    report.figure("peak memory with workers", f"{max(megabytes):,.0f} MB")
    _latency(report, "10 typing meanwhile", lesson, 1)


def largest(report: Report) -> None:
    """Ever larger classes, until one is too slow."""
    held = 0
    with warm_server() as server:
        for students in range(60, 301, 15):
            lesson = asyncio.run(teach(server.port, students, 15, _COOKIE))
            report.figure(f"{students} typing", _summary(lesson))
            if lesson.errors or lesson.percentile(95) > LIMIT:
                break
            held = students
            time.sleep(GRACE * 1.5)
    report.figure("largest class with p95 under 250 ms", str(held), "150", held >= 150)


def hall(report: Report) -> None:
    """150 students, half on each of two processes, as a proxy would seat them."""

    async def both(*ports: int) -> list[Lesson]:
        return await asyncio.gather(*(teach(port, 75, SECONDS, _COOKIE) for port in ports))

    with warm_server() as first, warm_server() as second:
        a, b = asyncio.run(both(first.port, second.port))
    lesson = Lesson(edits=a.edits + b.edits, errors=a.errors + b.errors)
    _latency(report, "150 typing on two processes", lesson, LIMIT)


def start(report: Report) -> None:
    """From the command to the first chart, with nothing in textlab's or numba's cache."""
    with tempfile.TemporaryDirectory() as empty:
        began = time.perf_counter()
        with servers.textlab(TEXTLAB_CACHE=empty, NUMBA_CACHE_DIR=empty) as server:
            lesson = asyncio.run(teach(server.port, 1, 0, arrival=0))
            took = lesson.last_seated - began
    is_quick = took <= 10 and not lesson.errors
    report.figure("first chart after a cold start", f"{took:.1f} s", "within 10 s", is_quick)


def _summary(lesson: Lesson) -> str:
    for error in lesson.errors[:3]:
        print("  ", error)
    p50, p95 = (f"{lesson.percentile(share) * 1000:,.0f} ms" for share in (50, 95))
    return f"p50 {p50}, p95 {p95}, {len(lesson.edits)} edits, {len(lesson.errors)} errors"


def _latency(report: Report, name: str, lesson: Lesson, limit: float) -> None:
    met = lesson.percentile(95) <= limit and not lesson.errors
    report.figure(name, _summary(lesson), f"no errors, p95 at most {limit * 1000:,.0f} ms", met)


def _memory(report: Report, name: str, megabytes: float) -> None:
    report.figure(name, f"{megabytes:,.0f} MB", "under 2 GB", megabytes < 2000)


SCENARIOS: dict[str, Callable[[Report], None]] = {
    run.__name__: run for run in (start, typing, heavy, arrival, memory, uploads, largest, hall)
}


def main() -> None:
    """Run the scenarios that are named, or all."""
    parser = argparse.ArgumentParser(description="Load benchmark.")
    parser.add_argument("names", nargs="*", metavar="|".join(SCENARIOS))
    names, report = parser.parse_args().names or list(SCENARIOS), Report()
    if unknown := set(names) - set(SCENARIOS):
        parser.error(f"unknown scenario: {', '.join(unknown)}")
    for name in names:
        SCENARIOS[name](report)
    report.finish()


if __name__ == "__main__":
    main()
