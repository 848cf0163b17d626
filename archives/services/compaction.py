"""Gathers old episodes under a summary of their week, and later of their month. Every episode is kept."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date, timedelta
from uuid import UUID

from django.utils.translation import ngettext

from accounts.languages import speaking
from accounts.models import User
from archives.models import Memory
from archives.services.keeping import memory_lock
from archives.services.passages import index_memory

_WEEKLY_AFTER = timedelta(days=30)
_MONTHLY_AFTER = timedelta(days=180)
_MOST_LINES = 8


def compact_memories(*, user: User) -> None:
    today = user.person.today()
    with memory_lock(user):
        spans = defaultdict(list)
        for episode in user.memories.filter(kind__in=Memory.EPISODES, pinned=False, date__lt=today - _WEEKLY_AFTER):
            spans[_span_of(episode.date, today=today)].append(episode)
        changed: set[UUID | None] = set()
        for (first, last), episodes in spans.items():
            if len(episodes) < 2:
                continue
            summary, _created = user.memories.get_or_create(
                kind=Memory.Kind.SUMMARY, date=first, last_date=last, defaults={"said_at": episodes[0].said_at}
            )
            if moved := [episode for episode in episodes if episode.summary_id != summary.pk]:
                changed |= {summary.pk, *(episode.summary_id for episode in moved)}
                Memory.objects.filter(pk__in=[episode.pk for episode in moved]).update(summary=summary)
        refresh_summaries(changed)


def refresh_summaries(summary_ids: Iterable[UUID | None]) -> None:
    """Writes each again from the episodes that it has now. The caller holds the lock."""
    for summary in Memory.objects.filter(pk__in=set(summary_ids) - {None}).select_related("user__person"):
        episodes = list(summary.episodes.order_by("date", "said_at"))
        if not episodes:
            summary.delete()
            continue
        with speaking(summary.user.person):
            summary.text = _summary_of(episodes)
        summary.tags = sorted({tag for episode in episodes for tag in episode.tags})
        summary.said_at = max(episode.said_at for episode in episodes)
        summary.save()
        index_memory(summary)


def _span_of(day: date, *, today: date) -> tuple[date, date]:
    first = day.replace(day=1)
    last = (first + timedelta(days=31)).replace(day=1) - timedelta(days=1)
    if last < today - _MONTHLY_AFTER:
        return first, last
    monday = day - timedelta(days=day.weekday())
    return monday, monday + timedelta(days=6)


def _summary_of(episodes: list[Memory]) -> str:
    """A line for each subject, the commonest first, in the latest words on it."""
    subjects = defaultdict(list)
    for episode in episodes:
        subjects[episode.kind, episode.about, episode.tags[0] if episode.tags else episode.text].append(episode)
    lines = []
    for alike in sorted(subjects.values(), key=len, reverse=True)[:_MOST_LINES]:
        counted = ngettext("%(text)s (%(count)d mention)", "%(text)s (%(count)d mentions)", len(alike))
        lines.append(counted % {"text": alike[-1].text, "count": len(alike)} if len(alike) > 1 else alike[0].text)
    return "\n".join(lines)
