"""The protocol has no threads: a client sends the whole conversation each time. This finds ours in it.

A turn's key is `openai:MESSAGE:HISTORY:ATTEMPT`, with digests of its message and of all that was sent with it.
"""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import QuerySet
from django.db.models.functions import Left
from django.utils import timezone

from accounts.models import User
from agent.completions.requests import Said
from agent.direct.reading_receipts import READING
from agent.history import MAX_HISTORY_MESSAGES
from agent.intake import retry_turn, send_message, storable
from chat.limits import MAX_MESSAGE_CHARS
from chat.models import Message, Receipt, Thread, Turn
from chat.selectors import turn_with_key, whole_turns
from records.labs.withholding import withhold_if_report
from records.models import Reading

# With no reply of ours in it, the same request after this long is news: another glass of water.
_REPEAT_WITHIN = timedelta(minutes=10)
_CANDIDATES = 50


@dataclass(frozen=True)
class _Known:
    thread: Thread | None = None
    # How many messages of the history the thread accounts for.
    length: int = 0


def turn_for(*, user: User, conversation: Sequence[Said], is_resent: bool, idempotency_key: str) -> Turn:
    """The turn that answers the last message. `is_resent` says that the client got no answer to this request."""
    *history, asked = conversation
    history = history[-MAX_HISTORY_MESSAGES:]
    known = _find_thread(user, conversation, among=len(history))
    key = _request_key(conversation)
    if idempotency_key:
        key += _digest(idempotency_key)
        if first := turn_with_key(user=user, key=key):
            return _again(first, is_resent=True)
    elif first := _our_turns(user).filter(key__startswith=key).first():
        if _repeats(first, in_known_thread=known.thread is not None):
            return _again(first, is_resent=is_resent)
        # The same in two requests that race, which therefore make one turn.
        key += str(first.pk)
    return send_message(
        user=user,
        message=asked.text,
        thread_id=known.thread.pk if known.thread else None,
        key=key,
        lead_in=[_as_context(said) for said in history[known.length :] if storable(said.text)],
    )


def _repeats(first: Turn, *, in_known_thread: bool) -> bool:
    if not in_known_thread and timezone.now() - first.created_at > _REPEAT_WITHIN:
        return False
    if receipts := list(first.message.receipts.all()):
        return not all(map(_was_taken_back, receipts))
    # Otherwise it is another conversation that opens with the same "hello".
    return _is_last(first)


def _was_taken_back(receipt: Receipt) -> bool:
    if receipt.kind == READING.name and receipt.state == Receipt.State.DONE:
        # Deleting a reading on its page leaves the receipt as it was.
        return not Reading.objects.filter(pk=receipt.outcome["reading"]).exists()
    return receipt.state == Receipt.State.UNDONE


def _again(first: Turn, *, is_resent: bool) -> Turn:
    """A lost reply is given again. A failed one, or one to regenerate, is written anew, which repeats no write."""
    latest = whole_turns().filter(message=first.message_id).latest("created_at")
    stands = latest.is_open or (is_resent and latest.status != Turn.Status.FAILED)
    return latest if stands or not _is_last(latest) else retry_turn(turn=latest)


def _find_thread(user: User, conversation: Sequence[Said], *, among: int) -> _Known:
    """By the newest exchange that was ours, so that a client may drop old messages or ask another model between."""
    start = len(conversation) - 1 - among
    keys = {
        index: _message_key(conversation[index])
        for index in range(start, start + among)
        if conversation[index].role == Message.Role.USER
    }
    if not keys:
        return _Known()
    turns = _our_turns(user).annotate(about=Left("key", len(_message_key(conversation[0]))))
    seen = set(turns.filter(about__in=keys.values()).values_list("about", flat=True))
    for index in reversed([index for index, key in keys.items() if key in seen]):
        candidates = turns.filter(about=keys[index]).prefetch_related("message__turns__reply")[:_CANDIDATES]
        if turn := _best_match(candidates, conversation[: index + 1], following=conversation[index + 1]):
            return _Known(turn.thread, index - start + (1 if conversation[index + 1].role == Message.Role.USER else 2))
    return _Known()


def _best_match(newest_first: QuerySet[Turn], sent: Sequence[Said], *, following: Said) -> Turn | None:
    key = _request_key(sent)
    shown = _squeezed(following.text) if following.role == Message.Role.ASSISTANT else ""
    before = next((said for said in reversed(sent[:-1]) if said.role == Message.Role.USER), None)
    matches = []
    for turn in newest_first:
        same_history = turn.key.startswith(key)
        # In place of a reply that failed, a client may have nothing, or the error.
        has_no_reply = not shown or turn.status == Turn.Status.FAILED
        if not (same_history and has_no_reply) and not _was_answered_with(turn, shown):
            continue
        # Many conversations hold the same "thanks" and the same answer to it.
        if same_history or before is None or turn.thread.messages.filter(text=storable(before.text)).exists():
            matches.append((same_history, turn))
    best = [turn for same_history, turn in matches if same_history] or [turn for _same, turn in matches]
    return next(filter(_is_last, best), best[0]) if best else None


def _was_answered_with(turn: Turn, shown: str) -> bool:
    """The client has the reply with our footer, or the start of it if the user pressed Stop."""
    replies = [_squeezed(attempt.reply_text) for attempt in turn.message.turns.all()]
    return any(reply in shown or reply.startswith(shown) for reply in replies if reply and shown)


def _is_last(turn: Turn) -> bool:
    return not turn.thread.messages.filter(role=Message.Role.USER, position__gt=turn.message.position).exists()


def _our_turns(user: User) -> QuerySet[Turn]:
    # The exclusion lets it use the index of keys.
    return whole_turns().filter(user=user).exclude(key="").order_by("-created_at")


def _as_context(said: Said) -> Message:
    message = Message(role=said.role, text=storable(said.text)[:MAX_MESSAGE_CHARS])
    withhold_if_report(message)
    return message


def _message_key(said: Said) -> str:
    return f"openai:{_digest(said.text.strip())}:"


def _request_key(conversation: Sequence[Said]) -> str:
    history = [(said.role, said.text.strip()) for said in conversation[-MAX_HISTORY_MESSAGES:]]
    return f"{_message_key(conversation[-1])}{_digest(history)}:"


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:32]


def _squeezed(text: str) -> str:
    return "".join(text.split())
