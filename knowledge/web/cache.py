"""Web searches go through this cache. The first to ask has Celery fetch, and the rest wait on the same row."""

import hashlib
import logging
import time
from dataclasses import dataclass
from datetime import datetime, timedelta

from celery import signature
from django.db import connection
from django.db.models import F, Q
from django.utils import timezone
from kombu.exceptions import OperationalError as BrokerError
from redis import RedisError

from knowledge.models import CachedSearch, SearchDay
from knowledge.web.engines import EngineError, Result, fetch_results
from knowledge.web.queries import normalised
from language.script import HAN

logger = logging.getLogger(__name__)

WAIT_S = 7.0
FRESH_FOR = timedelta(hours=24)
KEPT_FOR = timedelta(days=30)
_POLL_S = 0.1
# After a fetch has failed or was lost, the engine is left alone for this long.
_REST = timedelta(seconds=30)
_REFRESH_AHEAD = timedelta(hours=2)
_POPULAR_HITS = 3
_MOST_REFRESHED = 20


@dataclass(frozen=True)
class Found:
    """With no results, search was unavailable."""

    results: list[Result]
    fetched_at: datetime | None
    is_stale: bool


def search_web(query: str) -> Found:
    query = normalised(query)
    key, language = hashlib.sha256(query.encode()).hexdigest(), "zh" if HAN.search(query) else "en"
    entry, _created = CachedSearch.objects.get_or_create(key=key, defaults={"query": query, "language": language})
    row, is_hit = CachedSearch.objects.filter(key=key), _is_fresh(entry)
    row.update(asked_on=timezone.localdate(), hits_since_fetch=F("hits_since_fetch") + int(is_hit))
    if not is_hit:
        deadline = time.monotonic() + WAIT_S
        is_first = _start_fetch(entry, queue="turns")
        while (entry := row.get()).is_fetching and time.monotonic() < deadline:
            connection.close()  # Back to the pool while waiting.
            time.sleep(_POLL_S)
        is_hit = _is_fresh(entry) and not is_first
    _count("hits" if is_hit else "fetched" if _is_fresh(entry) else "stale" if entry.results else "failed")
    return Found(entry.results, entry.fetched_at, is_stale=bool(entry.results) and not _is_fresh(entry))


def fill(*, key: str) -> None:
    row = CachedSearch.objects.filter(key=key, is_fetching=True)
    if (entry := row.first()) is None:
        return
    connection.close()
    try:
        results = fetch_results(entry.query, language=entry.language)
        row.update(results=results, fetched_at=timezone.now(), hits_since_fetch=0, is_fetching=False)
    except EngineError as error:
        logger.warning("A web search failed. %s", error)
    finally:
        row.update(is_fetching=False)


def tend_cache() -> None:
    """Deletes what nobody asks for, and fetches again what many do before it expires."""
    today, now = timezone.localdate(), timezone.now()
    CachedSearch.objects.filter(asked_on__lt=today - KEPT_FOR).delete()
    CachedSearch.objects.filter(fetched_at=None, asked_on__lt=today).delete()
    expiring = CachedSearch.objects.filter(fetched_at__lt=now - FRESH_FOR + _REFRESH_AHEAD)
    for entry in expiring.filter(hits_since_fetch__gte=_POPULAR_HITS).order_by("-hits_since_fetch")[:_MOST_REFRESHED]:
        _start_fetch(entry, queue="background")


def _start_fetch(entry: CachedSearch, *, queue: str) -> bool:
    """True for the one caller whose update claims the row."""
    row, now = CachedSearch.objects.filter(key=entry.key), timezone.now()
    is_due = Q(tried_at=None) | Q(tried_at__lt=now - _REST)
    if not row.filter(is_due).update(tried_at=now, is_fetching=True):
        return False
    try:
        signature("knowledge.tasks.fill_search_task", kwargs={"key": entry.key}).apply_async(queue=queue)
    except (BrokerError, RedisError):
        row.update(is_fetching=False)
    return True


def _is_fresh(entry: CachedSearch) -> bool:
    return entry.fetched_at is not None and timezone.now() - entry.fetched_at < FRESH_FOR


def _count(outcome: str) -> None:
    today, one_more = SearchDay.objects.filter(date=timezone.localdate()), {outcome: F(outcome) + 1}
    if not today.update(**one_more):
        SearchDay.objects.get_or_create(date=timezone.localdate())
        today.update(**one_more)
