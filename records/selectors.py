from bisect import bisect_right
from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta
from typing import TypeVar
from uuid import UUID

from django.db.models import Q, QuerySet, Subquery

from accounts.models import Person, Role, User
from accounts.selectors import access_row
from database.prepared import Prepared, Slot
from language.periods import Period
from records.metrics import Metric
from records.models import Entry, Meal, Reading, Target
from records.series import Selection
from records.subjects import PRESSURE, SUBJECTS

EntryT = TypeVar("EntryT", bound=Entry)

_EVERYTHING = Selection()
_DIGESTION = timedelta(hours=4)
_SHOWN_METRICS = [Metric.BP_SYSTOLIC if subject == PRESSURE else subject for subject in SUBJECTS]
# A pair is shown through its systolic row.
ONE_ROW_PER_PAIR = ~Q(metric=Metric.BP_DIASTOLIC, partner__isnull=False)


def access_reading(actor: User, id: UUID, *, role: Role) -> Reading:  # noqa: A002
    return access_row(actor, Reading, id, role=role)


def access_meal(actor: User, id: UUID, *, role: Role) -> Meal:  # noqa: A002
    return access_row(actor, Meal, id, role=role)


def access_target(actor: User, id: UUID, *, role: Role) -> Target:  # noqa: A002
    return access_row(actor, Target, id, role=role)


def readings_of(*, person: Person, subject: str = "", selection: Selection = _EVERYTHING) -> QuerySet[Reading]:
    """Newest first. `subject` is a metric, or blood pressure with one row for each pair."""
    readings = _within(person.readings.filter(selection.days, selection.hours), selection.period).order_by(
        "-at", "-recorded_at", "-metric"
    )
    if subject == PRESSURE:
        readings = readings.filter(ONE_ROW_PER_PAIR, metric__in=[Metric.BP_SYSTOLIC, Metric.BP_DIASTOLIC])
    elif subject:
        readings = readings.filter(metric=subject)
    return readings


def latest_readings(*, person: Person) -> list[Reading]:
    """The newest of each subject that has any."""
    newest = {reading.metric: reading for reading in _newest(person=person.pk)}
    return [newest[metric] for metric in _SHOWN_METRICS if metric in newest]


@Prepared
def _newest(person: Slot) -> QuerySet[Reading]:
    readings = Reading.objects.filter(person=person).order_by("-at", "-recorded_at").values("pk")
    one_of_each = [Subquery(readings.filter(metric=metric)[:1]) for metric in _SHOWN_METRICS]
    return Reading.objects.filter(pk__in=one_of_each).select_related("partner")


def meals_of(*, person: Person, period: Period | None = None) -> QuerySet[Meal]:
    return _within(person.meals.all(), period).order_by("-at", "-recorded_at")


def meals_before(*, person: Person, readings: Sequence[Reading]) -> dict[UUID, Meal]:
    """By the id of each glucose reading that followed one, the last meal in the four hours before it."""
    glucose = [one for one in readings if one.metric == Metric.GLUCOSE and one.context in ("", "after_meal", "bedtime")]
    if not glucose:
        return {}
    instants = [reading.at for reading in glucose]
    meals = list(person.meals.filter(at__range=(min(instants) - _DIGESTION, max(instants))).order_by("at"))
    places = {reading: bisect_right(meals, reading.at, key=lambda meal: meal.at) for reading in glucose}
    return {
        reading.pk: meals[place - 1]
        for reading, place in places.items()
        if place and reading.at - meals[place - 1].at <= _DIGESTION
    }


def _within(entries: QuerySet[EntryT], period: Period | None) -> QuerySet[EntryT]:
    """The bounds on `at` hold in every zone, and are there for the index."""
    if period is None:
        return entries
    entries = entries.filter(date__lte=period.last, at__lt=_midnight(period.last) + timedelta(days=2))
    if period.first is None:
        return entries
    return entries.filter(date__gte=period.first, at__gt=_midnight(period.first) - timedelta(days=1))


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time.min, UTC)
