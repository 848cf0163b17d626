"""Takes new messages into memory, however they arrived. `Message.indexed` is the queue, so a crash loses none."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import User
from archives.models import Memory, Passage
from archives.services.keeping import mark_days_due, memory_lock
from archives.services.memories import remember
from archives.services.passages import passage_of
from archives.understanding.clauses import asks
from archives.understanding.requests import to_forget, to_remember
from archives.understanding.statements import as_statement, statements_in
from chat.models import Message, Turn
from database.prepared import AnyOf, Prepared, Slot
from language.search import search_tokens

_BATCH = 250


def index_all_messages() -> None:
    for user in _users_with_new_messages():
        index_messages(user=user)


def index_messages(*, user: User) -> None:
    while _index_a_batch(user) == _BATCH:
        pass


def switch_memory(*, user: User, enabled: bool) -> None:
    with memory_lock(user) as keeping:
        # Each message is treated by the setting that it was written under.
        index_messages(user=user)
        keeping.enabled = enabled
        keeping.save(update_fields=["enabled"])


def _index_a_batch(user: User) -> int:
    with memory_lock(user) as keeping:
        messages = _new_messages(user=user.pk)
        passages, outdated = [], _given_what_is_gone(user, messages)
        for message in messages:
            message.forgotten |= message.answers_forgotten or message.pk in outdated
            # A reply written by code holds only fixed words and copies of what is stored elsewhere.
            is_passed_over = message.forgotten or message.replaced or message.is_canned or message.thread.private
            if keeping.enabled and not is_passed_over:
                passages.append(passage := passage_of(message, user=user))
                if message.role == Message.Role.USER:
                    _read(message, passage, user=user, is_live=message.is_live)
        Passage.objects.bulk_create(passages, ignore_conflicts=True)
        if messages:
            Message.objects.filter(pk__in=[one.pk for one in messages]).update(indexed=True)
            if forgotten := [one.pk for one in messages if one.forgotten]:
                Message.objects.filter(pk__in=forgotten).update(forgotten=True)
            if replaced := _replaced_passages(threads=[one.thread_id for one in messages]):
                Passage.objects.filter(pk__in=replaced).delete()
            mark_days_due(user=user, days=(passage.date for passage in passages))
    return len(messages)


def _given_what_is_gone(user: User, messages: Sequence[Any]) -> set[UUID]:
    """Replies that were still being written when something that they had been given was forgotten."""
    given = [
        (message.pk, UUID(one["id"])) for message in messages for one in message.given or () if one["kind"] != "archive"
    ]
    ids = [pk for _reply, pk in given]
    kept = {*_kept_memories(user=user.pk, ids=ids), *_kept_messages(ids=ids)} if ids else set()
    return {reply for reply, pk in given if pk not in kept}


def _read(message: Message, passage: Passage, *, user: User, is_live: bool) -> None:
    """Rules read every message. A model reads only those of a turn, since an import can hold thousands."""
    asked = to_remember(message.text)
    asked = None if asked and asks(asked) else asked
    # In a turn, "remember that" is stored with a receipt.
    if to_forget(message.text) is not None or (asked and is_live):
        return
    day = passage.date
    for statement in [as_statement(asked, today=day)] if asked else statements_in(message.text, today=day):
        remember(user=user, statement=statement, message=message)
    if is_live and passage.voice == Passage.Voice.USER and len(search_tokens(message.text)) > 1:
        passage.extract_at = timezone.now()


@Prepared
def _users_with_new_messages() -> QuerySet[User]:
    waiting = Message.objects.filter(indexed=False).values("thread__user")
    return User.objects.filter(pk__in=waiting).select_related("person")


@Prepared
def _new_messages(user: Slot) -> QuerySet[Any]:
    waiting = Message.objects.filter(thread__user=user, indexed=False).select_related("thread")
    return waiting.order_by("at", "position").annotate(
        is_live=Exists(Turn.objects.filter(message=OuterRef("pk"))),
        answers_forgotten=Exists(Turn.objects.filter(reply=OuterRef("pk"), message__forgotten=True)),
        is_canned=Exists(Turn.objects.filter(reply=OuterRef("pk")).exclude(mode=Turn.Mode.MODEL)),
        given=F("written_in__memories"),
    )[:_BATCH]


@Prepared
def _replaced_passages(threads: Slot) -> QuerySet[Passage, int]:
    return Passage.objects.filter(AnyOf(F("thread"), threads), message__replaced=True).values_list("pk", flat=True)


@Prepared
def _kept_memories(user: Slot, ids: Slot) -> QuerySet[Memory, UUID]:
    return Memory.objects.filter(AnyOf(F("pk"), ids), user=user).values_list("pk", flat=True)


@Prepared
def _kept_messages(ids: Slot) -> QuerySet[Message, UUID]:
    kept = Message.objects.filter(AnyOf(F("pk"), ids), forgotten=False, thread__private=False)
    return kept.values_list("pk", flat=True)
