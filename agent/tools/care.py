"""Lets a model pass on a reminder or a medicine that the direct path left. Code reads its words and checks them."""

from typing import Literal

from django.utils.translation import gettext_lazy
from pydantic import Field

from agent.context import TurnContext
from agent.direct.care_receipts import MEDICINE, REMINDER
from agent.direct.logbook import Logbook
from agent.direct.medicines import offer
from agent.direct.reminding import question_about, write_reminder
from agent.tools.base import Arguments, Tool, ToolError, report_of
from agent.tools.plain_words import plain
from care.models import Reminder
from care.models.medicines import MAX_LINE_CHARS
from care.understanding.labels import names_medicine, read_label
from care.understanding.medicines import Event, News, day_said_in
from care.understanding.phrases import Sentence
from care.understanding.pieces import Kind
from care.understanding.requests import ReminderRequest, is_about_a_dose, read_requests, take_when
from care.understanding.timing import Plan, When, plan_for
from language.numbers import number_at
from language.script import fold
from language.spans import find_all

_DEALT_WITH = "Already dealt with. Do not call this again."


class NewReminder(Arguments):
    what: str
    when: str = Field(description="As they said it: every day 8pm")


class MedicineNews(Arguments):
    action: Literal["takes", "started", "changed", "stopped"]
    medicine: str = Field(description="Name and any dose, as they said it")


def _set_reminder(context: TurnContext, arguments: NewReminder) -> str:
    if any(receipt.kind == REMINDER.name for receipt in context.receipts):
        return _DEALT_WITH
    now, title = Logbook(context).now, arguments.what[:MAX_LINE_CHARS]
    when, is_dose = take_when(Sentence(plain(arguments.when)), now=now), is_about_a_dose(title)
    plan = plan_for(when, now=now, is_dose=is_dose)
    request = ReminderRequest(title=title, when=when, plan=plan, is_dose=is_dose, rest="")
    for asked in (*read_requests(context.text, now=now), request):
        if question := question_about(asked, context.person):
            raise ToolError(f"Ask the user: {question}")
    assert isinstance(plan, Plan)
    said = _said_lately(context)
    if not _times_of(when) <= _times_of(take_when(Sentence(said), now=now)):
        raise ToolError("The user did not say that time. Ask them.")
    # Only the words "remind me" are asking beyond doubt. Anything less is the model's idea, and waits for a tap.
    needs_tap = not read_requests(said, now=now)
    written = write_reminder(context, request, plan, needs_tap=needs_tap)
    if isinstance(written, Reminder):
        context.found_already_saved = True
        return "They already have that reminder."
    return report_of(written)


def _note_medicine(context: TurnContext, arguments: MedicineNews) -> str:
    said, name = _said_lately(context), read_label(arguments.medicine).name
    if any(receipt.kind == MEDICINE.name and names_medicine(receipt.text, name) for receipt in context.receipts):
        return _DEALT_WITH
    if not name or not names_medicine(said, name):
        raise ToolError("The user did not name that medicine.")
    line = arguments.medicine if _numbers_in(arguments.medicine) <= _numbers_in(said) else name
    event = {"takes": Event.TAKING, "started": Event.STARTED, "changed": Event.CHANGED, "stopped": Event.STOPPED}
    day = None if arguments.action == "takes" else day_said_in(Sentence(context.text), today=context.person.today())
    news = News(event[arguments.action], line, day if day and day <= context.person.today() else None)
    return f"Not saved. Tell the user: {offer(context, news, model_will_speak=True)}"


def _said_lately(context: TurnContext) -> str:
    """The message before counts too, as this one may answer the model's question about it."""
    before = context.message_before
    return f"{before.text[-200:]}\n{context.text}" if before else context.text


def _times_of(when: When) -> set[object]:
    delay = {when.said[Kind.DELAY]} if Kind.DELAY in when.said else set()
    return {(clock.hour % 12, clock.minute) for clock in when.clocks} | delay


def _numbers_in(text: str) -> set[object]:
    return {number.value for number in find_all(number_at, fold(text))}


SET_REMINDER = Tool(
    name="set_reminder",
    description="Set a reminder that the user asked for.",
    arguments=NewReminder,
    activity=gettext_lazy("Setting your reminder"),
    run=_set_reminder,
)

NOTE_MEDICINE = Tool(
    name="note_medicine",
    description="Record a medicine of the user's own.",
    arguments=MedicineNews,
    activity=gettext_lazy("Noting your medicine"),
    run=_note_medicine,
)
