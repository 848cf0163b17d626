"""One call to a chat model: streamed, with deadlines, and stoppable at any moment."""

import logging
import random
import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace

import httpx2

from inference.dialects import Body, drop_parameter, refused_parameter, request_body
from inference.endpoints import Endpoint
from inference.errors import ProviderError
from inference.local.locks import conversation_is_waiting, conversing
from inference.messages import ChatMessage, Completion, ToolSpec
from inference.providers import Provider
from inference.quota import charge
from inference.refusals import RefusalError, limited, provider_errors
from inference.replies import Chunk, Reply
from inference.transport import POLL_S, watched_by

logger = logging.getLogger(__name__)

FIRST_TOKEN_S = 45.0
FIRST_TOKEN_SELF_HOSTED_S = 300.0  # A CPU reads a long prompt slowly, and may have to load the model first.
RETRY_PAUSES_S = (0.2, 0.6)
_LONGEST_PAUSE_S = 5
_TRANSIENT = {"unreachable", "unavailable", "rate_limited", "interrupted"}
_MAX_RESPONSE_BYTES = 16_000_000
_PAST_FIRST_SENTENCE = re.compile(r"(?:[a-z]{3}[.!?]|[。！？])\s*\S")
_GATHER_S = 0.2
_MAX_CHARACTERS = 200_000

# What each model has refused, so that only the first call of a process pays for finding out.
_refused: dict[tuple[str, str], frozenset[str]] = {}


def complete(
    endpoint: Endpoint,
    messages: Sequence[ChatMessage],
    *,
    tools: Sequence[ToolSpec] = (),
    max_tokens: int,
    timeout_s: float,
    on_text: Callable[[str], None] | None = None,
    on_reset: Callable[[], None] | None = None,
    should_stop: Callable[[], bool] | None = None,
    as_json: bool = False,
    background: bool = False,
) -> Completion:
    """Ask the model, or raise `ProviderError`. The callbacks run in the calling thread.

    `on_text` gets visible text as it arrives, and `on_reset` withdraws all that this call has sent.
    A `background` call to the local model gives way to any conversation, with the code "busy".
    """
    if endpoint.quota_is_spent:
        raise ProviderError("quota", endpoint)
    body = request_body(endpoint, messages, tools=tools, max_tokens=max_tokens, as_json=as_json, background=background)
    offered = {tool.name for tool in tools}
    call = _Call(
        endpoint,
        body,
        new_reply=lambda: Reply(offered=offered if "tools" in body else (), on_text=on_text, on_reset=on_reset),
        timeout_s=timeout_s,
        should_stop=should_stop,
        gives_way=endpoint.is_local and background,
    )
    with conversing() if endpoint.is_local and not background else nullcontext():
        return call.run()


def _drain(events: Iterator[object]) -> None:
    """Read a response to its end, so that its connection can be used again, unless the server keeps it open."""
    deadline = time.monotonic() + POLL_S / 2

    def give_up() -> None:
        if time.monotonic() > deadline:
            raise TimeoutError

    with watched_by(give_up):
        for _event in events:
            pass


class _StoppedError(Exception):
    pass


