"""A request's call to the voice worker.

What is said travels by Redis's publish and subscribe, never as a key or a task's argument: Redis saves those to disk.
So whichever side dies, nothing is left to delete, and the other side notices that its subscription has gone.
"""

import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache

from django.conf import settings
from django.db import connection
from kombu.exceptions import OperationalError
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.client import PubSub
from redis.retry import Retry

_POLL_S = 1
_QUESTION_WAIT_S = 10


class NoAnswerError(Exception):
    """The other side is down, too slow, or has hung up."""


@dataclass(frozen=True)
class Line:
    _subscription: PubSub
    _other_side: str

    def send(self, message: bytes) -> None:
        if not _redis(settings.REDIS_URL).publish(self._other_side, message):
            raise NoAnswerError

    def receive(self, *, timeout_s: float) -> bytes:
        deadline = time.monotonic() + timeout_s
        while time.monotonic() < deadline:
            # Asked first, since the other side hangs up as soon as it has spoken.
            was_there = self.is_connected()
            if (message := self.poll()) is not None:
                return message
            if not was_there:
                break
        raise NoAnswerError

    def poll(self) -> bytes | None:
        message = self._subscription.get_message(timeout=_POLL_S)
        return bytes(message["data"]) if message and message["type"] == "message" else None

    def is_connected(self) -> bool:
        return bool(_redis(settings.REDIS_URL).pubsub_numsub(self._other_side)[0][1])


def call(
    enqueue: Callable[[str], object],
    question: bytes,
    *,
    queue_s: float,
    answer_s: float,
    is_held_up: Callable[[], bool] = lambda: False,
) -> bytes:
    """Has `enqueue` start a task with the call's id, and gives what that task answers.

    The task must start within `queue_s`, counted from when the queue was last `is_held_up` for a known reason.
    """
    call_id, deadline = uuid.uuid4().hex, time.monotonic() + queue_s
    connection.close()  # Back to the pool during the wait.
    try:
        with _line(own=f"voice:{call_id}:caller", other=f"voice:{call_id}:worker") as line:
            enqueue(call_id)
            while line.poll() is None:
                if is_held_up():
                    deadline = time.monotonic() + queue_s
                elif time.monotonic() > deadline:
                    raise NoAnswerError
            line.send(question)
            return line.receive(timeout_s=answer_s)
    except (RedisError, OperationalError) as error:
        raise NoAnswerError from error


@contextmanager
def answering(call_id: str) -> Iterator[Line]:
    """The worker's end of a call. The block ends quietly if the caller has given up."""
    with suppress(NoAnswerError), _line(own=f"voice:{call_id}:worker", other=f"voice:{call_id}:caller") as line:
        yield line


def take_question(line: Line) -> bytes:
    line.send(b"")
    return line.receive(timeout_s=_QUESTION_WAIT_S)


@contextmanager
def _line(*, own: str, other: str) -> Iterator[Line]:
    with _redis(settings.REDIS_URL).pubsub() as subscription:
        subscription.subscribe(own)
        subscription.get_message(timeout=_QUESTION_WAIT_S)  # Until Redis confirms, a message could be missed.
        yield Line(subscription, other)


@cache
def _redis(url: str) -> Redis:
    # The one retry replaces a pooled connection that a restart of Redis has closed.
    return Redis.from_url(
        url, socket_connect_timeout=1, socket_timeout=5, retry=Retry(NoBackoff(), 1), max_connections=1000
    )
