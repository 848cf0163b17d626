from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.models import Person, Role, Token, User

__all__ = ["Role", "access_person", "access_token", "people_for"]


def people_for(*, actor: User, role: Role) -> QuerySet[Person]:
    """Everyone whose record the actor may use in that role. A user has every role on their own."""
    return Person.objects.filter(user=actor)


def access_person(actor: User, id: str | UUID | None, *, role: Role) -> Person:  # noqa: A002
    """The actor's own person if `id` is None. Anyone outside their care is 404, as if they did not exist."""
    if id is None:
        return actor.person
    try:
        wanted = UUID(str(id))
    except ValueError:
        raise Http404 from None
    return get_object_or_404(people_for(actor=actor, role=role), pk=wanted)


def access_token(actor: User, id: UUID) -> Token:  # noqa: A002
    return get_object_or_404(actor.tokens, pk=id)
