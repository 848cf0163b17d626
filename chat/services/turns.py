"""The life of a turn: queued, running, and ended exactly once."""

from collections.abc import Iterable, Sequence
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.languages import speaking
from accounts.models import User
from chat.events import EventWriter, ask_to_stop, events_so_far, forget_turn, last_event, text_of
from chat.limits import HEARTBEAT_LOST_AFTER, LONGEST_WAIT_IN_QUEUE
from chat.models import Message, Thread, Turn
from chat.selectors import whole_turns
from chat.services.threads import append_context, append_message, lock_thread, start_thread
from database.prepared import Prepared, Slot, run_prepared

_CLAIM = """
    UPDATE chat_turn SET status = 'running', heartbeat_at = %(now)s
    WHERE id = %(turn)s AND status = 'queued' RETURNING id
"""


@transaction.atomic
def open_turn(*, user: User, thread: Thread | None, text: str, lead_in: Sequence[Message] = (), **fields: Any) -> Turn:
    if thread is None:
        thread = start_thread(user=user)
    elif not lock_thread(thread=thread):
        raise Http404
    if lead_in:
        append_context(thread=thread, messages=lead_in)
    message = append_message(thread=thread, role=Message.Role.USER, text=text)
    return Turn.objects.create(user=user, thread=thread, message=message, **fields)


@transaction.atomic
def reopen_turn(*, turn: Turn, replace_reply: bool, **fields: Any) -> Turn:
    """A new turn on the same message."""
    if not lock_thread(thread=turn.thread):
        raise Http404
    if replace_reply and turn.reply_id:
        Message.objects.filter(pk=turn.reply_id).update(replaced=True)
    return Turn.objects.create(
        user=turn.user, thread=turn.thread, message=turn.message, language=turn.language, follows=turn, **fields
    )


def claim_turn(*, turn_id: UUID) -> Turn | None:
    """Only one caller gets the turn, so a task that is delivered twice runs it once."""
    return _to_run.first(turn=turn_id) if run_prepared(_CLAIM, {"turn": turn_id, "now": timezone.now()}) else None


@Prepared
def _to_run(turn: Slot) -> QuerySet[Turn]:
    return Turn.objects.select_related("thread", "message", "user__person").filter(pk=turn)


@Prepared
def _locked_status(turn: Slot) -> QuerySet[Turn, str]:
    return Turn.objects.select_for_update(no_key=True).filter(pk=turn).values_list("status", flat=True)


def save_ending(*, turn: Turn, status: Turn.Status, text: str = "", reasoning: str = "") -> bool:
    """Stores the reply and the turn's fields. False if the turn was ended or deleted by someone else."""
    with transaction.atomic():
        if not (lock_thread(thread=turn.thread) and _locked_status.first(turn=turn.pk) == turn.status):
            return False
        if text:
            turn.reply = append_message(thread=turn.thread, role=Message.Role.ASSISTANT, text=text, reasoning=reasoning)
        turn.status, turn.heartbeat_at = status, timezone.now()
        turn.save()
    return True


def end_turn(*, turn: Turn, events: EventWriter, status: Turn.Status, text: str = "", reasoning: str = "") -> bool:
    if ended := save_ending(turn=turn, status=status, text=text, reasoning=reasoning):
        events.emit(last_event(turn))
    elif not Turn.objects.filter(pk=turn.pk).exists():
        # Its thread or account was deleted meanwhile, and it may have written events since.
        forget_turn(turn.pk)
    return ended


def fail_turn(*, turn: Turn, events: EventWriter, code: str, detail: str, text: str = "") -> None:
    turn.error_code, turn.error_detail = code, detail
    end_turn(turn=turn, events=events, status=Turn.Status.FAILED, text=text)


def stop_turn(*, turn: Turn) -> None:
    """A queued turn ends here. A running one is ended by its worker, which keeps what the user has seen."""
    if turn.is_open:
        ask_to_stop(turn.pk)
    if turn.status == Turn.Status.QUEUED:
        end_turn(turn=turn, events=EventWriter.after_start(turn), status=Turn.Status.STOPPED)


def end_if_abandoned(*, turn_id: UUID) -> None:
    _end_all(turn for turn in _abandoned() if turn.pk == turn_id)


def end_abandoned_turns() -> None:
    _end_all(_abandoned())


def _abandoned() -> list[Turn]:
    now = timezone.now()
    return _silent(running_since=now - HEARTBEAT_LOST_AFTER, queued_since=now - LONGEST_WAIT_IN_QUEUE)


@Prepared
def _silent(running_since: Slot, queued_since: Slot) -> QuerySet[Turn]:
    return (
        whole_turns()
        .select_related("user__person")
        .filter(
            Q(status=Turn.Status.RUNNING, heartbeat_at__lt=running_since)
            | Q(status=Turn.Status.QUEUED, heartbeat_at__lt=queued_since)
        )
    )


def _end_all(turns: Iterable[Turn]) -> None:
    for turn in turns:
        shown = events_so_far(turn.pk)
        with speaking(turn.user.person):
            detail = _("HealthMate could not finish this reply. Your message is kept: please try again.")
        events = EventWriter(turn.pk, last_seq=shown[-1]["seq"] if shown else 1)
        fail_turn(turn=turn, events=events, code="interrupted", detail=detail, text=text_of(shown))
