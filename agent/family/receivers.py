from contextlib import suppress
from threading import Thread
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver
from kombu.exceptions import OperationalError as BrokerError
from redis import RedisError

from care.tasks.carer_alerts import alert_carers_task
from chat.models import Turn


@receiver(post_save, sender=Turn)
def _hurry_the_alert(instance: Turn, **kwargs: Any) -> None:
    """In a thread, so that the advice never waits for Redis. If this fails, the next sweep tells the carers."""
    if instance.mode == Turn.Mode.SAFETY and instance.status == Turn.Status.DONE:
        thread = Thread(target=_enqueue, args=[instance.user.person.pk], daemon=True)
        transaction.on_commit(lambda: thread.start(), robust=True)


def _enqueue(person_id: UUID) -> None:
    with suppress(BrokerError, RedisError):
        alert_carers_task.apply_async(kwargs={"person_id": person_id}, retry=False)
