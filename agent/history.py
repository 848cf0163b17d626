"""The earlier messages of a thread, as a model is given them."""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import Q, QuerySet

from agent.budget import shorten, tokens_in
from chat.models import Message, Thread, Turn
from database.prepared import Prepared, Slot
from inference.messages import ChatMessage

MAX_HISTORY_MESSAGES = 60
_IS_GIVEN = Q(replaced=False, withheld=False, forgotten=False)


def unsummarised(thread: Thread) -> QuerySet[Message]:
    return thread.messages.filter(_IS_GIVEN, position__gt=thread.summary_position).order_by("position")


def history_before(turn: Turn) -> tuple[ChatMessage, ...]:
    if turn.message.position == 1:
        return ()
    latest = _latest(thread=turn.thread_id, after=turn.thread.summary_position, before=turn.message.position)
    return _alternating(latest[::-1])


@Prepared
def _latest(thread: Slot, after: Slot, before: Slot) -> QuerySet[Message]:
    messages = Message.objects.filter(_IS_GIVEN, thread=thread, position__gt=after, position__lt=before)
    return messages.only("role", "text", "position", "reasoning").order_by("-position")[:MAX_HISTORY_MESSAGES]


def newest_that_fit(history: Sequence[ChatMessage], *, tokens: int) -> list[ChatMessage]:
    """Whole exchanges, from the newest back. One long message is shortened rather than pushing out all the rest."""
    kept: list[ChatMessage] = []
    longest = tokens // 3
    for start in range(len(history) - 2, -1, -2):
        pair = [replace(said, content=shorten(said.content, tokens=longest)) for said in history[start : start + 2]]
        tokens -= tokens_in(*pair)
        if tokens < 0:
            break
        kept[:0] = pair
    return kept


def withhold_refused_text(turn: Turn) -> None:
    """Moderation does not say what it disliked. It is most likely this message; if that did not help, an older one."""
    before = turn.thread.turns.filter(created_at__lt=turn.created_at).order_by("-created_at").first()
    if before and before.error_code == "moderated" and before.message_id != turn.message_id:
        turn.thread.messages.filter(position__lte=turn.message.position).update(withheld=True)
        Thread.objects.filter(pk=turn.thread_id).update(summary="")
    else:
        Message.objects.filter(pk=turn.message_id).update(withheld=True)


def _alternating(messages: list[Message]) -> tuple[ChatMessage, ...]:
    """User and assistant strictly in turn, which some chat templates insist on."""
    pairs: list[tuple[str, list[Message]]] = []
    for message in messages:
        if message.role == Message.Role.USER:
            pairs.append((message.text, []))
        elif message.position == 1:
            pairs.append(("(You speak first.)", [message]))
        elif pairs:
            pairs[-1][1].append(message)
    return tuple(
        said
        for question, replies in pairs
        for said in (
            ChatMessage("user", question),
            ChatMessage(
                "assistant",
                "\n\n".join(reply.text for reply in replies) or "(no reply)",
                reasoning=replies[-1].reasoning if replies else "",
            ),
        )
    )
