"""What stands between a model's sentence and the user."""

import re
from collections.abc import Sequence

from django.db import connection

from accounts.models import Person
from agent.claims import claims_a_write
from agent.context import TurnContext
from agent.links import addresses_in, with_known_links
from safety.output import LeadIns, ReplyCheck
from safety.services import record_stopped_text

# An image would be fetched with no tap, so its address could carry data away. Without the "!" it is a link.
_IMAGE_MARK = re.compile(r"!+(?=\[)")
_MESSAGES_READ_BACK = 6


def on_record(person: Person) -> list[str]:
    """What a model may read back, though it could not have said it first."""
    return [*person.medicines, *person.conditions, *(f"{name} allergy" for name in person.allergies)]


class SentenceReview:
    """One for the whole turn, so that advice cannot be split around a tool call."""

    def __init__(self, context: TurnContext, *, said_before: Sequence[str]) -> None:
        self._context = context
        user_said = [*said_before[-_MESSAGES_READ_BACK:], context.text]
        self._check = ReplyCheck(language=context.language, on_record=on_record(context.person), user_said=user_said)
        self._lead_ins = LeadIns()
        self._users_addresses = addresses_in([*said_before, context.text])

    def __call__(self, sentence: str) -> str:
        """The text to show in its place, which is nearly always the sentence itself."""
        context, sources = self._context, self._context.turn.sources
        addresses = self._users_addresses | {source["url"] for source in sources}
        # First, so that the checks read the words as the user will.
        sentence = with_known_links(sentence, addresses=addresses, sources=len(sources))
        if stop := self._check.check(sentence):
            context.turn.blocked = True
            record_stopped_text(turn=context.turn, rule=stop.rule, text=sentence.strip())
            connection.close()
            return self._lead_ins.replace(_in_place_of(sentence, stop.replacement))
        if claims_a_write(sentence) and not (context.has_written or context.found_already_saved):
            context.claimed_a_write = True
            return _in_place_of(sentence, "")
        return self._lead_ins.admit(_IMAGE_MARK.sub("", sentence))

    def flush(self) -> str:
        """The lead-in of a list, if one is still waiting for its first item."""
        return self._lead_ins.flush()


def _in_place_of(sentence: str, replacement: str) -> str:
    """Keeps the line break that ended the sentence, so that lists and paragraphs survive."""
    space = sentence[len(sentence.rstrip()) :]
    return replacement.rstrip() + space if replacement or "\n" in space else ""
