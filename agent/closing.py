"""The fixed lines that follow an answer, which no model can leave out."""

from django.utils.translation import gettext as _

from agent.alarms import add_care_line
from agent.context import TurnContext
from chat.models import Turn
from safety.output import says_when_to_seek_care, seek_care_line
from safety.triage import Level, is_medical, mentions_symptom


def add_honest_lines(context: TurnContext) -> None:
    """Whatever the model said, the user learns what really happened."""
    gate = context.gate
    if not gate.text:
        for text in context.partial_answers or [receipt.text for receipt in context.receipts]:
            gate.say(text)
    if context.search_notice:
        gate.say(context.search_notice)
    if context.failed_tools and context.has_written:
        gate.say(_("One step did not work. Only what has a receipt here was saved."))
    elif context.failed_tools:
        gate.say(_("One step did not work, and nothing from this message was saved."))
    elif context.claimed_a_write and not context.has_written:
        gate.say(_("I have not saved anything from this message."))


def add_when_to_seek_care(context: TurnContext) -> None:
    # A high-risk turn gets a more exact line of its own.
    is_about_a_symptom = context.turn.triage == Level.NONE and mentions_symptom(context.text)
    if is_about_a_symptom and not says_when_to_seek_care(context.gate.text):
        context.gate.say(seek_care_line(context.language))


def add_safety_lines(context: TurnContext) -> None:
    turn = context.turn
    add_care_line(context)
    gave_an_opinion = turn.mode == Turn.Mode.MODEL and bool(context.gate.text)
    is_about_health = gave_an_opinion and (is_medical(context.text) or is_medical(context.gate.text))
    if is_about_health or turn.blocked or turn.triage == Level.HIGH_RISK:
        turn.notice = _("This is general information, not a diagnosis.")
