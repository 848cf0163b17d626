from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Person, User
from accounts.services.audit import audit
from care.models import Dose, Medicine, Reminder, Routine
from care.recurrence import Occurrence, Repeat, Schedule, instant_of, next_occurrence
from care.selectors.reminders import routine_of
from care.services.history import lock_medicines, note_reminders

MAX_REMINDERS = 10_000
MAX_TIMES = 48
_EVERY = {Repeat.DAILY: (1, 365), Repeat.WEEKLY: (1, 52), Repeat.MONTHLY: (1, 24), Repeat.INTERVAL: (5, 7 * 24 * 60)}
_FURTHEST = timedelta(days=3660)


@transaction.atomic
def create_reminder(
    *,
    actor: User,
    person: Person,
    title: str,
    schedule: Schedule,
    anchors: Sequence[str] = (),
    medicine: Medicine | None = None,
    is_dose: bool = False,
    pinned: bool = False,
    at: datetime | None = None,
) -> Reminder:
    """`anchors` take the place of the schedule's times. `at` is the exact instant of one such as "in 20 minutes"."""
    lock_medicines(person)
    if person.reminders.exclude(next_at=None, paused=False).count() >= MAX_REMINDERS:
        raise ValidationError(_("There are too many reminders. Please cancel some first."))
    reminder = Reminder(person=person, created_by=actor, title=title, medicine=medicine, timezone=person.timezone)
    reminder.is_dose, reminder.pinned = is_dose or medicine is not None, pinned or at is not None
    _set_schedule(reminder, schedule, anchors)
    _plan(reminder, at=at)
    _save(reminder)
    _tell_medicine(actor, reminder)
    return reminder


@transaction.atomic
def edit_reminder(
    *,
    actor: User,
    reminder: Reminder,
    title: str | None = None,
    schedule: Schedule | None = None,
    anchors: Sequence[str] = (),
    paused: bool | None = None,
    pinned: bool | None = None,
    at: datetime | None = None,
) -> Reminder:
    """`anchors` and `at` go with `schedule`, as in `create_reminder`."""
    _lock(reminder)
    before, was_paused = reminder.schedule, reminder.paused
    reminder.title = reminder.title if title is None else title
    reminder.paused = was_paused if paused is None else paused
    reminder.pinned = (reminder.pinned if pinned is None else pinned) or at is not None
    if was_paused and not reminder.paused and reminder.medicine and reminder.medicine.stopped_on:
        raise ValidationError(_("This medicine is marked as stopped. Start it again first."))
    if at or not reminder.pinned:
        _change_clock(reminder, reminder.person.timezone)
    if schedule:
        _set_schedule(reminder, schedule, anchors)
    if reminder.schedule != before or reminder.paused != was_paused:
        reminder.revision += 1
        _plan(reminder, at=at)
        _carry_doses_over(reminder, before)
    _save(reminder)
    if reminder.schedule != before:
        _tell_medicine(actor, reminder)
    return reminder


@transaction.atomic
def rest_reminder(*, reminder: Reminder, through: date | None, last_time: time = time.max) -> Reminder:
    """Passes over its occurrences up to that time on that day. With None, it passes over none."""
    _lock(reminder)
    now = timezone.now()
    resumes = max(now, instant_of(datetime.combine(through, last_time), reminder.zone)) if through else now
    reminder.upcoming = None if reminder.paused else next_occurrence(reminder.schedule, reminder.zone, after=resumes)
    if through:
        _stop_asking(reminder)
    reminder.save()
    return reminder


@transaction.atomic
def cancel_reminder(*, actor: User, reminder: Reminder) -> None:
    """Its past doses stay on record."""
    audit(actor=actor, person=reminder.person, action="reminder.cancel", reminder=str(reminder.pk))
    _lock(reminder)
    _stop_asking(reminder)
    Reminder.objects.filter(pk=reminder.pk).delete()
    _tell_medicine(actor, reminder)


@transaction.atomic
def restore_reminder(*, actor: User, reminder: Reminder, dose_ids: Sequence[str]) -> None:
    """Brings back a cancelled one with its doses, so that one already taken is not asked for again."""
    lock_medicines(reminder.person)
    if reminder.next_at and reminder.next_at <= timezone.now():
        reminder.upcoming = next_occurrence(reminder.schedule, reminder.zone, after=timezone.now())
    reminder.save()
    reminder.person.doses.filter(pk__in=dose_ids).update(reminder=reminder)
    _tell_medicine(actor, reminder)


@transaction.atomic
def follow_zone(*, person: Person) -> None:
    for reminder in person.reminders.select_for_update().filter(pinned=False).exclude(repeat=Repeat.INTERVAL):
        _change_clock(reminder, person.timezone)
        reminder.save()


@transaction.atomic
def set_routine(*, actor: User, person: Person, **times: time) -> Routine:
    """Reminders that hang on meals move with them."""
    person.routine, _created = Routine.objects.update_or_create(person=person, defaults=times)
    for reminder in (
        person.reminders.exclude(anchors=[]).exclude(repeat=Repeat.ONCE).exclude(next_at=None, paused=False)
    ):
        edit_reminder(actor=actor, reminder=reminder, schedule=reminder.schedule, anchors=reminder.anchors)
    return person.routine


