"""Counts that all processes and hosts add up in one Redis hash. Each sends its share from a thread, so nobody waits."""

import json
import threading
import time
from bisect import bisect_left
from collections import defaultdict
from contextlib import suppress
from functools import cache

import redis
from django.conf import settings

BUCKETS_S = (0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120, float("inf"))
SUM = "sum"

_KEY = "metrics"
_SEND_EVERY_S = 5

_lock = threading.Lock()
_sending = threading.Lock()  # A scrape must not overtake what its own process is sending.
_unsent: defaultdict[tuple[str, ...], float] = defaultdict(float)


def observe(histogram: str, *labels: str, seconds: float) -> None:
    with _lock:
        _keep_sending()
        _unsent[histogram, *labels, str(bisect_left(BUCKETS_S, seconds))] += 1
        _unsent[histogram, *labels, SUM] += seconds


def totals() -> dict[tuple[str, ...], float]:
    """By histogram, labels, and last a bucket's index or `SUM`. It may raise `RedisError`."""
    _send()
    return {tuple(json.loads(field)): float(total) for field, total in _client().hgetall(_KEY).items()}


@cache
def _client() -> redis.Redis:
    return redis.Redis.from_url(settings.REDIS_URL, socket_timeout=2, socket_connect_timeout=2)


@cache
def _keep_sending() -> None:
    def send_forever() -> None:
        while True:
            time.sleep(_SEND_EVERY_S)
            with suppress(redis.RedisError):
                _send()

    threading.Thread(target=send_forever, name="tally", daemon=True).start()


def _send() -> None:
    with _sending, _client().pipeline() as batch:
        with _lock:
            for field, amount in _unsent.items():
                batch.hincrbyfloat(_KEY, json.dumps(field), amount)
            _unsent.clear()
        batch.execute()
