from uuid import UUID

from django.shortcuts import get_object_or_404

from accounts.models import Role, User
from accounts.selectors import people_for
from records.imports.models import Import


def access_import(actor: User, id: UUID, *, role: Role) -> Import:  # noqa: A002
    return get_object_or_404(Import, pk=id, person__in=people_for(actor=actor, role=role))
