from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.urls import path, re_path

from agent.api.socket import ChatConsumer
from care.api.socket import InboxConsumer


class _UnknownRoute(AsyncWebsocketConsumer):
    """Channels would answer with a 500."""

    async def connect(self) -> None:
        await self.close()


# Django's type stubs know only HTTP views.
_chat: Any = ChatConsumer.as_asgi()
_inbox: Any = InboxConsumer.as_asgi()
_unknown: Any = _UnknownRoute.as_asgi()
socket_patterns: list[Any] = [path("ws/chat", _chat), path("ws/inbox", _inbox), re_path("", _unknown)]
