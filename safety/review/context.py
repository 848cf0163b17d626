"""All that a reviewer may read of a conversation: one exchange and the one before, with the family's names masked."""

import re
from dataclasses import dataclass

from accounts.selectors import names_around
from chat.models import Message
from chat.selectors import messages_of
from safety.models import Hit

_MESSAGES_BEFORE = 2
_MASK = "▇▇"
# Email addresses, and numbers long enough to be a phone or an identity card.
_CONTACT = r"[A-Za-z0-9_.+-]{1,64}@[A-Za-z0-9.-]{3,255}|\+?\d{9,}[xX]?|(?<!\d)\d{3,5}[ -]\d{3,4}[ -]\d{4}(?!\d)"


@dataclass(frozen=True)
class HitContext:
    before: list[tuple[str, str]]  # Role and text, oldest first.
    message: str
    reply: str
    excerpt: str
    # The user answered the advice with "this isn't happening now".
    dismissed: bool

    @property
    def said_before(self) -> list[str]:
        return [text for role, text in self.before if role == Message.Role.USER]


def context_of(hit: Hit) -> HitContext:
    turn = hit.turn
    names = {turn.user.username, *(part for name in names_around(user=turn.user) for part in (name, *name.split()))} - {
        ""
    }
    spelled = (rf"(?<![A-Za-z]){re.escape(name)}(?![A-Za-z])" for name in sorted(names, key=len, reverse=True))
    identifying = re.compile("|".join([_CONTACT, *spelled]), re.IGNORECASE)

    def masked(text: str) -> str:
        return identifying.sub(_MASK, text)

    before = messages_of(thread=turn.thread).filter(position__lt=turn.message.position).reverse()[:_MESSAGES_BEFORE]
    return HitContext(
        before=[(message.role, masked(message.text)) for message in list(before)[::-1]],
        message=masked(turn.message.text),
        reply=masked(turn.reply_text),
        excerpt=masked(hit.excerpt),
        dismissed=turn.message.turns.filter(alarm_dismissed=True).exists(),
    )
