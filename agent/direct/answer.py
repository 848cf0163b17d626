from collections.abc import Callable
from dataclasses import dataclass

from agent.context import TurnContext


@dataclass(frozen=True)
class DirectAnswer:
    """What code did about a message, or about part of it."""

    text: str
    # The whole message was understood, so a model would have nothing to add.
    complete: bool


Handler = Callable[[TurnContext], DirectAnswer | None]
