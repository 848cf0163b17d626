"""Under ASGI, Django spools a request's whole body to disk before any view can refuse it."""

import json
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

# Well above any route's own limit, so that a near miss gets that route's clearer words.
MAX_BODY_BYTES = 128 * 2**20
# It has a gate of its own.
_FOR_LARGE_FILES = "/api/v1/imports"

_Receive = Callable[[], Awaitable[Mapping[str, Any]]]
_Application = Callable[[dict[str, Any], _Receive, Any], Awaitable[None]]


def limit_bodies(application: _Application) -> _Application:
    async def limited(scope: dict[str, Any], receive: _Receive, send: Any) -> None:
        declared, received = int(dict(scope["headers"]).get(b"content-length", 0)), 0

        async def receive_within_limit() -> Mapping[str, Any]:
            nonlocal received
            if declared <= MAX_BODY_BYTES:
                message = await receive()
                received += len(message.get("body", b""))
                if received <= MAX_BODY_BYTES:
                    return message
            await _refuse(send)
            return {"type": "http.disconnect"}

        is_exempt = (scope["method"], scope["path"]) == ("POST", _FOR_LARGE_FILES)
        await application(scope, receive if is_exempt else receive_within_limit, send)

    return limited


async def _refuse(send: Any) -> None:
    problem = {"code": "too_large", "detail": f"A request can hold at most {MAX_BODY_BYTES >> 20} MB."}
    await send({"type": "http.response.start", "status": 413, "headers": [(b"content-type", b"application/json")]})
    await send({"type": "http.response.body", "body": json.dumps(problem).encode()})
