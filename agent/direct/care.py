"""Doses, reminders and medicines, with no model."""

from collections.abc import Callable, Sequence

from django.core.exceptions import ValidationError

from agent.context import TurnContext
from agent.direct.adjusting import adjust_reminders
from agent.direct.answer import DirectAnswer
from agent.direct.care_receipts import CARE_KINDS
from agent.direct.care_talk import CareTalk
from agent.direct.dosing import mark_doses
from agent.direct.medicines import answer_medicine_question, note_medicine_news
from agent.direct.reminding import set_reminders
from chat.errors import Conflict
from records.display import joined

_Handler = Callable[[CareTalk], DirectAnswer | None]

_KINDS = {kind.name for kind in CARE_KINDS}
_HANDLERS = (mark_doses, adjust_reminders, set_reminders, answer_medicine_question, note_medicine_news)


def take_care(context: TurnContext, *, handlers: Sequence[_Handler] = _HANDLERS) -> DirectAnswer | None:
    talk = CareTalk(context)
    # On a retry the message would meet its own writes, and "I took it" would look like a double dose.
    whose = context.relative and str(context.relative.person_id)
    if earlier := [one.text for one in context.receipts if one.kind in _KINDS and one.request.get("person") == whose]:
        context.notes.append(f"Already dealt with, so call no tool for it: {joined(earlier)}")
        return DirectAnswer("\n\n".join(earlier), complete=False)
    answers = []
    for handler in handlers:
        try:
            answer = handler(talk)
        except ValidationError as error:
            answer = talk.answer(joined(error.messages))
        except Conflict as error:
            answer = talk.answer(str(error.detail))
        if answer:
            answers.append(answer)
            if answer.complete:
                break
    return DirectAnswer("\n\n".join(one.text for one in answers), complete=answers[-1].complete) if answers else None
