"""Which session a push channel belongs to.

The channel outlasts the session's expiry, since someone who lives by the buttons on their reminders may never open a
page. It ends with a sign-out.
"""

from collections.abc import Mapping

from django.contrib.sessions.backends.base import SessionBase

from accounts.models import User
from care.channels.kinds import PUSH
from care.models import Channel
from care.services.channels import add_channel

_SESSION_KEY = "push_channel"


def register_device(
    *, user: User, session: SessionBase | None, config: Mapping[str, str], hide_details: bool
) -> Channel:
    channel = add_channel(user=user, kind=PUSH, config=config, hide_details=hide_details)
    if session is not None and session.get(_SESSION_KEY) != str(channel.pk):
        forget_device(session=session)  # The browser has changed its address.
        session[_SESSION_KEY] = str(channel.pk)
    return channel


def forget_device(*, session: SessionBase) -> None:
    if own := session.get(_SESSION_KEY):
        Channel.objects.filter(pk=own).delete()


def forget_other_devices(*, user: User, session: SessionBase) -> None:
    devices, own = user.channels.filter(kind=PUSH), session.get(_SESSION_KEY)
    (devices.exclude(pk=own) if own else devices).delete()
