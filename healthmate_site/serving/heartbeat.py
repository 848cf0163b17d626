"""Each queue's worker, and beat, keep saying that they live, where `/health`, `/metrics` and the doctor can read it."""

import threading
from collections.abc import Sequence
from typing import Any

from celery import bootsteps
from celery.signals import after_task_publish, beat_init
from django.core.cache import cache

from healthmate_site.celery import app

QUEUES = ("turns", "alerts", "voice", "background")

# Seconds between beats, and for which one holds. `/health` follows the first closely.
_TURNS_PACE = (1, 4)
_OTHER_PACE = (15, 45)


def record_heartbeat(part: str) -> None:
    cache.set(f"heartbeat:{part}", True, timeout=_pace(part)[1])


def is_alive(part: str) -> bool:
    """For the name of a queue, or "beat"."""
    return cache.has_key(f"heartbeat:{part}")


def _pace(part: str) -> tuple[int, int]:
    return _TURNS_PACE if part == "turns" else _OTHER_PACE


class _Heartbeat(bootsteps.StartStopStep):
    """Beats on the loop that fetches tasks, so it stops when that hangs or loses the broker."""

    requires = ("celery.worker.consumer.tasks:Tasks",)
    _timers: Sequence[Any] = ()

    def start(self, parent: Any) -> None:
        queues = list(parent.app.amqp.queues.consume_from)
        for queue in queues:
            record_heartbeat(queue)
        self._timers = [parent.timer.call_repeatedly(_pace(queue)[0], record_heartbeat, (queue,)) for queue in queues]

    def stop(self, parent: Any) -> None:
        for timer in self._timers:
            timer.cancel()


app.steps["consumer"].add(_Heartbeat)


@beat_init.connect
def _watch_beat(**signal: Any) -> None:
    """Beat lives for as long as it sends tasks. Other threads of its process may send some too."""
    beat_thread = threading.current_thread()

    def sent(**signal: Any) -> None:
        if threading.current_thread() is beat_thread:
            record_heartbeat("beat")

    record_heartbeat("beat")
    after_task_publish.connect(sent, weak=False)
