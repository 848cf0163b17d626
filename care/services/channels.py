"""Adding, testing and removing a user's channels, and noting how each send went."""

import re
from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.audit import audit
from care.channels.base import Config, GoneError, Message, SendError
from care.channels.kinds import PUSH, SENDERS
from care.models import Channel
from inference.encryption import key_for

SETTINGS_LINK = "/settings/notifications"

_MAX_CHANNELS = 20
_LONG_WORD = re.compile(r"[\w-]{12,}")


def add_channel(*, user: User, kind: str, config: Mapping[str, Any], hide_details: bool | None = None) -> Channel:
    """Giving a destination again corrects its other fields, such as a robot's secret."""
    sender = SENDERS[kind]
    submitted = sender.fields(data={name: value for name, value in config.items() if value and str(value).strip()})
    submitted.is_valid(raise_exception=True)
    # A push address is the guard's to judge, and it has.
    if kind != PUSH and not sender.is_available():
        raise ValidationError(_("This site is not set up to send there. Ask the administrator."))
    hidden = sender.hides_details if hide_details is None else hide_details
    return _store(user, kind, dict(submitted.validated_data), hidden)


def set_hide_details(*, channel: Channel, hide_details: bool) -> None:
    channel.hide_details = hide_details
    Channel.objects.filter(pk=channel.pk).update(hide_details=hide_details)


@transaction.atomic
def remove_channel(*, channel: Channel) -> None:
    audit(actor=channel.user, action="channel.removed", person=channel.user.person, kind=channel.kind)
    channel.delete()


def send_test(*, channel: Channel) -> None:
    """Raises SendError."""
    if not channel.confirmed:
        raise ValidationError(_("Enter the code that was sent there first."))
    send_now(channel=channel, message=Message(_("This is a test. Your reminders will arrive here."), SETTINGS_LINK))


def send_now(*, channel: Channel, message: Message) -> None:
    """One try, whose outcome stays on the channel. Raises SendError."""
    stored, config = Channel.objects.filter(pk=channel.pk), channel.config
    try:
        if not config:
            raise SendError(_("The site can no longer read this channel's settings. Remove it and add it again."))
        SENDERS[channel.kind].send(config, message)
    except GoneError:
        stored.delete()
        raise
    except SendError as error:
        error.detail = _without_secrets(error.detail, config)
        stored.update(last_error=error.detail, last_error_at=timezone.now())
        raise
    stored.update(last_sent_at=timezone.now(), last_error="", last_error_at=None)


@transaction.atomic
def _store(user: User, kind: str, config: dict[str, str], hide_details: bool) -> Channel:
    sender = SENDERS[kind]
    destination = "\n".join([kind, *(config.get(name, "") for name in sender.destination)])
    fingerprint = salted_hmac("channel", destination, key_for("fingerprint"), algorithm="sha256").hexdigest()
    User.objects.select_for_update(no_key=True).get(pk=user.pk)  # Two tabs may add the same one at once.
    if kind == PUSH:  # A browser shows one user's notifications.
        Channel.objects.filter(fingerprint=fingerprint).exclude(user=user).delete()

    channel = user.channels.filter(fingerprint=fingerprint).first()
    if channel is None:
        if user.channels.count() >= _MAX_CHANNELS:
            raise ValidationError(_("You can have %(most)d channels. Remove one first.") % {"most": _MAX_CHANNELS})
        channel = Channel.objects.create(
            user=user, kind=kind, fingerprint=fingerprint, hide_details=hide_details, confirmed=not sender.needs_code
        )
        audit(actor=user, action="channel.added", person=user.person, kind=kind)
    # A code that is on its way stays good.
    channel.config = channel.config | config if sender.needs_code else config
    channel.label = sender.label(config)
    if kind != PUSH:  # A browser that registers again may not know of a choice made on another device.
        channel.hide_details = hide_details
    channel.save(update_fields=["encrypted_config", "label", "hide_details"])
    return channel


def _without_secrets(detail: str, config: Config) -> str:
    """A provider may quote the token that it refuses."""
    for word in _LONG_WORD.findall(" ".join(config.values())):
        detail = detail.replace(word, "…")
    return detail
