"""The protocol's answers: a completion, its chunks, and an error."""

import json
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

from channels.db import database_sync_to_async
from django.utils import timezone

from accounts.languages import speaking
from accounts.models import Person
from agent.completions.requests import MODEL
from agent.completions.wording import GrowingText, footer
from chat.events import Event
from chat.following import follow
from chat.models import Turn

Json = dict[str, Any]
_END = "data: [DONE]\n\n"
_ERROR_TYPES = {401: "authentication_error", 403: "permission_error", 429: "rate_limit_error"}


def error_body(*, status: int, code: str, detail: str, param: str | None = None) -> Json:
    """OpenAI's `error`, beside the `code` and `detail` that all our errors have."""
    kind = "server_error" if status >= 500 else _ERROR_TYPES.get(status, "invalid_request_error")
    return {"error": {"message": detail, "type": kind, "param": param, "code": code}, "code": code, "detail": detail}


@dataclass(frozen=True, kw_only=True)
class Reply:
    person: Person
    include_usage: bool
    had_attachment: bool
    id: str = field(default_factory=lambda: f"chatcmpl-{uuid4().hex}")
    created: int = field(default_factory=lambda: int(timezone.now().timestamp()))

    def of_text(self, text: str, *, usage: Json | None = None) -> Json:
        message = {"role": "assistant", "content": text, "refusal": None}
        choice = {"index": 0, "message": message, "logprobs": None, "finish_reason": "stop"}
        return self._envelope("chat.completion", choices=[choice], usage=usage or _usage(0, 0))

    def of_turn(self, turn: Turn, last: Event) -> Json:
        """A completion, or an error that holds what the failed turn did say and do."""
        result = last.get("result")
        text = result["reply"] + self._footer(turn, result) if result else ""
        if last["type"] == "done":
            return self.of_text(text, usage=_usage_of(turn)) | {"healthmate": result}
        detail = f"{last['detail']}\n\n{text.strip()}".strip()
        return error_body(status=503 if result else 404, code=last["code"], detail=detail) | {"healthmate": result}

    async def stream_text(self, text: str) -> AsyncIterator[str]:
        yield self._delta(role="assistant", content=text)
        yield self._finish()
        if self.include_usage:
            yield self._chunk(choices=[], usage=_usage(0, 0))
        yield _END

    async def stream_turn(self, turn: Turn) -> AsyncIterator[str]:
        yield self._delta(role="assistant", content="")
        text = GrowingText()
        async for event in follow(turn):
            with speaking(self.person, language=turn.language):
                addition = text.addition(event)
            if event["type"] == "done":
                addition += self._footer(turn, event["result"])
            if addition:
                yield self._delta(content=addition)
        if event["type"] == "done":
            yield self._finish(healthmate=event["result"])
            if self.include_usage:
                usage = await database_sync_to_async(_usage_of, thread_sensitive=False)(turn)
                yield self._chunk(choices=[], usage=usage)
        else:
            yield _line(self.of_turn(turn, event))
        yield _END

    def _footer(self, turn: Turn, result: Json) -> str:
        with speaking(self.person, language=turn.language):
            return footer(result, had_attachment=self.had_attachment)

    def _delta(self, **delta: str) -> str:
        return self._chunk(choices=[{"index": 0, "delta": delta, "finish_reason": None}])

    def _finish(self, **more: Any) -> str:
        return self._chunk(choices=[{"index": 0, "delta": {}, "finish_reason": "stop"}], **more)

    def _chunk(self, **members: Any) -> str:
        return _line(self._envelope("chat.completion.chunk", **members))

    def _envelope(self, kind: str, **members: Any) -> Json:
        return {"id": self.id, "object": kind, "created": self.created, "model": MODEL, **members}


def _line(body: Json) -> str:
    # In ASCII, since many clients also end a line at Unicode's own separators.
    return f"data: {json.dumps(body)}\n\n"


def _usage_of(turn: Turn) -> Json:
    counts = Turn.objects.filter(pk=turn.pk).values_list("prompt_tokens", "completion_tokens").first()
    return _usage(*counts or (0, 0))


def _usage(prompt: int, completion: int) -> Json:
    return {"prompt_tokens": prompt, "completion_tokens": completion, "total_tokens": prompt + completion}
