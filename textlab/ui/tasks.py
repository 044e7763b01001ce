"""Long work on a page: queue it, show its place and progress, and offer to cancel.

Equal requests on built-in data share one job. A job is stopped when the last visitor who waits for
it cancels, asks for something else in its place, or removes what it works on. A visitor's jobs are
in their workspace, so a reload joins them again.
"""

import threading
import weakref
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar, cast

import streamlit as st

from textlab.i18n import _
from textlab.runtime.arrays import Array
from textlab.runtime.disk_cache import cached_arrays, is_cached
from textlab.runtime.jobs import Job, JobQueue
from textlab.runtime.memo import Memo
from textlab.runtime.threads import silent
from textlab.ui.page import Pending, set_language
from textlab.ui.workspace import workspace

T = TypeVar("T")

QUEUE = JobQueue()


class _Claim:
    """Someone's interest in a job, which lasts as long as a workspace holds this object."""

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
                    claim = _claims[self.key] = _Claim(QUEUE.submit(call, self._keep_result))
        return claim

    def wait(self) -> T:
        """The result, however long it takes and with no progress shown."""
        result = self.ready()
        return self.collect(self.claim()) if result is None else result

    def collect(self, claim: _Claim) -> T:
        """Wait for the job, and keep its result."""
        return self._keep_result(claim.job.result())

    def _keep_result(self, result: T) -> T:
        return self._keep(lambda: result)

    def _keep(self, compute: Callable[[], T]) -> T:
        def through_disk() -> T:
            arrays = cached_arrays(str(self.disk_key), lambda: {"result": cast(Array, compute())})
            return cast(T, arrays["result"])

        return self.memo.get(self.key, through_disk if self.disk_key else compute)


@dataclass(frozen=True)
class Slot:
    """A visitor's wait for a task. Once they have cancelled it, there is no `claim`."""

    key: Hashable
    memo: Memo
    claim: _Claim | None

    @property
    def is_running(self) -> bool:
        """Whether the job is queued or under way."""
        return self.claim is not None and not self.claim.job.finished.is_set()

    @property
    def is_queued(self) -> bool:
        """Whether the job has yet to start."""
        return self.claim is not None and QUEUE.place(self.claim.job) > 0

    @property
    def is_done(self) -> bool:
        """Whether the job has left its result in the memo."""
        return self.claim is not None and not self.is_running and not self.claim.job.error


def outcome(slot: str, task: Task[T], label: str) -> T | None:
    """The task's result, or `None` after drawing its progress.

    A visitor has one task in each `slot`, so asking for another gives up the one before.
    """
    slots = workspace().tasks
    if (result := task.ready()) is not None:
        if (waiting := slots.get(slot)) and waiting.key == task.key:
            slots.pop(slot, None)
        return result
    if (waiting := slots.get(slot)) is None or waiting.key != task.key:
        waiting = slots[slot] = Slot(task.key, task.memo, task.claim())
    if waiting.is_running:
        _progress(slot, label)
        return None
    if not waiting.is_done:
        again = _("Start again: {task}", task=label)
        if st.button(again, key=f"again-{slot}"):
            slots[slot] = replace(waiting, claim=task.claim())
            st.rerun()
    return None if waiting.claim is None else task.collect(waiting.claim)


def required(slot: str, task: Task[T], label: str) -> T:
    """The task's result; until there is one, the page stops here."""
    if (result := outcome(slot, task, label)) is None:
        raise Pending
    return result


def give_up(is_wanted: Callable[[str], bool]) -> None:
    """Let go of this visitor's tasks, except in the slots that are still wanted."""
    slots = workspace().tasks
    for slot in [slot for slot in list(slots) if not is_wanted(slot)]:
        slots.pop(slot, None)


@st.fragment(run_every=0.5)
def _progress(slot: str, label: str) -> None:
    set_language()
    waiting = workspace().tasks.get(slot)
    if waiting is None or waiting.claim is None or not waiting.is_running:
        st.rerun()
    job = waiting.claim.job
    if place := QUEUE.place(job):
        text = _("{task}: number {place} in the queue", task=label, place=place)
    else:
        text = _("{task}: {done:.0%}", task=label, done=job.progress)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(min(1.0, max(0.0, job.progress)), text)
        st.button(_("Cancel"), key=f"cancel-{slot}", on_click=_cancel, args=(slot,))


def _cancel(slot: str) -> None:
    slots = workspace().tasks
    if waiting := slots.get(slot):
        slots[slot] = replace(waiting, claim=None)
