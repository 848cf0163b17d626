"""Greetings, thanks and "is that bad?", in fixed words. A model, if there is one, answers these better."""

import re
import tomllib
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Person
from agent.context import TurnContext
from agent.direct.answer import DirectAnswer
from agent.direct.reading_receipts import READING, from_request
from agent.direct.recording import remarks_on
from archives.understanding.clauses import asks
from care.understanding.requests import is_about_a_dose
from care.wording import bullets
from chat.models import Receipt
from language.script import fold
from records.display import joined
from safety.triage import Level

_LONGEST = 120


def ask_for_the_value(context: TurnContext) -> DirectAnswer | None:
    """With a model too, or 记一下血压 would be kept as a memory."""
    if _is_only("no_value", context.text):
        return DirectAnswer(_("Tell me the reading with its name, such as “BP 128/82” or “weight 70 kg”."), True)
    return None


def make_small_talk(context: TurnContext) -> DirectAnswer | None:
    reply = next((reply for name, reply in _REPLIES.items() if _is_only(name, context.text)), None)
    return DirectAnswer(reply(context), complete=True) if reply and not context.endpoint else None


def point_to_a_page(context: TurnContext) -> DirectAnswer | None:
    """Or the user would think that their doctor's target, or their count of tablets, had been saved."""
    text = fold(context.text[:_LONGEST])
    if _pattern("pages", "target").search(text):
        reply, page = _("I have not saved that target. Set it under [Trends](%(page)s), beside the range."), "trends"
    elif _pattern("pages", "stock").search(text) and is_about_a_dose(text):
        reply, page = _("I have not saved that count. Edit the medicine under [Care](%(page)s) to enter it."), "care"
    else:
        return None
    if asks(text) or context.endpoint:
        return None
    return DirectAnswer(reply % {"page": f"{settings.SITE_URL}{reverse(page)}"}, complete=False)


def asks_for_advice(text: str) -> bool:
    return bool(_pattern("asks", "advice").search(fold(text)))


def asks_about_allergies(text: str) -> bool:
    return _is_only("allergies", text)


def allergies_text(person: Person) -> str:
    if not person.allergies:
        return _("The profile lists no allergies.")
    return bullets(_("Allergies in the profile:"), person.allergies)


def _abilities(context: TurnContext) -> str:
    examples = [
        _("Save a reading: “BP 128/82, pulse 70”"),
        _("Answer from your records: “How was my blood pressure this week?”"),
        _("Remind you: “Remind me to take my pills at 8am every day”"),
        _("Mark a dose: “I took my pills”"),
        _("Prepare for a visit: “Make a report for my doctor”"),
    ]
    return bullets(_("Here is what I can do with no AI model:"), examples)


def _how_bad(context: TurnContext) -> str:
    """Of the readings in the message before. What was urgent then must not sound milder now."""
    before = context.message_before
    if before and before.turns.exclude(triage=Level.NONE).exists():
        return _("It may be serious. Please follow the advice above.")
    receipts = list(before.receipts.filter(kind=READING.name, state=Receipt.State.DONE)) if before else []
    records = {None: None} | {str(share.person_id): share for share in context.cared_for}
    whose = {receipt.request.get("person") for receipt in receipts}
    if len(whose) == 1 and whose <= records.keys():
        with context.about(records[whose.pop()], text=context.text):
            if remarks := remarks_on(context, [from_request(receipt.request) for receipt in receipts]):
                return joined([remarks, _("One reading says little; a week's average says more.")])
    return _("I cannot judge that with no AI model. If it worries you, please ask a doctor or a pharmacist.")


_REPLIES: dict[str, Callable[[TurnContext], str]] = {
    "greeting": lambda context: _("Hello! It is good to see you.") + "\n\n" + _abilities(context),
    "abilities": _abilities,
    "courtesy": lambda context: _("Take care. I'm here whenever you need me."),
    "agreement": lambda context: _("I'm here whenever you need me."),
    "how_bad": _how_bad,
}


def _is_only(name: str, text: str) -> bool:
    return len(text) <= _LONGEST and _whole(name).fullmatch(fold(text)) is not None


@cache
def _whole(name: str) -> re.Pattern[str]:
    padding, said = rf"(?:\W|{'|'.join(_words()['padding'])})*", _pattern("whole", name).pattern
    return re.compile(rf"{padding}(?:(?:{said}){padding}){{1,3}}")


def _pattern(table: str, name: str) -> re.Pattern[str]:
    return re.compile("|".join(_words()[table][name]))


@cache
def _words() -> dict[str, Any]:
    return tomllib.loads(files("agent").joinpath("data/small_talk.toml").read_text("utf-8"))
