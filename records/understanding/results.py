"""What a message was understood to state or to ask."""

from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum
from typing import Literal

from language.clock import DayPart
from language.periods import Period
from records.metrics import Context, Metric
from records.units import Unit


@dataclass(frozen=True, kw_only=True)
class StatedReading:
    """One value to store. A blood pressure is two of these in a row, systolic first, with the same `at`."""

    metric: Metric
    value: Decimal  # In the metric's stored unit.
    said_value: Decimal
    said_unit: Unit
    at: datetime  # In the zone of `now`, and never after it. For sleep, on the day of waking.
    time_said: bool = False  # Whether the hour was given, or only stands in for a day or a part of one.
    context: Context | None = None
    note: str = ""

    @property
    def day(self) -> date:
        return self.at.date()


@dataclass(frozen=True, kw_only=True)
class OthersReading:
    relation: str  # A label such as "mother", "spouse" or "pet"; "other" for anyone else.
    said_as: str  # The speaker's word for them: "mum", "老伴".
    reading: StatedReading


@dataclass(frozen=True, kw_only=True)
class StatedMeal:
    kind: str  # "breakfast", "lunch", "dinner" or "snack".
    food: str
    at: datetime


@dataclass(frozen=True, kw_only=True)
class Previous:
    """What is known from before the message."""

    readings: tuple[StatedReading, ...] = ()  # Those that the last message stored, which this one may correct.
    weight_kg: Decimal | None = None


@dataclass(frozen=True, kw_only=True)
class Correction:
    old: StatedReading  # One of `Previous.readings`.
    new: StatedReading  # The same metric, with another value, unit or time.


class DoubtKind(StrEnum):
    WHICH_UNIT = "which_unit"  # "体重140": one of `unit_choices`.
    UNKNOWN_UNIT = "unknown_unit"  # "3 glasses of water": `unknown_unit` holds the word.
    UNLIKELY_VALUE = "unlikely_value"  # Possible but surprising; a yes confirms it.
    VAGUE_VALUE = "vague_value"  # "七个多小时": ask for the figure.
    IMPOSSIBLE_VALUE = "impossible_value"
    HALF_A_PRESSURE = "half_a_pressure"  # `metric` is the half that was given.
    FUTURE_DATE = "future_date"
    WHICH_DAY = "which_day"  # "on 3/4": one of `day_choices`.


@dataclass(frozen=True, kw_only=True)
class Doubt:
    """A reading that is not stored until the person has answered a question about it."""

    kind: DoubtKind
    metric: Metric  # Systolic, for a whole blood pressure.
    said_value: Decimal
    said_diastolic: Decimal | None = None
    said_unit: Unit | None = None
    at: datetime
    time_said: bool = False
    context: Context | None = None
    unit_choices: tuple[Unit, ...] = ()
    unknown_unit: str = ""
    day_choices: tuple[date, ...] = ()
    corrects: tuple[StatedReading, ...] = ()  # Set if the doubtful value was a correction of these.


@dataclass(frozen=True, kw_only=True)
class Statement:
    readings: tuple[StatedReading, ...] = ()
    meals: tuple[StatedMeal, ...] = ()
    corrections: tuple[Correction, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    others: tuple[OthersReading, ...] = ()
    amends_another: bool = False  # Its readings are worded as a correction, but not of `Previous.readings`.
    complete: bool = False  # The message holds the speaker's own readings, meals, corrections or doubts, and no more.


class Ask(StrEnum):
    MEAN = "mean"
    MEDIAN = "median"
    MIN = "min"
    MAX = "max"
    SUM = "sum"
    STD = "std"
    COUNT = "count"  # How many readings.
    LATEST = "latest"
    DAY_VALUE = "day_value"  # The period is one day: its total, or its readings.
    COUNT_DAYS = "count_days"  # How many days pass `threshold`; without one, how many have a reading.
    COMPARE = "compare"  # `period` against `baseline`, by `compare_by`.
    TREND = "trend"
    RELATION = "relation"  # How `metrics` go with `factor`.
    OVERVIEW = "overview"


Comparison = Literal[">", ">=", "<", "<="]


@dataclass(frozen=True, kw_only=True)
class Threshold:
    metric: Metric
    comparison: Comparison
    value: Decimal  # In the metric's stored unit.


@dataclass(frozen=True, kw_only=True)
class Question:
    ask: Ask
    metrics: tuple[Metric, ...]  # One metric, or both halves of blood pressure.
    period: Period | None = None  # None if no period was named.
    baseline: Period | None = None
    compare_by: Ask = Ask.MEAN
    # For COUNT_DAYS and COUNT, and on the factor for RELATION. "Over 140/90" gives two, and passing either counts.
    thresholds: tuple[Threshold, ...] = ()
    factor: Metric | None = None
    context: Context | None = None  # For RELATION, a kind of exercise belongs to whichever side is exercise.
    day_part: DayPart | None = None
    weekdays: frozenset[int] | None = None  # 0 is Monday.
    # What COMPARE holds `day_part` or `weekdays` against, if it has no `baseline`.
    other_part: DayPart | None = None
    other_weekdays: frozenset[int] | None = None
    unread: tuple[str, ...] = ()  # Words that were not understood, any of which may change the answer.
    is_likely: bool = False  # They seem not to: the figure and the period are named, and none reads like a condition.
    rest: tuple[str, ...] = ()  # Clauses that leave the answer as it is, but need one of their own.

    @property
    def complete(self) -> bool:
        """Whether the figure answers the whole message."""
        return not self.unread and not self.rest
