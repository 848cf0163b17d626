"""What was recorded on each day, computed whenever it is read."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

import numpy as np
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.models import Person
from care.models import Dose
from care.selectors.doses import doses_within
from language.periods import Period
from records.display import amount_text, name_of, shown_unit
from records.metrics import Metric
from records.series import Selection, Series, as_stored, load_series, load_several
from records.subjects import SUBJECTS, metrics_of


@dataclass(frozen=True)
class DayRecord:
    date: date
    subject: str
    label: str
    text: str
    count: int


@dataclass(frozen=True)
class Measure:
    """One subject's readings over a period: a series, or two for blood pressure."""

    subject: str
    context: str | None
    series: list[Series]

    @property
    def label(self) -> str:
        return name_of(self.subject, self.context)

    @property
    def means(self) -> list[Decimal]:
        """Of the daily totals of what adds up, and otherwise of the readings."""
        return [as_stored(series.samples().values.mean()) for series in self.series if len(series)]

    def text(self, values: list[Decimal], person: Person, *, difference: bool = False) -> str:
        metric = self.series[0].metric
        return amount_text(metric, values, shown_unit(metric, person), difference=difference)


def measures_of(person: Person, period: Period, subjects: Sequence[str] = SUBJECTS) -> Iterator[Measure]:
    # Height comes with the profile, and says nothing of the day.
    wanted = [metric for subject in subjects for metric in metrics_of(subject) if metric != Metric.HEIGHT]
    loaded = load_several(person=person, metrics=wanted, period=period)
    for subject in subjects:
        metrics = metrics_of(subject)
        for context in dict.fromkeys(context for metric, context in loaded if metric in metrics):
            yield Measure(subject, context, [loaded[one, context] for one in metrics if (one, context) in loaded])


def _readings(person: Person, period: Period) -> Iterator[DayRecord]:
    """The total of what adds up, and otherwise the mean."""
    for measure in measures_of(person, period):
        daily = [dict(zip(one.days.tolist(), one.values, strict=True)) for one in map(Series.by_day, measure.series)]
        for day, count in zip(*np.unique(measure.series[0].days, return_counts=True), strict=True):
            text = measure.text([as_stored(values[day]) for values in daily if day in values], person)
            yield DayRecord(date.fromordinal(day), measure.subject, measure.label, text, int(count))


def _doses(person: Person, period: Period) -> Iterator[DayRecord]:
    """One that was left unmarked says nothing of the day."""
    doses = doses_within(person=person, period=period).order_by("due_at", "title")
    for state, label in ((Dose.State.TAKEN, _("Doses taken")), (Dose.State.SKIPPED, _("Doses skipped"))):
        days = defaultdict[date, Counter[str]](Counter)
        for day, name in doses.filter(state=state).values_list("date", Coalesce("medicine__name", "title")):
            days[day][name] += 1
        for day, counts in days.items():
            names = (f"{name} × {count}" if count > 1 else name for name, count in counts.items())
            yield DayRecord(day, f"doses_{state}", label, pgettext("between items", ", ").join(names), counts.total())


# Anything else that belongs in a day of the journal is one more function here.
_SOURCES: tuple[Callable[[Person, Period], Iterator[DayRecord]], ...] = (_readings, _doses)


def records_by_day(*, person: Person, period: Period) -> dict[date, list[DayRecord]]:
    days = defaultdict(list)
    for source in _SOURCES:
        for record in source(person, period):
            days[record.date].append(record)
    return days


def recorded_mood(*, person: Person, day: date) -> float | None:
    series = load_series(person=person, metric=Metric.MOOD, selection=Selection(period=Period(day, day)))
    return float(as_stored(series.values.mean())) if len(series) else None
