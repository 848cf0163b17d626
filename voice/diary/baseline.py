"""Whether a voice has left its own baseline. It works on one value a day; see `benchmarks.voice_nudges`."""

from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from records.series import Floats

WELL_DAYS_NEEDED = 7
DAYS_BETWEEN_QUESTIONS = 28
_MOST_WELL_DAYS = 40
_RECENT_WITHIN_DAYS, _FEWEST_RECENT, _MOST_RECENT = 10, 3, 5
_STANDARD_ERRORS, _SHARE_BEYOND_HALFWAY = 3, 0.75
_ALONE_NEEDS = 1.8
_SETTLES_IN_DAYS, _ASKED_AGAIN_AFTER_DAYS = 14, 120
# For normal data: a standard deviation from the median absolute deviation, and a median's error from a mean's.
_SD_PER_MAD, _MEDIAN_ERROR = 1.483, 1.253


@dataclass(frozen=True)
class Measure:
    name: str
    # The smallest shift worth a word: in its own unit, or as a share of the usual value.
    least: float = 0
    least_share: float = 0
    # Measures that move together are one sign. A measure that is no sign is only shown.
    sign: str = ""
    # The ways in which a tired or strained voice moves it.
    directions: tuple[int, ...] = ()
    # Another room or microphone moves it too, so it never counts without one that they do not.
    follows_microphone: bool = False


TIMBRE = "timbre"
MEASURES = (
    Measure("pitch_hz", least_share=0.05, sign="pitch", directions=(-1, 1)),
    Measure("pitch_range_semitones", least_share=0.15, sign="melody", directions=(-1,)),
    Measure("syllables_per_second", least_share=0.08, sign="pace", directions=(-1,)),
    Measure("pause_percent", least=6, sign="pace", directions=(1,)),
    Measure("energy_db", least=4, sign="strength", directions=(-1,), follows_microphone=True),
    Measure("hnr_db", least=2, sign="clarity", directions=(-1,), follows_microphone=True),
    Measure("jitter_percent", least_share=0.25, sign="clarity", directions=(1,)),
    Measure("shimmer_percent", least_share=0.2, sign="clarity", directions=(1,), follows_microphone=True),
    Measure("f1_hz", least_share=0.08),
    Measure("f2_hz", least_share=0.08),
    Measure("f3_hz", least_share=0.08),
    Measure(TIMBRE, least_share=0.5),
)


@dataclass(frozen=True)
class Days:
    """The days with recordings in one language, oldest first, each with the medians of its recordings."""

    ordinals: NDArray[np.int64]
    felt_well: NDArray[np.bool_]
    values: dict[str, Floats]
    mfcc: Floats


@dataclass(frozen=True)
class Comparison:
    measure: Measure
    daily: Floats
    usual: float | None = None
    # Nine in ten of the well days are this near to `usual`.
    margin: float = 0
    lately: float | None = None
    # The shift, in multiples of the smallest that counts. It is 0 unless it counts, and has lasted.
    shift: float = 0

    @property
    def is_sign(self) -> bool:
        return int(np.sign(self.shift)) in self.measure.directions


class Status(StrEnum):
    LEARNING = "learning"
    TOO_FEW_LATELY = "too_few_lately"
    USUAL = "usual"
    CHANGED = "changed"


@dataclass(frozen=True)
class Assessment:
    status: Status
    well_days: int
    comparisons: list[Comparison]


def assess(days: Days, *, today: date) -> Assessment:
    """The last few days against the well days before them. The first well days are never among the last few."""
    known = np.flatnonzero(days.ordinals <= today.toordinal())
    well = known[days.felt_well[known]]
    if len(well) < WELL_DAYS_NEEDED:
        plain = [Comparison(one, days.values[one.name]) for one in MEASURES if one.name != TIMBRE]
        return Assessment(Status.LEARNING, len(well), plain)
    is_recent = days.ordinals[known] > today.toordinal() - _RECENT_WITHIN_DAYS
    recent = known[is_recent & (known > well[WELL_DAYS_NEEDED - 1])][-_MOST_RECENT:]
    baseline = np.setdiff1d(well, recent)[-_MOST_WELL_DAYS:]
    values = days.values | {TIMBRE: np.linalg.norm(days.mfcc - np.median(days.mfcc[baseline], axis=0), axis=1)}
    comparisons = [_compare(one, values[one.name], baseline=baseline, recent=recent) for one in MEASURES]
    if len(recent) < _FEWEST_RECENT:
        return Assessment(Status.TOO_FEW_LATELY, len(baseline), comparisons)
    return Assessment(Status.CHANGED if _has_changed(comparisons) else Status.USUAL, len(baseline), comparisons)


def is_worth_a_question(days: Days, *, today: date, asked_on: date | None) -> bool:
    """One question for one change: after it, the voice must first have come back to its usual."""
    waited = (today - asked_on).days if asked_on else _ASKED_AGAIN_AFTER_DAYS
    if waited < DAYS_BETWEEN_QUESTIONS or assess(days, today=today).status is not Status.CHANGED:
        return False
    since = (assess(days, today=today - timedelta(days=back)) for back in range(1, waited - _SETTLES_IN_DAYS))
    return waited >= _ASKED_AGAIN_AFTER_DAYS or any(
        then.status is Status.USUAL and not any(one.is_sign for one in then.comparisons) for then in since
    )


def _compare(measure: Measure, daily: Floats, *, baseline: NDArray[np.intp], recent: NDArray[np.intp]) -> Comparison:
    usual = float(np.median(daily[baseline]))
    spread = _SD_PER_MAD * float(np.median(np.abs(daily[baseline] - usual)))
    least = max(measure.least, measure.least_share * abs(usual))
    margin = max(1.645 * spread, least)
    if len(recent) < _FEWEST_RECENT:
        return Comparison(measure, daily, usual, margin)
    lately = float(np.median(daily[recent]))
    shift = lately - usual
    needed = max(least, _STANDARD_ERRORS * _MEDIAN_ERROR * spread * sqrt(1 / len(recent) + 1 / len(baseline)))
    has_lasted = np.mean((daily[recent] - usual) * np.sign(shift) > abs(shift) / 2) >= _SHARE_BEYOND_HALFWAY
    return Comparison(
        measure, daily, usual, margin, lately, shift / needed if has_lasted and abs(shift) >= needed > 0 else 0
    )


def _has_changed(comparisons: list[Comparison]) -> bool:
    """Two signs, or a strong one."""
    moved = [one for one in comparisons if one.is_sign]
    strongest = max((abs(one.shift) for one in moved if not one.measure.follows_microphone), default=0)
    return strongest >= (1 if len({one.measure.sign for one in moved}) > 1 else _ALONE_NEEDS)
