"""The start of a turn, in the web process. Triage comes before every refusal, and needs no worker and no Redis."""

import logging
import re
from collections.abc import Sequence
from datetime import timedelta
from typing import cast
from uuid import UUID

from django.conf import settings
from django.core.cache import cache
from django.db import IntegrityError
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _
from kombu.exceptions import OperationalError as BrokerError
from redis import RedisError
from rest_framework.exceptions import Throttled, ValidationError

from accounts.languages import speaking
from accounts.models import User
from agent.alarms import URGENT, add_care_line, raise_level
from agent.context import TurnContext
from agent.direct import record_what_was_said
from agent.tasks import run_turn_task
from chat.errors import Conflict
from chat.events import EventWriter, last_event
from chat.limits import MAX_MESSAGE_CHARS
from chat.models import Message, Turn
from chat.selectors import open_turns, recent_turns, thread_of, turn_with_key, whole_turns
from chat.services.turns import fail_turn, open_turn, reopen_turn, save_ending
from language.script import Language, detect_language
from safety.triage import Assessment, Level, assess

logger = logging.getLogger(__name__)

_LOOK_BACK = timedelta(hours=6)
_MINUTE_S = 60
_LAST_PRIORITY = 3
# Past twice this, triage reads a message's two ends, so that a refusal stays quick.
_END_CHARS = 2 * MAX_MESSAGE_CHARS
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def send_message(
    *, user: User, message: str, thread_id: UUID | None = None, key: str = "", lead_in: Sequence[Message] = ()
) -> Turn:
    """`lead_in` is unsaved messages from elsewhere that came before this one. They are stored, and not answered."""
    if repeated := turn_with_key(user=user, key=key):
        return repeated
    thread = thread_of(user=user, thread_id=thread_id) if thread_id else None
    recent = recent_turns(thread=thread, since=timezone.now() - _LOOK_BACK) if thread else []
    text = storable(message)

    assessment = _assess(text, recent=recent, lead_in=lead_in)
    if assessment.level not in URGENT:
        # An emergency goes on, in a new thread: the user may have deleted this one on another device.
        if thread_id and thread is None:
            raise Http404
        _check_message(message)
        _check_rate(user)

    language = detect_language(text, default=cast(Language, recent[0].language if recent else user.person.language))
    try:
        turn = open_turn(user=user, thread=thread, text=text, lead_in=lead_in, key=key, language=language)
    except IntegrityError:
        if repeated := turn_with_key(user=user, key=key):
            return repeated
        raise
    return _begin(turn, assessment)


def storable(message: str) -> str:
    text = message if len(message) <= 2 * _END_CHARS else f"{message[:_END_CHARS]}\n…\n{message[-_END_CHARS:]}"
    return _UNSTORABLE.sub("", text).strip()


def retry_turn(*, turn: Turn) -> Turn:
    """Answers the same message again. What the first attempt wrote stays, and is not written twice."""
    if turn.is_open:
        raise Conflict(_("This reply is still being written."))
    if turn.mode == Turn.Mode.SAFETY:
        return turn
    return _follow_up(
        turn,
        replace_reply=True,
        triage=turn.triage,
        triage_topic=turn.triage_topic,
        alarm_dismissed=turn.alarm_dismissed,
    )


def continue_turn(*, turn: Turn) -> Turn:
    """After "this isn't happening now": the advice stays, and the message gets an ordinary answer."""
    if turn.mode != Turn.Mode.SAFETY:
        raise Conflict(_("Only emergency advice can be continued from."))
    return _follow_up(turn, replace_reply=False, alarm_dismissed=True)


def _follow_up(turn: Turn, *, replace_reply: bool, **fields: object) -> Turn:
    successors = whole_turns().filter(follows=turn)
    if successor := successors.first():
        return successor
    _check_message(turn.message.text)
    _check_rate(turn.user)
    try:
        return _begin(reopen_turn(turn=turn, replace_reply=replace_reply, **fields), Assessment(Level.NONE))
    except IntegrityError:
        return successors.get()


