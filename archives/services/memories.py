"""Stores memories: a repeat is merged, and a newer fact takes the place of an older one."""

from dataclasses import replace
from datetime import date, datetime

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from archives.journal.writing import rewrite_days
from archives.models import Memory, Mention, Passage
from archives.services.compaction import refresh_summaries
from archives.services.keeping import memory_lock
from archives.services.passages import index_memory
from archives.understanding.clauses import letters
from archives.understanding.statements import Statement, as_statement
from chat.models import Message
from language.script import HAN
from language.search import search_tokens

# Matters on which other words say the same, unless they bring a new number.
_YES_OR_NO = ("allergy:", "drug:", "illness:", "liking:")


def add_memory(*, user: User, text: str, kind: str = "", pinned: bool = False) -> Memory:
    with memory_lock(user) as keeping:
        if not keeping.enabled:
            raise ValidationError(_("Memory is switched off. Switch it on in Settings first."))
        statement = as_statement(text, today=user.person.today())
        memory = remember(user=user, statement=replace(statement, kind=kind or statement.kind), message=None)
        memory.added_by_hand, memory.pinned = True, memory.pinned or pinned
        memory.save(update_fields=["added_by_hand", "pinned"])
    return memory


def remember_as_told(*, user: User, text: str, message: Message) -> Memory:
    with memory_lock(user):
        return remember(user=user, statement=as_statement(text, today=user.person.today()), message=message)


def edit_memory(*, memory: Memory, text: str = "", kind: str = "", pinned: bool | None = None) -> Memory:
    user = memory.user
    with memory_lock(user):
        is_reworded = bool(text) and text != memory.text
        if memory.kind == Memory.Kind.SUMMARY and (is_reworded or kind):
            raise ValidationError(_("A summary is written from its memories. Change or delete those instead."))
        memory.kind = kind or memory.kind
        memory.pinned = memory.pinned if pinned is None else pinned
        if is_reworded:
            said_on = memory.said_at.astimezone(user.person.zone).date()
            reword(memory, as_statement(text, today=said_on))
        memory.save(force_update=True)
        if is_reworded:
            refresh_summaries([memory.summary_id])
            rewrite_days(user=user, days=Passage.objects.filter(message__mentions__memory=memory).dates("date", "day"))
    return memory


def reword(memory: Memory, statement: Statement) -> None:
    """The caller holds the lock, and saves the memory."""
    for name, value in _fields(statement, day=memory.date).items():
        setattr(memory, name, value)
    if memory.superseded_by_id is None:
        index_memory(memory)


def remember(*, user: User, statement: Statement, message: Message | None, replaces: Memory | None = None) -> Memory:
    """The memory that now holds the statement, which may be an older one. The caller holds the lock."""
    said_at = message.at if message else timezone.now()
    day = statement.day or said_at.astimezone(user.person.zone).date()
    rivals = _rivals(user, statement, day)
    memory = next((rival for rival in rivals if _repeats(statement, rival)), None)
    if memory is None:
        memory = _create(user, statement, said_at=said_at, day=day, rivals=rivals)
    elif said_at > memory.said_at:
        memory.said_at = said_at
        memory.save(update_fields=["said_at"])
    if replaces and replaces != memory and replaces.said_at < said_at:
        supersede(replaces, by=memory)
    if message:
        Mention.objects.get_or_create(memory=memory, message=message, defaults={"quote": statement.text})
    return memory


def supersede(old: Memory, *, by: Memory) -> None:
    """A history is kept flat: every earlier version points at the current one."""
    Memory.objects.filter(Q(pk=old.pk) | Q(superseded_by=old)).update(superseded_by=by)
    Passage.objects.filter(memory=old).delete()
    if old.pinned:
        by.pinned = True
        by.save(update_fields=["pinned"])


def _rivals(user: User, statement: Statement, day: date) -> list[Memory]:
    current = user.memories.filter(superseded_by=None, about=statement.about)
    if statement.kind not in Memory.LASTING:
        return list(current.filter(kind=statement.kind, date=day))
    on_the_matter = Q(matters__overlap=list(statement.matters)) if statement.matters else Q(matters=[])
    return list(current.filter(on_the_matter, kind__in=Memory.LASTING))


def _repeats(statement: Statement, memory: Memory) -> bool:
    if letters(statement.text) == letters(memory.text):
        return True
    if statement.ends != memory.ends or not set(statement.numbers) <= set(memory.numbers):
        return False
    if not statement.matters or not set(statement.matters) <= set(memory.matters):
        return False
    new, old = set(search_tokens(statement.text)), set(search_tokens(memory.text))
    is_translation = bool(HAN.search(statement.text)) != bool(HAN.search(memory.text))
    return new <= old or (statement.matters[0].startswith(_YES_OR_NO) and (is_translation or len(new) <= len(old)))


def _create(user: User, statement: Statement, *, said_at: datetime, day: date, rivals: list[Memory]) -> Memory:
    memory = Memory.objects.create(user=user, kind=statement.kind, said_at=said_at, **_fields(statement, day=day))
    index_memory(memory)
    for rival in rivals:
        # "I stopped aspirin" leaves "I take metformin and aspirin" standing, as it settles only half of it.
        if rival.matters and rival.said_at <= said_at and set(rival.matters) <= set(memory.matters):
            supersede(rival, by=memory)
    # An import can bring in something older than what is known.
    for rival in rivals:
        if memory.matters and rival.said_at > said_at and set(memory.matters) <= set(rival.matters):
            supersede(memory, by=rival)
            break
    return memory


def _fields(statement: Statement, *, day: date) -> dict[str, object]:
    return {
        "text": statement.text,
        "tags": list(statement.tags),
        "numbers": list(statement.numbers),
        "matters": list(statement.matters),
        "ends": statement.ends,
        "about": statement.about,
        "date": statement.day or day,
    }
