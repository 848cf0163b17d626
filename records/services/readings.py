"""Every write to readings: forms, REST, chat and the profile all come through here."""

from collections import defaultdict, deque
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime
from decimal import Decimal
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404
from django.utils.translation import gettext as _

from accounts.models import Person, User
from accounts.services.audit import audit
from accounts.services.profile import PROFILE_FIELDS
from records.metrics import BLOOD_PRESSURE, Metric
from records.models import Reading
from records.selectors import readings_of
from records.series import repack_days
from records.services.checks import check_note, check_pressure, check_time, check_value

PROFILE_METRICS = {"weight_kg": Metric.WEIGHT, "height_cm": Metric.HEIGHT}


@dataclass(frozen=True, kw_only=True)
class NewReading:
    metric: Metric
    value: Decimal  # In the stored unit.
    at: datetime
    context: str = ""
    note: str = ""
    id: UUID | None = None

    def check(self, person: Person) -> None:
        check_value(self.metric, self.value, person=person)
        check_time(self.at, person=person)
        check_note(self.note)


@transaction.atomic
def record_readings(*, actor: User, person: Person, readings: Sequence[NewReading]) -> list[Reading]:
    """Stores all or none. Halves of a blood pressure with the same `at` become a pair, even across calls."""
    rows = []
    for new in readings:
        new.check(person)
        row = Reading(
            person=person, recorded_by=actor, metric=new.metric, value=new.value, context=new.context, note=new.note
        )
        row.id = new.id or row.id
        row.place_at(new.at, person=person)
        rows.append(row)
    lock_readings(person)
    completed = _pair_up(person, rows)
    Reading.objects.bulk_create(rows, batch_size=2000)
    Reading.objects.bulk_update(completed, ["partner", "note", "recorded_at"], batch_size=500)
    _bring_up_to_date(person, rows)
    return rows


@transaction.atomic
def edit_reading(
    *,
    actor: User,
    reading: Reading,
    value: Decimal | None = None,
    partner_value: Decimal | None = None,
    at: datetime | None = None,
    context: str | None = None,
    note: str | None = None,
) -> Reading:
    """Changes what is given. Both halves of a blood pressure keep one time, context and note."""
    person = reading.person
    reading = _locked(reading)
    halves = reading.with_partner
    before = [Reading(metric=half.metric, date=half.date) for half in halves]
    if partner_value is not None and reading.partner is None:
        raise ValidationError({"partner_value": _("Only a blood pressure has two values.")})
    for half, new_value, field in ((reading, value, "value"), (reading.partner, partner_value, "partner_value")):
        if half and new_value is not None:
            check_value(Metric(half.metric), new_value, person=person, field=field)
            half.value = new_value
    if reading.partner:
        check_pressure(halves[0].value, halves[1].value)
    check_note(note or "")
    for half in halves:
        if at is not None and at.timestamp() != half.at.timestamp():
            check_time(at, person=person)
            half.place_at(at, person=person)
        half.context = half.context if context is None else context
        half.note = half.note if note is None else note
        half.save()
    _bring_up_to_date(person, [*before, *halves])
    audit(actor=actor, person=person, action="reading.edit", reading=str(reading.pk))
    return reading


@transaction.atomic
def delete_reading(*, actor: User, reading: Reading) -> None:
    person = reading.person
    halves = _locked(reading).with_partner
    person.readings.filter(pk__in=[half.pk for half in halves]).delete()
    _bring_up_to_date(person, halves)
    audit(actor=actor, person=person, action="reading.delete", reading=str(reading.pk))


def lock_readings(person: Person) -> None:
    """One writer at a time for each person, or two of them could each pack a day without the other's row."""
    Person.objects.select_for_update(no_key=True).values("pk").get(pk=person.pk)


def _locked(reading: Reading) -> Reading:
    lock_readings(reading.person)
    if fresh := reading.person.readings.select_related("partner").filter(pk=reading.pk).first():
        return fresh
    raise Http404


def _pair_up(person: Person, rows: list[Reading]) -> list[Reading]:
    """Links halves in the order given. Returns the stored halves that were waiting for one of `rows`."""
    instants = {row.at for row in rows if row.metric in BLOOD_PRESSURE}
    if not instants:
        return []
    stored = list(person.readings.filter(metric__in=BLOOD_PRESSURE, at__in=instants, partner=None))
    waiting: defaultdict[datetime, deque[tuple[int, Reading]]] = defaultdict(deque)
    for alone in (enumerate(rows), ((-1, half) for half in stored)):
        for index, half in alone:
            if half.metric not in BLOOD_PRESSURE:
                continue
            queue = waiting[half.at.astimezone(UTC)]
            if queue and queue[0][1].metric != half.metric:
                other_index, other = queue.popleft()
                _join(other, half, field=f"{max(index, other_index)}.value" if len(rows) > 1 else "value")
            elif index >= 0:
                queue.append((index, half))
    return [half for half in stored if half.partner_id]


def _join(first: Reading, second: Reading, *, field: str) -> None:
    first.partner, second.partner = second, first
    systolic, diastolic = first.values
    check_pressure(systolic, diastolic, field=field)
    first.note, second.note = first.note or second.note, second.note or first.note
    second.recorded_at = first.recorded_at


def _bring_up_to_date(person: Person, touched: Sequence[Reading]) -> None:
    refresh_days(person=person, days={(row.metric, row.date) for row in touched})


def refresh_days(*, person: Person, days: Collection[tuple[str, date]]) -> None:
    """Brings what is derived from each (metric, date) up to date. The caller holds `lock_readings`."""
    repack_days(person=person, days=days)
    for name, metric in PROFILE_METRICS.items():
        if any(metric == touched_metric for touched_metric, _day in days):
            latest = readings_of(person=person, subject=metric).values_list("value", flat=True).first()
            # A newborn may weigh less than a profile can hold. The profile's own service would record it again.
            with suppress(ValidationError):
                PROFILE_FIELDS[name].run_validators(latest)
                setattr(person, name, latest)
                person.save(update_fields=[name])
