from collections.abc import Sequence
from typing import Any

from allauth.account.signals import password_changed, password_reset
from django.contrib.auth.signals import user_logged_out
from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import User
from care.models import Dose, Notification
from care.services.calendar import revoke_feed
from care.services.devices import forget_device, forget_other_devices
from care.signals import notified
from care.waking import wake_pages


@receiver(notified)
def _show_in_open_pages(notifications: Sequence[Notification], **kwargs: Any) -> None:
    wake_pages(notification.user_id for notification in notifications)


@receiver(post_save, sender=Dose)
def _show_answer_in_open_pages(instance: Dose, **kwargs: Any) -> None:
    """A page that still offered Taken would invite a second dose."""
    person = instance.person
    user_ids = [one for one in (person.user_id, *person.shares.values_list("carer", flat=True)) if one]
    transaction.on_commit(lambda: wake_pages(user_ids))


@receiver(user_logged_out)
def _stop_pushing_here(request: HttpRequest, **kwargs: Any) -> None:
    forget_device(session=request.session)


@receiver([password_changed, password_reset])
def _stop_pushing_elsewhere(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """A new password signs the other devices out."""
    forget_other_devices(user=user, session=request.session)


@receiver(password_reset)
def _revoke_calendar(user: User, **kwargs: Any) -> None:
    """Whoever knew the old password may have made the link."""
    revoke_feed(user=user)
