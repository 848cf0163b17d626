"""A person's readings of one metric as arrays, from which every figure and chart is computed.

Scanning a million rows takes Postgres about a second, and a median cannot be kept as a running total. So each day's
readings are also kept packed in one `ReadingDay` row, six bytes apiece, which NumPy reads without parsing.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from typing import Any

import numpy as np
from django.db import connection
from django.db.models import F, Q, QuerySet
from numpy.typing import NDArray

from accounts.models import Person
from database.prepared import AnyOf, Prepared, Slot
from language.clock import DayPart
from language.periods import Period
from records.metrics import Metric
from records.models import ReadingDay
from records.units import STORED_PLACES

Integers = NDArray[np.int32]
Floats = NDArray[np.float64]

# How a link or a query asks for the readings that have no context.
NO_CONTEXT = "none"

# Values are whole ten-thousandths of the stored unit, so that sums and comparisons are exact.
_SCALE: int = 10**STORED_PLACES
_PACKED = np.dtype([("value", ">i4"), ("minute", ">i2")])
_HOURS = {
    DayPart.SMALL_HOURS: (0, 6),
    DayPart.MORNING: (4, 12),
    DayPart.NOON: (11, 14),
    DayPart.AFTERNOON: (12, 18),
    DayPart.EVENING: (17, 24),
    DayPart.NIGHT: (18, 4),
}
_DAYS = "unnest(%(metrics)s::text[], %(dates)s::date[]) AS touched (metric, date)"
_FORGET = f"""
    DELETE FROM records_readingday day USING {_DAYS}
    WHERE day.person_id = %(person)s AND day.metric = touched.metric AND day.date = touched.date
"""  # noqa: S608
_PACK = f"""
    INSERT INTO records_readingday (id, person_id, metric, date, context, packed)
    SELECT gen_random_uuid(), %(person)s, touched.metric, touched.date, day.context, day.packed
    FROM {_DAYS}, LATERAL (
        SELECT context, string_agg(
            int4send((value * {_SCALE})::int) || int2send(floor(date_part('epoch', time) / 60)::smallint),
            '' ORDER BY at, recorded_at
        ) AS packed
        FROM records_reading
        WHERE person_id = %(person)s AND metric = touched.metric AND date = touched.date
            AND at BETWEEN touched.date - interval '15 hours' AND touched.date + interval '37 hours'
        GROUP BY context
    ) day
"""  # noqa: S608


def repack_days(*, person: Person, days: Collection[tuple[str, date]]) -> None:
    """Rebuilds each (metric, date) from its readings. The caller holds the person's lock."""
    touched = {"person": person.pk, "metrics": [str(day[0]) for day in days], "dates": [day[1] for day in days]}
    with connection.cursor() as cursor:
        cursor.execute(_FORGET, touched)  # type: ignore[arg-type]
        cursor.execute(_PACK, touched)  # type: ignore[arg-type]


def as_stored(scaled: float) -> Decimal:
    return Decimal(round(scaled)) / _SCALE


def as_scaled(stored: Decimal) -> float:
    return float(stored * _SCALE)


@dataclass(frozen=True)
class Series:
    """In order of day. `days` are ordinals, and `minutes` count from local midnight."""

    metric: Metric
    days: Integers
    minutes: Integers
    values: Floats

    def __len__(self) -> int:
        return len(self.values)

    def where(self, keep: NDArray[np.bool_] | NDArray[np.intp]) -> "Series":
        return Series(self.metric, self.days[keep], self.minutes[keep], self.values[keep])

    def during(self, part: DayPart) -> "Series":
        start, end = (hour * 60 for hour in _HOURS[part])
        after, before = self.minutes >= start, self.minutes < end
        return self.where(after & before if start < end else after | before)

    def by_day(self) -> "Series":
        """One value a day: the total of what adds up, and otherwise the mean."""
        starts = run_starts(self.days)
        totals = np.add.reduceat(self.values, starts)
        values = totals if self.metric.adds_up else totals / np.diff(starts, append=len(self))
        return replace(self.where(starts), values=values)

    def samples(self) -> "Series":
        """What statistics are over: daily totals of what adds up, and otherwise each reading."""
        return self.by_day() if self.metric.adds_up else self


