"""Telling open pages that an inbox has changed.

A message names only users; the page then reads the table. Each web process holds one Redis connection for all its
sockets, and wakes them all whenever it has had to connect, so a lost message loses nothing.
"""

import asyncio
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from uuid import UUID

import redis.asyncio
from django.conf import settings
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

_TOPIC = "inbox-changed"
_CHECK_EVERY_S = 15
_RECONNECT_AFTER_S = 2


def wake_pages(user_ids: Iterable[UUID]) -> None:
    with suppress(RedisError):
        _publisher(settings.REDIS_URL).publish(_TOPIC, json.dumps(list({str(one) for one in user_ids})))


@cache
def _publisher(url: str) -> Redis:
    # The one retry replaces a pooled connection that a restart of Redis has closed.
    return Redis.from_url(url, socket_connect_timeout=1, socket_timeout=2, retry=Retry(NoBackoff(), 1))


class _Listener:
    def __init__(self) -> None:
        self._bells: dict[str, set[asyncio.Event]] = {}
        self._task: asyncio.Task[None] | None = None

    @contextmanager
    def bell_for(self, user_id: UUID) -> Iterator[asyncio.Event]:
        """An event that is set when the user's inbox may have changed."""
        bell, key = asyncio.Event(), str(user_id)
        self._bells.setdefault(key, set()).add(bell)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._keep_listening())
        try:
            yield bell
        finally:
            self._bells[key].remove(bell)
            if not self._bells[key]:
                del self._bells[key]
            if not self._bells and self._task:
                self._task.cancel()
                self._task = None

    async def _keep_listening(self) -> None:
        while True:
            with suppress(RedisError):
                await self._listen()
            await asyncio.sleep(_RECONNECT_AFTER_S)

    async def _listen(self) -> None:
        client = redis.asyncio.Redis.from_url(
            settings.REDIS_URL, socket_connect_timeout=1, socket_timeout=5, health_check_interval=_CHECK_EVERY_S
        )
        async with client, client.pubsub() as topic:
            await topic.subscribe(_TOPIC)
            while True:
                if message := await topic.get_message(timeout=_CHECK_EVERY_S):
                    # "subscribe" also comes when the client has reconnected by itself.
                    self._ring(json.loads(message["data"]) if message["type"] == "message" else self._bells)

    def _ring(self, user_ids: Iterable[str]) -> None:
        for user_id in user_ids:
            for bell in self._bells.get(user_id, ()):
                bell.set()


bell_for = _Listener().bell_for
