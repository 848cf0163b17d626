"""Every metric is read from PostgreSQL or Redis when scraped, so any web process answers for the whole site."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Any

from django.db.models import Count, F, Min, Sum
from django.utils import timezone
from prometheus_client.core import GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from accounts.models import User
from care.models import Delivery
from chat.models import Turn
from healthmate_site.backups.writing import last_backup_at
from healthmate_site.celery import app
from healthmate_site.health import redis_answers
from healthmate_site.monitoring import tally
from healthmate_site.serving.heartbeat import QUEUES, is_alive
from inference import quota
from inference.models import Usage

_HISTOGRAMS = {
    "request": ("Time to the start of an HTTP answer.", ["status"]),
    "turn": ("Time from a message to the end of its reply.", ["status", "error"]),
    "job": ("Time that a worker spent on a job.", ["task", "state"]),
}


class SiteCollector(Collector):
    def collect(self) -> Iterator[Metric]:
        up = {"redis": redis_answers()}
        up |= {part: up["redis"] and is_alive(part) for part in (*QUEUES, "beat")}
        yield _gauges("up", "Whether Redis, each queue's worker and beat are alive.", "part", up)
        yield from _from_the_database()
        if up["redis"]:
            with app.connection_for_read() as broker:
                channel: Any = broker.default_channel
                waiting = {queue: channel.queue_declare(queue).message_count for queue in QUEUES}
            yield _gauges("jobs_waiting", "Jobs that no worker has taken yet.", "queue", waiting)
            yield from _histograms()
        if made_at := last_backup_at():
            yield _gauge("last_backup_timestamp_seconds", "The last backup from this data folder.", made_at.timestamp())


def _from_the_database() -> Iterator[Metric]:
    now = timezone.now()
    yield _gauge("accounts", "Accounts that can sign in.", User.objects.filter(is_active=True).count())

    turns = Turn.objects.filter(status__in=Turn.OPEN).values_list("status").annotate(Count("pk"))
    yield _gauges("turns_open", "Turns that have not ended.", "status", dict.fromkeys(Turn.OPEN, 0) | dict(turns))

    oldest = Delivery.objects.filter(due_at__lte=now).aggregate(due=Min("due_at"))["due"] or now
    yield _gauge("delivery_delay_seconds", "How overdue the oldest notification is.", (now - oldest).total_seconds())

    usage = Usage.objects.filter(day=quota.today())
    tokens = usage.aggregate(prompt=Sum("prompt_tokens", default=0), completion=Sum("completion_tokens", default=0))
    yield _gauges("tokens_today", "Tokens spent on the site's key since midnight UTC.", "kind", tokens)
    limit = quota.daily_tokens()
    spent = usage.alias(tokens=F("prompt_tokens") + F("completion_tokens")).filter(tokens__gte=limit)
    yield _gauge("accounts_over_quota", "Accounts that have used up today's quota.", spent.count() if limit else 0)


def _histograms() -> Iterator[Metric]:
    series: defaultdict[tuple[str, ...], dict[str, float]] = defaultdict(dict)
    for field, total in tally.totals().items():
        series[field[:-1]][field[-1]] = total
    bounds = [floatToGoString(bound) for bound in tally.BUCKETS_S]  # type: ignore[no-untyped-call]
    for name, (meaning, label_names) in _HISTOGRAMS.items():
        family = HistogramMetricFamily(f"healthmate_{name}_duration_seconds", meaning, labels=label_names)
        for (histogram, *labels), totals in sorted(series.items()):
            if histogram == name:
                counts = accumulate(totals.get(str(index), 0) for index in range(len(bounds)))
                family.add_metric(labels, list(zip(bounds, counts, strict=True)), totals[tally.SUM])
        yield family


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"healthmate_{name}", meaning, value)


def _gauges(name: str, meaning: str, label: str, values: Mapping[str, float]) -> Metric:
    family = GaugeMetricFamily(f"healthmate_{name}", meaning, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family
