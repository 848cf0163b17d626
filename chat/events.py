"""A turn's numbered events, in a Redis Stream whose entry ids are `0-SEQ`.

The stream only makes a reply live. The tables are the truth, so writing here never fails a turn: a reader that
finds a gap waits for the stored reply instead.
"""

import json
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import Any, Self
from uuid import UUID

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from chat.limits import STREAM_LIFETIME
from chat.models import Turn
from chat.serializers import describe_turn

Event = dict[str, Any]
LAST_TYPES = ("done", "error")


def stream_key(turn_id: UUID) -> str:
    return f"turn:{turn_id}:events"


def first_event(turn: Turn) -> Event:
    return {
        "type": "started",
        "thread": str(turn.thread_id),
        "message": str(turn.message_id),
        "key": turn.key or None,
        "place_in_line": turn.place_in_line,
    }


def last_event(turn: Turn) -> Event:
    if turn.status == Turn.Status.FAILED:
        return {"type": "error", "code": turn.error_code, "detail": turn.error_detail, "result": describe_turn(turn)}
    return {"type": "done", "result": describe_turn(turn)}


class EventWriter:
    """Only one process writes a turn's events at a time, so it can count them itself."""

    def __init__(self, turn_id: UUID, *, last_seq: int) -> None:
        self._turn_id = turn_id
        self._seq = last_seq

    @classmethod
    def start(cls, turn: Turn) -> Self:
        writer = cls(turn.pk, last_seq=0)
        writer.emit(first_event(turn))
        return writer

    @classmethod
    def after_start(cls, turn: Turn) -> Self:
        return cls(turn.pk, last_seq=1)

    def emit(self, event: Event) -> None:
        self._seq += 1
        key = stream_key(self._turn_id)
        body = json.dumps(event | {"turn": self._turn_id, "seq": self._seq}, cls=DjangoJSONEncoder, ensure_ascii=False)
        with suppress(RedisError), _redis().pipeline(transaction=False) as pipeline:
            pipeline.xadd(key, {"event": body}, id=f"0-{self._seq}")
            pipeline.expire(key, STREAM_LIFETIME)
            pipeline.execute()


def events_so_far(turn_id: UUID) -> list[Event]:
    try:
        entries: Any = _redis().xrange(stream_key(turn_id))
    except RedisError:
        return []
    return [json.loads(fields[b"event"]) for _, fields in entries]


def text_of(events: Iterable[Event]) -> str:
    text = ""
    for event in events:
        if event["type"] == "reset":
            text = ""
        elif event["type"] == "delta":
            text += event["text"]
    return text


def discard_events(turn_ids: Iterable[UUID]) -> None:
    if keys := [stream_key(turn_id) for turn_id in turn_ids]:
        with suppress(RedisError):
            _redis().delete(*keys)


def forget_turn(turn_id: UUID) -> None:
    with suppress(RedisError):
        _redis().delete(stream_key(turn_id), _stop_key(turn_id))


def ask_to_stop(turn_id: UUID) -> None:
    with suppress(RedisError):
        _redis().set(_stop_key(turn_id), 1, ex=STREAM_LIFETIME)


def was_asked_to_stop(turn_id: UUID) -> bool:
    try:
        return bool(_redis().exists(_stop_key(turn_id)))
    except RedisError:
        return False


def _stop_key(turn_id: UUID) -> str:
    return f"turn:{turn_id}:stop"


def _redis() -> Redis:
    return _client_for(settings.REDIS_URL)


@cache
def _client_for(url: str) -> Redis:
    # The one retry replaces a pooled connection that a restart of Redis has closed.
    return Redis.from_url(
        url, socket_connect_timeout=1, socket_timeout=2, retry=Retry(NoBackoff(), 1), max_connections=1000
    )
