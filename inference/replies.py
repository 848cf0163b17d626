"""Puts a reply together from the chunks of a stream."""

import json
import re
import secrets
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel

from inference.filters import CallFilter, ThoughtFilter
from inference.messages import Completion, ToolCall

# PostgreSQL stores neither of these.
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")
_MAX_CALLS = 16


class _Function(BaseModel):
    name: str | None = None
    arguments: str | dict[str, Any] | None = None


class _CallDelta(BaseModel):
    index: int | None = None
    id: str | None = None
    function: _Function | None = None


class _Delta(BaseModel):
    content: str | None = None
    reasoning: str | None = None
    reasoning_content: str | None = None
    tool_calls: list[_CallDelta] | None = None


class _Choice(BaseModel):
    delta: _Delta | None = None
    message: _Delta | None = None  # From a server that answers in one piece although asked to stream.
    finish_reason: str | None = None


class _Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class Chunk(BaseModel):
    """The few fields that we read, checked because any server may be at a user's URL."""

    choices: list[_Choice] | None = None
    usage: _Usage | None = None
    error: Any = None


@dataclass
class _PartialCall:
    index: int | None
    id: str
    name: str = ""
    arguments: str = ""


class Reply:
    def __init__(
        self, *, offered: Collection[str], on_text: Callable[[str], None] | None, on_reset: Callable[[], None] | None
    ) -> None:
        self.text = ""
        self.size = 0  # Characters received, thoughts and calls included.
        self.finish_reason = ""
        self._offered = offered
        self._on_text = on_text
        self._on_reset = on_reset
        self._thought_filter = ThoughtFilter()
        self._call_filter = CallFilter(offered)
        self._reasoning = ""
        self._calls: list[_PartialCall] = []
        self._usage = _Usage()

    def add(self, chunk: Chunk) -> None:
        self._usage = chunk.usage or self._usage
        if not chunk.choices:
            return
        choice = chunk.choices[0]
        self.finish_reason = choice.finish_reason or self.finish_reason
        if delta := choice.delta or choice.message:
            thought = delta.reasoning_content or delta.reasoning or ""
            self._reasoning += thought
            self.size += len(thought)
            if delta.content:
                self._add_content(_UNSTORABLE.sub("", delta.content))
            for call in delta.tool_calls or ():
                self._add_call(call)

    def finished(self) -> Completion:
        self._show(self._call_filter.feed(self._thought_filter.flush()))
        prose, written = self._call_filter.flush()
        self._show(prose)
        # Some servers end a tool call with "stop", so the calls themselves decide.
        calls = [_tool_call(call.id, call.name, call.arguments) for call in self._calls if call.name]
        calls = calls or [_tool_call("", name, arguments) for name, arguments in written]
        finish: Literal["length", "stop"] = "length" if self.finish_reason == "length" else "stop"
        return Completion(
            text=self.text,
            tool_calls=tuple(calls[:_MAX_CALLS]),
            reasoning=_UNSTORABLE.sub("", self._reasoning + self._thought_filter.thoughts),
            finish=finish,
            prompt_tokens=self._usage.prompt_tokens or 0,
            completion_tokens=self._usage.completion_tokens or 0,
        )

    def _add_content(self, content: str) -> None:
        self.size += len(content)
        visible, withdrawn = self._thought_filter.feed(content)
        if withdrawn:
            if self.text and self._on_reset:
                self._on_reset()
            self.text, self._call_filter = "", CallFilter(self._offered)
        self._show(self._call_filter.feed(visible))

    def _show(self, text: str) -> None:
        if text := text if self.text else text.lstrip():
            self.text += text
            if self._on_text:
                self._on_text(text)

    def _add_call(self, delta: _CallDelta) -> None:
        # Old Ollama gives every call index 0, and DashScope gives later pieces an empty id and name.
        same = (c for c in reversed(self._calls) if (c.id == delta.id if delta.id else c.index == delta.index))
        if not (call := next(same, None)):
            if len(self._calls) == _MAX_CALLS:
                return
            self._calls.append(call := _PartialCall(delta.index, delta.id or ""))
        function = delta.function or _Function()
        arguments = json.dumps(function.arguments) if isinstance(function.arguments, dict) else function.arguments
        call.name = call.name or function.name or ""
        call.arguments += arguments or ""
        self.size += 1 + len(arguments or "")


def _tool_call(call_id: str, name: str, arguments: object) -> ToolCall:
    return ToolCall(
        id=_UNSTORABLE.sub("", call_id)[:128] or f"call_{secrets.token_hex(8)}",
        name=_UNSTORABLE.sub("", name)[:64],
        arguments=_arguments(arguments if isinstance(arguments, str) else json.dumps(arguments)),
    )


def _arguments(text: str) -> dict[str, Any] | None:
    try:
        value = json.loads(text.strip() or "{}")
        written = json.dumps(value, ensure_ascii=False, allow_nan=False)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) and "\\u0000" not in written and not _UNSTORABLE.search(written) else None
