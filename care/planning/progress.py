"""How a plan is going, from readings and ticks."""

from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from itertools import takewhile

from accounts.models import Person
from care.models import Plan
from care.planning.wishes import Aim
from language.periods import Period
from records.metrics import Metric
from records.series import Selection, as_stored, load_series

METRICS = {
    Aim.STEPS: Metric.STEPS,
    Aim.EXERCISE: Metric.EXERCISE,
    Aim.SLEEP: Metric.SLEEP,
    Aim.WATER: Metric.WATER,
    Aim.WEIGHT: Metric.WEIGHT,
    Aim.PRESSURE: Metric.BP_SYSTOLIC,
}


@dataclass(frozen=True)
class Progress:
    plan: Plan
    days: Sequence[date]  # From the first up to today, or to the plan's end.
    amounts: dict[date, Decimal]
    ticked: Set[date]

    @property
    def kept(self) -> set[date]:
        """The days on target. For a weight plan, those with a weighing."""
        least = 0 if self.plan.aim == Aim.WEIGHT else self.plan.target
        return {day for day in self.days if day in self.ticked or self.amounts.get(day, -1) >= least}

    @property
    def kept_by_week(self) -> list[int]:
        """Weeks count from the plan's first day."""
        kept = self.kept
        return [len(kept.intersection(self.days[start : start + 7])) for start in range(0, len(self.days), 7)]

    @property
    def streak(self) -> int:
        """In days for a daily plan, and otherwise in weeks. The one still under way breaks nothing."""
        kept, wanted = self.kept, self.plan.days_a_week
        met = [day in kept for day in self.days] if wanted == 7 else [count >= wanted for count in self.kept_by_week]
        return len(list(takewhile(bool, reversed(met if met[-1] else met[:-1]))))

    @property
    def first_weight(self) -> Decimal | None:
        return self.plan.baseline or (self.amounts[min(self.amounts)] if self.amounts else None)

    @property
    def lost(self) -> Decimal | None:
        return self.first_weight - self.amounts[max(self.amounts)] if self.first_weight and self.amounts else None

    @property
    def fraction(self) -> float:
        """Of the weight to lose, or of the last day's target."""
        if self.plan.aim != Aim.WEIGHT and self.days[-1] in self.kept:
            return 1
        done = self.lost if self.plan.aim == Aim.WEIGHT else self.amounts.get(self.days[-1])
        return min(max(float((done or 0) / self.plan.target), 0), 1)


def progress_of(plan: Plan) -> Progress:
    last = max(min(plan.person.today(), plan.ended_on or plan.until), plan.start)
    days = [plan.start + timedelta(days=count) for count in range((last - plan.start).days + 1)]
    amounts = daily_amounts(person=plan.person, aim=Aim(plan.aim), period=Period(plan.start, last))
    return Progress(plan, days, amounts, set(plan.ticks.values_list("date", flat=True)))


def daily_amounts(*, person: Person, aim: Aim, period: Period) -> dict[date, Decimal]:
    """Each day's total, mean weight, or number of pressures."""
    if aim not in METRICS:
        return {}
    series = load_series(person=person, metric=METRICS[aim], selection=Selection(period=period))
    if aim is Aim.PRESSURE:
        return {date.fromordinal(day): Decimal(count) for day, count in Counter(series.days.tolist()).items()}
    daily = series.by_day()
    return {date.fromordinal(day): as_stored(value) for day, value in zip(daily.days, daily.values, strict=True)}
