"""The values that people usually have, which is how a bare number shows what it is."""

from decimal import Decimal
from functools import cache

from records.metrics import Metric
from records.understanding.tokens import Quantity
from records.units import Unit, to_stored, units_for

_USUAL = {
    Metric.BP_SYSTOLIC: (70, 260),
    Metric.BP_DIASTOLIC: (35, 160),
    Metric.HEART_RATE: (35, 200),
    Metric.RESTING_HEART_RATE: (30, 150),
    Metric.HRV: (5, 250),
    Metric.WEIGHT: (30, 200),
    Metric.HEIGHT: (120, 220),
    Metric.BODY_FAT: (4, 60),
    Metric.SPO2: (70, 100),
    Metric.TEMPERATURE: (34, 43),
    Metric.GLUCOSE: (2, 34),
    Metric.SLEEP: (5, 18 * 60),
    Metric.EXERCISE: (1, 10 * 60),
    Metric.STEPS: (100, 80000),
    Metric.WATER: (30, 8000),
}
# Nobody gives these without naming them.
_ALWAYS_NAMED = (Unit.KPA, Unit.STONE, Unit.FOOT)


def is_usual_value(metric: Metric, stored_value: Decimal) -> bool:
    lowest, highest = _USUAL.get(metric, (metric.lowest, metric.highest))
    return lowest <= stored_value <= highest


@cache
def unspoken_units(metric: Metric) -> tuple[Unit, ...]:
    """The units that a bare number may be in."""
    return tuple(unit for unit in units_for(metric.unit) if unit not in _ALWAYS_NAMED)


def is_usual(metric: Metric, quantity: Quantity) -> bool:
    units = (quantity.unit,) if quantity.unit else unspoken_units(metric)
    return any(is_usual_value(metric, to_stored(quantity.value, unit)) for unit in units)


def is_a_pressure(quantity: Quantity) -> bool:
    upper, lower = quantity.value, quantity.below or 0
    return not quantity.counts and 70 <= upper <= 260 and 35 <= lower <= 160 and upper - lower >= 15
