"""A chat request, in the variant of the OpenAI protocol that each provider speaks."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from inference.endpoints import Endpoint
from inference.messages import ChatMessage, ToolSpec
from inference.providers import Provider
from inference.refusals import RefusalError

Body = dict[str, Any]

_THINKING_TOKENS = 4096  # Thoughts count against the limit, so they get room of their own.
_OPENAI_REASONING_MODEL = re.compile(r"o\d|gpt-[5-9]")
_OPTIONAL = (
    "stream_options",
    "response_format",
    "reasoning_effort",
    "chat_template_kwargs",
    "enable_thinking",
    "max_tokens",
)


def request_body(
    endpoint: Endpoint,
    messages: Sequence[ChatMessage],
    *,
    tools: Sequence[ToolSpec],
    max_tokens: int,
    as_json: bool,
    background: bool,
) -> Body:
    thinking = endpoint.thinking and not background and not as_json
    replay_reasoning = False
    if endpoint.provider == Provider.DEEPSEEK:
        # DeepSeek refuses to think about a history that lacks its earlier thoughts.
        thinking = replay_reasoning = thinking and all(m.reasoning for m in messages if m.role == "assistant")
    body: Body = {
        "model": endpoint.model,
        "messages": _wire_messages(messages, replay_reasoning=replay_reasoning),
        "stream": True,
        "stream_options": {"include_usage": True},
        **_length_and_thinking(endpoint, max_tokens=max_tokens, thinking=thinking),
    }
    if tools:
        body["tools"] = [{"type": "function", "function": asdict(tool)} for tool in tools]
    if as_json:
        body["response_format"] = {"type": "json_object"}
    if endpoint.is_local:
        body["id_slot"] = int(background)  # Each slot has its own prompt cache.
    return body


def refused_parameter(body: Body, refusal: RefusalError) -> str | None:
    """The parameter that the provider complains of, if the request can do without it."""
    if refusal.code != "rejected":
        return None
    if "max_completion_tokens" not in refusal.words:
        body = {name: value for name, value in body.items() if name != "max_tokens"}
    return next((name for name in _OPTIONAL if name in body and re.search(rf"\b{name}\b", refusal.words)), None)


def drop_parameter(body: Body, name: str) -> None:
    value = body.pop(name, None)
    if name == "max_tokens" and value:  # Refused by OpenAI's reasoning models, also behind a gateway.
        body["max_completion_tokens"] = value + _THINKING_TOKENS


def _length_and_thinking(endpoint: Endpoint, *, max_tokens: int, thinking: bool) -> Body:
    limit = max_tokens + _THINKING_TOKENS * thinking
    effort = {} if thinking else {"reasoning_effort": "none"}
    match endpoint.provider:
        case Provider.OPENAI if _OPENAI_REASONING_MODEL.match(endpoint.model):
            # Not every reasoning model can stop thinking, but all know "low".
            effort = {} if thinking else {"reasoning_effort": "low"}
            return {"max_completion_tokens": max_tokens + _THINKING_TOKENS, **effort}
        case Provider.OPENAI:
            return {"max_completion_tokens": max_tokens}
        case Provider.DEEPSEEK:
            return {"max_tokens": limit, "thinking": {"type": "enabled" if thinking else "disabled"}}
        case Provider.QWEN:
            return {"max_tokens": limit, "enable_thinking": thinking}
        case Provider.OLLAMA:
            return {"max_tokens": limit, **effort}
    return {"max_tokens": limit, "chat_template_kwargs": {"enable_thinking": thinking}}


def _wire_messages(messages: Sequence[ChatMessage], *, replay_reasoning: bool) -> list[Body]:
    # Several chat templates fail on a system message that is not the first message.
    system = "\n\n".join(message.content for message in messages if message.role == "system")
    wire: list[Body] = [{"role": "system", "content": system}] if system else []
    for message in messages:
        if message.role == "system":
            continue
        entry: Body = {"role": message.role, "content": message.content}
        if message.tool_call_id:
            entry["tool_call_id"] = message.tool_call_id
        if message.tool_calls:
            entry["tool_calls"] = [
                {
                    "id": call.id,
                    "type": "function",
                    "function": {"name": call.name, "arguments": json.dumps(call.arguments or {}, ensure_ascii=False)},
                }
                for call in message.tool_calls
            ]
        if replay_reasoning and message.role == "assistant":
            entry["reasoning_content"] = message.reasoning
        wire.append(entry)
    return wire
