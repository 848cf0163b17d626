"""Requests to a provider, through the openai SDK with its defaults off: no retries, and nothing from `OPENAI_*`."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from typing import Any

import httpx2
from openai import APIConnectionError, Omit, OpenAI, omit

from inference.dialects import Body
from inference.endpoints import Endpoint
from inference.refusals import RefusalError
from inference.transport import client_for

_TIMEOUT = httpx2.Timeout(15, connect=5, read=None)  # Keep-alive bytes defeat a read timeout; callers watch the time.


class _Client(OpenAI):
    @property
    def default_headers(self) -> dict[str, str | Omit]:
        """The SDK would add the operator's organisation, project and custom headers, even for a user's own URL."""
        return {"Accept": "application/json", "Content-Type": "application/json"}


@contextmanager
def chat_response(endpoint: Endpoint, body: Body) -> Iterator[httpx2.Response]:
    """Still unread: providers bend the chunk format, and the SDK's own models cost CPU for every token."""
    create = _client(endpoint).chat.completions.with_streaming_response.create
    with _wire_errors(), create(model=endpoint.model, messages=[], extra_body=body, **_auth(endpoint)) as answer:
        yield answer.http_response


@contextmanager
def models_response(endpoint: Endpoint) -> Iterator[httpx2.Response]:
    with _wire_errors(), _client(endpoint).models.with_streaming_response.list(**_auth(endpoint)) as answer:
        yield answer.http_response


def _client(endpoint: Endpoint) -> OpenAI:
    http = client_for(endpoint.base_url, trusted=endpoint.trusted, on_response=_raise_refusal)
    return _client_on(http, endpoint.base_url)


@lru_cache(maxsize=256)
def _client_on(http: httpx2.Client, base_url: str) -> OpenAI:
    return _Client(base_url=base_url, api_key="unused", http_client=http, max_retries=0, timeout=_TIMEOUT)


def _auth(endpoint: Endpoint) -> dict[str, Any]:
    return {"extra_headers": {"Authorization": f"Bearer {endpoint.api_key}" if endpoint.api_key else omit}}


def _raise_refusal(response: httpx2.Response) -> None:
    """Before the SDK sees it, since that would read an error of any size."""
    if not response.is_success:
        with closing(response):
            raise RefusalError.from_response(response)


@contextmanager
def _wire_errors() -> Iterator[None]:
    """The SDK wraps a failure before the first byte but not one after it. Unwrapped, both are handled alike."""
    try:
        yield
    except APIConnectionError as error:
        raise error.__cause__ or error from None
