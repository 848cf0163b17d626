"""Every write made from chat goes through here, so that each has a receipt, happens once and can be undone."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.audit import audit
from chat.errors import Conflict
from chat.models import Message, Receipt

Json = dict[str, Any]


@dataclass(frozen=True)
class ReceiptKind:
    """`apply` takes the request and returns what `undo` needs. `undo` raises `Conflict` when it is too late."""

    name: str
    apply: Callable[[User, Json], Json]
    undo: Callable[[User, Json], None]


_kinds: dict[str, ReceiptKind] = {}


def register_kind(kind: ReceiptKind) -> None:
    _kinds[kind.name] = kind


@transaction.atomic
def write_with_receipt(
    *, actor: User, message: Message, kind: ReceiptKind, text: str, request: Json, needs_tap: bool = False
) -> tuple[Receipt, bool]:
    """The receipt, and whether it is new. The same request on the same message is never carried out again."""
    encoded = json.dumps(request, cls=DjangoJSONEncoder, sort_keys=True)
    receipt, created = Receipt.objects.get_or_create(
        message=message,
        fingerprint=hashlib.sha256(f"{kind.name} {encoded.casefold()}".encode()).hexdigest(),
        # Decoded again, so that `apply` sees the same types now as it would after a tap.
        defaults={"kind": kind.name, "text": text, "request": json.loads(encoded)},
    )
    if created and not needs_tap:
        _apply(actor, receipt)
    return receipt, created


@transaction.atomic
def confirm_receipt(*, actor: User, receipt: Receipt) -> Receipt:
    receipt.refresh_from_db(from_queryset=Receipt.objects.select_for_update())
    if receipt.state == Receipt.State.UNDONE:
        raise Conflict(_("This was already cancelled. Please ask again."))
    if receipt.state == Receipt.State.WAITING:
        _apply(actor, receipt)
        audit(actor=actor, action="receipt.confirm", receipt=str(receipt.pk), kind=receipt.kind)
    return receipt


@transaction.atomic
def undo_receipt(*, actor: User, receipt: Receipt) -> Receipt:
    """Takes a write back, or declines one that waits. Safe to repeat."""
    receipt.refresh_from_db(from_queryset=Receipt.objects.select_for_update())
    if receipt.state == Receipt.State.DONE:
        _kinds[receipt.kind].undo(actor, receipt.outcome)
        audit(actor=actor, action="receipt.undo", receipt=str(receipt.pk), kind=receipt.kind)
    receipt.state = Receipt.State.UNDONE
    receipt.save(update_fields=["state"])
    return receipt


def _apply(actor: User, receipt: Receipt) -> None:
    receipt.outcome = _kinds[receipt.kind].apply(actor, receipt.request)
    receipt.state = Receipt.State.DONE
    receipt.save(update_fields=["outcome", "state"])
