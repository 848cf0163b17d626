from typing import Any

from django.contrib.auth import get_user_model
from django.contrib.auth.base_user import AbstractBaseUser
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from inference.guard import UrlRefusedError, check_url, clean_base_url
from inference.models import Connection
from inference.providers import PRESETS, guess_provider
from inference.selectors import allowed_hosts, connections_of

MAX_CONNECTIONS = 20


def revise_connection(connection: Connection, **changes: Any) -> None:
    """Apply a form to a connection, without saving it. An empty `api_key` keeps the key, and None removes it."""
    new_key = changes.pop("api_key", "")
    old_key, old_url = connection.api_key, connection.base_url
    for name, value in changes.items():
        setattr(connection, name, value)
    if connection._state.adding and "provider" in changes:
        connection.base_url = connection.base_url or PRESETS[connection.provider].base_url
    try:
        connection.base_url = clean_base_url(connection.base_url)
        if connection.owner_id and connection.base_url != old_url:
            check_url(connection.base_url, allowed_hosts=allowed_hosts())
    except UrlRefusedError as refusal:
        raise ValidationError({"base_url": refusal}) from None
    if connection._state.adding and "provider" not in changes:
        connection.provider = guess_provider(connection.base_url)
    connection.model = connection.model or PRESETS[connection.provider].model
    connection.name = connection.name or connection.model[:80]
    connection.api_key = _key_to_keep(new_key, old_key=old_key, moved=connection.base_url != old_url)


def save_connection(connection: Connection, **changes: Any) -> Connection:
    revise_connection(connection, **changes)
    if not connection.model:
        raise ValidationError({"model": _("Choose a model.")})
    with transaction.atomic():
        _lock_owner(connection.owner_id)
        others = Connection.objects.filter(owner=connection.owner_id).exclude(pk=connection.pk)
        if others.count() >= MAX_CONNECTIONS:
            raise ValidationError(_("You can keep %(limit)s models. Delete one first.") % {"limit": MAX_CONNECTIONS})
        if connection.is_active:
            others.update(is_active=False)
        connection.save()
    return connection


@transaction.atomic
def choose_connection(*, user: AbstractBaseUser, connection: Connection | None) -> None:
    """Answer the user with this model from now on or, given None, with the site's."""
    _lock_owner(user.pk)
    connections_of(user=user).update(is_active=False)
    if connection:
        connections_of(user=user).filter(pk=connection.pk).update(is_active=True)


def _key_to_keep(new_key: str | None, *, old_key: str, moved: bool) -> str:
    if new_key is None:
        return ""
    if not new_key:
        if old_key and moved:
            raise ValidationError({"api_key": _("The address has changed, so please enter the key again.")})
        return old_key
    key = new_key.strip().removeprefix("Bearer ").strip("\"'“” ")
    if not (key and key.isascii() and key.isprintable()) or " " in key:
        raise ValidationError({"api_key": _("A key has only English letters, digits and signs. Copy it again.")})
    return key


def _lock_owner(owner_id: Any) -> None:
    get_user_model().objects.select_for_update(no_key=True).filter(pk=owner_id).first()
