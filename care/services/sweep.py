"""Turns what is due into notifications.

A batch is claimed with SKIP LOCKED, and its notifications, doses and next due times commit together. So two workers
never hold the same row, and a crash leaves the batch due.
"""

import hashlib
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.languages import speaking
from accounts.models import Person
from care.audience import Listener, listeners_of
from care.models import Dose, Reminder
from care.recurrence import Occurrence, occurrences
from care.selectors.doses import taken_outside_the_schedule
from care.services.doses import double_dose_warning
from care.services.notifications import Notice, notify_all
from care.understanding.labels import amount_in
from care.wording import amount_text, moment_text, series
from records.display import joined

FOLLOW_UP_AFTER = timedelta(minutes=30)
_BATCH = 500
_LATE_AFTER = timedelta(seconds=60)
# Past this a question about a dose would only invite taking it too close to the next.
_FOLLOW_UP_EXPIRES = timedelta(hours=2)
_MISSED_DOSES_KEPT = 100


@dataclass(frozen=True)
class _Occasion:
    person: Person
    kind: str
    name: str
    due_at: datetime
    text: Callable[[], str]  # Called for each listener, in their language.
    doses: Sequence[Dose] = ()


def sweep() -> None:
    for claim_batch in (_fire_reminders, _ask_again):
        while claim_batch() == _BATCH:
            pass


@transaction.atomic
def _fire_reminders() -> int:
    now = timezone.now()
    due = Reminder.objects.filter(next_at__lte=now).select_related("person", "medicine").order_by("next_at", "person")
    reminders = list(due.select_for_update(skip_locked=True, no_key=True, of=["self"])[:_BATCH])
    doses: list[Dose] = []
    fresh: list[tuple[Reminder, Occurrence]] = []
    moving_to: dict[Occurrence | None, list[UUID]] = defaultdict(list)
    for reminder in reminders:
        passed, following = _catch_up(reminder, now)
        moving_to[following].append(reminder.pk)
        # After downtime only the last is sent: three reminders at once could mean three doses at once.
        fresh += [(reminder, one) for one in passed if one.at == passed[-1].at]
        doses += [Dose.planned(reminder, one) for one in passed if reminder.is_dose]

    Dose.objects.bulk_create(doses, ignore_conflicts=True)
    asking = _still_to_ask([(reminder, one) for reminder, one in fresh if reminder.is_dose])
    Dose.objects.filter(pk__in=[dose.pk for dose in asking], followed_up=False).update(remind_at=now + FOLLOW_UP_AFTER)
    occasions = [_reminder_is_due(reminder, one) for reminder, one in fresh if not reminder.is_dose]
    _tell([*occasions, *map(_doses_are_due, _together(asking, lambda dose: dose.due_at))], now)
    for following, ids in moving_to.items():
        at, day, clock = (following.at, following.slot.date(), following.slot.time()) if following else (None,) * 3
        Reminder.objects.filter(pk__in=ids).update(next_at=at, next_date=day, next_time=clock)
    return len(reminders)


def _catch_up(reminder: Reminder, now: datetime) -> tuple[Sequence[Occurrence], Occurrence | None]:
    """The occurrences that have come due, and the first that has not."""
    waiting = reminder.upcoming
    assert waiting is not None
    passed = deque([waiting], maxlen=_MISSED_DOSES_KEPT)
    for one in occurrences(reminder.schedule, reminder.zone, since=waiting.slot.date()):
        if (one.at, one.slot) <= (waiting.at, waiting.slot):
            continue
        if one.at > now:
            return passed, one
        passed.append(one)
    return passed, None


def _still_to_ask(fresh: Sequence[tuple[Reminder, Occurrence]]) -> list[Dose]:
    """Their stored doses, less those that were marked or snoozed ahead of time."""
    slots = {(reminder.pk, one.slot.date(), one.slot.time()): reminder for reminder, one in fresh}
    stored = Dose.objects.filter(reminder__in={slot[0] for slot in slots}, date__in={slot[1] for slot in slots})
    asking = []
    for dose in stored.filter(state=Dose.State.DUE, snoozed=False).select_for_update(no_key=True):
        if dose.reminder_id and (reminder := slots.get((dose.reminder_id, dose.date, dose.time))):
            dose.reminder, dose.person, dose.medicine = reminder, reminder.person, reminder.medicine
            asking.append(dose)
    return asking


