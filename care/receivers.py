from typing import Any

from django.dispatch import receiver

from accounts.models import Person, User
from accounts.signals import profile_changed
from care.services.medicines import follow_profile_list
from care.services.reminders import follow_zone


@receiver(profile_changed)
def follow_the_profile(*, actor: User, person: Person, changed: list[str], **kwargs: Any) -> None:
    if "timezone" in changed:
        follow_zone(person=person)
    if "medicines" in changed:
        follow_profile_list(actor=actor, person=person)
