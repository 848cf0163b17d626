"""Remembering and forgetting as writes with a receipt."""

from typing import Any
from uuid import UUID

from django.core import serializers
from django.utils.translation import gettext as _

from accounts.models import User
from archives.models import Memory, Mention
from archives.services.forgetting import Forgotten, forget, restore, take_back
from archives.services.memories import remember_as_told
from archives.services.traces import FORGETTING_RECEIPT, REMEMBERING_RECEIPT
from chat.errors import Conflict
from chat.models import Message
from chat.services.receipts import Json, ReceiptKind


def _remember(actor: User, request: Json) -> Json:
    remember_as_told(user=actor, text=request["text"], message=Message.objects.get(pk=request["message"]))
    return {"message": request["message"]}


def _take_back(actor: User, outcome: Json) -> None:
    take_back(user=actor, message_id=outcome["message"])


def _forget(actor: User, request: Json) -> Json:
    memories = list(actor.memories.filter(pk__in=request["memories"]))
    messages = list(Message.objects.filter(pk__in=request["messages"], thread__user=actor))
    forgotten = forget(user=actor, memories=memories, messages=messages)
    rows = serializers.serialize("json", [*forgotten.memories, *forgotten.mentions])
    return {"rows": rows, "messages": forgotten.message_ids, "titles": forgotten.titles}


def _restore(actor: User, outcome: Json) -> None:
    if "rows" not in outcome:
        raise Conflict(_("This is forgotten for good. You can tell me again."))
    rows: list[Any] = [row.object for row in serializers.deserialize("json", outcome["rows"])]
    memories = [row for row in rows if isinstance(row, Memory)]
    mentions = [row for row in rows if isinstance(row, Mention)]
    message_ids = list(map(UUID, outcome["messages"]))
    restore(user=actor, forgotten=Forgotten(memories, mentions, message_ids, outcome["titles"]))


REMEMBER = ReceiptKind(REMEMBERING_RECEIPT, apply=_remember, undo=_take_back)
FORGET = ReceiptKind(FORGETTING_RECEIPT, apply=_forget, undo=_restore)
MEMORY_KINDS = (REMEMBER, FORGET)
