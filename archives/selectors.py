from collections.abc import Iterable
from datetime import date
from uuid import UUID

from django.db.models import Prefetch, Q, QuerySet
from django.shortcuts import get_object_or_404

from accounts.models import User
from archives.models import Archive, Keeping, Memory, Mention, Passage
from archives.search.recall import days_holding, whole_passages
from archives.understanding.topics import topics_in
from chat.models import Thread
from database.prepared import Prepared, Slot, run_prepared
from inference import embeddings
from language.periods import Period
from language.script import fold

# What every reply should know of, whatever it is about.
_STANDING_MATTERS = ("allergy:", "drug:", "illness:")
# Every recall asks this, and the ORM takes longer to write it than Postgres does to answer.
_PENDING = """
    SELECT (
        SELECT count(*) FROM chat_message JOIN chat_thread ON chat_thread.id = thread_id
        WHERE user_id = %(user)s AND NOT indexed
    ), (
        SELECT count(*) FROM archives_passage
        WHERE user_id = %(user)s AND (embedded_by < %(model)s OR embedded_by > %(model)s)
    )
"""


def access_memory(actor: User, memory_id: UUID) -> Memory:
    return get_object_or_404(Memory, pk=memory_id, user=actor)


def memory_is_on(user: User) -> bool:
    return not Keeping.objects.filter(user=user, enabled=False).exists()


def has_memories_for(*, user: User, thread: Thread | None = None) -> bool:
    """Whether memory is on, and holds anything beyond what the thread's model is given anyway."""
    thread_id, summarised = (thread.pk, thread.summary_position) if thread else (UUID(int=0), 0)
    return bool(_a_passage_besides(user=user.pk, thread=thread_id, summarised=summarised))


@Prepared
def _a_passage_besides(user: Slot, thread: Slot, summarised: Slot) -> QuerySet[Passage, int]:
    passages = Passage.objects.filter(user=user, user__keeping__enabled=True)
    return passages.exclude(thread=thread, position__gt=summarised).values_list("pk", flat=True)[:1]


def memories_of(
    *,
    user: User,
    kind: str = "",
    topic: str = "",
    period: Period | None = None,
    at_least: float | None = None,
    at_most: float | None = None,
) -> QuerySet[Memory]:
    """Those that still hold, pinned first and then the newest. `topic` is a tag in either language, or words."""
    memories = user.memories.filter(superseded_by=None).order_by("-pinned", "-date", "-said_at")
    if kind:
        memories = memories.filter(kind=kind)
    if topic:
        memories = memories.filter(Q(tags__overlap=[fold(topic), *topics_in(topic)]) | Q(text__icontains=topic))
    if period:
        memories = memories.filter(date__range=(period.first or date.min, period.last))
    if at_least is not None or at_most is not None:
        low, high = float("-inf") if at_least is None else at_least, float("inf") if at_most is None else at_most
        numbered = memories.exclude(numbers=[]).values_list("pk", "numbers")
        memories = memories.filter(pk__in=[pk for pk, numbers in numbered if any(low <= n <= high for n in numbers)])
    return memories


def with_sources(memories: QuerySet[Memory]) -> QuerySet[Memory]:
    mentions = Mention.objects.select_related("message").order_by("-message__at")
    episodes = Memory.objects.order_by("date").prefetch_related(Prefetch("mentions", mentions))
    earlier = Memory.objects.order_by("-said_at")
    return memories.prefetch_related(
        Prefetch("mentions", mentions), Prefetch("earlier", earlier), Prefetch("episodes", episodes)
    )


def is_standing(memory: Memory) -> bool:
    return any(matter.startswith(_STANDING_MATTERS) for matter in memory.matters)


def pending_count(user: User) -> int:
    """What recall cannot yet find as well as it will."""
    ((unindexed, unembedded),) = run_prepared(_PENDING, {"user": user.pk, "model": embeddings.model_name()})
    return int(unindexed + (unembedded if embeddings.status() in ("ready", "preparing") else 0))


def passages_named(*, user: User, ids: Iterable[str]) -> list[Passage]:
    """By the ids of their messages, memories or archives. What has been forgotten is left out."""
    ids = list(ids)
    found = whole_passages().filter(Q(message__in=ids) | Q(memory__in=ids) | Q(archive__in=ids), user=user)
    return sorted(found, key=lambda passage: ids.index(str(passage.source.pk)))


def archives_of(
    *, user: User, search: str = "", year: int | None = None, month: int | None = None
) -> QuerySet[Archive]:
    """Newest first. `search` also looks in each day's messages and memories."""
    archives = user.archives.order_by("-date")
    if year:
        archives = archives.filter(date__year=year)
    if month:
        archives = archives.filter(date__month=month)
    if search:
        archives = archives.filter(Q(date__in=days_holding(user=user, words=search)) | Q(summary__icontains=search))
    return archives
