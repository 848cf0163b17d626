"""What the care handlers keep from one message for the next: a question that was asked, or what "it" now means."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.core.cache import cache
from django.utils.functional import cached_property

from agent.context import CONVERSATION_GAP, TurnContext
from agent.direct.answer import DirectAnswer
from care.understanding.labels import read_label

# One reply lies between two messages, or two after a Retry.
_FURTHEST_POSITIONS = 3


@dataclass
class CareTalk:
    context: TurnContext

    @property
    def text(self) -> str:
        """What earlier handlers have left of the message."""
        return self.context.left_to_read or self.context.text

    @property
    def now(self) -> datetime:
        return self.context.turn.message.at.astimezone(self.context.person.zone)

    @cached_property
    def medicine_names(self) -> list[str]:
        """Read off the profile's copy, so that a message about something else costs no query."""
        return [read_label(line).name for line in self.context.person.medicines]

    @cached_property
    def kept(self) -> dict[str, Any]:
        position = self.context.turn.message.position
        kept: dict[str, Any] = (position > 1 and cache.get(self._key)) or {}
        return kept if 0 < position - kept.get("position", position) <= _FURTHEST_POSITIONS else {}

    def keep(self, **facts: Any) -> None:
        cache.set(self._key, facts | {"position": self.context.turn.message.position}, CONVERSATION_GAP.total_seconds())

    def answer(self, text: str, *, rest: str = "") -> DirectAnswer:
        """`rest` is what the message says besides, which is all that is then searched for readings."""
        self.context.left_to_read = rest
        self.context.notes.append(f"Code has dealt with this, so call no tool for it. Tell the user: {text}")
        return DirectAnswer(text, complete=not rest)

    @property
    def _key(self) -> str:
        return self.context.key(f"care-talk:{self.context.turn.thread_id}")
