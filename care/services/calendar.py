"""The private calendar feed. Its address holds 256 random bits, and is the only key to it."""

import hashlib
import heapq
import secrets
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import islice

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.languages import speaking
from accounts.models import User
from accounts.services.audit import audit
from care.models import CalendarFeed, Reminder
from care.recurrence import occurrences
from care.selectors.reminders import reminders_of

_AHEAD = timedelta(days=60)
_MAX_EVENTS = 500
_EVENT_LENGTH = timedelta(minutes=10)


@transaction.atomic
def renew_feed(*, user: User) -> str:
    """The feed's new secret, which cannot be had again. An earlier one stops working."""
    secret = secrets.token_urlsafe(32)
    CalendarFeed.objects.update_or_create(user=user, defaults={"digest": _digest(secret), "last_read_at": None})
    audit(actor=user, action="calendar.link_made", person=user.person)
    return secret


def set_feed_details(*, feed: CalendarFeed, hide_details: bool) -> None:
    CalendarFeed.objects.filter(pk=feed.pk).update(hide_details=hide_details)


def revoke_feed(*, user: User) -> None:
    if CalendarFeed.objects.filter(user=user).delete()[0]:
        audit(actor=user, action="calendar.link_revoked", person=user.person)


def read_feed(*, secret: str) -> bytes:
    """Each occurrence is an event of its own, so a calendar cannot disagree with the site about summer time."""
    from icalendar import CLASS, TRANSP, Alarm, Calendar, Event  # Slow to import, and seldom needed.

    feed, now = get_object_or_404(CalendarFeed, digest=_digest(secret), user__is_active=True), timezone.now()
    CalendarFeed.objects.filter(pk=feed.pk).update(last_read_at=now)
    with speaking(feed.user.person):
        discreet_title = _("HealthMate reminder")
    calendar = Calendar.new(name="HealthMate", prodid="-//HealthMate//Reminders//EN", uid=feed.digest[:32])
    calendar.refresh_interval = timedelta(hours=1)
    series = [_times_of(reminder, now) for reminder in reminders_of(person=feed.user.person).filter(paused=False)]
    for at, reminder in islice(heapq.merge(*series, key=lambda pair: pair[0]), _MAX_EVENTS):
        title = discreet_title if feed.hide_details else " ".join(reminder.title.split())
        event = Event.new(
            uid=f"{reminder.pk}-{at:%Y%m%dT%H%M}",
            summary=title,
            start=at,
            end=at + _EVENT_LENGTH,
            stamp=now,
            classification=CLASS.PRIVATE,
            transparency=TRANSP.TRANSPARENT,
        )
        alarm = Alarm.new(description=title)
        alarm.add("action", "DISPLAY")
        alarm.TRIGGER = timedelta()
        event.add_component(alarm)
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def _times_of(reminder: Reminder, now: datetime) -> Iterator[tuple[datetime, Reminder]]:
    """From today on, and always the next one, however far off."""
    for one in occurrences(reminder.schedule, reminder.zone, since=now.astimezone(reminder.zone).date()):
        if one.at > max(now + _AHEAD, reminder.next_at or now):
            return
        yield one.at.astimezone(UTC), reminder


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
