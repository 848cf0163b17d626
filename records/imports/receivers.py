from typing import Any

from django.db import transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver

from records.imports.models import Import


@receiver(post_delete, sender=Import)
def delete_upload(*, instance: Import, **kwargs: Any) -> None:
    transaction.on_commit(lambda: instance.file.delete(save=False), robust=True)
