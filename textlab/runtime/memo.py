"""A cache in memory that is bounded in bytes and computes each value once."""

import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

T = TypeVar("T")

_ENTRY_BYTES = 500


class Memo:
    """Forgets what was used longest ago. Threads that ask for the same key share one result."""

    def __init__(self, megabytes: int) -> None:
        self._budget, self._used = megabytes * 10**6, 0
        self._entries: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._computing: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()
        self._lock = threading.Lock()

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        """The value for `key`, from `compute` if it is not remembered."""
        if (value := self.peek(key)) is None:
            with self._lock:
                computing = self._computing.setdefault(key, threading.RLock())
            with computing:
                if (value := self.peek(key)) is None:
                    value = self.keep(key, compute())
        return cast(T, value)

    def peek(self, key: Hashable) -> Any:
        """The value for `key`, or `None`."""
        with self._lock:
            if key not in self._entries:
                return None
            self._entries.move_to_end(key)
            return self._entries[key][0]

    def keep(self, key: Hashable, value: T) -> T:
        """Remember `value`, and return it."""
        size = size_of(value) + size_of(key) + _ENTRY_BYTES
        with self._lock:
            self._used += size - self._entries.pop(key, (None, 0))[1]
            self._entries[key] = value, size
            while self._used > self._budget and len(self._entries) > 1:
                self._used -= self._entries.popitem(last=False)[1][1]
        return value


def size_of(value: Any, depth: int = 6) -> int:
    """Roughly how many bytes `value` holds. A long collection is judged by a sample."""
    if isinstance(size := getattr(value, "nbytes", None), int):
        return size
    if isinstance(value, dict):
        parts = list(value.values())
    elif isinstance(value, list | tuple):
        parts = list(value)
    else:
        parts = [] if callable(value) else list(getattr(value, "__dict__", {}).values())
    sample = parts[:: len(parts) // 50 + 1] if depth else []
    inside = sum(size_of(part, depth - 1) for part in sample) * len(parts) // max(1, len(sample))
    return sys.getsizeof(value) + inside
