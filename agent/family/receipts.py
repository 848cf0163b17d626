"""Writes from chat that may be to a relative's record. The right to it is checked again at Confirm and at Undo."""

from collections.abc import Callable

from django.http import Http404
from django.utils.translation import gettext as _

from accounts.models import Person, Role, User
from accounts.selectors import access_person
from chat.errors import Conflict
from chat.services.receipts import Json, ReceiptKind


def kind_for_anyone(
    name: str, *, apply: Callable[[User, Person, Json], Json], undo: Callable[[User, Person, Json], None]
) -> ReceiptKind:
    def apply_for_them(actor: User, request: Json) -> Json:
        whose = {"person": request["person"]} if "person" in request else {}
        return apply(actor, _person_in(actor, request), request) | whose

    return ReceiptKind(
        name, apply=apply_for_them, undo=lambda actor, outcome: undo(actor, _person_in(actor, outcome), outcome)
    )


def _person_in(actor: User, said: Json) -> Person:
    try:
        return access_person(actor, said.get("person"), role=Role.MANAGE)
    except Http404:
        raise Conflict(_("You can no longer change that person's record.")) from None
