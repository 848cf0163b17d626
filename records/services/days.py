"""A device's figures for a day. Each is one reading, which sending the day again replaces."""

from collections.abc import Mapping
from datetime import date, datetime, time
from decimal import Decimal
from uuid import UUID, uuid5

from django.db import transaction
from django.db.models import Sum

from accounts.models import Person, User
from records.metrics import Metric
from records.models import Reading
from records.services.readings import NewReading, delete_reading, edit_reading, lock_readings, record_readings


@transaction.atomic
def record_day(*, actor: User, person: Person, day: date, values: Mapping[Metric, Decimal]) -> list[Reading]:
    """Gives the day's readings of these metrics that were sent this way. No other reading is ever changed."""
    lock_readings(person)
    noon = datetime.combine(day, time(12), person.zone)
    at = min(noon, person.now()) if day == person.today() else noon
    kept = []
    for metric, value in values.items():
        # Derived, so that the next call finds it.
        reading_id = uuid5(person.pk, f"{metric} {day}")
        sent = person.readings.filter(pk=reading_id).first()
        # As in an import, a total adds only what the day does not have from elsewhere.
        own = value - _total_without(reading_id, person=person, metric=metric, day=day) if metric.adds_up else value
        if metric.adds_up and (own <= 0 or not metric.is_possible(own)):
            if sent:
                delete_reading(actor=actor, reading=sent)
        elif sent is None:
            new = NewReading(id=reading_id, metric=metric, value=own, at=at)
            kept += record_readings(actor=actor, person=person, readings=[new])
        else:
            kept.append(sent if sent.value == own else edit_reading(actor=actor, reading=sent, value=own))
    return kept


def _total_without(reading_id: UUID, *, person: Person, metric: Metric, day: date) -> Decimal:
    others = person.readings.filter(metric=metric, date=day).exclude(pk=reading_id)
    return Decimal(others.aggregate(total=Sum("value"))["total"] or 0)
