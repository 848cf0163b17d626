"""Has a model find what the rules missed. It only points at the user's words, so it cannot invent a memory."""

import logging
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

import pydantic
from django.db.models import QuerySet
from django.utils import timezone

from archives.asking import ask
from archives.models import Memory, Passage
from archives.selectors import is_standing
from archives.services.keeping import memory_lock
from archives.services.memories import remember, supersede
from archives.understanding.clauses import letters, passage_around
from archives.understanding.statements import Statement, as_statement, relations
from chat.models import Message, Turn
from database.prepared import Prepared, Slot, run_prepared
from inference.endpoints import Endpoint, endpoint_for
from inference.errors import ProviderError
from language.script import fold
from language.search import search_tokens

logger = logging.getLogger(__name__)

_TIMEOUT_S = 240
_TRY_AGAIN_AFTER = timedelta(minutes=5)
_GIVE_UP_AFTER = timedelta(days=2)
# Reading a prompt pushes a conversation out of the local model's cache, so that waits for a pause.
_PAUSE = timedelta(minutes=2)
_LONGEST_MESSAGE = 2000
_MOST_KNOWN, _MOST_FOUND, _MOST_TAGS = 5, 6, 4
_MOVE = "UPDATE archives_passage SET extract_at = %(to)s WHERE id = %(passage)s AND extract_at = %(was)s RETURNING id"


class _Found(pydantic.BaseModel):
    quote: str
    type: str = "fact"
    about: str | None = None
    tags: list[str] | None = None
    replaces: Any = None


class _Answer(pydantic.BaseModel):
    memories: list[pydantic.OnErrorOmit[_Found]]


def extract_next() -> bool:
    """Reads the message that has waited longest. False if none is due."""
    now = timezone.now()
    if (passage := _next_due.first(now=now)) is None:
        return False
    # Claimed by putting it off, which is also the retry should this attempt fail or its worker die.
    if _move(passage, to=now + _TRY_AGAIN_AFTER) and _extract(passage):
        _move(passage, to=None)
    return True


def _move(passage: Passage, *, to: datetime | None) -> bool:
    """False if another worker has moved it first."""
    was, passage.extract_at = passage.extract_at, to
    return bool(run_prepared(_MOVE, {"passage": passage.pk, "was": was, "to": to}))


def _extract(passage: Passage) -> bool:
    """False if it should be tried again."""
    message, endpoint = passage.message, endpoint_for(passage.user)
    assert message is not None
    is_stale = message.at < timezone.now() - _GIVE_UP_AFTER
    turns = _turns_on(message=message.pk)
    if endpoint is None or is_stale or message.withheld or any(turn.mode == Turn.Mode.DIRECT for turn in turns):
        return True
    if any(turn.is_open for turn in turns) or _would_disturb(endpoint):
        _move(passage, to=timezone.now() + timedelta(seconds=15))
        return False
    known = _known_facts(passage, message)
    listed = "".join(f"Known fact {number}: {memory.text}\n" for number, memory in known.items())
    data = f"{listed}Message: {message.text[:_LONGEST_MESSAGE]}"
    try:
        answer = ask(endpoint, "extraction", data, shape=_Answer, timeout_s=_TIMEOUT_S)
    except ProviderError as error:
        logger.info("Message %s was not read for memories: %s.", message.pk, error.code)
        return error.code in ("moderated", "too_long", "rejected", "bad_response")
    if not (answer and answer.memories):
        return True
    with memory_lock(passage.user) as keeping:
        # Meanwhile the message may have been forgotten, or its thread deleted.
        if keeping.enabled and Passage.objects.filter(pk=passage.pk).exists():
            for found in answer.memories[:_MOST_FOUND]:
                _store(found, passage, message, replaces=known.get(str(found.replaces)))
    return True


def _would_disturb(endpoint: Endpoint) -> bool:
    return endpoint.is_local and Turn.objects.filter(mode="model", heartbeat_at__gt=timezone.now() - _PAUSE).exists()


def _known_facts(passage: Passage, message: Message) -> dict[str, Memory]:
    """Those that the message might overturn. Allergies, illnesses and medicines are left to the rules."""
    words = {token for token in search_tokens(message.text) if len(token) > 1}
    facts = _facts(user=passage.user_id, before=message.at)
    related = [fact for fact in facts if words.intersection(search_tokens(fact.text))]
    related = [fact for fact in related if not is_standing(fact)][:_MOST_KNOWN]
    return {str(number): fact for number, fact in enumerate(related, start=1)}


def _store(found: _Found, passage: Passage, message: Message, *, replaces: Memory | None) -> None:
    kind = found.type.strip().lower()
    words = passage_around(found.quote, message.text)
    if words is None or kind not in (*Memory.LASTING, *Memory.EPISODES) or len(search_tokens(words)) < 2:
        return
    if replaces and not (kind in Memory.LASTING and passage.user.memories.filter(pk=replaces.pk).exists()):
        replaces = None
    tags = [fold(tag).strip()[:30] for tag in (found.tags or [])[:_MOST_TAGS] if tag.strip() and "<" not in tag]
    for mention in message.mentions.select_related("memory"):
        if letters(mention.quote) in letters(words) or letters(words) in letters(mention.quote):
            memory = mention.memory
            memory.tags = list(dict.fromkeys([*memory.tags, *tags]))
            memory.save(update_fields=["tags"])
            if replaces and replaces != memory and memory.superseded_by_id is None:
                supersede(replaces, by=memory)
            return
    statement = _described(as_statement(words, today=passage.date, kind=kind), found, tags)
    remember(user=passage.user, statement=statement, message=message, replaces=replaces)


def _described(statement: Statement, found: _Found, tags: list[str]) -> Statement:
    about = statement.about or relations().get(fold(found.about or "").removeprefix("my ").strip(), "")
    return replace(statement, about=about, tags=tuple(dict.fromkeys([*statement.tags, *tags])))


@Prepared
def _next_due(now: Slot) -> QuerySet[Passage]:
    due = Passage.objects.filter(extract_at__lte=now).order_by("extract_at")
    return due.select_related("message", "user__person").defer("vector")[:1]


@Prepared
def _turns_on(message: Slot) -> QuerySet[Turn]:
    return Turn.objects.filter(message=message).only("mode", "status")


@Prepared
def _facts(user: Slot, before: Slot) -> QuerySet[Memory]:
    facts = Memory.objects.filter(user=user, kind__in=Memory.LASTING, superseded_by=None, said_at__lt=before)
    return facts.order_by("-said_at")[:500]
