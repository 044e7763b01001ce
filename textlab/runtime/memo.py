"""Caches in memory that are bounded in bytes, alone and together, and compute each value once."""

import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from itertools import count
from typing import Any, TypeVar, cast
from weakref import WeakSet, WeakValueDictionary

T = TypeVar("T")

_ENTRY_BYTES = 500
_lock = threading.RLock()
_clock = count()


@dataclass
class _Entry:
    value: Any
    n_bytes: int
    last_use: int


class Memo:
    """Forgets what was used longest ago. Threads that ask for the same key share one result."""

    def __init__(self, megabytes: int, budget: "Budget | None" = None) -> None:
        self.nbytes = 0
        self._limit, self._budget = megabytes * 10**6, budget
        self._entries: OrderedDict[Hashable, _Entry] = OrderedDict()
        self._computing: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()
        if budget:
            with _lock:
                budget._memos.add(self)

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        """The value for `key`, from `compute` if it is not remembered."""
        if (value := self.peek(key)) is None:
            with _lock:
                computing = self._computing.setdefault(key, threading.RLock())
            with computing:
                if (value := self.peek(key)) is None:
                    value = self.keep(key, compute())
        return cast(T, value)

    def peek(self, key: Hashable) -> Any:
        """The value for `key`, or `None`."""
        with _lock:
            if (entry := self._entries.get(key)) is None:
                return None
            self._entries.move_to_end(key)
            entry.last_use = next(_clock)
            return entry.value

    def keep(self, key: Hashable, value: T) -> T:
        """Remember `value`, and return it."""
        entry = _Entry(value, size_of(value) + size_of(key) + _ENTRY_BYTES, next(_clock))
        with _lock:
            old = self._entries.pop(key, None)
            self._entries[key] = entry
            self.nbytes += entry.n_bytes - (old.n_bytes if old else 0)
            while self.nbytes > self._limit and len(self._entries) > 1:
                self._drop_oldest()
            if self._budget:
                self._budget._make_room(sparing=self)
        return value

    def clear(self) -> None:
        """Forget everything."""
        with _lock:
            self._entries.clear()
            self.nbytes = 0

    def _drop_oldest(self) -> int:
        freed = self._entries.popitem(last=False)[1].n_bytes
        self.nbytes -= freed
        return freed


@dataclass(eq=False)
class Hold:
    """Bytes that count against a budget for as long as this object is kept."""

    n_bytes: int


class Budget:
    """Memory shared by memos, which can forget, and holds, which cannot."""

    HELD_SHARE = 2 / 3
    """The rest is always there for memos, or pages would keep losing what they work on."""

    def __init__(self, megabytes: int) -> None:
        self.limit = megabytes * 10**6
        self._memos: WeakSet[Memo] = WeakSet()
        self._holds: WeakSet[Hold] = WeakSet()

    @property
    def used(self) -> int:
        """Bytes, held and remembered."""
        with _lock:
            return self._held() + sum(memo.nbytes for memo in self._memos)

    def hold(self, n_bytes: int) -> Hold:
        """Count these bytes, and have the memos make room for them."""
        with _lock:
            self._holds.add(hold := Hold(n_bytes))
            self._make_room()
            return hold

    def try_to_hold(self, n_bytes: int, instead_of: Hold | None = None) -> Hold | None:
        """A hold if there is room for it once the one that it replaces is given up."""
        with _lock:
            others = self._held() - (instead_of.n_bytes if instead_of else 0)
            if others + n_bytes > self.limit * self.HELD_SHARE:
                return None
            if instead_of:
                instead_of.n_bytes = 0
            return self.hold(n_bytes)

    def _held(self) -> int:
        return sum(hold.n_bytes for hold in self._holds)

    def _make_room(self, sparing: Memo | None = None) -> None:
        """Drop what was used longest ago, but nothing that the page of `sparing` may be using."""
        excess = self.used - self.limit
        while excess > 0 and (memos := [m for m in self._memos if m._entries and m is not sparing]):
            oldest = min(memos, key=lambda memo: next(iter(memo._entries.values())).last_use)
            excess -= oldest._drop_oldest()


def size_of(value: Any, depth: int = 6) -> int:
    """Roughly how many bytes `value` holds. A long collection is judged by a sample."""
    return _size_of(value, depth, set())


def _size_of(value: Any, depth: int, counted: set[int]) -> int:
    if id(value) in counted:
        return 0
    counted.add(id(value))
    if isinstance(size := getattr(value, "nbytes", None), int):
        return size
    if isinstance(value, dict):
        parts = list(value.values())
    elif isinstance(value, list | tuple):
        parts = list(value)
    else:
        parts = [] if callable(value) else list(getattr(value, "__dict__", {}).values())
    sample = parts[:: len(parts) // 50 + 1] if depth else []
    inside = sum(_size_of(part, depth - 1, counted) for part in sample)
    return sys.getsizeof(value) + inside * len(parts) // max(1, len(sample))
