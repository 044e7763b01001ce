import threading
import time

from textlab.server.run_queue import RunQueue


def test_runs_do_not_overlap():
    queue, events = RunQueue(length=30, patience=30), []

    def run():
        with queue.in_order():
            events.append("start")
            time.sleep(0.005)
            events.append("end")

    threads = [threading.Thread(target=run) for _ in range(8)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert events == ["start", "end"] * 8


def test_a_run_that_never_ends_blocks_nobody():
    queue, ran = RunQueue(length=0.01, patience=600), threading.Event()
    with queue.in_order():
        threading.Thread(target=queue.in_order()(ran.set), daemon=True).start()
        assert ran.wait(30)