class _Call:
    def __init__(
        self,
        endpoint: Endpoint,
        body: Body,
        *,
        new_reply: Callable[[], Reply],
        timeout_s: float,
        should_stop: Callable[[], bool] | None,
        gives_way: bool,
    ) -> None:
        self._endpoint = endpoint
        self._body = body
        self._new_reply = new_reply
        self._should_stop = should_stop
        self._gives_way = gives_way
        self._reply = new_reply()
        self._tools_refusal = ""
        self._pauses = iter(RETRY_PAUSES_S)
        self._retry_after_s = 0.0
        self._polled_at = 0.0
        self._model_key = (endpoint.base_url, endpoint.model)
        self_hosted = endpoint.is_local or endpoint.provider == Provider.OLLAMA
        self._first_token_by = time.monotonic() + (FIRST_TOKEN_SELF_HOSTED_S if self_hosted else FIRST_TOKEN_S)
        self._done_by = time.monotonic() + timeout_s
        self._dropped = _refused.get(self._model_key, frozenset())
        for name in self._dropped:
            drop_parameter(body, name)

    def run(self) -> Completion:
        try:
            with watched_by(self._watch, gather_s=self._gather_s):
                while not self._attempt():
                    self._reply = self._new_reply()
        except _StoppedError:
            completion = Completion(self._reply.text, finish="cancelled")
        except ProviderError:
            if self._reply.size:  # Providers bill for a reply that breaks off.
                charge(self._endpoint.charged_to, self._body, Completion(self._reply.text))
            raise
        else:
            self._remember_what_worked()
            completion = self._reply.finished()
        charge(self._endpoint.charged_to, self._body, completion)
        return replace(completion, tools_refused=bool(self._tools_refusal), tools_refusal=self._tools_refusal)

    def _attempt(self) -> bool:
        """True once the reply is whole, and False if the request should be sent again."""
        try:
            self._watch()
            with provider_errors(self._endpoint):
                try:
                    self._exchange()
                except RefusalError as refusal:
                    if not self._reply.text and self._adapt_to(refusal):
                        return False
                    self._retry_after_s = refusal.retry_after_s
                    raise
        except ProviderError as error:
            if (pause_s := self._pause_after(error)) is None:
                if error.code != "busy":
                    logger.warning("A call to a model (%s) failed: %s", self._endpoint.provider, error.code)
                raise
            self._sleep(pause_s)
            return False
        return True

    def _exchange(self) -> None:
        # The SDK takes a second to import, and most processes never call a model.
        from inference.sdk import chat_response

        endpoint, reply = self._endpoint, self._reply
        with chat_response(endpoint, self._body) as answer:
            for chunk in self._chunks(answer):
                if chunk.error:
                    raise RefusalError.from_body({"error": chunk.error}, status=500)
                reply.add(chunk)
                if reply.size > _MAX_CHARACTERS:
                    raise ProviderError("bad_response", endpoint)
        if reply.finish_reason == "content_filter":
            raise ProviderError("moderated", endpoint)
        if reply.finish_reason in ("", "error", "insufficient_system_resource"):
            raise ProviderError("interrupted", endpoint)

    def _chunks(self, answer: httpx2.Response) -> Iterator[Chunk]:
        try:
            if answer.headers.get("Content-Encoding", "identity") != "identity":
                raise ValueError("Compressed against our request, and so of any size.")
            if "text/event-stream" not in answer.headers.get("Content-Type", ""):
                yield Chunk.model_validate_json(b"".join(limited(answer.iter_raw(), limit_bytes=_MAX_RESPONSE_BYTES)))
                return
            events = iter(httpx2.EventSource(answer))
            for event in events:
                if event.data == "[DONE]":
                    _drain(events)
                elif event.data:
                    yield Chunk.model_validate_json(event.data)
        except ValueError:
            raise ProviderError("bad_response", self._endpoint) from None
        except (httpx2.ReadError, httpx2.RemoteProtocolError, TimeoutError):
            if not self._reply.finish_reason:  # After that, only the usage is lost.
                raise

    def _adapt_to(self, refusal: RefusalError) -> bool:
        if name := refused_parameter(self._body, refusal):
            drop_parameter(self._body, name)
            self._dropped |= {name}
            return True
        if refusal.refuses_tools and self._body.pop("tools", None):
            self._tools_refusal = refusal.as_error(self._endpoint).said or refusal.code
            return True
        return False

    def _remember_what_worked(self) -> None:
        # Whether a JSON reply may be asked for depends on the prompt.
        if dropped := self._dropped - {"response_format"}:
            if len(_refused) > 1000:
                _refused.clear()
            _refused[self._model_key] = dropped

    def _pause_after(self, error: ProviderError) -> float | None:
        if self._reply.text:
            return None
        if error.code == "starting":
            pause_s = 1.0
        elif error.code in _TRANSIENT and (step_s := next(self._pauses, None)) is not None:
            pause_s = max(self._retry_after_s, step_s * random.uniform(0.75, 1.25))  # noqa: S311
        else:
            return None
        in_time = time.monotonic() + pause_s + POLL_S < min(self._first_token_by, self._done_by)
        return pause_s if in_time and pause_s <= _LONGEST_PAUSE_S else None

    def _sleep(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while (left_s := until - time.monotonic()) > 0:
            time.sleep(min(left_s, POLL_S))
            self._watch()

    def _gather_s(self) -> float:
        """Waking for every token costs CPU, so once the first sentence is out, tokens are read a few at a time."""
        return _GATHER_S if _PAST_FIRST_SENTENCE.search(self._reply.text) and not self._reply.finish_reason else 0

    def _watch(self) -> None:
        now = time.monotonic()
        if now - self._polled_at >= POLL_S * 0.9:
            self._polled_at = now
            if self._should_stop and self._should_stop():
                raise _StoppedError
            if self._gives_way and conversation_is_waiting():
                raise ProviderError("busy", self._endpoint)
        if now > self._done_by or (now > self._first_token_by and not self._reply.size):
            raise ProviderError("timeout", self._endpoint)
