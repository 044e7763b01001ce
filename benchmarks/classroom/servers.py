"""Starting a server for a measurement, watching it, and stopping it."""

import os
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

import psutil

from textlab.server.gate import HEALTH
from textlab.server.network import LOOPBACK

TEXTLAB = [sys.executable, "-c", "from textlab.cli import main; main()", "serve"]


@dataclass(frozen=True)
class Server:
    """A running server, with its workers."""

    process: psutil.Popen
    port: int

    def megabytes(self) -> float:
        """Resident memory, summed over the processes."""
        return self._sum(lambda process: process.memory_info().rss) / 1e6

    def cpu_seconds(self) -> float:
        """Processor time so far, of the processes that are alive."""
        return self._sum(lambda process: sum(process.cpu_times()[:2]))

    @contextmanager
    def watching_memory(self) -> Iterator[list[float]]:
        """Readings of `megabytes`, five a second while the block runs."""
        readings, done = [self.megabytes()], threading.Event()

        def watch() -> None:
            while not done.wait(0.2):
                readings.append(self.megabytes())

        threading.Thread(target=watch, daemon=True).start()
        try:
            yield readings
        finally:
            done.set()

    def wait_until_warm(self, timeout: float = 600) -> None:
        """The warm-up ends by starting a spare worker, and then nothing happens."""
        deadline, before = time.monotonic() + timeout, -1.0
        while abs((now := self.cpu_seconds()) - before) > 0.05 or not self.process.children():
            if time.monotonic() > deadline:
                raise TimeoutError("the server is still busy")
            before = now
            time.sleep(2)

    def _sum(self, gauge: Callable[[psutil.Process], float]) -> float:
        total = 0.0
        for process in (self.process, *self.process.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += gauge(process)
        return total


def textlab(*options: str, **environment: str) -> AbstractContextManager[Server]:
    """`textlab serve`."""
    return _running([*TEXTLAB, *options, "--port"], environment)


def plain_page() -> AbstractContextManager[Server]:
    """The peer. Its settings are Streamlit's defaults, except those that reach outside."""
    script = str(Path(__file__).with_name("plain_page.py"))
    quiet = ["--browser.gatherUsageStats=false", "--browser.serverAddress=localhost"]
    command = [sys.executable, "-m", "streamlit", "run", script, *quiet, "--logger.level=error"]
    return _running([*command, "--server.port"], {})


def free_port() -> int:
    """A port that was free a moment ago."""
    with socket.create_server((LOOPBACK, 0)) as trial:
        return int(trial.getsockname()[1])


@contextmanager
def _running(command: Sequence[str], environment: dict[str, str]) -> Iterator[Server]:
    port = free_port()
    private = {"STREAMLIT_SERVER_HEADLESS": "true", "STREAMLIT_SERVER_ADDRESS": LOOPBACK}
    process = psutil.Popen(
        [*command, str(port)],
        env=os.environ | private | environment,
        stdout=subprocess.DEVNULL,
        cwd=Path(__file__).parent,  # Away from textlab's settings, which the peer must not get.
    )
    try:
        deadline = time.monotonic() + 90
        while not _is_up(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError("the server did not start")
            time.sleep(0.05)
        yield Server(process, port)
    finally:
        with suppress(psutil.NoSuchProcess):
            process.terminate()
            if psutil.wait_procs([process], timeout=5)[1]:
                process.kill()


def _is_up(port: int) -> bool:
    with suppress(OSError), closing(HTTPConnection(LOOPBACK, port, timeout=60)) as connection:
        connection.request("GET", HEALTH)
        return connection.getresponse().status == 200
    return False
