"""A dose's buttons on a phone's notification.

A service worker has no page, no CSRF token and maybe no session. So each push carries a signed ticket, which is good
for its own doses alone, for a day, and only while its device is one of the user's channels.
"""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.core import signing
from django.db import transaction
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts.languages import speaking
from accounts.models import Role
from care.channels.base import Message
from care.models import Channel, Dose, Notification
from care.selectors.doses import access_dose
from care.selectors.notifications import access_notification
from care.services.doses import (
    SNOOZE_MINUTES,
    double_dose_warning,
    double_dose_warnings,
    reset_dose,
    skip_dose,
    snooze_dose,
    take_dose,
)
from care.services.notifications import mark_read

ACTIONS = ("take", "snooze", "skip", "undo")

_SALT = "care.push-buttons"
_VALID_FOR = timedelta(days=1)
# Keeps the ticket, and so the push, small.
_MAX_DOSES = 15


def buttons_for(*, channel: Channel, notification: Notification) -> dict[str, Any]:
    doses = [dose for dose in notification.doses.all() if dose.state == Dose.State.DUE]
    # With the details hidden, nobody could tell what they were marking.
    if channel.hide_details or not 0 < len(doses) <= _MAX_DOSES:
        return {"tag": str(notification.pk)}
    # Most phones show only the first two.
    titles = {"take": _("I took it"), "snooze": _("In 15 min"), "skip": _("Skip it")}
    return _buttons(channel, notification, doses, titles)


@transaction.atomic
def press_button(*, ticket: str, action: str) -> Message:
    """Gives the notification to show in place of the one that was pressed."""
    try:
        channel_id, notification_id, dose_ids = signing.loads(ticket, salt=_SALT, max_age=_VALID_FOR)
    except signing.BadSignature:
        raise Http404 from None
    channel = get_object_or_404(Channel, pk=channel_id, user__is_active=True)
    user = channel.user
    notification = access_notification(user, notification_id)
    doses = [access_dose(user, dose_id, role=Role.MANAGE) for dose_id in dose_ids]
    mark_read(user=user, ids=[notification.pk])

    with speaking(user.person):
        if action == "undo":
            for dose in doses:
                reset_dose(actor=user, dose=dose)
            notification = access_notification(user, notification_id)
            return Message(
                notification.text, notification.link, buttons_for(channel=channel, notification=notification)
            )

        taken = [dose for dose in doses if dose.state == Dose.State.TAKEN]
        left = [dose for dose in doses if dose not in taken]
        lines = [double_dose_warning(dose) for dose in taken]
        if not left:
            return Message("\n".join(lines), notification.link, {"tag": str(notification.pk)})
        lines += double_dose_warnings(left).values() if action == "take" else []
        lines.append(_answer(channel, left, action))
        return Message("\n".join(lines), notification.link, _buttons(channel, notification, left, {"undo": _("Undo")}))


def _answer(channel: Channel, doses: Sequence[Dose], action: str) -> str:
    for dose in doses:
        if action == "take":
            take_dose(actor=channel.user, dose=dose)
        elif action == "skip":
            skip_dose(actor=channel.user, dose=dose)
        else:
            snooze_dose(actor=channel.user, dose=dose)
    said = {
        "take": _("Marked as taken: %(doses)s"),
        "skip": _("Marked as skipped: %(doses)s"),
        "snooze": _("You will be reminded again in %(minutes)d minutes: %(doses)s"),
    }
    return said[action] % {"doses": " · ".join(dose.title for dose in doses), "minutes": SNOOZE_MINUTES}


def _buttons(
    channel: Channel, notification: Notification, doses: Sequence[Dose], titles: dict[str, str]
) -> dict[str, Any]:
    subject = [channel.pk.hex, notification.pk.hex, [dose.pk.hex for dose in doses]]
    return {
        "tag": str(notification.pk),
        "actions": [{"action": action, "title": title} for action, title in titles.items()],
        "ticket": signing.dumps(subject, salt=_SALT),
        "failed": _("That was not saved. Try again, or tap here to open HealthMate."),
    }
