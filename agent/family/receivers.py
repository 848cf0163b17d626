import threading
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver
from kombu.exceptions import OperationalError as BrokerError
from redis import RedisError

from accounts.models import Share
from agent.family.notes import remove_chat_notes
from care.tasks.carer_alerts import alert_carers_task
from chat.models import Receipt, Thread, Turn
from chat.signals import thread_withdrawn


@receiver(post_save, sender=Share)
def _keep_chats_out_of_the_share(instance: Share, created: bool, raw: bool, **kwargs: Any) -> None:
    if created and not raw and (user_id := instance.person.user_id):
        remove_chat_notes(person=instance.person, receipts=Receipt.objects.filter(message__thread__user=user_id))


@receiver(thread_withdrawn)
def _withdraw_its_notes(thread: Thread, **kwargs: Any) -> None:
    """Once its receipts are gone, nothing would tell that these words came from a chat."""
    remove_chat_notes(person=thread.user.person, receipts=Receipt.objects.filter(message__thread=thread))


@receiver(post_save, sender=Turn)
def _hurry_the_alert(instance: Turn, **kwargs: Any) -> None:
    """In a thread, so that the advice never waits for Redis. If this fails, the next sweep tells the carers."""
    if instance.mode == Turn.Mode.SAFETY and instance.status == Turn.Status.DONE:
        thread = threading.Thread(target=_enqueue, args=[instance.user.person.pk], daemon=True)
        transaction.on_commit(lambda: thread.start(), robust=True)


def _enqueue(person_id: UUID) -> None:
    with suppress(BrokerError, RedisError):
        alert_carers_task.apply_async(kwargs={"person_id": person_id}, retry=False)
