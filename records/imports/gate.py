"""Under ASGI, Django spools a whole body to disk before any view sees it. An upload must earn that."""

from collections.abc import Awaitable, Callable, Mapping
from importlib import import_module
from io import BytesIO
from typing import Any

from channels.db import database_sync_to_async
from django.conf import settings
from django.contrib.auth import get_user
from django.core.handlers.asgi import ASGIRequest
from django.db import OperationalError

from accounts.tokens import user_for_token
from records.imports.services import jobs

_Receive = Callable[[], Awaitable[Mapping[str, Any]]]
_Application = Callable[[dict[str, Any], _Receive, Any], Awaitable[None]]


def gate_uploads(application: _Application) -> _Application:
    """An upload that is too large, or from nobody, reaches its view without its body, to be refused as usual."""

    async def gated(scope: dict[str, Any], receive: _Receive, send: Any) -> None:
        is_upload = scope["method"] == "POST" and scope["path"] == "/api/v1/imports"
        if is_upload and not await _is_welcome(ASGIRequest(scope, BytesIO())):
            receive = _without_body(receive)
        await application(scope, receive, send)

    return gated


@database_sync_to_async
def _is_welcome(request: ASGIRequest) -> bool:
    if not 0 < int(request.headers.get("Content-Length", 0)) <= jobs.MAX_UPLOAD_BYTES:
        return False
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    sessions = import_module(settings.SESSION_ENGINE).SessionStore
    request.session = sessions(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    try:
        if scheme.lower() == "bearer":
            return bool(user_for_token(token.strip(), method="POST", route=request.path))
        return get_user(request).is_authenticated
    except OperationalError:  # The view will say so.
        return False


def _without_body(receive: _Receive) -> _Receive:
    unsent = [{"type": "http.request"}]

    async def receive_nothing() -> Mapping[str, Any]:
        if unsent:
            return unsent.pop()
        while (message := await receive())["type"] == "http.request":
            pass
        return message

    return receive_nothing
