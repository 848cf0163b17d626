"""Sending what is due. A sender claims a whole channel, so a slow provider ties up one thread and keeps its order."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.languages import speaking
from accounts.models import Share
from care.audience import with_name
from care.channels.base import Message, SendError
from care.channels.kinds import PUSH, SENDERS
from care.models import Channel, Delivery, Dose, Notification
from care.services.channels import send_now
from care.services.push_buttons import buttons_for
from care.wording import series

_RETRY_AFTER = [timedelta(seconds=seconds) for seconds in (20, 60, 180, 600, 1200, 2400)]
# Longer than any send. If its sender dies, a channel is taken up again after this.
_CLAIM = timedelta(minutes=2)
_STALE_AFTER = timedelta(hours=4)
_MAX_MERGED = 10
_MAX_MERGED_BYTES = 1500


@dataclass(frozen=True)
class Batch:
    """What goes to a claimed channel in one message."""

    channel: Channel
    deliveries: list[Delivery]


@transaction.atomic
def claim_batch() -> Batch | None:
    """The longest-waiting channel that no other sender holds."""
    now = timezone.now()
    waiting = Delivery.objects.filter(due_at__lte=now, channel__free_at__lte=now).order_by("due_at")
    first = waiting.select_related("channel").select_for_update(skip_locked=True, no_key=True, of=["channel"]).first()
    if first is None:
        return None
    channel = first.channel
    # Read again under the lock: another sender may have finished with `first` just before.
    due = channel.deliveries.filter(due_at__lte=now).select_related("notification").order_by("notification__at")
    deliveries: list[Delivery] = []
    pointless: list[Delivery] = []
    for delivery in due.prefetch_related("notification__doses")[:_MAX_MERGED]:
        if _is_pointless(delivery, now):
            pointless.append(delivery)
        elif not deliveries or _fit_together(channel, [*deliveries, delivery]):
            delivery.attempts += 1
            deliveries.append(delivery)
    _rows(pointless).update(due_at=None)
    if deliveries:
        Delivery.objects.bulk_update(deliveries, ["attempts"])
        Channel.objects.filter(pk=channel.pk).update(free_at=now + _CLAIM)
    return Batch(channel, deliveries)


def send_batch(*, batch: Batch) -> None:
    channel, deliveries = batch.channel, batch.deliveries
    if not deliveries:
        return
    rest = SENDERS[channel.kind].pace
    try:
        if channel.user.is_active:
            with speaking(channel.user.person):
                send_now(channel=channel, message=_message(channel, deliveries))
            _rows(deliveries).update(due_at=None, sent_at=timezone.now())
        else:
            _rows(deliveries).update(due_at=None)
    except SendError as error:
        rest = max(rest, error.wait)
        for delivery in deliveries:
            _rows([delivery]).update(due_at=_next_try(delivery) if error.may_pass else None)
    Channel.objects.filter(pk=channel.pk).update(free_at=timezone.now() + rest)


def _is_pointless(delivery: Delivery, now: datetime) -> bool:
    """Above all, a late retry must not ask for a dose that has been taken."""
    doses = delivery.notification.doses.all()
    answered = bool(doses) and all(dose.state != Dose.State.DUE for dose in doses)
    return answered or delivery.attempts > len(_RETRY_AFTER) or now - delivery.notification.at > _STALE_AFTER


def _fit_together(channel: Channel, deliveries: Sequence[Delivery]) -> bool:
    return SENDERS[channel.kind].merges and len(_text(channel, deliveries).encode()) <= _MAX_MERGED_BYTES


def _text(channel: Channel, deliveries: Sequence[Delivery]) -> str:
    told = (delivery.notification for delivery in deliveries)
    return "\n".join(dict.fromkeys(one.discreet_text if channel.hide_details else _current_text(one) for one in told))


def _current_text(notification: Notification) -> str:
    """A retry must not name a medicine that has been marked in the meantime."""
    doses = notification.doses.all()
    left = [dose.title for dose in doses if dose.state == Dose.State.DUE]
    if len(left) == len(doses):
        return notification.text
    text = _("Not marked as taken yet: %(doses)s") % {"doses": series(left)}
    share = Share.objects.filter(carer=notification.user_id, person=notification.person_id).first()
    return with_name(text, share.name) if share else text


def _message(channel: Channel, deliveries: Sequence[Delivery]) -> Message:
    first: Notification = deliveries[0].notification
    link = first.link if all(delivery.notification.link == first.link for delivery in deliveries) else "/today"
    extras = buttons_for(channel=channel, notification=first) if channel.kind == PUSH else {}
    return Message(_text(channel, deliveries), link, extras)


def _next_try(delivery: Delivery) -> datetime | None:
    if delivery.attempts > len(_RETRY_AFTER):
        return None
    # Spread out, or all that were throttled on the hour would come back together.
    return timezone.now() + _RETRY_AFTER[delivery.attempts - 1] * random.uniform(0.5, 1.5)  # noqa: S311


def _rows(deliveries: Sequence[Delivery]) -> QuerySet[Delivery]:
    return Delivery.objects.filter(pk__in=[delivery.pk for delivery in deliveries])
