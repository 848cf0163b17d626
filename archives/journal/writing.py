"""Writes a day's archive: always by code first, so that a model's failure costs only its wording."""

from collections.abc import Iterable
from dataclasses import asdict
from datetime import date

from accounts.languages import speaking
from accounts.models import User
from archives.journal.days import Day, Entry, factual_entry
from archives.journal.narration import narrate
from archives.models import Archive
from archives.services.keeping import mark_days_due, memory_lock
from archives.services.passages import index_archive
from inference.endpoints import Endpoint


def write_archive(*, user: User, day: date, endpoint: Endpoint | None = None, timeout_s: float = 300) -> Archive | None:
    """None for an empty day. If it raises `ProviderError`, the factual archive has been stored."""
    with speaking(user.person):
        with memory_lock(user) as keeping:
            facts, erasures = Day.load(user, day), keeping.erasures
            if facts.is_empty:
                user.archives.filter(date=day).delete()
                return None
            factual = factual_entry(facts)
            archive = _store(user, facts, factual)
        if endpoint is None or not facts.said:
            return archive
        entry = narrate(facts, factual, user=user, endpoint=endpoint, timeout_s=timeout_s)
    with memory_lock(user) as keeping:
        if keeping.erasures == erasures:
            return _store(user, facts, entry)
    return user.archives.filter(date=day).first()


def rewrite_days(*, user: User, days: Iterable[date]) -> None:
    """Replaces at once those archives whose sources have changed. A model words them again later."""
    written = list(user.archives.filter(date__in=set(days)).values_list("date", flat=True))
    for day in written:
        write_archive(user=user, day=day)
    mark_days_due(user=user, days=written)


def _store(user: User, day: Day, entry: Entry) -> Archive:
    fields = asdict(entry) | {"message_count": len(day.said)}
    archive, _created = Archive.objects.update_or_create(user=user, date=day.date, defaults=fields)
    index_archive(archive)
    return archive
