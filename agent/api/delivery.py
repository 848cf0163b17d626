"""Gives a REST client its turn: whole once it has ended, or as server-sent events."""

import json
from collections.abc import AsyncIterator, Mapping
from typing import Any

from asgiref.sync import async_to_sync
from django.db import connection
from django.http import HttpResponseBase, StreamingHttpResponse
from rest_framework import status
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from agent.api.keep_alive import kept_alive
from chat.events import Event
from chat.following import follow
from chat.models import Turn


class EventStreamRenderer(JSONRenderer):
    """Lets a client ask for events. A request that is refused still gets its error as JSON."""

    media_type = "text/event-stream"
    format = "sse"

    def render(
        self, data: Any, accepted_media_type: str | None = None, renderer_context: Mapping[str, Any] | None = None
    ) -> Any:
        if renderer_context:
            renderer_context["response"]["Content-Type"] = JSONRenderer.media_type
        return super().render(data, accepted_media_type, renderer_context)


def deliver(request: Request, turn: Turn) -> HttpResponseBase:
    if isinstance(request.accepted_renderer, EventStreamRenderer):
        return stream_events(turn)
    connection.close()
    last = async_to_sync(_last_event)(turn)
    if last["type"] == "done":
        return Response(last["result"])
    code = status.HTTP_503_SERVICE_UNAVAILABLE if "result" in last else status.HTTP_404_NOT_FOUND
    problem = {"code": last["code"], "detail": last["detail"], "turn": turn.pk, "thread": turn.thread_id}
    return Response(problem | {"result": last.get("result")}, status=code)


def stream_events(turn: Turn, *, after: int | None = None) -> StreamingHttpResponse:
    async def lines() -> AsyncIterator[str]:
        async for event in follow(turn, after=after):
            # In ASCII, since many clients also end a line at Unicode's own separators.
            yield f"id: {event['seq']}\ndata: {json.dumps(event)}\n\n"

    # Back to the pool: the response may stay open for minutes.
    connection.close()
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingHttpResponse(kept_alive(lines()), content_type="text/event-stream; charset=utf-8", headers=headers)


async def _last_event(turn: Turn) -> Event:
    return [event async for event in follow(turn)][-1]
