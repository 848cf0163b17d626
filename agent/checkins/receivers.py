from typing import Any

from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from accounts.models import Person, User
from accounts.signals import profile_changed
from agent.checkins.services import replan_nudges
from agent.checkins.voice import ABOUT_VOICE
from archives.models import Memory
from care.models import Notification, NudgeSettings, Routine
from voice.diary.models import Diary


@receiver(post_save, sender=User)
def start_with_default_nudges(*, instance: User, created: bool, raw: bool, **kwargs: Any) -> None:
    if created and not raw:
        NudgeSettings.objects.create(user=instance)


@receiver(profile_changed)
def follow_the_zone(*, person: Person, changed: list[str], **kwargs: Any) -> None:
    if "timezone" in changed and person.user:
        replan_nudges(user=person.user)


@receiver(post_save, sender=Routine)
def follow_the_routine(*, instance: Routine, raw: bool, **kwargs: Any) -> None:
    if not raw and instance.person.user:
        replan_nudges(user=instance.person.user)


@receiver(post_delete, sender=Memory)
def forget_the_question_too(*, instance: Memory, **kwargs: Any) -> None:
    if instance.followed_up:
        Notification.objects.filter(user_id=instance.user_id, nudge__about=str(instance.pk)).delete()


@receiver(post_delete, sender=Diary)
def forget_what_the_voice_showed(*, instance: Diary, **kwargs: Any) -> None:
    Notification.objects.filter(user_id=instance.user_id, nudge__about=ABOUT_VOICE).delete()
