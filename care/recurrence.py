"""When a schedule comes round, in plain Python.

An occurrence is known by its *slot*: the naive date and time that a wall clock shows. Slots stay the same across
summer time and a change of zone, which is what lets each be fired exactly once.
"""

from calendar import monthrange
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from zoneinfo import ZoneInfo

_DAY = timedelta(days=1)


class Repeat(StrEnum):
    ONCE = "once"
    DAILY = "daily"
    WEEKLY = "weekly"
    MONTHLY = "monthly"
    INTERVAL = "interval"


@dataclass(frozen=True, kw_only=True)
class Schedule:
    repeat: Repeat
    times: tuple[time, ...]  # An interval has one, at which it starts.
    start: date  # The only day, or the first.
    every: int = 1  # Days, weeks or months. For an interval, minutes.
    weekdays: tuple[int, ...] = ()  # 0 is Monday.
    monthdays: tuple[int, ...] = ()  # In a shorter month, 31 is its last day.
    until: date | None = None  # The last day.

    def falls_on(self, day: date) -> bool:
        if day < self.start or (self.until and day > self.until):
            return False
        match self.repeat:
            case Repeat.ONCE:
                return day == self.start
            case Repeat.DAILY:
                return (day - self.start).days % self.every == 0
            case Repeat.WEEKLY:
                weeks = ((day - self.start).days + self.start.weekday()) // 7
                return weeks % self.every == 0 and day.weekday() in self.weekdays
            case Repeat.MONTHLY:
                months = (day.year - self.start.year) * 12 + day.month - self.start.month
                last = monthrange(day.year, day.month)[1]
                return months % self.every == 0 and any(min(wanted, last) == day.day for wanted in self.monthdays)
        return True

    @property
    def times_a_day(self) -> float:
        """On average."""
        match self.repeat:
            case Repeat.DAILY:
                return len(self.times) / self.every
            case Repeat.WEEKLY:
                return len(self.times) * len(self.weekdays) / 7 / self.every
            case Repeat.MONTHLY:
                return len(self.times) * len(self.monthdays) / 30 / self.every
            case Repeat.INTERVAL:
                return 24 * 60 / self.every
        return 0


def instant_of(slot: datetime, zone: ZoneInfo) -> datetime:
    """In UTC. A time that the clocks skip is the moment they jump, and one that they repeat is the first."""
    while (instant := slot.replace(tzinfo=zone).astimezone(UTC)).astimezone(zone).replace(tzinfo=None) != slot:
        slot = slot.replace(second=0) + timedelta(minutes=1)
    return instant


@dataclass(frozen=True)
class Occurrence:
    slot: datetime
    at: datetime


def occurrences(schedule: Schedule, zone: ZoneInfo, *, since: date) -> Iterator[Occurrence]:
    """In order, from the start of that day. It may never end."""
    if schedule.repeat is Repeat.INTERVAL:
        yield from _at_intervals(schedule, zone, since)
        return
    day = max(since, schedule.start)
    last = schedule.start if schedule.repeat is Repeat.ONCE else schedule.until or date.max
    while day <= last:
        if schedule.falls_on(day):
            for clock in sorted(schedule.times):
                slot = datetime.combine(day, clock)
                yield Occurrence(slot, instant_of(slot, zone))
        day += _DAY


def next_occurrence(schedule: Schedule, zone: ZoneInfo, *, after: datetime) -> Occurrence | None:
    since = after.astimezone(zone).date()
    return next((one for one in occurrences(schedule, zone, since=since) if one.at > after), None)


def _at_intervals(schedule: Schedule, zone: ZoneInfo, since: date) -> Iterator[Occurrence]:
    """Counted in elapsed time: eight hours between doses stay eight when the clocks change."""
    first, step = (
        instant_of(datetime.combine(schedule.start, schedule.times[0]), zone),
        timedelta(minutes=schedule.every),
    )
    at = first + step * max(0, -((first - instant_of(datetime.combine(since, time.min), zone)) // step))
    while schedule.falls_on((slot := at.astimezone(zone).replace(tzinfo=None, fold=0)).date()):
        yield Occurrence(slot, at)
        at += step
