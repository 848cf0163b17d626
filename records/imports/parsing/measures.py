"""Making measures: what was read together, and the time that a count covers."""

from collections.abc import Iterator, Sequence
from datetime import datetime, time, timedelta
from decimal import Decimal

from records.imports.parsing.results import Measure, Span
from records.metrics import Metric

SLEEP_STAGES = (Metric.SLEEP_DEEP, Metric.SLEEP_REM, Metric.SLEEP_LIGHT)
SLEEP = (Metric.SLEEP, *SLEEP_STAGES)
# What a phone and a watch may both have counted.
TALLIED = frozenset({Metric.STEPS, Metric.EXERCISE, *SLEEP})

_DAY_S = 86400


def over_the_day(at: datetime, source: str = "") -> Span:
    """It reaches into the days on both sides, since a night's sleep starts on the day before."""
    return Span(at.timestamp() - 2 * _DAY_S, at.timestamp() + 2 * _DAY_S, source)


def between(start: datetime, end: datetime, source: str = "") -> Span:
    first = start.timestamp()
    return Span(first, max(end.timestamp(), first + 1), source)


def for_a_minute(at: datetime, source: str = "") -> Span:
    return Span(at.timestamp(), at.timestamp() + 60, source)


def waking_day(end: datetime) -> datetime:
    """A stretch of sleep that ends in the evening is part of the night to come."""
    return datetime.combine(end.date() + timedelta(days=1), time.min, end.tzinfo) if end.hour >= 20 else end


def minutes_of(span: Span) -> Decimal:
    return Decimal(round((span.end - span.start) / 60 * 10_000)) / 10_000


def taken_together(measures: Sequence[Measure], *, may_repeat: bool = False) -> Iterator[Measure]:
    """Pairs the halves of a blood pressure in one row. A later row repeats this one only if all its values do."""
    values = [(one.metric, one.value) for one in measures if one.span is None]
    fingerprint = None if may_repeat else hash(frozenset(values)) if len(values) > 1 else 0
    lower = [one for one in measures if one.metric is Metric.BP_DIASTOLIC]
    for one in measures:
        if one.metric is Metric.BP_SYSTOLIC and (other := next((half for half in lower if half.at == one.at), None)):
            lower.remove(other)
            yield one._replace(diastolic=other.value, fingerprint=fingerprint)
        elif one.metric is not Metric.BP_DIASTOLIC:
            yield one._replace(fingerprint=fingerprint)
    for half in lower:
        yield half._replace(fingerprint=fingerprint)
