"""Entry points for the background worker. Each does whatever is due, so beat and a turn can both call for it."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from celery import shared_task
from kombu.exceptions import OperationalError as BrokerError
from redis import RedisError

from archives.debounce import Debounced

_SHIFT_S = 60
# No sort of work may take all of the worker's threads: a slow model must not hold up indexing.
_indexers, _embedders, _model_callers = (threading.Semaphore(count) for count in (2, 2, 3))


def schedule_indexing() -> None:
    with suppress(BrokerError, RedisError):  # The sweep will see to it.
        index_task.delay()


# One task then serves a whole burst of turns, after they have had their answers.
schedule_indexing_soon = Debounced(schedule_indexing, pause_s=1, longest_s=10)


@shared_task
def index_task() -> None:
    from archives.services.extraction import extract_next
    from archives.services.indexing import index_all_messages
    from archives.services.passages import some_need_vectors

    with _place(_indexers) as is_free:
        if is_free:
            index_all_messages()
    if some_need_vectors():
        embed_task.delay()
    _work_through(extract_next)


@shared_task(expires=_SHIFT_S)
def embed_task() -> None:
    """Routed to the `turns` queue, whose workers have the model in memory already."""
    from archives.services.passages import embed_passages

    with _place(_embedders) as is_free:
        if is_free:
            embed_passages()


@shared_task
def journal_task() -> None:
    from archives.journal.schedule import close_ended_days, write_next_due_day

    close_ended_days()
    _work_through(write_next_due_day)


def _work_through(do_next: Callable[[], bool]) -> None:
    deadline = time.monotonic() + _SHIFT_S
    with _place(_model_callers) as is_free:
        while is_free and time.monotonic() < deadline and do_next():
            pass


@contextmanager
def _place(places: threading.Semaphore) -> Iterator[bool]:
    is_free = places.acquire(blocking=False)
    try:
        yield is_free
    finally:
        if is_free:
            places.release()
