from typing import Any, TypeVar
from uuid import UUID

from django.db.models import Model, Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.models import FamilyLink, Person, Role, Share, Token, User
from accounts.services.visits import note_visit
from database.prepared import Prepared, Slot

__all__ = ["Role", "access_person", "access_token", "people_for"]

RowT = TypeVar("RowT", bound=Model)


def people_for(*, actor: User, role: Role) -> QuerySet[Person]:
    """Everyone whose record the actor may use in that role. A user has every role on their own."""
    shares = actor.shares.filter(role=role.value) if role is Role.MANAGE else actor.shares.all()
    # A union, because an OR would read the whole table of people.
    own: QuerySet[Any, Any] = Person.objects.filter(user=actor).values("pk")
    return Person.objects.filter(pk__in=own.union(shares.order_by().values("person"), all=True))


def access_person(actor: User, id: str | UUID | None, *, role: Role) -> Person:  # noqa: A002
    """The actor's own person if `id` is None. Anyone outside their care is 404, as if they did not exist."""
    if id is None:
        return actor.person
    try:
        wanted = UUID(str(id))
    except ValueError:
        raise Http404 from None
    person = get_object_or_404(people_for(actor=actor, role=role), pk=wanted)
    note_visit(actor=actor, person=person)
    return person


def access_row(actor: User, model: type[RowT], id: UUID, *, role: Role) -> RowT:  # noqa: A002
    """A row of any model that has a `person`, under the same rules as the person."""
    row = get_object_or_404(model, pk=id, person__in=people_for(actor=actor, role=role))
    note_visit(actor=actor, person=row.person)  # type: ignore[attr-defined]
    return row


def access_token(actor: User, id: UUID) -> Token:  # noqa: A002
    return get_object_or_404(actor.tokens, pk=id)


def cared_for_by(*, user: User) -> QuerySet[Share]:
    return user.shares.select_related("person")


def names_around(*, user: User) -> list[str]:
    """Of the user and of the people in their care: what must be taken out of text that others will read."""
    return [name for name in people_for(actor=user, role=Role.VIEW).values_list("name", flat=True) if name]


def shares_around(*, user: User) -> list[Share]:
    """Those in which the user is the carer, and those in which they are the person."""
    return _shares_around(user=user.pk, person=user.person.pk)


@Prepared
def _shares_around(user: Slot, person: Slot) -> QuerySet[Share]:
    return Share.objects.filter(Q(carer=user) | Q(person=person)).select_related("person")


def people_kept_by(*, user: User) -> QuerySet[Person]:
    """Those whose sharing the user decides: themselves, and the people with no account whom they manage."""
    return people_for(actor=user, role=Role.MANAGE).filter(Q(user=user) | Q(user=None))


def access_share(actor: User, id: UUID, *, or_as_carer: bool = False) -> Share:  # noqa: A002
    allowed = Q(person__in=people_kept_by(user=actor))
    return get_object_or_404(Share.objects.filter(allowed | Q(carer=actor) if or_as_carer else allowed), pk=id)


def open_links_of(*, user: User) -> QuerySet[FamilyLink]:
    return user.family_links.filter(expires_at__gt=timezone.now())


def access_link(actor: User, id: UUID) -> FamilyLink:  # noqa: A002
    return get_object_or_404(actor.family_links, pk=id)
