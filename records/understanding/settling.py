"""Turning what was said into readings, or into a doubt where storing it would be a guess."""

from dataclasses import dataclass, replace
from datetime import date, datetime
from decimal import Decimal

from records.metrics import BLOOD_PRESSURE, Context, Metric
from records.understanding.plausibility import is_usual_value, unspoken_units
from records.understanding.results import Doubt, DoubtKind, StatedReading
from records.units import Unit, UnitChoices, to_stored, units_for

_NEAR_LAST_WEIGHT = Decimal("0.15")
_FAR_FROM_LAST_WEIGHT = Decimal("0.3")
# From here up, a bare weight may as well be in 斤 or pounds as in kilograms.
_DOUBTFUL_KG = {Unit.JIN: 90, Unit.LB: 110}
_MUST_BE_USUAL = (Metric.SLEEP, Metric.EXERCISE, Metric.WEIGHT, Metric.HEIGHT)


@dataclass(frozen=True, kw_only=True)
class Speaker:
    now: datetime
    units: UnitChoices
    writes_chinese: bool
    weight_kg: Decimal | None = None


@dataclass(frozen=True, kw_only=True)
class Claim:
    """A value as it was said, with its metric and its time."""

    metric: Metric
    value: Decimal
    below: Decimal | None = None  # A diastolic pressure, or the top of a scale.
    unit: Unit | None = None
    unknown_unit: str = ""
    at: datetime
    or_day: date | None = None
    time_said: bool = False
    context: Context | None = None
    note: str = ""
    vague: bool = False
    confirmed: bool = False


def settle(claim: Claim, speaker: Speaker) -> tuple[StatedReading, ...] | Doubt:
    if claim.or_day:
        return replace(_doubt(claim, DoubtKind.WHICH_DAY), day_choices=(claim.at.date(), claim.or_day))
    if claim.at > speaker.now:
        return _doubt(claim, DoubtKind.FUTURE_DATE)
    if claim.unknown_unit:
        doubt = _doubt(claim, DoubtKind.UNKNOWN_UNIT)
        return replace(doubt, unknown_unit=claim.unknown_unit, unit_choices=units_for(claim.metric.unit))
    if claim.vague:
        return _doubt(claim, DoubtKind.VAGUE_VALUE)
    if claim.metric in BLOOD_PRESSURE:
        return _settle_pressure(claim)
    if claim.below is not None and claim.below != claim.metric.highest:
        doubt = _doubt(claim, DoubtKind.UNKNOWN_UNIT)
        return replace(doubt, unknown_unit=f"/{claim.below}", unit_choices=(Unit.SCALE,))
    units = (claim.unit,) if claim.unit else _likely_units(claim, speaker)
    if len(units) > 1:
        return replace(_doubt(claim, DoubtKind.WHICH_UNIT), unit_choices=units)
    reading = _reading(claim, claim.metric, claim.value, units[0])
    if not claim.metric.is_possible(reading.value) or (claim.metric is Metric.STEPS and reading.value % 1):
        return _doubt(claim, DoubtKind.IMPOSSIBLE_VALUE)
    if _is_surprising(reading, speaker) and not claim.confirmed:
        return _doubt(replace(claim, unit=units[0]), DoubtKind.UNLIKELY_VALUE)
    return (reading,)


def _settle_pressure(claim: Claim) -> tuple[StatedReading, ...] | Doubt:
    unit = claim.unit or Unit.MMHG
    given = _reading(claim, claim.metric, claim.value, unit)
    if not claim.metric.is_possible(given.value):
        return _doubt(claim, DoubtKind.IMPOSSIBLE_VALUE)
    if claim.below is None:
        return _doubt(claim, DoubtKind.HALF_A_PRESSURE)
    diastolic = _reading(claim, Metric.BP_DIASTOLIC, claim.below, unit)
    if not Metric.BP_DIASTOLIC.is_possible(diastolic.value) or diastolic.value >= given.value:
        return _doubt(claim, DoubtKind.IMPOSSIBLE_VALUE)
    return given, diastolic


def _likely_units(claim: Claim, speaker: Speaker) -> tuple[Unit, ...]:
    """The unit of a bare number, or the units to ask about."""
    metric, chosen = claim.metric, speaker.units.shown_for(claim.metric.unit)
    if metric is Metric.WEIGHT:
        return _weight_units(claim.value, chosen, speaker)
    if metric.unit is Unit.MINUTE:
        if metric is Metric.SLEEP and claim.context is None and claim.value <= 14:
            return (Unit.HOUR,)
        return (Unit.MINUTE,) if claim.value > 14 and metric is not Metric.SLEEP else (Unit.HOUR, Unit.MINUTE)
    if metric is Metric.GLUCOSE and claim.value > metric.highest and chosen is Unit.MMOL_L:
        # To someone who thinks in mmol/L, 血糖65 is likelier 6.5 with its point lost.
        is_clear = not speaker.writes_chinese or not metric.is_possible(to_stored(claim.value, Unit.MG_DL))
        return (Unit.MG_DL,) if is_clear else (Unit.MMOL_L, Unit.MG_DL)
    usual = tuple(unit for unit in unspoken_units(metric) if is_usual_value(metric, to_stored(claim.value, unit)))
    if metric is Metric.GLUCOSE and 20 <= claim.value <= 50 and (chosen is Unit.MG_DL) != (claim.value > 34):
        return Unit.MMOL_L, Unit.MG_DL
    if chosen in usual or not usual:
        return (chosen,)
    return (chosen, *usual) if metric is Metric.WATER or usual == (Unit.INCH,) else usual


def _weight_units(value: Decimal, chosen: Unit, speaker: Speaker) -> tuple[Unit, ...]:
    customary = Unit.JIN if speaker.writes_chinese else Unit.LB
    units = tuple(dict.fromkeys((chosen, Unit.KG, customary)))
    usual = tuple(unit for unit in units if is_usual_value(Metric.WEIGHT, to_stored(value, unit)))
    if last := speaker.weight_kg:
        near = [unit for unit in units if abs(to_stored(value, unit) - last) <= last * _NEAR_LAST_WEIGHT]
        return (near[0],) if near else usual or (chosen,)
    if chosen is Unit.KG:
        return (Unit.KG, customary) if usual and value >= _DOUBTFUL_KG[customary] else (Unit.KG,)
    if chosen in usual and (chosen is Unit.STONE or value >= 85):
        return (chosen,)
    return tuple(dict.fromkeys((chosen, *usual)))


def _is_surprising(reading: StatedReading, speaker: Speaker) -> bool:
    if reading.metric is Metric.WEIGHT and speaker.weight_kg:
        return abs(reading.value - speaker.weight_kg) > speaker.weight_kg * _FAR_FROM_LAST_WEIGHT
    return reading.metric in _MUST_BE_USUAL and not is_usual_value(reading.metric, reading.value)


def _reading(claim: Claim, metric: Metric, value: Decimal, unit: Unit) -> StatedReading:
    return StatedReading(
        metric=metric,
        value=to_stored(value, unit),
        said_value=value,
        said_unit=unit,
        at=claim.at,
        time_said=claim.time_said,
        context=claim.context,
        note=claim.note,
    )


def _doubt(claim: Claim, kind: DoubtKind) -> Doubt:
    return Doubt(
        kind=kind,
        metric=claim.metric,
        said_value=claim.value,
        said_diastolic=claim.below if claim.metric is Metric.BP_SYSTOLIC else None,
        said_unit=claim.unit,
        at=claim.at,
        time_said=claim.time_said,
        context=claim.context,
    )
