from collections import Counter
from datetime import datetime
from uuid import UUID

from django.db.models import Count, Exists, OuterRef, Prefetch, Q, QuerySet
from django.shortcuts import get_object_or_404

from accounts.models import User
from chat.models import Message, Receipt, Thread, Turn
from database.prepared import Prepared, Slot


def access_thread(actor: User, thread_id: UUID) -> Thread:
    return get_object_or_404(Thread, pk=thread_id, user=actor)


def access_turn(actor: User, turn_id: UUID) -> Turn:
    return get_object_or_404(whole_turns(), pk=turn_id, user=actor)


def access_receipt(actor: User, receipt_id: UUID) -> Receipt:
    return get_object_or_404(Receipt, pk=receipt_id, message__thread__user=actor)


def threads_of(*, user: User, search: str = "") -> QuerySet[Thread]:
    """Newest first. Each word of `search` must be in the title or in a message."""
    threads = user.threads.order_by("-updated_at")
    for word in search.split():
        said = Message.objects.filter(thread=OuterRef("pk"), replaced=False, text__icontains=word)
        threads = threads.filter(Q(title__icontains=word) | Exists(said))
    return threads


def messages_of(*, thread: Thread) -> QuerySet[Message]:
    return thread.messages.filter(replaced=False).order_by("position")


def messages_with_turns(*, thread: Thread) -> QuerySet[Message]:
    turns = whole_turns().prefetch_related("message__receipts").order_by("created_at")
    return messages_of(thread=thread).prefetch_related(Prefetch("turns", turns), Prefetch("written_in", turns))


def whole_turns() -> QuerySet[Turn]:
    return Turn.objects.select_related("thread", "message", "reply")


def turn_with_key(*, user: User, key: str) -> Turn | None:
    return _turn_with_key.first(user=user.pk, key=key) if key else None


def thread_of(*, user: User, thread_id: UUID) -> Thread | None:
    return _thread_of.first(user=user.pk, thread=thread_id)


def recent_turns(*, thread: Thread, since: datetime) -> list[Turn]:
    """The last four, newest first, with what triage reads of them."""
    return _recent_turns(thread=thread.pk, since=since)


def message_before(message: Message) -> Message | None:
    """The user's last one in its thread."""
    return _message_before.first(thread=message.thread_id, position=message.position)


def open_turns() -> Counter[UUID]:
    """How many turns each user has that are queued or running."""
    return Counter(dict(_open_turns()))


@Prepared
def _turn_with_key(user: Slot, key: Slot) -> QuerySet[Turn]:
    # The exclusion lets it use the index, which leaves out empty keys.
    return whole_turns().filter(user=user, key=key).exclude(key="")


@Prepared
def _thread_of(user: Slot, thread: Slot) -> QuerySet[Thread]:
    return Thread.objects.filter(user=user, pk=thread)


@Prepared
def _recent_turns(thread: Slot, since: Slot) -> QuerySet[Turn]:
    turns = Turn.objects.filter(thread=thread, created_at__gte=since).select_related("message")
    return turns.only("language", "alarm_dismissed", "message__text").order_by("-created_at")[:4]


@Prepared
def _message_before(thread: Slot, position: Slot) -> QuerySet[Message]:
    return Message.objects.filter(thread=thread, position__lt=position, role="user").order_by("-position")[:1]


@Prepared
def _open_turns() -> QuerySet[Turn, tuple[UUID, int]]:
    return Turn.objects.filter(status__in=Turn.OPEN).values_list("user").annotate(count=Count("*"))
