"""When archives are written. Both sweeps read a due-time column, so they catch up after downtime and may repeat."""

import logging
from datetime import date, datetime, time, timedelta

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from archives.journal.records import records_by_day
from archives.journal.writing import write_archive
from archives.models import Archive, DueDay, Keeping
from archives.services.compaction import compact_memories
from archives.services.indexing import index_messages
from archives.services.keeping import mark_days_due, memory_lock
from archives.services.traces import drop_undo_copies
from inference.endpoints import endpoint_for
from inference.errors import ProviderError
from language.periods import Period

logger = logging.getLogger(__name__)

# Readings are often entered late.
_LOOK_BACK = timedelta(days=31)
# Older days, such as those of an import, are written by code alone.
_WORDED_FOR = timedelta(days=7)
_TRY_AGAIN_AFTER = timedelta(minutes=15)
_WHILE_THEY_WAIT_S = 45
_UNDO_LASTS = timedelta(hours=1)


def close_ended_days() -> None:
    """For everyone whose own midnight has passed."""
    newcomers = User.objects.filter(keeping=None).values_list("pk", flat=True)
    Keeping.objects.bulk_create(
        [Keeping(user_id=pk, night_due_at=timezone.now()) for pk in newcomers], ignore_conflicts=True
    )
    for user in User.objects.filter(keeping__night_due_at__lte=timezone.now()).select_related("person"):
        _close_days(user)


def write_next_due_day() -> bool:
    """False if none is due."""
    due = DueDay.objects.filter(due_at__lte=timezone.now())
    day = due.select_related("user__person").order_by("-date").first()
    if day is None:
        return False
    retry_at = timezone.now() + _TRY_AGAIN_AFTER
    if not due.filter(pk=day.pk).update(due_at=retry_at):
        return True
    endpoint = endpoint_for(day.user) if day.date >= day.user.person.today() - _WORDED_FOR else None
    try:
        write_archive(user=day.user, day=day.date, endpoint=endpoint)
    except ProviderError as error:
        logger.info("An archive of user %s was left factual: %s.", day.user_id, error.code)
        if error.code == "busy":
            return True
    # Unless a new message has made it due again.
    DueDay.objects.filter(pk=day.pk, due_at=retry_at).delete()
    return True


def write_archive_now(*, user: User, day: date) -> Archive:
    if day > user.person.today():
        raise ValidationError({"date": _("That day has not come yet.")})
    index_messages(user=user)
    try:
        archive = write_archive(user=user, day=day, endpoint=endpoint_for(user), timeout_s=_WHILE_THEY_WAIT_S)
    except ProviderError:
        mark_days_due(user=user, days=[day])
        archive = user.archives.filter(date=day).first()
    if archive is None:
        raise ValidationError({"date": _("There are no messages or readings on that day to write about.")})
    return archive


def _close_days(user: User) -> None:
    person = user.person
    today = person.today()
    yesterday = today - timedelta(days=1)
    with memory_lock(user) as keeping:
        unclosed_from = keeping.closed_through + timedelta(days=1) if keeping.closed_through else yesterday
        period = Period(min(unclosed_from, today - _LOOK_BACK), yesterday)
        days = set(records_by_day(person=person, period=period))
        days.update(
            user.passages.filter(date__range=(period.first, yesterday)).exclude(message=None).dates("date", "day")
        )
        closed = set(user.archives.filter(date__in=days, date__lt=unclosed_from).values_list("date", flat=True))
        mark_days_due(user=user, days=days - closed, wait=timedelta(0))
        keeping.closed_through = yesterday
        keeping.night_due_at = datetime.combine(today + timedelta(days=1), time.min, person.zone)
        keeping.save(update_fields=["closed_through", "night_due_at"])
    compact_memories(user=user)
    drop_undo_copies(user=user, before=timezone.now() - _UNDO_LASTS)