def run_starts(keys: Integers) -> NDArray[np.intp]:
    """Where each run of equal keys begins."""
    return np.flatnonzero(np.concatenate([np.ones(min(len(keys), 1), dtype=bool), keys[1:] != keys[:-1]]))


@dataclass(frozen=True, kw_only=True)
class Selection:
    """Which of a metric's readings count. A `context` of "" picks those that have none."""

    period: Period | None = None
    context: str | None = None
    part: DayPart | None = None
    weekdays: frozenset[int] | None = None  # 0 is Monday.

    @property
    def days(self) -> Q:
        """All of it but the part of the day, for readings and for packed days alike."""
        chosen = Q() if self.context is None else Q(context=self.context)
        if self.period:
            chosen &= Q(date__range=(self.period.first or date.min, self.period.last))
        if self.weekdays:
            chosen &= Q(date__iso_week_day__in=[weekday + 1 for weekday in self.weekdays])
        return chosen

    @property
    def hours(self) -> Q:
        """The part of the day, for readings."""
        if self.part is None:
            return Q()
        start, end = _HOURS[self.part]
        after, before = Q(time__hour__gte=start), Q(time__hour__lt=end)
        return after & before if start < end else after | before


def load_series(*, person: Person, metric: Metric, selection: Selection) -> Series:
    days = person.reading_days.filter(selection.days, metric=metric).order_by("date")
    series = _unpacked(metric, list(days.values_list("date", "packed")))
    # A night's sleep is filed under the morning after, so its hour says nothing.
    return series.during(selection.part) if selection.part and not metric.startswith("sleep") else series


def load_several(
    *, person: Person, metrics: Sequence[Metric], period: Period
) -> dict[tuple[Metric, str | None], Series]:
    """By metric and context, in one query. Only glucose is kept apart by context, fasting first; others have None."""
    groups = defaultdict[tuple[Metric, str | None], list[tuple[date, bytes]]](list)
    names, first = [str(metric) for metric in metrics], period.first or date.min
    for metric, context, day, packed in _days(person=person.pk, metrics=names, first=first, last=period.last):
        groups[Metric(metric), context if metric == Metric.GLUCOSE else None].append((day, packed))
    return {key: _unpacked(key[0], groups[key]) for key in sorted(groups, key=lambda key: _fasting_first(key[1] or ""))}


@Prepared
def _days(person: Slot, metrics: Slot, first: Slot, last: Slot) -> QuerySet[ReadingDay, tuple[str, str, date, Any]]:
    days = ReadingDay.objects.filter(AnyOf(F("metric"), metrics), person=person, date__gte=first, date__lte=last)
    return days.order_by("date").values_list("metric", "context", "date", "packed")


def _unpacked(metric: Metric, rows: Sequence[tuple[date, Any]]) -> Series:
    readings = np.frombuffer(b"".join(packed for _day, packed in rows), dtype=_PACKED)
    ordinals = np.array([day.toordinal() for day, _packed in rows], dtype=np.int32)
    counts = np.array([len(packed) // _PACKED.itemsize for _day, packed in rows], dtype=np.intp)
    return Series(
        metric, ordinals.repeat(counts), readings["minute"].astype(np.int32), readings["value"].astype(np.float64)
    )


def contexts_to_keep_apart(*, person: Person, metric: Metric, selection: Selection) -> list[str]:
    """For glucose, the contexts that occur, "" among them. Nothing for another metric, or once one is chosen."""
    if metric is not Metric.GLUCOSE or selection.context is not None:
        return []
    days = person.reading_days.filter(selection.days, metric=metric)
    return sorted(days.values_list("context", flat=True).distinct(), key=_fasting_first)


def _fasting_first(context: str) -> tuple[bool, bool, str]:
    return context != "fasting", not context, context
