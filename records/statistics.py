"""Figures from a series. Results are in the metric's stored unit, and None where the data cannot give one."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from math import sqrt

import numpy as np

from records.series import Floats, Integers, Series, as_scaled, as_stored

MIN_TREND_DAYS = 5
MIN_DAYS_IN_A_GROUP = 3
_MAX_TREND_POINTS = 600
_Z_95 = 1.96
_COMPARISONS = {">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le}


class Stat(StrEnum):
    MEAN = "mean"
    MEDIAN = "median"
    MIN = "min"
    MAX = "max"
    SUM = "sum"
    STD = "std"
    COUNT = "count"


_REDUCERS: dict[Stat, Callable[[Floats], float]] = {
    Stat.MEAN: lambda values: float(values.mean()),
    Stat.MEDIAN: lambda values: float(np.median(values)),
    Stat.MIN: lambda values: float(values.min()),
    Stat.MAX: lambda values: float(values.max()),
    Stat.SUM: lambda values: float(values.sum()),
    Stat.STD: lambda values: float(values.std(ddof=1)),
}


def statistic(samples: Series, stat: Stat) -> Decimal | None:
    if stat is Stat.COUNT:
        return Decimal(len(samples))
    if len(samples) < (2 if stat is Stat.STD else 1):
        return None
    return as_stored(_REDUCERS[stat](samples.values))


def passing(samples: Series, comparison: str, threshold: Decimal) -> Series:
    return samples.where(_COMPARISONS[comparison](samples.values, as_scaled(threshold)))


def days_of(several: Sequence[Series]) -> Integers:
    return np.unique(np.concatenate([series.by_day().days for series in several]))


@dataclass(frozen=True)
class Trend:
    per_day: Decimal
    is_clear: bool


def trend(series: Series) -> Trend | None:
    """The Theil–Sen slope through each day's value, which a stray reading cannot tilt, and Mann–Kendall's test."""
    daily = series.by_day()
    if len(daily) < MIN_TREND_DAYS:
        return None
    daily = daily.where(np.linspace(0, len(daily) - 1, min(len(daily), _MAX_TREND_POINTS)).round().astype(np.intp))
    count = len(daily)
    earlier, later = np.triu_indices(count, k=1)
    slopes = (daily.values[later] - daily.values[earlier]) / (daily.days[later] - daily.days[earlier])
    spread = sqrt(count * (count - 1) * (2 * count + 5) / 18)
    per_day = as_stored(float(np.median(slopes)) * 1000) / 1000
    return Trend(per_day, is_clear=bool(per_day) and bool(abs(np.sign(slopes).sum()) - 1 > _Z_95 * spread))


@dataclass(frozen=True)
class Contrast:
    """A metric's daily values on the days when something held, and on the days when it did not."""

    with_it: Series
    without_it: Series

    @property
    def effect(self) -> Decimal | None:
        if min(len(self.with_it), len(self.without_it)) < MIN_DAYS_IN_A_GROUP:
            return None
        return as_stored(float(self.with_it.values.mean() - self.without_it.values.mean()))

    @property
    def is_clear(self) -> bool:
        """Whether the effect is more than twice its standard error."""
        error = sqrt(sum(group.values.var(ddof=1) / len(group) for group in (self.with_it, self.without_it)))
        return bool(abs(self.with_it.values.mean() - self.without_it.values.mean()) > 2 * error)


def contrast(series: Series, *, on_days: Integers, among_days: Integers | None) -> Contrast:
    daily = series.by_day()
    if among_days is not None:
        daily = daily.where(np.isin(daily.days, among_days))
    held = np.isin(daily.days, on_days)
    return Contrast(daily.where(held), daily.where(~held))
