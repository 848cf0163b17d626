from typing import Any

from django.db.models.signals import pre_save
from django.dispatch import receiver

from chat.models import Message
from records.labs.withholding import withhold_if_report


@receiver(pre_save, sender=Message)
def _withhold_pasted_report(instance: Message, **kwargs: Any) -> None:
    if instance._state.adding:
        withhold_if_report(instance)
