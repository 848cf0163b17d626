from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from archives.models import DueDay, Keeping
from database.prepared import Prepared, Slot

_QUIET_AFTER = timedelta(minutes=10)


@contextmanager
def memory_lock(user: User) -> Iterator[Keeping]:
    """A transaction in which nothing else writes this user's memory, so nothing is stored behind a forgetting."""
    with transaction.atomic():
        yield _locked.first(user=user.pk) or Keeping.objects.select_for_update().get_or_create(user=user)[0]


@Prepared
def _locked(user: Slot) -> QuerySet[Keeping]:
    return Keeping.objects.select_for_update().filter(user=user)


def mark_days_due(*, user: User, days: Iterable[date], wait: timedelta = _QUIET_AFTER) -> None:
    """Each call puts the writing off again, so a day is written once its conversation has gone quiet."""
    DueDay.objects.bulk_create(
        [DueDay(user=user, date=day, due_at=timezone.now() + wait) for day in set(days)],
        update_conflicts=True,
        unique_fields=["user", "date"],
        update_fields=["due_at"],
    )