def _assess(text: str, *, recent: list[Turn], lead_in: Sequence[Message]) -> Assessment:
    earlier = _still_relevant(recent) + [said.text for said in lead_in if said.role == Message.Role.USER]
    assessment = assess(text, earlier=earlier)
    if assessment.level not in URGENT and lead_in and lead_in[-1].role == Message.Role.USER:
        # Nobody has answered that one, and this may be only "hello?".
        unanswered = assess(earlier[-1], earlier=earlier[:-1])
        return unanswered if unanswered.level in URGENT else assessment
    return assessment


def _still_relevant(newest_first: list[Turn]) -> list[str]:
    """What the user said lately, oldest first, without what they called a false alarm."""
    dismissed = {turn.message_id for turn in newest_first if turn.alarm_dismissed}
    texts = {turn.message_id: turn.message.text for turn in reversed(newest_first)}
    return [text for message_id, text in texts.items() if message_id not in dismissed]


def _check_message(message: str) -> None:
    if len(message) > MAX_MESSAGE_CHARS:
        problem = _("A message can have up to %(limit)s characters, and this one has %(length)s.")
        raise ValidationError({"message": problem % {"limit": f"{MAX_MESSAGE_CHARS:,}", "length": f"{len(message):,}"}})
    if _UNSTORABLE.search(message):
        raise ValidationError({"message": _("The message holds a NUL byte or a broken character.")})
    if not message.strip():
        raise ValidationError({"message": _("The message is empty.")})


def _check_rate(user: User) -> None:
    if not settings.RATE_LIMITS:
        return
    key, limit = f"turn-rate:{user.pk}", settings.TURNS_PER_MINUTE
    try:
        sent = 1 if cache.add(key, 1, timeout=_MINUTE_S) else cache.incr(key)
    except ValueError:  # The minute has just run out.
        sent = 1
    if sent > limit:
        refusal = Throttled(
            detail=_("You can send %(limit)d messages a minute. Please wait a moment.") % {"limit": limit}
        )
        refusal.wait = _MINUTE_S  # type: ignore[attr-defined]
        raise refusal


def _begin(turn: Turn, assessment: Assessment) -> Turn:
    busy = open_turns()
    if assessment.level not in URGENT:
        turn.place_in_line = max(busy.total() - settings.TURN_CAPACITY, 0)
    context = TurnContext(turn, EventWriter.start(turn))
    with speaking(context.person, language=turn.language):
        if raise_level(context, assessment) and assessment.level not in URGENT:
            turn.save(update_fields=["triage", "triage_topic"])
        if turn.mode == Turn.Mode.SAFETY:
            _end_with_advice(context)
        else:
            _hand_to_worker(context, others_of_theirs=busy[turn.user_id] - 1)
    return turn


def _end_with_advice(context: TurnContext) -> None:
    save_ending(turn=context.turn, status=Turn.Status.DONE, text=context.gate.text)
    try:
        record_what_was_said(context)
    except Exception:  # Nothing may come between a person and this advice.
        logger.exception("Turn %s could not store what came with an emergency.", context.turn.pk)
    context.events.emit(last_event(context.turn))


def _hand_to_worker(context: TurnContext, *, others_of_theirs: int) -> None:
    try:
        # Lower goes first, so everyone's first turn comes before anyone's second.
        priority = min(max(others_of_theirs, 0), _LAST_PRIORITY)
        run_turn_task.apply_async(kwargs={"turn_id": context.turn.pk}, priority=priority)
    except (BrokerError, RedisError):
        add_care_line(context)
        detail = _("HealthMate cannot answer just now. Your message is kept: please try again in a moment.")
        fail_turn(turn=context.turn, events=context.events, code="unavailable", detail=detail, text=context.gate.text)
