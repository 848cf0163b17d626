from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from chat.events import ask_to_stop, discard_events
from chat.limits import STREAM_LIFETIME
from chat.models import Message, Thread
from chat.signals import thread_withdrawn
from database.prepared import Prepared, Slot
from language.script import HAN
from language.sentences import split_sentences


def start_thread(*, user: User, title: str = "", private: bool = False) -> Thread:
    return Thread.objects.create(user=user, title=title, title_is_final=bool(title), private=private)


@transaction.atomic
def import_thread(*, user: User, title: str, messages: list[Message]) -> Thread:
    """Stores an earlier conversation from unsaved messages, in the order given. Nothing is answered."""
    thread = Thread.objects.create(
        user=user,
        title=title or working_title(messages[0].text),
        title_is_final=True,
        last_position=len(messages),
        created_at=min(message.at for message in messages),
        updated_at=max(message.at for message in messages),
    )
    for position, message in enumerate(messages, start=1):
        message.thread, message.position = thread, position
    Message.objects.bulk_create(messages, batch_size=1000)
    return thread


@transaction.atomic
def set_privacy(*, thread: Thread, private: bool) -> None:
    if private == thread.private:
        return
    if private:
        thread_withdrawn.send(sender=Thread, thread=thread)
    thread.private = private
    thread.save(update_fields=["private"])
    thread.messages.update(indexed=private)


def rename_thread(*, thread: Thread, title: str) -> Thread:
    thread.title, thread.title_is_final = title, True
    thread.save(update_fields=["title", "title_is_final"])
    return thread


def suggest_title(*, thread: Thread, title: str) -> None:
    """Replaces the working title, unless the user has named the thread meanwhile."""
    Thread.objects.filter(pk=thread.pk, title_is_final=False).update(title=working_title(title), title_is_final=True)


def delete_thread(*, thread: Thread) -> None:
    recent = list(thread.turns.filter(heartbeat_at__gte=timezone.now() - 2 * STREAM_LIFETIME))
    with transaction.atomic():
        thread_withdrawn.send(sender=Thread, thread=thread)
        # A turn that is ending holds this lock, and would otherwise add a reply that the cascade has not seen.
        lock_thread(thread=thread)
        thread.delete()
    for turn in recent:
        if turn.is_open:
            ask_to_stop(turn.pk)
    discard_events(turn.pk for turn in recent)


def lock_thread(*, thread: Thread) -> bool:
    """Orders the writes to one thread until the transaction ends. False if the thread has been deleted."""
    if current := _locked.first(thread=thread.pk):
        thread.last_position, thread.title = current
    return current is not None


@Prepared
def _locked(thread: Slot) -> QuerySet[Thread, tuple[int, str]]:
    # A full lock would also hold up rows that point at the thread, and deadlock with memory indexing its messages.
    return Thread.objects.select_for_update(no_key=True).filter(pk=thread).values_list("last_position", "title")


def append_message(*, thread: Thread, role: Message.Role, text: str, reasoning: str = "") -> Message:
    """The caller has locked the thread, or has just created it."""
    thread.last_position += 1
    thread.updated_at = timezone.now()
    thread.title = thread.title or working_title(text)
    thread.save(update_fields=["last_position", "updated_at", "title"])
    return Message.objects.create(
        thread=thread, position=thread.last_position, role=role, text=text, reasoning=reasoning
    )


def append_context(*, thread: Thread, messages: Sequence[Message]) -> None:
    """Unsaved messages that a model may read and memory passes over. `append_message` follows, and saves the thread."""
    for message in messages:
        thread.last_position += 1
        message.thread, message.position, message.indexed = thread, thread.last_position, True
    Message.objects.bulk_create(messages)


def working_title(text: str) -> str:
    words = " ".join(text[:200].split())
    longest = 20 if HAN.search(words) else 48
    if len(words) <= longest:
        return words
    first = split_sentences(words)[0].strip()
    if longest // 3 <= len(first) <= longest:
        return first
    cut = words[:longest]
    return (cut if HAN.search(cut) else cut.rsplit(" ", 1)[0]) + "…"
