"""Proving that an address is the user's own, so that the site cannot be used to mail strangers."""

import secrets
import time
import unicodedata

from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from care.channels.base import Message
from care.models import Channel
from care.services.channels import SETTINGS_LINK, send_now

_VALID_FOR_S = 30 * 60
_MAX_GUESSES = 5
_CODES_A_DAY_TO_AN_ADDRESS = 5
_CODES_A_DAY_FOR_A_USER = 10


def send_code(*, channel: Channel) -> None:
    """The message holds nothing that a user wrote. Raises SendError."""
    if not (
        _within_a_day(f"codes-by:{channel.user_id}", _CODES_A_DAY_FOR_A_USER)
        and _within_a_day(f"codes-to:{channel.fingerprint}", _CODES_A_DAY_TO_AN_ADDRESS)
    ):
        raise ValidationError(_("Too many codes have been sent. Please try again tomorrow."))
    code = f"{secrets.randbelow(10**6):06}"
    if config := channel.config:
        _keep(channel, config | {"code": code, "guesses": "0", "expires": str(int(time.time()) + _VALID_FOR_S)})
    text = _("Your code is %(code)s. It is good for 30 minutes. If you did not ask for it, ignore this message.")
    send_now(channel=channel, message=Message(text % {"code": code}, SETTINGS_LINK))


def confirm_channel(*, channel: Channel, code: str) -> None:
    typed = "".join(filter(str.isdigit, unicodedata.normalize("NFKC", code)))
    # Raised outside the transaction, so that a wrong guess is counted.
    if not channel.confirmed and (problem := _guess(channel, typed)):
        raise ValidationError({"code": problem})
    channel.confirmed = True


@transaction.atomic
def _guess(channel: Channel, typed: str) -> str | None:
    stored = Channel.objects.filter(pk=channel.pk)
    config = locked.config if (locked := stored.select_for_update().first()) else {}
    if "code" not in config or int(config["guesses"]) >= _MAX_GUESSES or int(config["expires"]) < time.time():
        return _("That code has expired. Ask for a new one.")
    if not secrets.compare_digest(typed.encode(), config["code"].encode()):
        _keep(channel, config | {"guesses": str(int(config["guesses"]) + 1)})
        return _("That is not the code that was sent.")
    stored.update(confirmed=True)
    return None


def _keep(channel: Channel, config: dict[str, str]) -> None:
    channel.config = config
    Channel.objects.filter(pk=channel.pk).update(encrypted_config=channel.encrypted_config)


def _within_a_day(key: str, most: int) -> bool:
    return not settings.RATE_LIMITS or any(cache.add(f"{key}:{slot}", 1, 24 * 3600) for slot in range(most))
