from uuid import UUID

from accounts.models import Role, User
from accounts.selectors import access_row
from records.imports.models import Import


def access_import(actor: User, id: UUID, *, role: Role) -> Import:  # noqa: A002
    return access_row(actor, Import, id, role=role)
