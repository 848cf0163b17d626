from typing import Any
from uuid import UUID

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.models import User
from agent.checkins.messages import WORDS
from agent.checkins.timetable import next_due, slots_of
from care.models import Nudge, NudgeSettings
from care.selectors.reminders import routine_of
from care.services.notifications import mark_read
from chat.models import Message, Thread
from chat.services.threads import append_message, start_thread


def access_nudge(actor: User, id: UUID) -> Nudge:  # noqa: A002
    return get_object_or_404(actor.nudges.exclude(notification=None), pk=id)


def nudge_settings_of(*, user: User) -> NudgeSettings:
    return NudgeSettings.objects.get_or_create(user=user)[0]


@transaction.atomic
def set_nudges(*, user: User, **changes: Any) -> NudgeSettings:
    """What is asked for now needs no settling in, and is given a fresh start."""
    defaults = changes | {"starts_at": timezone.now()}
    NudgeSettings.objects.update_or_create(user=user, defaults=defaults)
    return replan_nudges(user=user)


@transaction.atomic
def replan_nudges(*, user: User) -> NudgeSettings:
    settings, _created = NudgeSettings.objects.select_for_update(no_key=True).get_or_create(user=user)
    slots = slots_of(settings, routine_of(person=user.person))
    settings.due_at = next_due(slots, user.person.zone, after=max(timezone.now(), settings.starts_at))
    settings.save(update_fields=["due_at"])
    return settings


@transaction.atomic
def open_nudge(*, nudge: Nudge) -> Thread:
    """The thread that begins with its words. Opening it again gives the same one."""
    nudge.refresh_from_db(from_queryset=Nudge.objects.select_for_update())
    if nudge.thread is None:
        assert nudge.notification is not None
        user = nudge.user
        nudge.thread = start_thread(user=user, title=WORDS[user.person.language]["title"])
        append_message(thread=nudge.thread, role=Message.Role.ASSISTANT, text=nudge.notification.text)
        nudge.opened_at = timezone.now()
        nudge.save(update_fields=["thread", "opened_at"])
        mark_read(user=user, ids=[nudge.notification.pk])
    return nudge.thread
