"""A day's steps, sleep and exercise: an import adds only what its devices counted beyond what the day has."""

from collections.abc import Collection, Sequence
from datetime import date, datetime
from decimal import Decimal
from itertools import groupby

from django.db.models import Sum

from accounts.models import Person
from records.imports.formats import Counts
from records.imports.models import Import, Tally
from records.imports.parsing.measures import TALLIED
from records.imports.parsing.overlaps import total_without_overlap
from records.metrics import Metric
from records.models import Reading
from records.units import Unit

Day = tuple[str, date]


def add_totals(job: Import, days: Collection[Day]) -> Counts:
    """Weighs the job's tallies of these days together with those of the imports before it."""
    if not days:
        return Counts()
    person, period = job.person, (min(day for _metric, day in days), max(day for _metric, day in days))
    sums = person.readings.filter(metric__in=TALLIED, date__range=period).values_list("metric", "date")
    stored = {(metric, day): total for metric, day, total in sums.annotate(Sum("value"))}
    tallies = Tally.objects.filter(job__person=person, job__started_at__lte=job.started_at, date__range=period)
    readings = []
    for day, group in groupby(tallies.order_by("metric", "date").iterator(50), lambda one: (one.metric, one.date)):
        if day in days:
            rivals = list(group)
            if (missing := _total(rivals) - stored.get(day, 0)) >= 1:
                readings.append(_reading(job, next(one for one in rivals if one.job_id == job.pk), missing))
    Reading.objects.bulk_create(readings, batch_size=2000)
    return Counts(added=len(readings), duplicates=len(days) - len(readings))


def days_tallied(job: Import) -> set[Day]:
    return set(job.tallies.values_list("metric", "date"))


def weigh_again(person: Person, later: Sequence[Import], days: set[Day]) -> None:
    """What the later imports added to these days was measured against one that is now gone."""
    tallies = Tally.objects.filter(job__in=later).values_list("pk", "metric", "date")
    person.readings.filter(pk__in=[pk for pk, metric, day in tallies if (metric, day) in days]).delete()
    for job in later:
        add_totals(job, days_tallied(job) & days)


def _total(rivals: list[Tally]) -> Decimal:
    metric = Metric(rivals[0].metric)
    spans = ((start, end, (one.pk, source), amount) for one in rivals for start, end, source, amount in one.spans)
    return min(Decimal(round(total_without_overlap(spans, is_minutes=metric.unit is Unit.MINUTE))), metric.highest)


def _reading(job: Import, tally: Tally, value: Decimal) -> Reading:
    """It shares the tally's id, which is how `weigh_again` finds it."""
    reading = Reading(id=tally.pk, person=job.person, import_id=job.pk, metric=tally.metric, value=value)
    reading.context, reading.note = tally.context, tally.note
    reading.place_at(datetime.combine(tally.date, tally.time, job.person.zone), person=job.person)
    return reading
