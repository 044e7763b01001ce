"""Running pages one at a time, in the order of arrival.

Python runs one thread at a time. Ten runs that share it all end late, and lose time in switching;
in a row, only the last ends late. A slow run holds nobody up for long, as each wait is limited.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


class RunQueue:
    """Each waits for the one before: `length` seconds from its start, and `patience` in all."""

    def __init__(self, length: float = 0.03, patience: float = 3) -> None:
        self._length, self._patience = length, patience
        self._last: tuple[threading.Event, threading.Event] | None = None
        self._lock = threading.Lock()

    @contextmanager
    def in_order(self) -> Iterator[None]:
        """Run the block once those that came before it have ended, or have had their time."""
        deadline = time.monotonic() + self._patience
        started, ended = mine = threading.Event(), threading.Event()
        with self._lock:
            before, self._last = self._last, mine
        if before and before[0].wait(self._patience):
            before[1].wait(min(self._length, deadline - time.monotonic()))
        started.set()
        try:
            yield
        finally:
            ended.set()
