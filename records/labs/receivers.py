from typing import Any

from django.db.models.signals import pre_save
from django.dispatch import receiver

from chat.models import Message
from records.labs.reading.questions import is_a_report


@receiver(pre_save, sender=Message)
def _withhold_pasted_report(instance: Message, **kwargs: Any) -> None:
    """As it is stored, so that however its turn ends, no history, summary or memory takes a name or id onward."""
    if instance._state.adding and instance.role == Message.Role.USER and is_a_report(instance.text):
        instance.withheld = instance.indexed = True
