import numpy as np

from textlab.runtime.memo import Budget, Memo, size_of

MB = 10**6


def block(megabytes):
    return np.zeros(megabytes * MB, np.uint8)


def test_memos_of_one_budget_lose_what_was_used_longest_ago():
    budget = Budget(10)
    first, second, third = (Memo(100, budget) for _ in range(3))
    first.keep("a", block(3))
    second.keep("b", block(3))
    first.peek("a")
    third.keep("c", block(5))
    assert first.peek("a") is not None and second.peek("b") is None
    assert 8 * MB < budget.used < 9 * MB


def test_holds_push_results_out_and_are_then_refused():
    budget = Budget(9)
    (memo := Memo(100, budget)).keep("result", block(6))
    hold = budget.try_to_hold(5 * MB)
    assert hold and memo.peek("result") is None
    assert budget.try_to_hold(2 * MB) is None
    hold = budget.try_to_hold(6 * MB, instead_of=hold)
    assert budget.used == 6 * MB
    del hold
    assert budget.used == 0


def test_what_is_referred_to_twice_counts_once():
    array = np.zeros(10**6, np.uint8)
    assert 10**6 <= size_of({"rows": array, "again": [array]}) < 1.01 * 10**6
