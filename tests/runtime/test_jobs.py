import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest

from textlab import TextlabError
from textlab.runtime import jobs
from textlab.runtime.jobs import JobQueue
from textlab.runtime.memo import Memo


class Script:
    """A call that any interpreter can unpickle, without importing this file."""

    def __init__(self, body):
        self.body = body

    def __reduce__(self):
        return eval, (f"lambda progress: {self.body}", {})


FOREVER = Script("(progress(0.5), __import__('time').sleep(60))")


@pytest.fixture(autouse=True)
def bare_workers(monkeypatch):
    monkeypatch.setattr(jobs, "PRELOADED", ())


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_work_runs_in_another_process_and_may_print():
    job = JobQueue().submit(Script("(print('noise'), __import__('os').getpid())[1]"))
    assert job.result() != os.getpid()


def test_an_error_reaches_the_caller():
    from textlab.data.fetching import fetch

    with pytest.raises(TextlabError, match="Unknown corpus"):
        JobQueue().submit(partial(fetch, "nothing")).result()


def test_places_a_full_queue_and_cancelling():
    queue = JobQueue(workers=1, max_waiting=2)
    running = queue.submit(FOREVER)
    until(lambda: running.progress == 0.5)
    second, third = queue.submit(FOREVER), queue.submit(Script("6 * 7"))
    assert [queue.place(job) for job in (running, second, third)] == [0, 1, 2]
    with pytest.raises(TextlabError, match="full"):
        queue.submit(FOREVER)
    for job in (second, running):
        queue.cancel(job)
        with pytest.raises(TextlabError, match="Cancelled"):
            job.result()
    assert third.result() == 42


def test_a_worker_that_dies_fails_only_its_own_job():
    queue = JobQueue(workers=1)
    dying, after = queue.submit(Script("__import__('os')._exit(1)")), queue.submit(Script("1"))
    with pytest.raises(TextlabError, match="stopped early"):
        dying.result()
    assert after.result() == 1


def test_equal_requests_are_computed_once():
    memo, calls, together = Memo(1), [], threading.Barrier(8)

    def ask(_):
        together.wait()
        return memo.get("key", lambda: calls.append(time.sleep(0.05)) or object())

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(ask, range(8)))) == len(calls) == 1


def test_a_memo_forgets_what_was_used_longest_ago():
    memo = Memo(megabytes=2)
    for key in "abac":
        memo.get(key, lambda: [np.zeros(100_000)])
    assert [memo.peek(key) is not None for key in "abc"] == [True, False, True]
