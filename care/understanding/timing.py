"""Puts the pieces of a time together into a schedule, or finds what has to be asked."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time, timedelta
from enum import Enum, auto
from typing import Any
from zoneinfo import ZoneInfo

from care.recurrence import Repeat, Schedule, next_occurrence
from care.understanding.pieces import Kind, Piece, weekday_ahead
from language.clock import Clock, DayPart

_PART_OF_MEAL = {
    "breakfast": DayPart.MORNING,
    "lunch": DayPart.NOON,
    "dinner": DayPart.EVENING,
    "bedtime": DayPart.NIGHT,
}
_ADDING_UP = (Kind.WEEKDAYS, Kind.MONTHDAYS, Kind.EXCEPT)


class Gap(Enum):
    """What keeps a request from being a schedule."""

    TIME = auto()
    MORE_TIMES = auto()
    HALF_OF_DAY = auto()
    DAY = auto()
    PASSED = auto()


@dataclass
class When:
    """What was said of a time. `said` holds the pieces other than clocks."""

    clocks: list[Clock] = field(default_factory=list)
    said: dict[Kind, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, pieces: Sequence[Piece]) -> "When":
        when, is_correcting = cls(), False
        for index, piece in enumerate(pieces):
            if Kind.CORRECTION in piece:
                is_correcting = True
            for kind, value in piece.items():
                if kind is Kind.CLOCK:
                    kept = when.clocks[:-1] if is_correcting else when.clocks
                    near = when.clocks[-1] if is_correcting and when.clocks else None
                    when.clocks, is_correcting = [*kept, *_settled(value, pieces, index, near)], False
                else:
                    when._note(kind, value, replaces=is_correcting)
        return when

    def _note(self, kind: Kind, value: Any, *, replaces: bool) -> None:
        if replaces and kind in (Kind.DAY, Kind.WEEKDAYS):
            self.said.pop(Kind.WEEKDAYS if kind is Kind.DAY else Kind.DAY, None)
        if kind not in self.said or replaces:
            self.said[kind] = value
        elif kind in _ADDING_UP:
            self.said[kind] |= value
        elif kind in (Kind.ANCHORS, Kind.PART):
            self.said[kind] += value
        elif kind is Kind.EVERY and self.said[kind] == (Repeat.DAILY, 1):
            self.said[kind] = value
        elif kind is Kind.DAY and value and self.said[kind] and value - self.said[kind] == timedelta(days=1):
            self.said |= {Kind.EVERY: (Repeat.DAILY, 1), Kind.UNTIL: value}  # "Today and tomorrow."

    def answered_by(self, answer: "When", gap: Gap | None) -> "When":
        said = {
            kind: value for kind, value in self.said.items() if not (kind is Kind.DAY and Kind.WEEKDAYS in answer.said)
        }
        said |= answer.said
        if not answer.clocks:
            parts = answer.said.get(Kind.PART, [None])
            return When([clock.during(part) for clock in self.clocks for part in parts], said)
        parts = self.said.get(Kind.PART) or [_part_of(anchor) for anchor in self.said.get(Kind.ANCHORS, ())]
        clocks = answer.clocks
        if len(parts) == len(clocks):
            clocks = [clock.during(part) for clock, part in zip(clocks, parts, strict=True)]
        is_the_rest = gap is Gap.MORE_TIMES and len(clocks) < self.said[Kind.TIMES_A_DAY]
        return When([*self.clocks, *clocks] if is_the_rest else clocks, said)

    def during(self, part: DayPart) -> "When":
        return When([clock.during(part) for clock in self.clocks], self.said)


@dataclass(frozen=True)
class Plan:
    schedule: Schedule  # It has no times if it hangs on `anchors`.
    anchors: tuple[str, ...] = ()
    at: datetime | None = None  # The exact instant of "in 20 minutes".


def nearest_half(clock: Clock, to: Iterable[Clock | time]) -> Clock:
    """A bare hour, in the half of the day that puts it closest to one of these."""
    halves = [clock] if clock.sure else [Clock(clock.hour % 12 + shift, clock.minute) for shift in (0, 12)]
    return min(halves, key=lambda half: min(abs(half.hour - other.hour) for other in to))


def plan_for(when: When, *, now: datetime, is_dose: bool) -> Plan | Gap:
    said = when.said
    repeat, every = said.get(Kind.EVERY, (None, 1))
    if Kind.DAY in said and said[Kind.DAY] is None:
        return Gap.DAY
    if repeat is Repeat.INTERVAL and Kind.RANGE not in said and not when.clocks and Kind.DAY not in said:
        first = _minutes_on(now, said.get(Kind.DELAY, every)).replace(second=0)
        until = _last_day(said, now.date())
        return Plan(Schedule(repeat=repeat, every=every, start=first.date(), times=(first.time(),), until=until))
    if Kind.DELAY in said and not when.clocks and repeat is None and Kind.ANCHORS not in said:
        at = _minutes_on(now, said[Kind.DELAY])
        return Plan(Schedule(repeat=Repeat.ONCE, start=at.date(), times=(at.time().replace(fold=0),)), at=at)

    anchors = () if when.clocks else tuple(dict.fromkeys(said.get(Kind.ANCHORS, ())))
    if not when.clocks and not anchors:
        return Gap.TIME
    schedule = _days(said, now.date())
    if isinstance(schedule, Gap):
        return schedule
    if anchors:
        return Plan(schedule, anchors)
    clocks = _in_their_halves(when, schedule, now, is_dose=is_dose)
    if clocks is None:
        return Gap.HALF_OF_DAY
    if len(set(clocks)) < said.get(Kind.TIMES_A_DAY, 0) and repeat is not Repeat.INTERVAL:
        return Gap.MORE_TIMES
    return _still_ahead(_with_times(schedule, clocks, said), said, now)


def _part_of(anchor: str) -> DayPart:
    return _PART_OF_MEAL[anchor.split("_")[1]]


def _settled(clock: Clock, pieces: Sequence[Piece], index: int, corrected: Clock | None) -> list[Clock]:
    """A part of the day goes with the clock after it (晚上八点), or else with the one before ("8 at night")."""
    places = [
        place for place, piece in enumerate(pieces) if Kind.PART in piece or len(piece.get(Kind.ANCHORS, ())) == 1
    ]
    clocks = [place for place, piece in enumerate(pieces) if Kind.CLOCK in piece]
    before = [place for place in places if place < index][-1:]
    after = [place for place in places if place > index][:1]
    parts_follow = bool(places) and places[0] > clocks[0]
    chosen = after + before if parts_follow else before
    if not chosen or clock.sure:
        return [nearest_half(clock, [corrected]) if corrected and corrected.sure else clock]
    piece = pieces[chosen[0]]
    parts = piece.get(Kind.PART) or [_part_of(piece[Kind.ANCHORS][0])]
    if len(parts) == len(clocks):
        return [clock.during(parts[clocks.index(index)])]
    settled = [clock.during(part) for part in parts]
    # In 上午10点、3点 the morning has run out by the second.
    earlier = [pieces[place][Kind.CLOCK] for place in clocks if chosen[0] < place < index]
    if earlier and not corrected and parts == (DayPart.MORNING,) and clock.hour < max(one.hour for one in earlier):
        return [clock.during(DayPart.AFTERNOON)]
    return settled


def _in_their_halves(when: When, schedule: Schedule, now: datetime, *, is_dose: bool) -> list[Clock] | None:
    """None where a wrong guess is as likely as a right one."""
    clocks = when.clocks
    if all(clock.sure for clock in clocks):
        return clocks
    if len(clocks) > 1 or Kind.RANGE in when.said:
        return _through_the_day(clocks)
    clock = clocks[0]
    morning, evening = Clock(clock.hour % 12, clock.minute), Clock(clock.hour % 12 + 12, clock.minute)
    is_once = schedule.repeat is Repeat.ONCE
    if clock.hour == 12 or clock.hour <= 5:
        return [evening]
    if is_once and schedule.start == now.date():
        is_ahead = [(half.hour, half.minute) > (now.hour, now.minute) for half in (morning, evening)]
        if is_ahead == [False, True]:
            return [evening]
    elif not is_dose and (clock.hour >= 7 if is_once else clock.hour == 11):
        return [morning]
    return None


def _through_the_day(clocks: Sequence[Clock]) -> list[Clock]:
    """Several times are said in order, from the morning on."""
    settled: list[Clock] = []
    for clock in clocks:
        half = clock if clock.sure else Clock(clock.hour % 12, clock.minute)
        is_too_early = half.hour < 5 or (settled and (half.hour, half.minute) <= (settled[-1].hour, settled[-1].minute))
        settled.append(Clock(half.hour + 12, half.minute) if is_too_early and not clock.sure else half)
    return settled


def _days(said: Piece, today: date) -> Schedule | Gap:
    repeat, every = said.get(Kind.EVERY, (None, 1))
    weekdays, week, day = said.get(Kind.WEEKDAYS, frozenset()), said.get(Kind.WEEK), said.get(Kind.DAY)
    start = day or (weekday_ahead(0, today=today, week=week) if week else today)
    if Kind.EXCEPT in said:
        weekdays, repeat = (weekdays or frozenset(range(7))) - said[Kind.EXCEPT], Repeat.WEEKLY
    if repeat is None and len(weekdays) == 1 and Kind.LASTING not in said:
        return Schedule(repeat=Repeat.ONCE, times=(), start=day or weekday_ahead(min(weekdays), today=today, week=week))
    until = _last_day(said, start)
    if weekdays and repeat is not Repeat.INTERVAL:
        if repeat is Repeat.MONTHLY:
            return Gap.DAY
        if repeat is None and week is not None:
            until = until or weekday_ahead(6, today=today, week=week)
        every = every if repeat is Repeat.WEEKLY else 1
        start = min(weekday_ahead(one, today=start, week=None) for one in weekdays) if every > 1 else start
        return Schedule(
            repeat=Repeat.WEEKLY, times=(), start=start, every=every, weekdays=tuple(sorted(weekdays)), until=until
        )
    monthdays = tuple(sorted(said.get(Kind.MONTHDAYS, ())))
    if not day and (repeat is Repeat.WEEKLY or (repeat is Repeat.MONTHLY and not monthdays) or (week and not repeat)):
        return Gap.DAY
    return Schedule(
        repeat=repeat or (Repeat.DAILY if until else Repeat.ONCE),
        times=(),
        start=start,
        every=every,
        weekdays=tuple(sorted(weekdays)) or ((start.weekday(),) if repeat is Repeat.WEEKLY else ()),
        monthdays=monthdays or ((start.day,) if repeat is Repeat.MONTHLY else ()),
        until=until,
    )


def _last_day(said: Piece, start: date) -> date | None:
    return start + timedelta(days=said[Kind.LASTING] - 1) if Kind.LASTING in said else said.get(Kind.UNTIL)


def _with_times(schedule: Schedule, clocks: Sequence[Clock], said: Piece) -> Schedule:
    moments = [datetime.combine(schedule.start, time(clock.hour, clock.minute)) for clock in clocks]
    if schedule.repeat is Repeat.INTERVAL and Kind.RANGE in said and schedule.every:
        last = said[Kind.RANGE]
        minutes = ((last.hour - clocks[0].hour) * 60 + last.minute - clocks[0].minute) % (24 * 60)
        moments = [moments[0] + timedelta(minutes=step) for step in range(0, minutes + 1, schedule.every)]
        schedule = replace(schedule, repeat=Repeat.WEEKLY if schedule.weekdays else Repeat.DAILY, every=1)
    # "Tonight at 12" and "tomorrow night at 1" are past that day's midnight.
    is_overnight = {DayPart.EVENING, DayPart.NIGHT} & set(said.get(Kind.PART, ())) and all(
        one.hour < 5 for one in moments
    )
    shift = timedelta(
        days=bool(is_overnight and schedule.repeat is Repeat.ONCE and Kind.DAY in said), minutes=-said.get(Kind.LEAD, 0)
    )
    moments = sorted({moment + shift for moment in moments})
    start = moments[0].date() if schedule.repeat is Repeat.ONCE else schedule.start
    return replace(schedule, start=start, times=tuple(sorted(moment.time() for moment in moments)))


def _still_ahead(schedule: Schedule, said: Piece, now: datetime) -> Plan | Gap:
    """With no day given, a time that has passed today means the next day that fits."""
    assert isinstance(now.tzinfo, ZoneInfo)
    deciding = min(schedule.times) if schedule.repeat is Repeat.ONCE else max(schedule.times)
    is_over_for_today = schedule.start == now.date() and deciding <= now.time()
    if is_over_for_today and Kind.DAY not in said and schedule.repeat in (Repeat.ONCE, Repeat.DAILY):
        start = schedule.start + timedelta(days=7 if Kind.WEEKDAYS in said else 1)
        schedule = replace(schedule, start=start, until=_last_day(said, start))
    is_possible = schedule.every > 0 and (schedule.repeat is not Repeat.WEEKLY or schedule.weekdays)
    if not is_possible or not set(schedule.monthdays) <= set(range(1, 32)):
        return Gap.DAY
    return Plan(schedule) if next_occurrence(schedule, now.tzinfo, after=now) else Gap.PASSED


def _minutes_on(now: datetime, minutes: int) -> datetime:
    return (now.astimezone(UTC) + timedelta(minutes=minutes)).astimezone(now.tzinfo).replace(microsecond=0)
