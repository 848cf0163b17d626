from uuid import UUID

from django.db.models import F, QuerySet

from accounts.models import Person, Role, User
from accounts.selectors import access_row
from care.models import Reminder, Routine


def access_reminder(actor: User, id: UUID, *, role: Role) -> Reminder:  # noqa: A002
    return access_row(actor, Reminder, id, role=role)


def reminders_of(*, person: Person, include_over: bool = False) -> QuerySet[Reminder]:
    """Soonest first, then those that are paused."""
    reminders = person.reminders.select_related("medicine").order_by(F("next_at").asc(nulls_last=True), "created_at")
    return (
        reminders if include_over else reminders.exclude(next_at=None, paused=False).filter(medicine__stopped_on=None)
    )


def routine_of(*, person: Person) -> Routine:
    """Unsaved, with common times, until the person gives their own."""
    return Routine.objects.filter(person=person).first() or Routine(person_id=person.pk)
