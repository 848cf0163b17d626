"""What is said to a model and what it answers, in no provider's dialect."""

import math
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal


@dataclass(frozen=True)
class ToolSpec:
    name: str
    description: str
    parameters: dict[str, Any]


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: dict[str, Any] | None  # None when the model wrote no valid JSON object.


@dataclass(frozen=True)
class ChatMessage:
    role: Literal["system", "user", "assistant", "tool"]
    content: str
    tool_calls: tuple[ToolCall, ...] = ()
    tool_call_id: str = ""
    reasoning: str = ""


@dataclass(frozen=True)
class Completion:
    text: str
    tool_calls: tuple[ToolCall, ...] = ()
    reasoning: str = ""
    finish: Literal["stop", "length", "cancelled"] = "stop"
    tools_refused: bool = False  # The model cannot call tools, so it answered without them.
    prompt_tokens: int = 0  # Both counts are 0 when the provider reports no usage.
    completion_tokens: int = 0
    tools_refusal: str = ""  # The server's reason, which may name a flag that it lacks.


_WORD = re.compile(r"[A-Za-z]+")


@lru_cache(maxsize=256)  # A turn sizes up its history several times.
def estimate_tokens(text: str) -> int:
    """Guess high: a token for five letters of a word, one for a digit or sign, and 1.5 for a Chinese character."""
    words = _WORD.findall(text)
    narrow = len(text.encode("ascii", "ignore"))
    signs = narrow - sum(map(len, words)) - text.count(" ")
    return sum((len(word) + 4) // 5 for word in words) + signs + math.ceil(1.5 * (len(text) - narrow))
