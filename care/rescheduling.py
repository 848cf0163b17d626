"""Which reminders a request to adjust them means, and what their schedules would become."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta

from care.models import Reminder
from care.recurrence import Repeat
from care.understanding.adjustments import Action, Adjustment
from care.understanding.labels import names_medicine
from care.understanding.phrases import phrase
from care.understanding.pieces import Kind, weekday_ahead
from care.understanding.timing import Plan, When, nearest_half, plan_for
from language.clock import Clock, DayPart
from language.script import fold
from language.search import search_tokens

_HOURS = {
    DayPart.SMALL_HOURS: range(6),
    DayPart.MORNING: range(4, 12),
    DayPart.NOON: range(11, 14),
    DayPart.AFTERNOON: range(12, 18),
    DayPart.EVENING: range(17, 24),
    DayPart.NIGHT: range(18, 24),
}


def reminders_meant(adjustment: Adjustment, reminders: Sequence[Reminder], *, now: datetime) -> list[Reminder]:
    when, meant = adjustment.when, list(reminders)
    if when.clocks or Kind.PART in when.said:
        meant = [reminder for reminder in meant if times_meant(reminder, when)]
    if weekdays := when.said.get(Kind.WEEKDAYS):
        days = [weekday_ahead(weekday, today=now.date(), week=None) for weekday in weekdays]
        meant = [reminder for reminder in meant if any(map(reminder.schedule.falls_on, days))]
    elif day := when.said.get(Kind.DAY):
        meant = [reminder for reminder in meant if reminder.schedule.falls_on(day)]
    if adjustment.words:
        scores = {reminder: _likeness(adjustment.words, reminder) for reminder in meant}
        meant = [reminder for reminder, score in scores.items() if score >= 0.5 and score == max(scores.values())]
    if adjustment.action in (Action.PAUSE, Action.RESUME):
        return [reminder for reminder in meant if reminder.paused == (adjustment.action is Action.RESUME)] or meant
    return meant


def moved(reminder: Reminder, adjustment: Adjustment, *, now: datetime) -> Plan | None:
    """None if the new time is unclear."""
    schedule, new = reminder.schedule, adjustment.new_when
    old = times_meant(reminder, adjustment.when) or list(schedule.times)
    kept = [clock for clock in schedule.times if clock not in old]
    if adjustment.shift_minutes:
        shifted = [
            datetime.combine(schedule.start, clock) + timedelta(minutes=adjustment.shift_minutes) for clock in old
        ]
        start = shifted[0].date() if schedule.repeat is Repeat.ONCE else schedule.start
        return Plan(replace(schedule, start=start, times=tuple(sorted({*kept, *(one.time() for one in shifted)}))))
    if len(new.clocks) == 1 < len(old):
        if not new.clocks[0].sure:
            return None
        nearest = min(old, key=lambda clock: abs(clock.hour - new.clocks[0].hour))
        kept, old = [clock for clock in schedule.times if clock != nearest], [nearest]
    clocks = [nearest_half(clock, old) for clock in new.clocks] if len(old) == 1 else new.clocks
    if not clocks and not new.said.keys() & {Kind.DELAY, Kind.ANCHORS}:
        if not new.said.keys() - {Kind.PART}:
            return None
        clocks = [Clock(clock.hour, clock.minute) for clock in old]
    is_once = schedule.repeat is Repeat.ONCE
    sets_days = new.said.keys() & {Kind.EVERY, Kind.WEEKDAYS} or (is_once and new.said.keys() & {Kind.DAY, Kind.DELAY})
    said = new.said if sets_days else {Kind.EVERY: (Repeat.DAILY, 1), Kind.ANCHORS: new.said.get(Kind.ANCHORS, ())}
    if Kind.WEEKDAYS in said and not is_once:
        said = {Kind.EVERY: (Repeat.WEEKLY, 1)} | said
    plan = plan_for(When(clocks, said), now=now.astimezone(reminder.zone), is_dose=reminder.is_dose)
    if not isinstance(plan, Plan):
        return None
    times = tuple(sorted({*kept, *plan.schedule.times}))
    return replace(plan, schedule=replace(plan.schedule if sets_days else schedule, times=times))


def without_times(reminder: Reminder, when: When) -> Plan | None:
    """What is left when only some of its times or weekdays are cancelled. None if nothing is."""
    schedule, dropped = reminder.schedule, times_meant(reminder, when)
    if dropped and (kept := tuple(clock for clock in schedule.times if clock not in dropped)):
        return Plan(replace(schedule, times=kept))
    weekdays = set(range(7) if (schedule.repeat, schedule.every) == (Repeat.DAILY, 1) else schedule.weekdays)
    if Kind.WEEKDAYS in when.said and (left := weekdays - when.said[Kind.WEEKDAYS]):
        return Plan(replace(schedule, repeat=Repeat.WEEKLY, weekdays=tuple(sorted(left))), tuple(reminder.anchors))
    return None


def last_day_of_rest(adjustment: Adjustment, *, today: date) -> tuple[date, date] | None:
    """The first and last day of a break such as "today" or "for a week"."""
    said = adjustment.when.said
    first = said.get(Kind.DAY) or today
    if Kind.LASTING in said:
        return first, first + timedelta(days=said[Kind.LASTING] - 1)
    if Kind.UNTIL in said:
        return first, said[Kind.UNTIL] - timedelta(days=1)
    return (first, first) if said.get(Kind.DAY) else None


def times_meant(reminder: Reminder, when: When) -> list[time]:
    def is_meant(own: time) -> bool:
        if not when.clocks:
            return any(own.hour in _HOURS[part] for part in when.said.get(Kind.PART, ()))
        return any(
            own.minute == said.minute and (own.hour - said.hour) % (24 if said.sure else 12) == 0
            for said in when.clocks
        )

    return list(filter(is_meant, reminder.times))


def _likeness(words: str, reminder: Reminder) -> float:
    """The share of the words that its title has. "My pills" fits any dose."""
    folded = fold(words)
    if folded in fold(reminder.title) or (reminder.medicine and names_medicine(words, reminder.medicine.name)):
        return 1
    if reminder.is_dose and not re.sub(r"take|taking|[吃服\s]", "", phrase("some_medicine").sub("", folded)):
        return 0.9 if re.fullmatch(r"[吃服]?药|(?:take |taking )?(?:pills?|meds?|medic\w+|tablets?)", folded) else 0.5
    wanted = set(search_tokens(words))
    return len(wanted & set(search_tokens(reminder.title))) / len(wanted) if wanted else 0
