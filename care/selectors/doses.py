from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import takewhile
from uuid import UUID

from django.db.models import Count, Q, QuerySet
from django.http import Http404
from django.utils import timezone

from accounts.models import Person, Role, User
from accounts.selectors import people_for
from accounts.services.visits import note_visit
from care.models import Dose, Medicine
from care.recurrence import occurrences
from language.periods import Period

# Just after midnight, last night's dose is still the one that "I took it" means.
_STILL_OPEN = timedelta(hours=4)


def access_dose(actor: User, id: UUID, *, role: Role) -> Dose:  # noqa: A002
    """A stored dose, or one that is planned for later today."""
    people = people_for(actor=actor, role=role)
    planned = (dose for person in people for dose in _planned(person, person.today()) if dose.pk == id)
    if dose := Dose.objects.filter(pk=id, person__in=people).first() or next(planned, None):
        note_visit(actor=actor, person=dose.person)
        return dose
    raise Http404


def doses_on(*, person: Person, day: date) -> list[Dose]:
    """In order. Today's include those still to come, which are not stored yet, and those left open last night."""
    is_today, wanted = day == person.today(), Q(date=day)
    if is_today:
        now = timezone.now()
        wanted |= Q(date__gte=day - timedelta(days=1), scheduled=True, due_at__range=(now - _STILL_OPEN, now))
    doses = list(person.doses.filter(wanted).select_related("medicine"))
    slots = {(dose.reminder_id, dose.date, dose.time) for dose in doses}
    if is_today:
        doses += [dose for dose in _planned(person, day) if (dose.reminder_id, dose.date, dose.time) not in slots]
    return sorted(doses, key=lambda dose: (dose.due_at, dose.title))


def taken_lately(*, person: Person, at: datetime) -> QuerySet[Dose]:
    """Those so close to that moment that one more may be a double dose. Newest first."""
    near = (at - _STILL_OPEN, at + timedelta(minutes=1))
    when = Q(scheduled=True, answered_at__range=near) | Q(scheduled=False, due_at__range=near)
    doses = person.doses.filter(when, state=Dose.State.TAKEN, date__gte=at.date() - timedelta(days=2))
    return doses.order_by("-answered_at")


def taken_outside_the_schedule(doses: Sequence[Dose]) -> dict[UUID, Dose]:
    """By id, for each scheduled dose that would double it: the same medicine, taken in the last few hours."""
    waiting = [dose for dose in doses if dose.scheduled and dose.medicine_id and dose.state != Dose.State.TAKEN]
    now = timezone.now()
    extras = Dose.objects.filter(
        person__in={dose.person_id for dose in waiting},
        date__gte=(now - timedelta(days=2)).date(),
        scheduled=False,
        state=Dose.State.TAKEN,
        due_at__gte=now - _STILL_OPEN,
    )
    latest = {extra.medicine_id: extra for extra in extras.order_by("due_at")}
    return {
        dose.pk: extra
        for dose in waiting
        if (extra := latest.get(dose.medicine_id)) and dose.due_at - extra.due_at <= _STILL_OPEN
    }


@dataclass(frozen=True)
class Adherence:
    """Of the scheduled doses that have come due or been answered."""

    taken: int
    skipped: int
    unmarked: int

    @property
    def due(self) -> int:
        return self.taken + self.skipped + self.unmarked

    @property
    def percent(self) -> int | None:
        return round(100 * self.taken / self.due) if self.due else None


def last_month(person: Person) -> Period:
    return Period(person.today() - timedelta(days=29), person.today())


def adherence_of(*, person: Person, period: Period, medicine: Medicine | None = None) -> Adherence:
    doses = doses_within(person=person, period=period).filter(scheduled=True)
    return Adherence(
        **(doses.filter(medicine=medicine) if medicine else doses).aggregate(
            taken=Count("pk", filter=Q(state=Dose.State.TAKEN)),
            skipped=Count("pk", filter=Q(state=Dose.State.SKIPPED)),
            unmarked=Count("pk", filter=Q(state=Dose.State.DUE, due_at__lte=timezone.now())),
        )
    )


def doses_within(*, person: Person, period: Period) -> QuerySet[Dose]:
    return person.doses.filter(date__range=(period.first or date.min, period.last))


def _planned(person: Person, day: date) -> Iterator[Dose]:
    for reminder in person.reminders.filter(is_dose=True).exclude(next_at=None).select_related("medicine"):
        assert reminder.upcoming is not None
        coming = occurrences(reminder.schedule, reminder.zone, since=reminder.upcoming.slot.date())
        for occurrence in takewhile(lambda one: one.at.astimezone(person.zone).date() <= day, coming):
            if occurrence.slot >= reminder.upcoming.slot:
                yield Dose.planned(reminder, occurrence)
