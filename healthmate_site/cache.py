from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

_in_process = LocMemCache("while-redis-is-down", {})
_clients: dict[str, Any] = {}


def _fail_soft(method: str) -> Callable[..., Any]:
    def call(self: RedisCache, *args: Any, **kwargs: Any) -> Any:
        try:
            return getattr(RedisCache, method)(self, *args, **kwargs)
        except RedisError:
            return getattr(_in_process, method)(*args, **kwargs)

    return call


class FailSoftRedisCache(RedisCache):
    """Throttles live in the cache. With Redis down they count per process, so people can still sign in for help."""

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        # Django makes a backend for each thread, and under ASGI for each request. Each would connect anew.
        self._cache = _clients.setdefault(server, self._cache)  # type: ignore[has-type]

    add = _fail_soft("add")
    delete = _fail_soft("delete")
    get = _fail_soft("get")
    get_many = _fail_soft("get_many")
    has_key = _fail_soft("has_key")
    incr = _fail_soft("incr")
    set = _fail_soft("set")
    touch = _fail_soft("touch")
