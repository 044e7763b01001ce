import threading
import time

from textlab.server.turns import Turns


def test_runs_do_not_overlap():
    turns, events = Turns(length=30, patience=30), []

    def run():
        with turns.taken():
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
    turns, ran = Turns(length=0.01, patience=600), threading.Event()
    with turns.taken():
        threading.Thread(target=turns.taken()(ran.set), daemon=True).start()
        assert ran.wait(30)
