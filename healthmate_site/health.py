"""`GET /health`: whether a turn can be served, and the state of each part."""

from collections.abc import Callable

import psycopg
import redis
from django.conf import settings
from django.db import connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from healthmate_site.serving.heartbeat import is_alive
from inference import embeddings, local
from voice.status import current_status as speech_status

_TIMEOUT_S = 2


def _database_answers() -> bool:
    # Straight from the pool, because Django would wait far longer for a database that is down.
    pool = connection.pool  # type: ignore[attr-defined]
    try:
        pool.open()
        with pool.connection(timeout=_TIMEOUT_S) as borrowed:
            borrowed.execute("SELECT 1")
    except psycopg.Error:
        return False
    return True


def redis_answers() -> bool:
    try:
        with redis.from_url(settings.REDIS_URL, socket_timeout=_TIMEOUT_S, socket_connect_timeout=_TIMEOUT_S) as client:
            return bool(client.ping())
    except redis.RedisError:
        return False


_VITAL_PARTS: dict[str, Callable[[], bool]] = {
    "database": _database_answers,
    "redis": redis_answers,
    "worker": lambda: is_alive("turns"),
}
# The site serves turns without these, so each only names its state.
_OTHER_PARTS: dict[str, Callable[[], str]] = {
    "local_model": lambda: local.status().state,
    "embeddings": embeddings.status,
    "speech": lambda: speech_status().state,
}


@require_safe
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    parts = {name: "ok" if is_up() else "down" for name, is_up in _VITAL_PARTS.items()}
    healthy = "down" not in parts.values()
    # They may read the database, and must not wait for it.
    parts |= {name: state() if parts["database"] == "ok" else "unknown" for name, state in _OTHER_PARTS.items()}
    response = JsonResponse({"status": "ok" if healthy else "down", **parts}, status=200 if healthy else 503)
    # Django would log each 503 as an error, and every start is polled through a few.
    response._has_been_logged = True  # type: ignore[attr-defined]
    return response
