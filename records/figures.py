"""A computed figure, with what it was computed from and the way to those rows."""

from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from typing import Any
from urllib.parse import urlencode

from django.utils.translation import gettext as _

from accounts.models import Person
from records.display import amount_text, name_of, shown_unit
from records.metrics import Metric
from records.series import NO_CONTEXT, Selection, Series, contexts_to_keep_apart, load_series
from records.statistics import Stat, statistic
from records.subjects import subject_of

_DIFFERENCES = (Stat.STD, "change", "trend", "relation")


@dataclass(frozen=True, kw_only=True)
class Figure:
    metric: Metric
    stat: str
    value: Decimal | None  # In the stored unit, unless it counts something.
    selection: Selection
    samples: Series
    unit: str = ""  # If it is not the metric's: "count", "days", or a rate.

    def as_json(self, person: Person) -> dict[str, Any]:
        period, days = self.selection.period, self.samples.days
        last = period.last if period else person.today()
        first = (period.first if period else None) or (date.fromordinal(days[0]) if len(days) else None)
        query = {
            "metric": subject_of(self.metric),
            "from": first,
            "to": last,
            "context": NO_CONTEXT if self.selection.context == "" else self.selection.context,
            "part": self.selection.part,
            "weekdays": "".join(map(str, sorted(self.selection.weekdays or ()))),
        }
        return {
            "metric": self.metric.value,
            "stat": str(self.stat),
            "value": None if self.value is None else float(self.value),
            "unit": self.unit or self.metric.unit.value,
            "from": first and first.isoformat(),
            "to": last.isoformat(),
            "count": len(self.samples),
            "context": self.selection.context,
            "label": name_of(self.metric, self.selection.context),
            "text": self.text(person),
            "link": f"/trends?{urlencode({name: value for name, value in query.items() if value})}",
        }

    def text(self, person: Person) -> str:
        if self.value is None:
            return ""
        if self.unit in ("count", "days"):
            return f"{self.value:,}"
        unit = shown_unit(self.metric, person)
        amount = amount_text(self.metric, [abs(self.value)], unit, difference=self.stat in _DIFFERENCES)
        signed = f"−{amount}" if self.value < 0 else amount
        return _("%(amount)s a week") % {"amount": signed} if self.stat == "trend" else signed


def figure_of(*, person: Person, metric: Metric, stat: Stat, selection: Selection) -> Figure:
    samples = load_series(person=person, metric=metric, selection=selection).samples()
    value, unit = statistic(samples, stat), "count" if stat is Stat.COUNT else ""
    return Figure(metric=metric, stat=stat, value=value, selection=selection, samples=samples, unit=unit)


def selections_kept_apart(*, person: Person, metric: Metric, selection: Selection) -> list[Selection]:
    """One for each kind of glucose that `selection` would blend. Empty if it blends nothing."""
    contexts = contexts_to_keep_apart(person=person, metric=metric, selection=selection)
    return [replace(selection, context=context) for context in contexts] if len(contexts) > 1 else []
