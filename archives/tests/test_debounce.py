import queue

from archives.debounce import Debounced


def test_it_acts_once_for_a_burst_and_again_for_a_later_call():
    acts = queue.Queue()
    soon = Debounced(lambda: acts.put("done"), pause_s=0.2, longest_s=5)
    for calls in (50, 1):
        for _ in range(calls):
            soon()
        assert acts.get(timeout=20) == "done"
        assert acts.empty()


def test_it_acts_even_if_the_calls_never_pause():
    acts = queue.Queue()
    Debounced(lambda: acts.put("done"), pause_s=3600, longest_s=0.01)()
    assert acts.get(timeout=20) == "done"
