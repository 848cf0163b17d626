"""How much a turn may read, write and wait, given its model."""

from dataclasses import dataclass
from typing import Self

from django.conf import settings

from inference.endpoints import Endpoint
from inference.messages import ChatMessage, estimate_tokens
from inference.providers import Provider

# What a chat template wraps around each message.
_TOKENS_PER_MESSAGE = 8


@dataclass(frozen=True)
class Budget:
    prompt_tokens: int
    reply_tokens: int
    # More history than this is summarised, however large the context: every turn pays for it again.
    history_tokens: int
    seconds: int

    @classmethod
    def of(cls, endpoint: Endpoint) -> Self:
        may_be_on_a_cpu = endpoint.is_local or endpoint.provider == Provider.OLLAMA
        reply_tokens = min(endpoint.context_tokens // 6, 400 if endpoint.is_local else 1200)
        return cls(
            prompt_tokens=endpoint.context_tokens - reply_tokens,
            reply_tokens=reply_tokens,
            history_tokens=min(endpoint.context_tokens // 3, 6000),
            seconds=settings.REPLY_TIMEOUT_S * (5 if may_be_on_a_cpu else 1),
        )


def tokens_in(*messages: ChatMessage) -> int:
    return sum(
        _TOKENS_PER_MESSAGE
        + estimate_tokens(message.content + message.reasoning)
        + sum(estimate_tokens(f"{call.name} {call.arguments}") for call in message.tool_calls)
        for message in messages
    )


def shorten(text: str, *, tokens: int) -> str:
    """Leaves out the middle, since people put the point of a long text first or last."""
    shortened, keep = text, len(text) // 2
    while keep and (size := estimate_tokens(shortened)) > tokens:
        keep = max(0, int(keep * tokens / size) - 10)
        shortened = f"{text[:keep]}\n[…part left out…]\n{text[len(text) - keep :]}"
    return shortened
