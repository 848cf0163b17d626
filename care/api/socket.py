"""The inbox socket. It says `{"type": "changed"}` on opening and after each change, and carries no health data."""

import asyncio
import json
from contextlib import suppress
from uuid import UUID

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import DatabaseError

from accounts.api.handshake import user_on_socket
from care.waking import bell_for

_SIGNED_OUT = 4401
_TRY_AGAIN = 1013

_user_on_socket = database_sync_to_async(user_on_socket, thread_sensitive=False)


class InboxConsumer(AsyncWebsocketConsumer):
    _relay: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        if user := await _user_on_socket(self.scope):
            await self.accept()
            self._relay = asyncio.create_task(self._relay_changes(user.pk))
        else:
            await self.close()

    async def disconnect(self, code: int) -> None:
        if self._relay:
            self._relay.cancel()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """A client has nothing to send but pings."""
        await self.send(json.dumps({"type": "pong"}))

    async def _relay_changes(self, user_id: UUID) -> None:
        try:
            with bell_for(user_id) as bell, suppress(OSError):  # The client may go at any time.
                while True:
                    await self.send(json.dumps({"type": "changed"}))
                    await bell.wait()
                    bell.clear()
                    # A socket outlives a sign-out and a revoked token.
                    if not await _user_on_socket(self.scope):
                        return await self.close(_SIGNED_OUT)
        except DatabaseError:
            # Closing makes the page reconnect, rather than wait for news that will not come.
            await self.close(_TRY_AGAIN)
