"""Whether the last week's readings have moved away from the person's own baseline. See `benchmarks.drift`."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from math import sqrt

import numpy as np

from accounts.models import Person
from language.periods import Period
from records.metrics import Context, Metric
from records.series import Floats, Selection, as_scaled, as_stored, load_series

RECENT_DAYS, BASELINE_DAYS = 7, 56
DAYS_BETWEEN_NOTES = 28
_FEWEST_RECENT, _FEWEST_BASELINE = 4, 14
_STANDARD_ERRORS = 4
_SHARE_BEYOND_HALFWAY = 0.75
# For normal data: a standard deviation from the median absolute deviation, and a median's error from a mean's.
_SD_PER_MAD, _MEDIAN_ERROR = 1.483, 1.253


@dataclass(frozen=True)
class Watched:
    metric: Metric
    least: Decimal  # The smallest shift worth a word, in the stored unit.
    context: str | None = None
    only_falls: bool = False


WATCHED = (
    Watched(Metric.BP_SYSTOLIC, Decimal(10)),
    Watched(Metric.BP_DIASTOLIC, Decimal(7)),
    Watched(Metric.GLUCOSE, Decimal(1), context=Context.FASTING),
    Watched(Metric.SPO2, Decimal(2), only_falls=True),
    Watched(Metric.RESTING_HEART_RATE, Decimal(7)),
    Watched(Metric.WEIGHT, Decimal(2)),
    Watched(Metric.SLEEP, Decimal(60), only_falls=True),
    Watched(Metric.MOOD, Decimal("1.5"), only_falls=True),
    Watched(Metric.STEPS, Decimal(2000), only_falls=True),
)


@dataclass(frozen=True)
class Drift:
    watched: Watched
    usual: Decimal
    lately: Decimal


def has_drifted(baseline: Floats, recent: Floats, *, least: float) -> bool:
    """On one value a day. Medians, so that neither a stray reading nor one bad day counts."""
    if len(recent) < _FEWEST_RECENT or len(baseline) < _FEWEST_BASELINE:
        return False
    usual = np.median(baseline)
    shift = np.median(recent) - usual
    spread = _SD_PER_MAD * np.median(np.abs(baseline - usual))
    error = _MEDIAN_ERROR * spread * sqrt(1 / len(recent) + 1 / len(baseline))
    beyond_halfway = np.mean((recent - usual) * np.sign(shift) > abs(shift) / 2)
    return bool(abs(shift) >= max(least, _STANDARD_ERRORS * error) and beyond_halfway >= _SHARE_BEYOND_HALFWAY)


def drifts_of(*, person: Person, today: date) -> Iterator[Drift]:
    """Today is left out, as its totals are not yet whole."""
    recent_from = today - timedelta(days=RECENT_DAYS)
    period = Period(recent_from - timedelta(days=BASELINE_DAYS), today - timedelta(days=1))
    measured = set(person.reading_days.filter(date__gte=recent_from).values_list("metric", flat=True))
    for watched in (one for one in WATCHED if one.metric in measured):
        selection = Selection(period=period, context=watched.context)
        daily = load_series(person=person, metric=watched.metric, selection=selection).by_day()
        is_recent = daily.days >= recent_from.toordinal()
        baseline, recent = daily.values[~is_recent], daily.values[is_recent]
        if has_drifted(baseline, recent, least=as_scaled(watched.least)):
            drift = Drift(watched, as_stored(float(np.median(baseline))), as_stored(float(np.median(recent))))
            if drift.lately < drift.usual or not watched.only_falls:
                yield drift
