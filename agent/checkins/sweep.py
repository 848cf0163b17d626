"""Sends the nudges that are due.

A user's row is claimed with SKIP LOCKED, and the nudge commits together with the next due time. A slot is known by its
name and local date, so neither summer time nor a change of zone can bring it round twice.
"""

import logging
from datetime import date, datetime, timedelta
from itertools import takewhile

from django.db import transaction

from accounts.languages import speaking
from agent.checkins.messages import WORDS, Writer
from agent.checkins.timetable import Slot, around, days_to_wait, is_quiet, next_due, slots_of
from care.models import Nudge, NudgeSettings
from care.selectors.reminders import routine_of
from care.services.notifications import Notice, notify

logger = logging.getLogger(__name__)

# A greeting that has missed its moment is worth less than silence.
STALE_AFTER = timedelta(minutes=20)
_HEEDED_WITHIN = timedelta(hours=4)
_HISTORY = 20


@transaction.atomic
def nudge_next_user(*, now: datetime) -> bool:
    """False if nobody is due."""
    due = NudgeSettings.objects.filter(due_at__lte=now).select_related("user__person").order_by("due_at")
    settings = due.select_for_update(skip_locked=True, no_key=True, of=["self"]).first()
    if settings is None or settings.due_at is None:
        return False
    person = settings.user.person
    slots = slots_of(settings, routine_of(person=person))
    earliest = max(settings.due_at, now - STALE_AFTER)
    if settings.user.is_active and not is_quiet(settings, now.astimezone(person.zone).time()):
        for at, day, slot in around(slots, person.zone, now=now):
            if earliest <= at <= now:
                try:
                    with transaction.atomic(), speaking(person):
                        _send(settings, slot, day=day, now=now)
                except Exception:  # Or this row would stay first in line, and hold up everyone else's.
                    logger.exception("A nudge for user %s failed.", settings.pk)
    settings.due_at = next_due(slots, person.zone, after=now)
    settings.save(update_fields=["due_at"])
    return True


def _send(settings: NudgeSettings, slot: Slot, *, day: date, now: datetime) -> None:
    user = settings.user
    used = list(user.nudges.filter(date=day).values_list("slot", flat=True))
    if slot.name in used or len(used) >= settings.daily_cap:
        return
    for kind in slot.kinds:
        if not _is_backing_off(settings, kind, day=day) and (said := Writer(user, day).write(kind)):
            nudge = Nudge(user=user, date=day, slot=slot.name, kind=kind, about=said.about, at=now)
            nudge.notification = notify(
                Notice(
                    user_id=user.pk,
                    person_id=user.person.pk,
                    kind="nudge",
                    key=f"nudge:{day}:{slot.name}",
                    text=said.text,
                    discreet_text=WORDS[user.person.language]["discreet"],
                    link=f"/chat/nudge/{nudge.pk}",
                )
            )
            nudge.save()
            return


def _is_backing_off(settings: NudgeSettings, kind: Nudge.Kind, *, day: date) -> bool:
    sent = settings.user.nudges.filter(kind=kind, at__gte=settings.starts_at, date__lt=day)
    newest_first = sent.select_related("notification").order_by("-at")[:_HISTORY]
    ignored_on = {nudge.date for nudge in takewhile(_was_ignored, newest_first)}
    return bool(ignored_on) and (day - max(ignored_on)).days < days_to_wait(ignored=len(ignored_on))


def _was_ignored(nudge: Nudge) -> bool:
    """Clearing the inbox days later is not interest."""
    read_at = nudge.notification.read_at if nudge.notification else None
    return nudge.opened_at is None and (read_at is None or read_at - nudge.at > _HEEDED_WITHIN)
