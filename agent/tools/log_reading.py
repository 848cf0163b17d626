"""Lets a model store what the direct path left. It only points at what the user said: code reads and checks it."""

import re
from dataclasses import replace
from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field

from agent.context import TurnContext
from agent.direct import doubts
from agent.direct.logbook import Logbook, measurements
from agent.direct.reading_receipts import DELETION, MEAL, Measurement
from agent.tools.base import Arguments, Tool, ToolError, report_of
from agent.tools.plain_words import moment_named, plain
from chat.models import Receipt
from language.periods import Period
from language.script import fold
from records.display import name_of, reading_text, units_of
from records.metrics import Metric
from records.models import Meal, Reading
from records.provenance import Provenance, provenance_of
from records.selectors import readings_of
from records.series import Selection
from records.subjects import subject_of
from records.understanding import read_statement
from records.understanding.results import Previous, StatedMeal


class ReadingEntry(Arguments):
    metric: Literal[
        "blood_pressure", "heart_rate", "resting_heart_rate", "hrv", "weight", "height", "body_fat", "spo2",
        "temperature", "glucose", "sleep", "sleep_deep", "sleep_rem", "sleep_light", "exercise", "steps", "water",
        "mood", "pain", "breakfast", "lunch", "dinner", "snack",
    ]  # fmt: skip
    value: str = Field("", description="As they said it: 135/85, 154 lb, 6.1 fasting, or the food")
    when: str = Field("", description="Like: yesterday 8am")
    action: Literal["add", "correct", "delete"] = "add"


def _log(context: TurnContext, entry: ReadingEntry) -> str:
    logbook = Logbook(context)
    if entry.metric in Meal.Kind:
        return _log_meal(context, logbook, entry)
    if entry.action == "delete":
        return _delete(context, _stored(context, logbook, entry))
    measurement = _read(context, logbook, entry)
    if _is_a_repeat(context, logbook, measurement):
        context.found_already_saved = True
        return "Already dealt with. Do not log it again."
    needs_tap = _check_provenance(context, logbook, measurement) is Provenance.UNREAL
    if entry.action == "correct":
        reading = _stored(context, logbook, entry)
        measurement = tuple(replace(half, at=reading.at) for half in measurement)
        receipt = logbook.correct(reading.pk, measurement, needs_tap=needs_tap)
    else:
        receipt = logbook.record(measurement, needs_tap=needs_tap)
    if receipt.state == Receipt.State.DONE:
        logbook.triage(measurement)
    return report_of(receipt)


def _read(context: TurnContext, logbook: Logbook, entry: ReadingEntry) -> Measurement:
    """Through the direct path's own parser, so that units, limits and doubts are the same."""
    when = "" if entry.action == "correct" or moment_named(entry.when, now=logbook.now) is None else entry.when
    sentence = f"{plain(when)} {name_of(entry.metric)} {entry.value}"
    previous = Previous(weight_kg=context.person.weight_kg)
    statement = read_statement(sentence, now=logbook.now, units=units_of(context.person), previous=previous)
    if statement.doubts:
        doubts.remember(context, statement.doubts if entry.action == "add" else ())
        raise ToolError(f"Ask the user: {doubts.question_about(statement.doubts[0], person=context.person)}")
    found = measurements(statement.readings)
    if len(found) != 1 or subject_of(found[0][0].metric) != entry.metric:
        raise ToolError("Give one value, as a number with the unit that the user said.")
    return found[0]


def _is_a_repeat(context: TurnContext, logbook: Logbook, measurement: Measurement) -> bool:
    """Undone writes count: the user has already said no to them."""
    same = [one for one in logbook.written if one.has_values_of(measurement)]
    said_now = provenance_of(measurement, context.text, now=logbook.now) is not Provenance.UNSAID
    return any(one.message_id == context.turn.message_id or not said_now for one in same) or logbook.was_stored_earlier(
        measurement, is_only_mentioned=True
    )


def _check_provenance(context: TurnContext, logbook: Logbook, measurement: Measurement) -> Provenance:
    """The message before counts too, as this one may answer the model's question about it."""
    found = provenance_of(measurement, context.text, now=logbook.now)
    if found is Provenance.UNSAID and context.message_before:
        found = provenance_of(measurement, f"{context.message_before.text}\n{context.text}", now=logbook.now)
    if found is Provenance.UNSAID:
        raise ToolError("The user did not say that number and unit. Never convert or estimate: ask them.")
    if found is Provenance.SOMEONE_ELSES:
        raise ToolError("That is someone else's reading, so it does not go in this record.")
    for doubt in doubts.left_open_by(context, context.turn.message_id):
        if doubt.said_value == measurement[0].said_value:
            raise ToolError(f"Ask the user: {doubts.question_about(doubt, person=context.person)}")
    return found


def _stored(context: TurnContext, logbook: Logbook, entry: ReadingEntry) -> Reading:
    """The latest reading, or the one nearest to the time given."""
    moment = moment_named(entry.when, now=logbook.now)
    at = moment.instant(logbook.now) if moment else None
    that_day = Selection(period=Period(at.date(), at.date()) if at else None)
    readings = readings_of(person=context.person, subject=entry.metric, selection=that_day)
    if at and moment and (moment.clock or moment.part):
        reading = min(readings, key=lambda one: abs(one.at - at), default=None)
    else:
        reading = readings.first()
    if reading is None:
        raise ToolError("There is no such reading.")
    return reading


def _delete(context: TurnContext, reading: Reading) -> str:
    described = reading_text(
        Metric(reading.metric), reading.values, reading.local_at, reading.context, person=context.person
    )
    text = _("Delete: %(reading)s") % {"reading": described}
    return report_of(context.write(DELETION, text=text, request={"reading": reading.pk}, needs_tap=True))


def _log_meal(context: TurnContext, logbook: Logbook, entry: ReadingEntry) -> str:
    if entry.action != "add":
        raise ToolError("A meal can be changed only on the Trends page.")
    if any(receipt.kind == MEAL.name and receipt.request["kind"] == entry.metric for receipt in context.receipts):
        context.found_already_saved = True
        return "Already dealt with. Do not log it again."
    words = re.findall(r"\w+", fold(entry.value))
    if not words or 2 * sum(word in fold(context.text) for word in words) <= len(words):
        raise ToolError("Give the food in the words of the user's last message.")
    moment = moment_named(entry.when, now=logbook.now)
    at = moment.instant(logbook.now) if moment else logbook.now
    return report_of(logbook.record_meal(StatedMeal(kind=entry.metric, food=entry.value, at=at)))


LOG_READING = Tool(
    name="log_reading",
    description="Save a measurement or meal that the user just reported as their own.",
    arguments=ReadingEntry,
    activity=gettext_lazy("Saving your reading"),
    run=_log,
)
