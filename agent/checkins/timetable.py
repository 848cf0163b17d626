"""When in the day each nudge falls, given a routine, quiet hours and a cap."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from care.models import Nudge, NudgeSettings, Routine
from care.recurrence import instant_of

Kind = Nudge.Kind
_ANY_DAY = date(2000, 1, 2)
_IGNORED_BEFORE_BACKING_OFF = 3
_LONGEST_GAP_DAYS = 14


@dataclass(frozen=True)
class Slot:
    """At most one nudge is sent in a slot: the first of its kinds that has something to say."""

    name: str
    clock: time
    kinds: tuple[Nudge.Kind, ...]


def is_quiet(settings: NudgeSettings, clock: time) -> bool:
    start, end = settings.quiet_from, settings.quiet_until
    return start <= clock < end if start <= end else clock >= start or clock < end


def slots_of(settings: NudgeSettings, routine: Routine) -> list[Slot]:
    """The cap keeps those that matter most, so that the earliest cannot use it all up."""
    morning = _shifted(routine.breakfast, minutes=30)
    if is_quiet(settings, morning) and settings.quiet_until < routine.lunch:
        morning = settings.quiet_until
    by_importance = [
        ("morning", morning, (Kind.DRIFT, Kind.CONCERN, Kind.MORNING)),
        ("bedtime", _shifted(routine.bedtime, minutes=-30), (Kind.BEDTIME,)),
        ("lunch", routine.lunch, (Kind.LUNCH,)),
        ("afternoon", _shifted(routine.lunch, minutes=180), (Kind.STAND_UP,)),
        ("forenoon", _shifted(routine.lunch, minutes=-90), (Kind.STAND_UP,)),
    ]
    slots = [
        Slot(name, clock, wanted)
        for name, clock, kinds in by_importance
        if (wanted := tuple(kind for kind in kinds if getattr(settings, kind))) and not is_quiet(settings, clock)
    ]
    return slots[: settings.daily_cap]


def around(slots: list[Slot], zone: ZoneInfo, *, now: datetime) -> Iterator[tuple[datetime, date, Slot]]:
    """Each slot's instant from yesterday until the day after tomorrow."""
    today = now.astimezone(zone).date()
    for day in (today + timedelta(days=offset) for offset in range(-1, 3)):
        for slot in slots:
            yield instant_of(datetime.combine(day, slot.clock), zone), day, slot


def next_due(slots: list[Slot], zone: ZoneInfo, *, after: datetime) -> datetime | None:
    return min((at for at, _day, _slot in around(slots, zone, now=after) if at > after), default=None)


def days_to_wait(*, ignored: int) -> int:
    """After that many days of being ignored: none, then 2, 4, 8 and at most 14."""
    beyond = ignored - _IGNORED_BEFORE_BACKING_OFF
    return 0 if beyond < 0 else min(2 << beyond, _LONGEST_GAP_DAYS)


def _shifted(clock: time, *, minutes: int) -> time:
    return (datetime.combine(_ANY_DAY, clock) + timedelta(minutes=minutes)).time()
