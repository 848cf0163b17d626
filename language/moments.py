"""When something happened: a day, a part of it and a time, in any order and any of them left out."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from language.calendar_words import PARTS
from language.clock import Clock, DayPart, clock_at
from language.days import day_at
from language.durations import duration_at
from language.spans import Span
from language.vocabulary import any_of

_PART = re.compile(any_of(PARTS))
_JOINT = re.compile(r" ?(?:的|around |about |大概|大约)?")
_AGO = re.compile(r" ago\b|[之以]?前")
_USUAL_HOUR = {
    None: 12,
    DayPart.SMALL_HOURS: 3,
    DayPart.MORNING: 8,
    DayPart.NOON: 12,
    DayPart.AFTERNOON: 15,
    DayPart.EVENING: 19,
    DayPart.NIGHT: 21,
}


@dataclass(frozen=True)
class Moment:
    day: date | None = None
    part: DayPart | None = None
    clock: Clock | None = None
    or_day: date | None = None  # The other reading of a date such as 3/4.

    def filled_from(self, other: "Moment") -> "Moment":
        """This moment, with what it leaves out taken from another."""
        dated = self if self.day else other
        return Moment(dated.day, self.part or other.part, self.clock or other.clock, dated.or_day)

    def instant(self, now: datetime) -> datetime:
        """The likeliest instant in the zone of `now`. It is after `now` only if the day is after today."""
        today = now.date()
        day = self.day or today
        if self.clock is None:
            if day == today and self.part is None:
                return now
            instant = datetime.combine(day, time(_USUAL_HOUR[self.part]), now.tzinfo)
        else:
            instant = self._at_clock(self.clock.during(self.part), day, now)
        return min(instant, now) if day <= today else instant

    def _at_clock(self, clock: Clock, day: date, now: datetime) -> datetime:
        instant = datetime.combine(day, time(clock.hour if clock.sure else clock.hour % 12, clock.minute), now.tzinfo)
        if not clock.sure:
            later = instant + timedelta(hours=12)
            return later if later <= now and (day == now.date() or instant.hour < 5) else instant
        if self.part in (DayPart.EVENING, DayPart.NIGHT) and clock.hour < 12 and day < now.date():
            return instant + timedelta(days=1)  # "Last night at 2" is after midnight.
        if self.day is None and clock.hour >= 18 and now.hour < 12:
            return instant - timedelta(days=1)
        return instant


def moment_at(text: str, position: int, *, now: datetime) -> Span[Moment] | None:
    moment, end = Moment(), position
    while True:
        joint = _JOINT.match(text, end) if end > position else None
        piece = _piece_at(text, joint.end() if joint else end, now.date(), moment)
        if piece is None:
            return Span(position, end, moment) if end > position else _ago(text, position, now)
        moment, end = moment.filled_from(piece.value), piece.end


def _piece_at(text: str, position: int, today: date, known: Moment) -> Span[Moment] | None:
    if known.day is None and (day := day_at(text, position, today=today)):
        return Span(position, day.end, Moment(day.value.date, day.value.part, or_day=day.value.or_date))
    if part := _PART.match(text, position):
        found = DayPart(PARTS[part[0]])
        # A second part only sharpens a night, as in 昨晚半夜.
        if known.part is None or (known.part is DayPart.NIGHT and found is not DayPart.MORNING and not known.clock):
            return Span(position, part.end(), Moment(part=found))
    if known.clock is None and (clock := clock_at(text, position)):
        return Span(position, clock.end, Moment(clock=clock.value))
    return None


def _ago(text: str, position: int, now: datetime) -> Span[Moment] | None:
    duration = duration_at(text, position)
    ago = duration and _AGO.match(text, duration.end)
    if not duration or not ago:
        return None
    then = (now.astimezone(UTC) - timedelta(minutes=float(duration.value))).astimezone(now.tzinfo)
    return Span(position, ago.end(), Moment(then.date(), clock=Clock(then.hour, then.minute)))
