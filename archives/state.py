"""How a person has been lately: enough to set a reply's tone, and to know what to ask them about."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from statistics import fmean

from django.db.models import Q, QuerySet

from accounts.models import User
from archives.models import Memory, Passage
from archives.selectors import is_standing
from database.prepared import Prepared, Slot

_MOOD_LASTS = timedelta(days=3)
_CONCERN_LASTS = timedelta(days=14)
_PLAN_IS_NEWS_FOR = timedelta(days=7)


@dataclass(frozen=True)
class State:
    # Pinned memories, and the user's own allergies, illnesses and medicines.
    standing: list[Memory]
    # The latest word on each symptom of the last two weeks that has not been said to be over.
    open_concerns: list[Memory]
    # Concerns from before today and plans whose day has passed, until `mark_followed_up`.
    to_ask_about: list[Memory]


def state_of(*, user: User) -> State:
    today = user.person.today()
    memories = _current(user=user.pk, since=today - _CONCERN_LASTS)
    standing = [memory for memory in memories if memory.pinned or is_standing(memory)]
    standing.sort(key=lambda memory: ("allergy" not in memory.tags, not memory.pinned))
    concerns = _open_concerns(memories, since=today - _CONCERN_LASTS)
    plans = [one for one in memories if one.kind == Memory.Kind.PLAN and today - _PLAN_IS_NEWS_FOR <= one.date]
    to_ask = [memory for memory in (*concerns, *plans) if memory.date < today and not memory.followed_up]
    return State(standing, concerns, to_ask)


def last_talk(*, user: User, before: datetime) -> datetime | None:
    return _last_talk.first(user=user.pk, before=before)


def recent_feeling(*, user: User) -> float:
    """From -2 to 2, over the last few days' messages that showed any."""
    return fmean(_feelings(user=user.pk, since=user.person.today() - _MOOD_LASTS) or [0])


def mark_followed_up(memory: Memory) -> None:
    Memory.objects.filter(pk=memory.pk).update(followed_up=True)


def _open_concerns(newest_first: list[Memory], *, since: date) -> list[Memory]:
    concerns, seen = [], set[str]()
    for memory in newest_first:
        if memory.kind == Memory.Kind.SYMPTOM and not memory.about and memory.date >= since:
            if not memory.ends and seen.isdisjoint(memory.tags):
                concerns.append(memory)
            seen.update(memory.tags)
    return concerns


@Prepared
def _current(user: Slot, since: Slot) -> QuerySet[Memory]:
    wanted = (
        Q(pinned=True)
        | Q(about="", kind=Memory.Kind.FACT, matters__len__gt=0)
        | Q(about="", kind__in=[Memory.Kind.SYMPTOM, Memory.Kind.PLAN], date__gte=since)
    )
    return Memory.objects.filter(wanted, user=user, superseded_by=None).order_by("-said_at")[:200]


@Prepared
def _last_talk(user: Slot, before: Slot) -> QuerySet[Passage, datetime]:
    said = Passage.objects.filter(user=user, voice__lte=Passage.Voice.USER_ASKING, at__lt=before)
    return said.order_by("-date", "-at").values_list("at", flat=True)[:1]


@Prepared
def _feelings(user: Slot, since: Slot) -> QuerySet[Passage, int]:
    return Passage.objects.filter(user=user, date__gte=since).exclude(feeling=0).values_list("feeling", flat=True)
