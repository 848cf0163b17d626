"""Who is told of a person's reminders, and in what words."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from django.utils.translation import gettext as _

from accounts.models import Person, Role, Share


@dataclass(frozen=True)
class Listener:
    user_id: UUID
    language: str
    # For a carer: whom the notification is about, and what they call them.
    share: Share | None = None

    @classmethod
    def carer_of(cls, share: Share) -> "Listener":
        return cls(share.carer_id, share.carer.person.language, share)

    def text(self, text: str) -> str:
        return with_name(text, self.share.name) if self.share else text

    def link(self, path: str) -> str:
        return f"{path}?person={self.share.person_id}" if self.share else path


def with_name(text: str, name: str) -> str:
    return _("[%(name)s] %(text)s") % {"name": name, "text": text}


def listeners_of(people: Iterable[Person]) -> dict[UUID, list[Listener]]:
    """By person: they themselves or, if they have no account, those who manage their record."""
    listeners, cared_for = defaultdict(list), set()
    for person in set(people):
        if person.user_id:
            listeners[person.pk].append(Listener(person.user_id, person.language))
        else:
            cared_for.add(person.pk)
    for share in Share.objects.filter(person__in=cared_for, role=Role.MANAGE.value).select_related("carer__person"):
        listeners[share.person_id].append(Listener.carer_of(share))
    return listeners
