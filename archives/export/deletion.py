"""Deleting an account. Rows go by cascade, and files with their rows. Here is what no foreign key reaches."""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from redis import Redis, RedisError

from accounts.models import AuditEntry, Person, Share, User
from accounts.services.audit import audit
from accounts.services.family import tell_carers_it_ends
from archives.services.keeping import memory_lock
from chat.events import ask_to_stop
from chat.models import Turn
from records.imports.models import Import

# Redis keeps nothing about a turn for longer.
_CACHED_FOR = timedelta(days=2)
_ID = re.compile(rb"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def kept_only_by(user: User) -> QuerySet[Share]:
    """The people with no account and no other carer, whose records go with this account."""
    return user.shares.filter(person__user=None).exclude(person__in=Share.objects.exclude(carer=user).values("person"))


def delete_account(*, user: User, password: str) -> None:
    if not user.check_password(password):
        raise ValidationError({"password": _("That is not your password.")})
    with transaction.atomic():
        people = Person.objects.filter(pk__in=[user.person.pk, *kept_only_by(user).values_list("person", flat=True)])
        imports = Import.objects.filter(person__in=people)
        # Waits for the work that is under way and holds back the rest, or it could add a row that the cascade misses.
        ids = {pk for rows in (imports, people) for pk in _lock(rows)}
        with memory_lock(user):
            ids |= {*_lock(user.threads.all()), *_lock(User.objects.filter(pk=user.pk))}
        turns = list(user.turns.filter(heartbeat_at__gte=timezone.now() - _CACHED_FOR).only("message", "status"))
        ids |= {pk for turn in turns for pk in (turn.pk, turn.message_id)}

        _forget_traces(user)
        tell_carers_it_ends(actor=user, person=user.person)
        # First, or each of their readings would have its author cleared before it is deleted.
        people.delete()
        User.objects.filter(pk=user.pk).delete()
        audit(actor=None, action="account.deleted")
    _empty_redis_of(ids)
    for turn in turns:
        if turn.status == Turn.Status.RUNNING:
            ask_to_stop(turn.pk)


def _lock(rows: QuerySet[Any]) -> list[UUID]:
    return list(rows.select_for_update().values_list("pk", flat=True))


def _forget_traces(user: User) -> None:
    sessions = [one.pk for one in Session.objects.iterator() if one.get_decoded().get(SESSION_KEY) == str(user.pk)]
    Session.objects.filter(pk__in=sessions).delete()
    LogEntry.objects.filter(object_id=str(user.pk)).delete()
    # What was done to another's record, or in running the site, stays on the log with no name.
    AuditEntry.objects.filter(actor=user, person=None, actor__is_staff=False).exclude(
        action__startswith="administrator."
    ).delete()


def _empty_redis_of(ids: Collection[UUID]) -> None:
    """Every key that names one of them, whichever package made it. If Redis is down, they expire by themselves."""
    wanted = {str(pk).encode() for pk in ids}
    with suppress(RedisError), Redis.from_url(settings.REDIS_URL, socket_connect_timeout=1, socket_timeout=5) as redis:
        if keys := [key for key in redis.scan_iter(count=1000) if wanted.intersection(_ID.findall(key))]:
            redis.delete(*keys)
