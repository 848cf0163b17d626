"""Shared HTTP clients whose connections obey the URL guard, and whose waits can be interrupted."""

import math
import ssl
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache, lru_cache
from http.cookiejar import CookieJar, DefaultCookiePolicy
from typing import Any
from urllib.request import getproxies, proxy_bypass

import httpcore2
import httpx2

from inference.guard import parse_url, public_addresses

_Hook = Callable[[httpx2.Response], None]

POLL_S = 0.25
_TIMEOUT = httpx2.Timeout(15, connect=5)
_LIMITS = httpx2.Limits(max_connections=None, max_keepalive_connections=64, keepalive_expiry=60)

_watcher: ContextVar[Callable[[], None]] = ContextVar("watcher", default=lambda: None)
_gather_s: ContextVar[Callable[[], float]] = ContextVar("gather_s", default=lambda: 0)


def client_for(url: str, *, trusted: bool, on_response: _Hook | None = None) -> httpx2.Client:
    """The client to fetch `url` with. It follows no redirect and keeps no cookie.

    Only a URL that the administrator set or allowed is `trusted`. Any other raises `UrlRefusedError` on connecting to
    an address that is not public, and ignores the environment's proxy, which would resolve the name unchecked.
    """
    return _client(trusted=trusted, proxy=_proxy_for(url) if trusted else None, on_response=on_response)


@contextmanager
def watched_by(watcher: Callable[[], None], *, gather_s: Callable[[], float] = lambda: 0) -> Iterator[None]:
    """Call `watcher` before each read in this thread, and every `POLL_S` of silence. It ends the wait by raising.

    `gather_s` says how long to let data gather when there is none to read yet.
    """
    watcher_token, gather_token = _watcher.set(watcher), _gather_s.set(gather_s)
    try:
        yield
    finally:
        _watcher.reset(watcher_token)
        _gather_s.reset(gather_token)


@lru_cache(maxsize=256)
def _proxy_for(url: str) -> str | None:
    parsed = parse_url(url)
    if parsed.host in ("localhost", "127.0.0.1", "::1") or proxy_bypass(parsed.host):
        return None
    return getproxies().get(parsed.scheme)


@cache
def _client(*, trusted: bool, proxy: str | None, on_response: _Hook | None) -> httpx2.Client:
    return httpx2.Client(
        transport=_Transport(_Backend(trusted=trusted), proxy),
        timeout=_TIMEOUT,
        cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])),
        headers={"User-Agent": "HealthMate", "Accept-Encoding": "identity"},
        event_hooks={"response": [on_response] if on_response else []},
        trust_env=False,
    )


class _Transport(httpx2.HTTPTransport):
    def __init__(self, backend: httpcore2.NetworkBackend, proxy: str | None) -> None:
        super().__init__(limits=_LIMITS, proxy=proxy)
        # httpx2 has no argument for the backend. Should it move, fail rather than run unguarded.
        if not hasattr(self._pool, "_network_backend"):
            raise RuntimeError("This version of httpx2 cannot be guarded.")
        self._pool._network_backend = backend


class _Backend(httpcore2.SyncBackend):
    def __init__(self, *, trusted: bool) -> None:
        self._trusted = trusted

    def connect_tcp(self, host: str, *args: Any, **kwargs: Any) -> httpcore2.NetworkStream:
        *preferred, last = [host] if self._trusted else public_addresses(host)[:4]
        for address in preferred:
            with suppress(httpcore2.ConnectError, httpcore2.ConnectTimeout):
                return _WatchedStream(super().connect_tcp(address, *args, **kwargs))
            _watcher.get()()
        return _WatchedStream(super().connect_tcp(last, *args, **kwargs))


class _WatchedStream(httpcore2.NetworkStream):
    def __init__(self, stream: httpcore2.NetworkStream) -> None:
        self._stream = stream

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        deadline = math.inf if timeout is None else time.monotonic() + timeout
        if (pause_s := _gather_s.get()()) and not self.get_extra_info("is_readable"):
            time.sleep(pause_s)
        while True:
            _watcher.get()()
            try:
                return self._stream.read(max_bytes, POLL_S)
            except httpcore2.ReadTimeout:
                if time.monotonic() >= deadline:
                    raise

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        self._stream.write(buffer, timeout)

    def close(self) -> None:
        self._stream.close()

    def start_tls(
        self, ssl_context: ssl.SSLContext, server_hostname: str | None = None, timeout: float | None = None
    ) -> httpcore2.NetworkStream:
        return _WatchedStream(self._stream.start_tls(ssl_context, server_hostname, timeout))

    def get_extra_info(self, info: str) -> Any:
        return self._stream.get_extra_info(info)
