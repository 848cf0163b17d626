"""The writes that chat can make to readings and meals, and how each is taken back.

A request holds what was said, so that a later message can correct it and no later turn stores it again.
"""

from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal

from django.utils.translation import gettext as _
from pydantic import TypeAdapter

from accounts.models import Person, User
from agent.family.receipts import kind_for_anyone
from chat.errors import Conflict
from chat.services.receipts import Json
from records.metrics import Metric
from records.models import Reading
from records.services.meals import delete_meal, record_meal
from records.services.readings import NewReading, delete_reading, edit_reading, record_readings
from records.understanding.results import StatedReading

# One reading, or the two halves of a blood pressure.
Measurement = tuple[StatedReading, ...]

_MEASUREMENT = TypeAdapter(Measurement)
_ROWS = TypeAdapter(list[NewReading])


def to_request(measurement: Measurement) -> Json:
    return {"said": _MEASUREMENT.dump_python(measurement, mode="json")}


def from_request(request: Json) -> Measurement:
    return _MEASUREMENT.validate_python(request["said"])


def _record(actor: User, person: Person, request: Json) -> Json:
    readings = [
        NewReading(metric=said.metric, value=said.value, at=said.at, context=said.context or "", note=said.note)
        for said in from_request(request)
    ]
    return {"reading": record_readings(actor=actor, person=person, readings=readings)[0].pk}


def _unrecord(actor: User, person: Person, outcome: Json) -> None:
    if reading := _find(person, outcome):
        delete_reading(actor=actor, reading=reading)


def _correct(actor: User, person: Person, request: Json) -> Json:
    reading, said = _find_or_conflict(person, request), from_request(request)
    before = _rows(reading)
    corrected = _set(actor, reading, [half.value for half in said], said[0].at)
    return {"reading": reading.pk, "before": before, "after": _rows(corrected)}


def _uncorrect(actor: User, person: Person, outcome: Json) -> None:
    if reading := _find(person, outcome):
        before, after = _ROWS.validate_python(outcome["before"]), _ROWS.validate_python(outcome["after"])
        if (reading.values, reading.at) != ([half.value for half in after], after[0].at):
            raise Conflict(_("This has been changed again since. You can edit it in Trends."))
        _set(actor, reading, [half.value for half in before], before[0].at)


def _delete(actor: User, person: Person, request: Json) -> Json:
    reading = _find_or_conflict(person, request)
    before = _rows(reading)
    delete_reading(actor=actor, reading=reading)
    return {"before": before}


def _undelete(actor: User, person: Person, outcome: Json) -> None:
    record_readings(actor=actor, person=person, readings=_ROWS.validate_python(outcome["before"]))


def _record_meal(actor: User, person: Person, request: Json) -> Json:
    at = datetime.fromisoformat(request["at"])
    return {"meal": record_meal(actor=actor, person=person, kind=request["kind"], food=request["food"], at=at).pk}


def _unrecord_meal(actor: User, person: Person, outcome: Json) -> None:
    if meal := person.meals.filter(pk=outcome["meal"]).first():
        delete_meal(actor=actor, meal=meal)


def _find(person: Person, named: Json) -> Reading | None:
    return person.readings.filter(pk=named["reading"]).first()


def _find_or_conflict(person: Person, named: Json) -> Reading:
    if reading := _find(person, named):
        return reading
    raise Conflict(_("That reading has already been deleted."))


def _set(actor: User, reading: Reading, values: Sequence[Decimal], at: datetime) -> Reading:
    partner_value = values[1] if len(values) > 1 else None
    return edit_reading(actor=actor, reading=reading, value=values[0], partner_value=partner_value, at=at)


def _rows(reading: Reading) -> list[Json]:
    halves = [
        NewReading(metric=Metric(half.metric), value=half.value, at=half.at, context=half.context, note=half.note)
        for half in reading.with_partner
    ]
    return list(_ROWS.dump_python(halves, mode="json"))


READING = kind_for_anyone("reading", apply=_record, undo=_unrecord)
CORRECTION = kind_for_anyone("correction", apply=_correct, undo=_uncorrect)
DELETION = kind_for_anyone("deletion", apply=_delete, undo=_undelete)
MEAL = kind_for_anyone("meal", apply=_record_meal, undo=_unrecord_meal)
READING_KINDS = (READING, CORRECTION, DELETION, MEAL)
