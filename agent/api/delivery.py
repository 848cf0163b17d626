"""Gives a REST client its turn: whole once it has ended, or as server-sent events."""

import json
from collections.abc import AsyncIterator, Mapping
from typing import Any

from asgiref.sync import SyncToAsync, async_to_sync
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
    last = wait_for_ending(turn)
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

    return event_stream(lines())


def event_stream(lines: AsyncIterator[str]) -> StreamingHttpResponse:
    """It may stay open for minutes, so it keeps neither the request's database connection nor its thread."""

    async def content() -> AsyncIterator[str]:
        _release_thread()
        async for line in kept_alive(lines):
            yield line

    connection.close()
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingHttpResponse(content(), content_type="text/event-stream; charset=utf-8", headers=headers)


def wait_for_ending(turn: Turn) -> Event:
    connection.close()
    return async_to_sync(_last_event)(turn)


def _release_thread() -> None:
    """asgiref keeps a thread for each request until its response ends. It starts another if one is needed."""
    request = SyncToAsync.thread_sensitive_context.get(None)
    if request and (executor := SyncToAsync.context_to_thread_executor.pop(request, None)):
        executor.shutdown(wait=False)


async def _last_event(turn: Turn) -> Event:
    return [event async for event in follow(turn)][-1]
