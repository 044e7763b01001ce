"""Long work on a page: queue it, show its place and progress, and offer to cancel.

Equal requests on built-in data share one job. A job is stopped when the last visitor who waits for
it cancels, asks for something else in its place, or leaves.
"""

import threading
import weakref
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, cast

import streamlit as st

from textlab.i18n import _
from textlab.runtime.arrays import Array
from textlab.runtime.disk_cache import cached_arrays, is_cached
from textlab.runtime.jobs import Job, JobQueue
from textlab.runtime.memo import Memo
from textlab.runtime.threads import silent
from textlab.ui.page import Pending, set_language

T = TypeVar("T")

QUEUE = JobQueue()


class _Claim:
    """Someone's interest in a job, which lasts as long as a session holds this object."""

    def __init__(self, job: Job[Any]) -> None:
        self.job = job
        weakref.finalize(self, QUEUE.cancel, job)


_claims: weakref.WeakValueDictionary[Hashable, _Claim] = weakref.WeakValueDictionary()
_claiming = threading.Lock()


@dataclass(frozen=True)
class Task(Generic[T]):
    """A call for a worker process, whose result `memo` keeps under `key`."""

    memo: Memo
    key: Hashable
    call: Callable[[], Callable[..., T]]
    """Prepares the call only when it is needed, since its arguments may be large."""
    quick: bool = False
    """Too little work to be worth the trip to a worker."""
    disk_key: str | None = None
    """Keeps a result, which must be one array, between runs of the app. Never for users' data."""

    def ready(self) -> T | None:
        """The result, if it can be had without waiting."""
        if (result := self.memo.peek(self.key)) is not None:
            return cast(T, result)
        if self.quick or (self.disk_key and is_cached(self.disk_key)):
            return self._keep(lambda: self.call()(progress=silent))
        return None

    def claim(self) -> _Claim:
        """Start the job, unless an equal one is under way."""
        with _claiming:
            claim = _claims.get(self.key)
        if claim is None or claim.job.error:
            call = self.call()
            with _claiming:
                claim = _claims.get(self.key)
                if claim is None or claim.job.error:
                    claim = _claims[self.key] = _Claim(QUEUE.submit(call))
        return claim

    def wait(self) -> T:
        """The result, however long it takes and with no progress shown."""
        result = self.ready()
        return self.collect(self.claim()) if result is None else result

    def collect(self, claim: _Claim) -> T:
        """Wait for the job, and keep its result."""
        result = claim.job.result()
        return self._keep(lambda: cast(T, result))

    def _keep(self, compute: Callable[[], T]) -> T:
        def through_disk() -> T:
            arrays = cached_arrays(str(self.disk_key), lambda: {"result": cast(Array, compute())})
            return cast(T, arrays["result"])

        return self.memo.get(self.key, through_disk if self.disk_key else compute)


def outcome(slot: str, task: Task[T], label: str) -> T | None:
    """The task's result, or `None` after drawing its progress.

    A visitor has one task in each `slot`, so asking for another gives up the one before.
    """
    slots = st.session_state.setdefault("tasks", {})
    if (result := task.ready()) is not None:
        slots.pop(slot, None)
        return result
    if slot not in slots or slots[slot][0] != task.key:
        slots[slot] = task.key, task.claim()
    claim = slots[slot][1]
    if claim is not None and not claim.job.finished.is_set():
        _progress(slot, label)
        return None
    if claim is None or claim.job.error:
        again = _("Start again: {task}", task=label)
        st.button(again, key=f"again-{slot}", on_click=slots.pop, args=(slot, None))
    return None if claim is None else task.collect(claim)


def required(slot: str, task: Task[T], label: str) -> T:
    """The task's result; until there is one, the page stops here."""
    if (result := outcome(slot, task, label)) is None:
        raise Pending
    return result


def give_up(is_wanted: Callable[[str], bool]) -> None:
    """Let go of this visitor's tasks, except in the slots that are still wanted."""
    slots = st.session_state.setdefault("tasks", {})
    for slot in [slot for slot in slots if not is_wanted(slot)]:
        del slots[slot]


@st.fragment(run_every=0.5)
def _progress(slot: str, label: str) -> None:
    set_language()
    slots = st.session_state["tasks"]
    key, claim = slots.get(slot, (None, None))
    if claim is None or claim.job.finished.is_set():
        st.rerun()
    if place := QUEUE.place(claim.job):
        text = _("{task}: number {place} in the queue", task=label, place=place)
    else:
        text = _("{task}: {done:.0%}", task=label, done=claim.job.progress)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(min(1.0, max(0.0, claim.job.progress)), text)
        st.button(
            _("Cancel"), key=f"cancel-{slot}", on_click=slots.update, args=({slot: (key, None)},)
        )
