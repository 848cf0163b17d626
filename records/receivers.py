from typing import Any

from django.dispatch import receiver

from accounts.models import Person, User
from accounts.signals import profile_changed
from records.selectors import readings_of
from records.services.readings import PROFILE_METRICS, NewReading, record_readings


@receiver(profile_changed)
def record_typed_measures(*, actor: User, person: Person, changed: list[str], **kwargs: Any) -> None:
    """A weight or a height typed into the profile is the newest reading of it."""
    for name, metric in PROFILE_METRICS.items():
        value = getattr(person, name)
        if name in changed and value is not None and metric.is_possible(value):
            latest = readings_of(person=person, subject=metric).first()
            at = max(person.now(), latest.at) if latest else person.now()
            record_readings(actor=actor, person=person, readings=[NewReading(metric=metric, value=value, at=at)])
