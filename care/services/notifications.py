from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from care.models import Dose, Notification
from care.services.outbox import queue_deliveries
from care.signals import notified
from care.waking import wake_pages


@dataclass(frozen=True, kw_only=True)
class Notice:
    """A notification to make. Its texts are already in the user's language."""

    user_id: UUID
    person_id: UUID
    kind: str
    key: str
    text: str
    discreet_text: str
    link: str = "/today"
    doses: Sequence[Dose] = ()
    late: bool = False


def notify(notice: Notice) -> Notification | None:
    """None if the user has had one with that key."""
    return next(iter(notify_all([notice])), None)


@transaction.atomic
def notify_all(notices: Sequence[Notice]) -> list[Notification]:
    """Those that are new, in a few queries however many there are."""
    drafts = {Notification(**_fields(notice)): notice.doses for notice in notices}
    Notification.objects.bulk_create(drafts, ignore_conflicts=True)
    stored = set(Notification.objects.filter(pk__in=[draft.pk for draft in drafts]).values_list("pk", flat=True))
    new = [draft for draft in drafts if draft.pk in stored]
    link = Notification.doses.through
    link.objects.bulk_create(link(notification_id=one.pk, dose_id=dose.pk) for one in new for dose in drafts[one])
    if new:
        transaction.on_commit(lambda: notified.send(Notification, notifications=new), robust=True)
        queue_deliveries(notifications=new)
    return new


def mark_read(*, user: User, ids: Sequence[UUID] | None = None) -> None:
    """These, or with no ids all of them."""
    unread = user.notifications.filter(read_at=None)
    if (unread if ids is None else unread.filter(pk__in=ids)).update(read_at=timezone.now()):
        transaction.on_commit(lambda: wake_pages([user.pk]))


def _fields(notice: Notice) -> dict[str, Any]:
    return {name: value for name, value in vars(notice).items() if name != "doses"}
