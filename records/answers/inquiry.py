from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal

from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Person
from language.periods import Period
from records.display import amount_text, day_text, limits_of, listed, name_of, period_text, shown_unit
from records.figures import Figure
from records.metrics import Metric
from records.series import Selection, Series, load_series
from records.subjects import PRESSURE, contexts_of
from records.understanding.results import Ask, Question

# What "how is it going?" means when no period is named.
_RECENT_DAYS = {Ask.OVERVIEW: 30, Ask.TREND: 90}


@dataclass(frozen=True)
class Finding:
    text: str
    figures: Sequence[Figure]
    charted: Selection | None = None  # If the chart should show more than was asked about.


@dataclass(frozen=True)
class Inquiry:
    """A question, and the readings that it is about."""

    person: Person
    question: Question
    metrics: tuple[Metric, ...]
    selection: Selection

    @classmethod
    def about(cls, person: Person, question: Question) -> "Inquiry":
        context = question.context if question.context in contexts_of(question.metrics[0]) else None
        selection = Selection(
            period=question.period, context=context, part=question.day_part, weekdays=question.weekdays
        )
        asked = cls(person, question, question.metrics, selection)
        # A watch may report only the resting rate, which is then what its wearer means.
        if asked.metrics == (Metric.HEART_RATE,) and asked.is_empty:
            resting = replace(asked, metrics=(Metric.RESTING_HEART_RATE,))
            asked = asked if resting.is_empty else resting
        if question.period is None and question.ask in _RECENT_DAYS:
            recent = asked.over(days_up_to(person.today(), _RECENT_DAYS[question.ask]))
            return asked if recent.is_empty else recent
        return asked

    def over(self, period: Period | None) -> "Inquiry":
        return replace(self, selection=replace(self.selection, period=period))

    @cached_property
    def series(self) -> list[Series]:
        return [load_series(person=self.person, metric=metric, selection=self.selection) for metric in self.metrics]

    @cached_property
    def samples(self) -> list[Series]:
        return [series.samples() for series in self.series]

    @property
    def is_empty(self) -> bool:
        return not all(map(len, self.series))

    def figures(self, stat: str, values: Sequence[Decimal | None], unit: str = "") -> list[Figure]:
        """One for each value, in the order of the metrics."""
        return [
            Figure(metric=one.metric, stat=stat, value=value, selection=self.selection, samples=one, unit=unit)
            for one, value in zip(self.samples, values, strict=False)
        ]

    def nothing_found(self) -> Finding:
        text = _("%(scope)s: I have no readings for that yet.") % {"scope": self.scope}
        return Finding(text, self.figures(self.question.ask, [None]))

    def amount(self, values: Sequence[Decimal | None], *, difference: bool = False) -> str:
        known = [value for value in values if value is not None]
        return amount_text(self.metrics[0], known, shown_unit(self.metrics[0], self.person), difference=difference)

    def day(self, ordinal: int) -> str:
        return day_text(date.fromordinal(ordinal), today=self.person.today())

    @property
    def name(self) -> str:
        name = name_of(PRESSURE if len(self.metrics) > 1 else self.metrics[0], self.selection.context)
        return _("%(name)s (%(context)s)") % {"name": name, "context": self.limits} if self.limits else name

    @property
    def limits(self) -> str:
        return listed(limits_of(self.selection))

    @property
    def period(self) -> str:
        return period_text(self.selection.period, today=self.person.today())

    @property
    def scope(self) -> str:
        return listed([self.name, self.period])

    @property
    def basis(self) -> str:
        count = len(self.samples[0])
        return days_text(count) if self.metrics[0].adds_up else readings_text(count)


def days_up_to(last: date, count: int) -> Period:
    return Period(last - timedelta(days=count - 1), last)


def days_text(count: int) -> str:
    return ngettext("%(count)s day", "%(count)s days", count) % {"count": f"{count:,}"}


def readings_text(count: int) -> str:
    return ngettext("%(count)s reading", "%(count)s readings", count) % {"count": f"{count:,}"}
