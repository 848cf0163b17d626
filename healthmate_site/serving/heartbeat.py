"""A worker that consumes the `turns` queue says so every second, where `/health` can read it."""

from typing import Any

from celery import bootsteps
from django.core.cache import cache

from healthmate_site.celery import app

_KEY = "turns-worker-heartbeat"
_INTERVAL_S = 1
_LIFETIME_S = 4


def record_heartbeat() -> None:
    cache.set(_KEY, True, timeout=_LIFETIME_S)


def turns_are_consumed() -> bool:
    return cache.has_key(_KEY)


class _Heartbeat(bootsteps.StartStopStep):
    """Beats on the loop that fetches tasks, so it stops when that hangs or loses the broker."""

    requires = ("celery.worker.consumer.tasks:Tasks",)
    _timer: Any = None

    def start(self, parent: Any) -> None:
        if "turns" in parent.app.amqp.queues.consume_from:
            record_heartbeat()
            self._timer = parent.timer.call_repeatedly(_INTERVAL_S, record_heartbeat)

    def stop(self, parent: Any) -> None:
        if self._timer:
            self._timer.cancel()


app.steps["consumer"].add(_Heartbeat)
