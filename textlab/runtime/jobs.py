"""Long work in worker processes, with a bounded queue, progress and cancel.

A worker is a child interpreter that reads pickled calls from its parent's pipe and from nowhere
else. It runs at low priority, so typing stays quick. One that runs out of work is replaced by a
fresh one, which gives its memory back and leaves no trace of anyone's upload.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, Generic, TypeVar

from textlab.errors import TextlabError
from textlab.i18n import _, language

T = TypeVar("T")

LINGER_SECONDS = 5
"""How long an idle worker is kept, since a page often follows one job with another."""
PRELOADED = ("numba", "textlab.models.nearest", "sklearn.linear_model")
"""What a worker imports while it waits for its first job."""

# A job uses the folders that were set when it was submitted, whenever its worker started.
_FOLDER_VARIABLES = ("TEXTLAB_CACHE", "TEXTLAB_DATA", "TEXTLAB_SENTENCE_MODEL")
# By default glibc and Arrow keep freed memory for reuse, about 100 MB of it in a busy worker.
_THRIFTY = {
    "ARROW_DEFAULT_MEMORY_POOL": "system",
    "MALLOC_ARENA_MAX": "1",
    "MALLOC_MMAP_THRESHOLD_": "1000000",
    "MALLOC_TRIM_THRESHOLD_": "8000000",
}


class Job(Generic[T]):
    """One call of a top-level function that takes a `progress` keyword."""

    def __init__(self, call: Callable[..., T], then: Callable[[T], object] | None) -> None:
        self.progress = 0.0
        self.finished = threading.Event()
        self.cancelled = False
        self.error: Exception | None = None
        self._call: Callable[..., T] | None = call
        self._then = then
        self._language = language.get()
        self._variables = {name: os.environ.get(name, "") for name in _FOLDER_VARIABLES}
        self._worker: subprocess.Popen[bytes] | None = None
        self._value: T

    def result(self) -> T:
        """Wait for the function's value, or raise its error."""
        self.finished.wait()
        if self.error:
            raise self.error.with_traceback(None)
        return self._value

    def _run_in(self, worker: "subprocess.Popen[bytes]") -> None:
        assert worker.stdin and worker.stdout
        try:
            order = self._language, self._variables, self._call
            pickle.dump(order, worker.stdin, pickle.HIGHEST_PROTOCOL)
            worker.stdin.flush()
            while isinstance(message := pickle.load(worker.stdout), float):
                self.progress = message
            self._value, self.error = message
            if self._then and not (self.error or self.cancelled):
                self._then(self._value)
        except Exception:
            worker.kill()
            worker.wait()
            language.set(self._language)
            self.error = TextlabError(_("The work stopped early, perhaps for lack of memory."))

    def _finish(self) -> None:
        self._call = self._then = self._worker = None
        if self.cancelled:
            self.error = TextlabError(_("Cancelled."))
        self.finished.set()


class JobQueue:
    """Runs jobs in the order given, at most `workers` at a time."""

    def __init__(self, workers: int = 2, max_waiting: int = 64) -> None:
        self._free, self._max_waiting = workers, max_waiting
        self._waiting: deque[Job[Any]] = deque()
        self._spare: subprocess.Popen[bytes] | None = None
        self._running: set[Job[Any]] = set()
        self._closed = False
        self._lingering = 0
        self._lock = threading.Condition()

    def submit(self, call: Callable[..., T], then: Callable[[T], object] | None = None) -> Job[T]:
        """Queue `call(progress=...)`; give it its arguments with `functools.partial`.

        `then` is given the result, in this process, before the job counts as finished.
        """
        job = Job(call, then)
        with self._lock:
            if len(self._waiting) >= self._max_waiting:
                raise TextlabError(_("The queue is full. Try again in a minute."))
            self._waiting.append(job)
            self._lock.notify()
            if self._free and len(self._waiting) > self._lingering:
                self._free -= 1
                threading.Thread(target=self._drain, daemon=True).start()
        return job

    def place(self, job: Job[Any]) -> int:
        """1 for the next job to start, and so on; 0 once it has started."""
        with self._lock:
            return self._waiting.index(job) + 1 if job in self._waiting else 0

    def cancel(self, job: Job[Any]) -> None:
        """Stop a job at once, whether it is waiting or running."""
        with self._lock:
            if job in self._waiting:
                self._waiting.remove(job)
                job.cancelled = True
                job._finish()
            elif job._worker:
                job.cancelled = True
                job._worker.kill()

    def warm_up(self) -> None:
        """Have a worker ready, so that the next job need not wait for its imports."""
        with self._lock:
            if not self._closed:
                self._spare = self._spare or _start_worker()

    def close(self) -> None:
        """Stop every job and every worker, for good."""
        with self._lock:
            self._closed, self._max_waiting = True, 0
            for job in [*self._waiting, *self._running]:
                self.cancel(job)
            if self._spare:
                _retire(self._spare)

    def _drain(self) -> None:
        worker = None
        while True:
            with self._lock:
                self._lingering += 1
                self._lock.wait_for(lambda: self._waiting, LINGER_SECONDS if worker else 0)
                self._lingering -= 1
                if not self._waiting:
                    self._free += 1
                    break
                job = self._waiting.popleft()
                if worker is None:
                    worker, self._spare = self._spare or _start_worker(), None
                job._worker = worker
                self._running.add(job)
            job._run_in(worker)
            with self._lock:
                self._running.remove(job)
                job._finish()
            if job.cancelled or worker.poll() is not None:
                _retire(worker)
                worker = None
        if worker:
            _retire(worker)
        self.warm_up()


def _start_worker() -> "subprocess.Popen[bytes]":
    # The parent's own copy of textlab, whether or not that is the installed one.
    home = str(Path(__file__).resolve().parents[2])
    script = (
        "import sys; sys.path.insert(0, sys.argv[1]); from textlab.runtime.jobs import work; work()"
    )
    return subprocess.Popen(
        [sys.executable, "-P", "-c", script, home, *PRELOADED],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=_THRIFTY | dict(os.environ),
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),  # Windows has no nice.
    )


def _retire(worker: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), worker:  # Leaving the block closes the pipes and reaps the process.
        worker.kill()


def work() -> None:
    """A worker's life: answer calls until the parent goes away."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    if hasattr(os, "nice"):
        os.nice(10)
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A stray print must not end up among the answers.
    sending = threading.Lock()

    def send(message: object) -> None:
        with sending:
            try:
                pickle.dump(message, answers, pickle.HIGHEST_PROTOCOL)
                answers.flush()
            except OSError:
                os._exit(0)

    for module in sys.argv[2:]:
        import_module(module)
    calls = os.fdopen(0, "rb")
    while calls.peek(1):
        job_language, variables, call = pickle.load(calls)
        language.set(job_language)
        os.environ.update(variables)
        try:
            send((call(progress=lambda fraction: send(float(fraction))), None))
        except Exception as error:
            send((None, error))
