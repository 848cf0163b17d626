from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.urls import path, re_path

from agent.api.socket import ChatConsumer


class _UnknownRoute(AsyncWebsocketConsumer):
    """Channels would answer with a 500."""

    async def connect(self) -> None:
        await self.close()


socket_patterns: list[Any] = [path("ws/chat", ChatConsumer.as_asgi()), re_path("", _UnknownRoute.as_asgi())]
