"""Triage for readings. They are put into words for `safety.triage`, so that one set of thresholds serves both."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Protocol, cast

from accounts.languages import active_language
from accounts.models import Person
from language.script import Language
from records.metrics import Metric
from records.models import MAX_NOTE_CHARS
from records.units import Unit, for_display
from safety.triage import Assessment, Level, assess_by_rules
from safety.triage.advice import advice_for, care_line

_HAPPENING_NOW = timedelta(hours=12)
_WORTH_A_VISIT = timedelta(days=7)
_MAX_NOTES = 5
_WORDS = {
    Metric.BP_SYSTOLIC: "systolic {}",
    Metric.BP_DIASTOLIC: "diastolic {}",
    Metric.GLUCOSE: "glucose {}",
    Metric.SPO2: "oxygen {}",
    Metric.HEART_RATE: "pulse {}",
    Metric.RESTING_HEART_RATE: "pulse {} at rest",
    Metric.TEMPERATURE: "temperature {}",
}


class Measured(Protocol):
    @property
    def metric(self) -> str: ...
    @property
    def value(self) -> Decimal: ...
    @property
    def at(self) -> datetime: ...
    @property
    def note(self) -> str: ...


@dataclass(frozen=True)
class Alert:
    triage: Level
    advice: str | None = None  # Markdown.
    calls: Sequence[dict[str, str]] = ()


def assess_readings(readings: Sequence[Measured], *, now: datetime, said: str = "") -> Assessment:
    """`said` is the message that held them, whose symptoms count too. An old value is no emergency now."""
    current = [reading for reading in readings if now - reading.at <= _HAPPENING_NOW]
    notes = (
        [said[-MAX_NOTE_CHARS:]]
        if said
        else list(dict.fromkeys(reading.note for reading in current if reading.note))[-_MAX_NOTES:]
    )
    assessment = _assess([*_in_words(current), *notes])
    if assessment.level is not Level.NONE:
        return assessment
    earlier = _assess(_in_words([one for one in readings if _HAPPENING_NOW < now - one.at <= _WORTH_A_VISIT]))
    return earlier if earlier.level is Level.NONE else Assessment(Level.HIGH_RISK, rule=earlier.rule, topic="soon")


def alert_for(readings: Sequence[Measured], *, person: Person) -> Alert:
    assessment = assess_readings(readings, now=person.now())
    if assessment.level is Level.NONE:
        return Alert(Level.NONE)
    language, is_urgent = cast(Language, active_language()), assessment.level is not Level.HIGH_RISK
    advice = advice_for(
        assessment if is_urgent else Assessment(Level.EMERGENCY), language=language, country=person.country
    )
    return Alert(
        assessment.level,
        advice.text if is_urgent else care_line(assessment, language=language),
        [{"label": label, "number": number} for label, number in advice.calls],
    )


def _assess(sentences: list[str]) -> Assessment:
    return assess_by_rules(". ".join(sentences)) if sentences else Assessment(Level.NONE)


def _in_words(readings: Sequence[Measured]) -> list[str]:
    """The lowest and the highest of each vital sign."""
    sentences = []
    for metric, words in _WORDS.items():
        if values := [reading.value for reading in readings if reading.metric == metric]:
            sentences += [words.format(_number(metric, value)) for value in sorted({min(values), max(values)})]
    return sentences


def _number(metric: Metric, value: Decimal) -> str:
    if metric is Metric.GLUCOSE:
        # Triage tells the unit from the size, and would take 40 mmol/L for 40 mg/dL.
        return f"{value:.2f}" if value < 30 else str(for_display(value, Unit.MG_DL))
    if metric is Metric.BP_SYSTOLIC:
        return f"{max(value, Decimal(50)):.0f}"  # Triage takes anything lower for a slip.
    return f"{min(value, Decimal(44)):.1f}" if metric is Metric.TEMPERATURE else f"{value:.0f}"