@transaction.atomic
def _ask_again() -> int:
    now = timezone.now()
    due = Dose.objects.filter(remind_at__lte=now).select_related("person", "medicine")
    claimed = due.order_by("remind_at", "person").select_for_update(skip_locked=True, no_key=True, of=["self"])
    doses = list(claimed[:_BATCH])
    worth_asking = [one for one in doses if one.snoozed or now - (one.remind_at or now) < _FOLLOW_UP_EXPIRES]
    _tell([_doses_are_still_due(group, now) for group in _together(worth_asking, lambda dose: dose.snoozed)], now)
    follow_up_is_owed = [dose.pk for dose in doses if dose.snoozed and not dose.followed_up]
    Dose.objects.filter(pk__in=follow_up_is_owed).update(remind_at=now + FOLLOW_UP_AFTER, snoozed=False)
    finished = Dose.objects.filter(pk__in=[dose.pk for dose in doses]).exclude(pk__in=follow_up_is_owed)
    finished.update(remind_at=None, snoozed=False, followed_up=True)
    return len(doses)


def _together(doses: Sequence[Dose], occasion: Callable[[Dose], object]) -> list[list[Dose]]:
    """A person's medicines for one occasion share a notification."""
    groups = defaultdict(list)
    for dose in sorted(doses, key=lambda dose: dose.title):
        groups[(dose.person_id, occasion(dose)) if dose.medicine_id else dose.pk].append(dose)
    return list(groups.values())


def _tell(occasions: Sequence[_Occasion], now: datetime) -> None:
    listeners = listeners_of(one.person for one in occasions)
    extras = taken_outside_the_schedule([dose for one in occasions for dose in one.doses])
    notify_all([_notice(one, listener, now, extras) for one in occasions for listener in listeners[one.person.pk]])


def _reminder_is_due(reminder: Reminder, occurrence: Occurrence) -> _Occasion:
    # The two passes of a repeated hour share their slots, and only an interval falls in both.
    name = f"{reminder.pk} {occurrence.slot} {occurrence.at}"
    return _Occasion(
        reminder.person, "reminder", name, occurrence.at, lambda: _("Reminder: %(title)s") % {"title": reminder.title}
    )


def _doses_are_due(doses: list[Dose]) -> _Occasion:
    first, name = doses[0], " ".join(f"{dose.pk} {dose.time}" for dose in doses)
    return _Occasion(
        first.person, "dose", name, first.due_at, lambda: _("Time for: %(doses)s") % {"doses": _dose_list(doses)}, doses
    )


def _doses_are_still_due(doses: list[Dose], now: datetime) -> _Occasion:
    first, name = doses[0], " ".join(f"{dose.pk} {dose.remind_at}" for dose in doses)

    def text() -> str:
        wording = _("As you asked, once more: %(doses)s") if first.snoozed else _("Not marked as taken yet: %(doses)s")
        return wording % {"doses": _dose_list(doses)}

    due_at = (first.snoozed and first.remind_at) or now
    return _Occasion(first.person, "dose" if first.snoozed else "follow_up", name, due_at, text, doses)


def _dose_list(doses: list[Dose]) -> str:
    return series(
        f"{dose.title} ({amount_text(dose.medicine.amount, dose.medicine.unit)})"
        if dose.medicine and dose.medicine.amount and not dose.medicine.dose_varies and not amount_in(dose.title)
        else dose.title
        for dose in doses
    )


def _notice(occasion: _Occasion, listener: Listener, now: datetime, extras: dict[UUID, Dose]) -> Notice:
    person = occasion.person
    with speaking(person, language=listener.language):
        warnings = [double_dose_warning(extras[dose.pk]) for dose in occasion.doses if dose.pk in extras]
        text = "\n".join([*warnings, occasion.text()])
        if is_late := now - occasion.due_at > _LATE_AFTER:
            text = joined([text, _("(Late: this was due %(when)s.)") % {"when": moment_text(occasion.due_at, person)}])
        return Notice(
            user_id=listener.user_id,
            person_id=person.pk,
            kind=occasion.kind,
            key=f"{occasion.kind}:{hashlib.sha256(occasion.name.encode()).hexdigest()}",
            text=listener.text(text),
            discreet_text=listener.text(_("You have a reminder.")),
            link=listener.link("/today"),
            doses=occasion.doses,
            late=is_late,
        )
