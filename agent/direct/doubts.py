"""The question that settles a doubtful reading, which is remembered until the next message."""

from collections.abc import Sequence
from uuid import UUID

from django.core.cache import cache
from django.utils.translation import gettext as _
from pydantic import TypeAdapter

from accounts.models import Person
from agent.context import CONVERSATION_GAP, TurnContext
from records.display import date_text, joined, name_of, shown_unit, unit_name
from records.metrics import Metric
from records.services.checks import possible_range_text
from records.subjects import subject_of
from records.understanding.results import Doubt, DoubtKind

_DOUBTS = TypeAdapter(tuple[Doubt, ...])


def remember(context: TurnContext, doubts: Sequence[Doubt]) -> None:
    key = context.key(f"doubts:{context.turn.message_id}")
    cache.set(key, _DOUBTS.dump_json(tuple(doubts)), CONVERSATION_GAP.total_seconds())


def left_open_by(context: TurnContext, message_id: UUID) -> tuple[Doubt, ...]:
    return _DOUBTS.validate_json(cache.get(context.key(f"doubts:{message_id}")) or "[]")


def question_about(doubt: Doubt, *, person: Person) -> str:
    number = "/".join(f"{value:f}" for value in (doubt.said_value, doubt.said_diastolic) if value is not None)
    unit = doubt.unknown_unit or (unit_name(doubt.said_unit) if doubt.said_unit else "")
    said = f"{name_of(subject_of(doubt.metric))} {number} {unit}".strip()
    return joined([_("I have not saved “%(said)s” yet.") % {"said": said}, _question(doubt, person)])


def _question(doubt: Doubt, person: Person) -> str:
    match doubt.kind:
        case DoubtKind.WHICH_UNIT:
            return _which([unit_name(unit) for unit in doubt.unit_choices])
        case DoubtKind.WHICH_DAY:
            return _which([date_text(day, today=person.today()) for day in doubt.day_choices])
        case DoubtKind.UNKNOWN_UNIT if doubt.metric in (Metric.MOOD, Metric.PAIN):
            scale = {"lowest": doubt.metric.lowest, "highest": doubt.metric.highest}
            return _("What would it be on a scale from %(lowest)s to %(highest)s?") % scale
        case DoubtKind.UNKNOWN_UNIT:
            unit = unit_name(shown_unit(doubt.metric, person))
            return _("I cannot convert that unit. How much is it in %(unit)s?") % {"unit": unit}
        case DoubtKind.UNLIKELY_VALUE:
            return _("It is not what I expected. If it is right, say “yes”; otherwise tell me the right figure.")
        case DoubtKind.IMPOSSIBLE_VALUE:
            return joined([_why_impossible(doubt, person), _("Could you check it and tell me again?")])
        case DoubtKind.HALF_A_PRESSURE if doubt.metric is Metric.BP_SYSTOLIC:
            return _("What was the lower (diastolic) number?")
        case DoubtKind.HALF_A_PRESSURE:
            return _("What was the upper (systolic) number?")
        case DoubtKind.FUTURE_DATE:
            return _("That date is in the future. Which day was it?")
    return _("Could you give me one figure? Your best estimate will do.")


def _which(choices: Sequence[str]) -> str:
    return _("Is that %(first)s or %(last)s?") % {"first": " / ".join(choices[:-1]), "last": choices[-1]}


def _why_impossible(doubt: Doubt, person: Person) -> str:
    if doubt.said_diastolic is None or not doubt.metric.is_possible(doubt.said_value):
        return possible_range_text(doubt.metric, person)
    if doubt.said_diastolic >= doubt.said_value:
        return _("The systolic (upper) pressure must be higher than the diastolic.")
    return possible_range_text(Metric.BP_DIASTOLIC, person)