def _lock(reminder: Reminder) -> None:
    lock_medicines(reminder.person)
    reminder.refresh_from_db(from_queryset=Reminder.objects.select_for_update())


def _tell_medicine(actor: User, reminder: Reminder) -> None:
    # A medicine that is still being added has no summary yet.
    if (medicine := reminder.medicine) and medicine.summary and not medicine.directions:
        medicine.refresh_from_db()
        medicine.person = reminder.person
        note_reminders(actor=actor, medicine=medicine)


def _save(reminder: Reminder) -> None:
    reminder.title = " ".join(reminder.title.split())
    reminder.clean_fields(exclude=["person", "created_by", "medicine"])
    reminder.save()


def _set_schedule(reminder: Reminder, schedule: Schedule, anchors: Sequence[str]) -> None:
    if anchors:
        routine = routine_of(person=reminder.person)
        anchors = sorted(set(anchors), key=routine.time_of)
        schedule = replace(schedule, times=tuple(map(routine.time_of, anchors)))
    check_schedule(schedule, person=reminder.person)
    reminder.schedule, reminder.anchors = schedule, list(anchors)


def check_schedule(schedule: Schedule, *, person: Person) -> None:
    least, most = _EVERY.get(schedule.repeat, (1, 1))
    if not 1 <= len(schedule.times) <= (1 if schedule.repeat is Repeat.INTERVAL else MAX_TIMES):
        problem = {"times": _("Give from 1 to 48 times of day, or for an interval the one time at which it starts.")}
    elif not least <= schedule.every <= most:
        problem = {"every": _("Reminders can be 5 minutes to 7 days apart, or up to 365 days, 52 weeks or 24 months.")}
    elif schedule.repeat is Repeat.WEEKLY and not set() < set(schedule.weekdays) <= set(range(7)):
        problem = {"weekdays": _("Choose at least one day of the week.")}
    elif schedule.repeat is Repeat.MONTHLY and not set() < set(schedule.monthdays) <= set(range(1, 32)):
        problem = {"monthdays": _("Choose at least one day of the month, from 1 to 31.")}
    elif abs(schedule.start - person.today()) > _FURTHEST:
        problem = {"date": _("That date is more than ten years away. Please check the year.")}
    elif schedule.until and schedule.until < schedule.start:
        problem = {"until": _("The last day is before the first.")}
    else:
        return
    raise ValidationError(problem)


def _plan(reminder: Reminder, *, at: datetime | None) -> None:
    if reminder.paused:
        reminder.upcoming = None
    elif at:
        reminder.upcoming = Occurrence(datetime.combine(reminder.start, reminder.times[0]), at.astimezone(UTC))
    else:
        reminder.upcoming = next_occurrence(reminder.schedule, reminder.zone, after=timezone.now())
        if reminder.upcoming is None:
            raise ValidationError(_("That time has already passed. Please choose a later one."), code="past")


def _change_clock(reminder: Reminder, zone: str) -> None:
    """The waiting slot stays the waiting slot, so that travel neither repeats an occurrence nor drops one."""
    if zone == reminder.timezone or reminder.repeat == Repeat.INTERVAL:
        return
    reminder.timezone = zone
    if upcoming := reminder.upcoming:
        reminder.next_at = instant_of(upcoming.slot, reminder.zone)
    for dose in _stored_ahead(reminder):
        due_at = instant_of(datetime.combine(dose.date, dose.time), reminder.zone)
        remind_at = dose.remind_at and dose.remind_at + (due_at - dose.due_at)
        Dose.objects.filter(pk=dose.pk).update(due_at=due_at, remind_at=remind_at)


def _carry_doses_over(reminder: Reminder, before: Schedule) -> None:
    """Today's dose moves with its time: if taken it is not asked for again, and if not it is asked for once."""
    if reminder.paused:
        _stop_asking(reminder)
        return
    now = timezone.now()
    today = now.astimezone(reminder.zone).date()
    dropped = [clock for clock in before.times if clock not in reminder.times]
    added = [clock for clock in reminder.times if clock not in before.times]
    doses = {dose.time: dose for dose in reminder.doses.select_for_update().filter(date=today)}
    for old, new in zip(dropped, added, strict=False):
        due_at = instant_of(datetime.combine(today, new), reminder.zone)
        if old in doses and new not in doses and due_at > now:
            Dose.objects.filter(pk=doses[old].pk).update(time=new, due_at=due_at, remind_at=None, snoozed=False)
    for dose in _stored_ahead(reminder):
        if dose.time not in reminder.times or not reminder.schedule.falls_on(dose.date):
            dose.delete()


def _stored_ahead(reminder: Reminder) -> QuerySet[Dose]:
    """Those not yet due that were snoozed, moved, or marked and unmarked."""
    return reminder.doses.filter(state=Dose.State.DUE, due_at__gt=timezone.now())


def _stop_asking(reminder: Reminder) -> None:
    _stored_ahead(reminder).delete()
    reminder.doses.filter(state=Dose.State.DUE).update(remind_at=None, snoozed=False)
