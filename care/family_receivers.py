from typing import Any

from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from accounts.models import Share, User
from accounts.signals import family_news
from care.models import Notification
from care.services.notifications import Notice, notify


@receiver(family_news)
def _pass_on(user: User, key: str, text: str, **kwargs: Any) -> None:
    notify(
        Notice(
            user_id=user.pk,
            person_id=user.person.pk,
            kind="family",
            key=f"family:{key}",
            text=text,
            discreet_text=text[:200],
            link="/settings/family",
        )
    )


@receiver(post_delete, sender=Share)
def _take_back_notifications(instance: Share, **kwargs: Any) -> None:
    """They show the state of doses as it is now, and some may still be waiting to be sent."""
    Notification.objects.filter(user=instance.carer_id, person=instance.person_id).delete()


@receiver(post_save, sender=Share)
def _take_back_buttons(instance: Share, **kwargs: Any) -> None:
    if not instance.may_manage:
        Notification.objects.filter(user=instance.carer_id, person=instance.person_id, doses__isnull=False).delete()
