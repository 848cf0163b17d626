"""What can be measured, the unit it is stored in, and the values that a living person can have."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from records.units import Unit


class Metric(StrEnum):
    BP_SYSTOLIC = "bp_systolic"
    BP_DIASTOLIC = "bp_diastolic"
    HEART_RATE = "heart_rate"
    RESTING_HEART_RATE = "resting_heart_rate"
    HRV = "hrv"
    WEIGHT = "weight"
    HEIGHT = "height"
    BODY_FAT = "body_fat"
    SPO2 = "spo2"
    TEMPERATURE = "temperature"
    GLUCOSE = "glucose"
    SLEEP = "sleep"
    SLEEP_DEEP = "sleep_deep"
    SLEEP_REM = "sleep_rem"
    SLEEP_LIGHT = "sleep_light"
    EXERCISE = "exercise"
    STEPS = "steps"
    WATER = "water"
    MOOD = "mood"
    PAIN = "pain"

    @property
    def unit(self) -> Unit:
        """The unit that values are stored in."""
        return _DEFINITIONS[self].unit

    @property
    def lowest(self) -> Decimal:
        return Decimal(_DEFINITIONS[self].lowest)

    @property
    def highest(self) -> Decimal:
        return Decimal(_DEFINITIONS[self].highest)

    @property
    def adds_up(self) -> bool:
        """Whether a day's readings are summed, so that statistics are over daily totals."""
        return _DEFINITIONS[self].adds_up

    def is_possible(self, stored_value: Decimal) -> bool:
        return self.lowest <= stored_value <= self.highest


BLOOD_PRESSURE = (Metric.BP_SYSTOLIC, Metric.BP_DIASTOLIC)


class Context(StrEnum):
    """The circumstance of a reading: meals and bedtime for glucose, a nap for sleep, the kind of an exercise."""

    FASTING = "fasting"
    BEFORE_MEAL = "before_meal"
    AFTER_MEAL = "after_meal"
    BEDTIME = "bedtime"
    NAP = "nap"
    WALKING = "walking"
    RUNNING = "running"
    CYCLING = "cycling"
    SWIMMING = "swimming"
    HIKING = "hiking"
    YOGA = "yoga"
    TAI_CHI = "tai_chi"
    DANCING = "dancing"
    STRENGTH = "strength"
    BALL_GAMES = "ball_games"


@dataclass(frozen=True)
class _Definition:
    unit: Unit
    lowest: str
    highest: str
    adds_up: bool = False


# The ranges are wide on purpose: a dangerous value must be stored, and only a slip of the finger refused.
_DEFINITIONS = {
    Metric.BP_SYSTOLIC: _Definition(Unit.MMHG, "40", "300"),
    Metric.BP_DIASTOLIC: _Definition(Unit.MMHG, "20", "200"),
    Metric.HEART_RATE: _Definition(Unit.BPM, "20", "300"),
    Metric.RESTING_HEART_RATE: _Definition(Unit.BPM, "20", "250"),
    Metric.HRV: _Definition(Unit.MS, "1", "500"),
    Metric.WEIGHT: _Definition(Unit.KG, "1", "450"),
    Metric.HEIGHT: _Definition(Unit.CM, "30", "260"),
    Metric.BODY_FAT: _Definition(Unit.PERCENT, "2", "75"),
    Metric.SPO2: _Definition(Unit.PERCENT, "40", "100"),
    Metric.TEMPERATURE: _Definition(Unit.CELSIUS, "25", "45"),
    Metric.GLUCOSE: _Definition(Unit.MMOL_L, "0.5", "50"),
    Metric.SLEEP: _Definition(Unit.MINUTE, "0", "1440", adds_up=True),
    Metric.SLEEP_DEEP: _Definition(Unit.MINUTE, "0", "1440", adds_up=True),
    Metric.SLEEP_REM: _Definition(Unit.MINUTE, "0", "1440", adds_up=True),
    Metric.SLEEP_LIGHT: _Definition(Unit.MINUTE, "0", "1440", adds_up=True),
    Metric.EXERCISE: _Definition(Unit.MINUTE, "0", "1440", adds_up=True),
    Metric.STEPS: _Definition(Unit.COUNT, "0", "150000", adds_up=True),
    Metric.WATER: _Definition(Unit.ML, "0", "15000", adds_up=True),
    Metric.MOOD: _Definition(Unit.SCALE, "1", "5"),
    Metric.PAIN: _Definition(Unit.SCALE, "0", "10"),
}

GLUCOSE_CONTEXTS = (Context.FASTING, Context.BEFORE_MEAL, Context.AFTER_MEAL, Context.BEDTIME)
EXERCISE_CONTEXTS = tuple(context for context in Context if context not in (*GLUCOSE_CONTEXTS, Context.NAP))
