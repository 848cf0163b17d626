"""What a provider's error response means."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import httpx2
from pydantic_core import from_json

from inference.endpoints import Endpoint
from inference.errors import ProviderError
from inference.guard import UrlRefusedError

_BY_WORDS = {
    "moderated": re.compile(r"data_?inspection_?failed|content_filter|content_policy|content exists risk"),
    "no_credit": re.compile(r"insufficient_quota|credit_balance|(spend|usage)\w*_limit_exceeded|arrearage"),
    "too_long": re.compile(r"context_length_exceeded|exceed_context_size|maximum context length|range of input length"),
    "starting": re.compile(r"loading model"),
}
_BY_STATUS = {
    401: "bad_key",
    402: "no_credit",
    403: "forbidden",
    404: "model_not_found",
    408: "unavailable",
    409: "unavailable",
    413: "too_long",
    429: "rate_limited",
}
_NO_TOOLS = re.compile(
    r"not support (tool|function)|--jinja|--enable-auto-tool-choice|\b(tools?|function)[ _a-z]{0,12} not supported"
)


@dataclass
class RefusalError(Exception):
    status: int
    message: str = ""
    words: str = ""  # The error's message, type, code and parameter in lower case, for matching.
    retry_after_s: float = 0

    @classmethod
    def from_body(cls, body: object, *, status: int) -> "RefusalError":
        error = body.get("error") or body if isinstance(body, dict) else {}
        if not isinstance(error, dict):
            error = {"message": error}
        message = str(error.get("message") or error.get("detail") or "")
        labels = [str(error.get(name) or "") for name in ("type", "code", "param")]
        return cls(status, message, " ".join([message, *labels]).lower())

    @classmethod
    def from_response(cls, response: httpx2.Response) -> "RefusalError":
        try:
            body = read_json(response, limit_bytes=64_000)
        except ValueError:
            body = None
        refusal = cls.from_body(body[0] if body and isinstance(body, list) else body, status=response.status_code)
        if (wait := response.headers.get("Retry-After", "")).isdecimal():
            refusal.retry_after_s = int(wait) if len(wait) < 6 else math.inf
        return refusal

    @property
    def code(self) -> str:
        for code, words in _BY_WORDS.items():
            if words.search(self.words):
                return code
        if self.status < 400:
            return "redirected"
        return _BY_STATUS.get(self.status, "rejected" if self.status < 500 else "unavailable")

    @property
    def refuses_tools(self) -> bool:
        return bool(_NO_TOOLS.search(self.words))

    def as_error(self, endpoint: Endpoint) -> ProviderError:
        said = self.message.replace(endpoint.api_key, "…") if endpoint.api_key else self.message
        said = "".join(filter(str.isprintable, re.sub(r"\bsk-[\w*.-]+", "…", said)[:300]))
        return ProviderError(self.code, endpoint, said=said)


def limited(chunks: Iterator[bytes], *, limit_bytes: int) -> Iterator[bytes]:
    """A user's server is a stranger, and may send without end."""
    for chunk in chunks:
        if (limit_bytes := limit_bytes - len(chunk)) < 0:
            raise ValueError("The response is too large.")
        yield chunk


def read_json(response: httpx2.Response, *, limit_bytes: int) -> object:
    return from_json(b"".join(limited(response.iter_raw(), limit_bytes=limit_bytes)))


@contextmanager
def provider_errors(endpoint: Endpoint) -> Iterator[None]:
    """Turn whatever goes wrong on the wire into a `ProviderError`."""
    try:
        yield
    except RefusalError as refusal:
        raise refusal.as_error(endpoint) from None
    except UrlRefusedError as refusal:
        raise ProviderError("address_refused", endpoint, cause=refusal.messages[0]) from None
    except (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError):
        raise ProviderError("unreachable", endpoint) from None
    except httpx2.TimeoutException:
        raise ProviderError("timeout", endpoint) from None
    except httpx2.RequestError:
        raise ProviderError("interrupted", endpoint) from None
