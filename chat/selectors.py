from datetime import datetime
from uuid import UUID

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.shortcuts import get_object_or_404

from accounts.models import User
from chat.models import Message, Receipt, Thread, Turn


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
    return whole_turns().filter(user=user, key=key).first() if key else None


def recent_turns(*, thread: Thread, since: datetime, limit: int) -> list[Turn]:
    """Newest first."""
    return list(thread.turns.filter(created_at__gte=since).select_related("message").order_by("-created_at")[:limit])
