"""Reading a turn's events from any point, in any web process, whether or not the stream has survived."""

import asyncio
import json
from collections.abc import AsyncGenerator
from typing import Any

from channels.db import database_sync_to_async
from django.conf import settings
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from redis import RedisError
from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from chat.events import LAST_TYPES, Event, first_event, last_event, stream_key
from chat.models import Turn
from chat.selectors import whole_turns
from chat.services.turns import end_if_abandoned
from database.prepared import Prepared, Slot

# The database is consulted only after this much silence, which keeps it out of the relay loop.
_SILENCE_MS = 3000
_POLL_WITHOUT_STREAM_S = 0.5


async def follow(turn: Turn, *, after: int | None = None) -> AsyncGenerator[Event, None]:
    """The events past `after`, without gaps, to the last. With no `after`, `started` comes even if Redis is down."""
    seq = after or 0
    if after is None:
        seq = 1
        yield _numbered(first_event(turn), turn, seq)

    ending = None if turn.is_open else await _stored_ending(turn)
    async with Redis.from_url(
        settings.REDIS_URL, socket_connect_timeout=1, socket_timeout=5, retry=Retry(NoBackoff(), 0)
    ) as redis:
        while True:
            events = await _read(redis, turn, after=seq, wait=ending is None)
            if events:
                for event in events:
                    yield event
                if events[-1]["type"] in LAST_TYPES:
                    return
                seq += len(events)
            elif ending is not None:
                break
            else:
                await asyncio.sleep(_POLL_WITHOUT_STREAM_S if events is None else 0)
                ending = await _stored_ending(turn)

    for offset, event in enumerate([{"type": "reset"}, *ending], start=1):
        yield _numbered(event, turn, seq + offset)


async def _read(redis: Redis, turn: Turn, *, after: int, wait: bool) -> list[Event] | None:
    """The next events; none if the turn is silent; `None` if the stream is down or has lost what comes next."""
    try:
        found: Any = await redis.xread({stream_key(turn.pk): f"0-{after}"}, block=_SILENCE_MS if wait else None)
    except RedisError:
        return None
    events = [json.loads(fields[b"event"]) for _key, entries in found or [] for _id, fields in entries]
    return events if all(event["seq"] == seq for seq, event in enumerate(events, start=after + 1)) else None


async def _stored_ending(turn: Turn) -> list[Event] | None:
    return await database_sync_to_async(_load_ending, thread_sensitive=False)(turn)


def _load_ending(turn: Turn) -> list[Event] | None:
    # The sweep runs on a worker too, so when every worker is gone it is left to the reader to end the turn.
    end_if_abandoned(turn_id=turn.pk)
    stored = _stored.first(turn=turn.pk)
    if stored is None:
        return [{"type": "error", "code": "not_found", "detail": _("This conversation was deleted.")}]
    if stored.is_open:
        return None
    text = [{"type": "delta", "text": stored.reply_text}] if stored.reply_text else []
    return [*text, last_event(stored)]


@Prepared
def _stored(turn: Slot) -> QuerySet[Turn]:
    return whole_turns().filter(pk=turn)


def _numbered(event: Event, turn: Turn, seq: int) -> Event:
    return event | {"turn": str(turn.pk), "seq": seq}
