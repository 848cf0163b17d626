"""Times, amounts and schedules as people really send them."""

import re
from datetime import time, timedelta
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.models import Person
from care.models import Reminder
from care.models.reminders import Anchor
from care.recurrence import Repeat, Schedule
from care.selectors.reminders import routine_of
from care.services.reminders import MAX_TIMES
from care.understanding.labels import read_amount
from language.moments import moment_at
from language.script import fold
from records.api.fields import DayField, NameField

_LONGEST_TEXT = 40
_IN_FIGURES = re.compile(r"([01]?\d|2[0-3])[:.h]?([0-5]\d)(?::([0-5]\d))?")


class ClockField(serializers.TimeField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(format="%H:%M", **kwargs)

    def to_internal_value(self, data: Any) -> time:
        text = fold(str(data)[:_LONGEST_TEXT]).strip()
        if figures := _IN_FIGURES.fullmatch(text):
            return time(int(figures[1]), int(figures[2]), int(figures[3] or 0))
        said = moment_at(text, 0, now=self.context["person"].now())
        if said and said.end == len(text) and said.value.clock and not said.value.day:
            clock = said.value.clock.during(said.value.part)
            if clock.sure:
                return time(clock.hour, clock.minute)
        raise serializers.ValidationError(_("Give a time such as 08:00 or 8pm."))


class AmountField(serializers.FloatField):
    """Blank is None."""

    def to_internal_value(self, data: Any) -> Any:
        text = str(data).strip()[:_LONGEST_TEXT]
        if not text:
            return None
        if amount := read_amount(text):
            return amount
        if re.fullmatch(r"0+(?:\.0*)?", text):
            return Decimal(0)
        raise serializers.ValidationError(_("Give an amount such as 1, 0.5 or 1/2."))


def _numbers(lowest: int, highest: int, help_text: str) -> serializers.ListField:
    number = serializers.IntegerField(min_value=lowest, max_value=highest)
    return serializers.ListField(child=number, required=False, allow_null=True, max_length=31, help_text=help_text)


class ScheduleSerializer(serializers.Serializer[Any]):
    repeat = NameField(Repeat)
    times = serializers.ListField(child=ClockField(), required=False, max_length=MAX_TIMES)
    anchors = serializers.ListField(
        child=NameField(Anchor.values), required=False, max_length=len(Anchor), help_text="In place of `times`."
    )
    date = DayField(source="start", required=False, allow_null=True, help_text="The only day, or the first.")
    every = serializers.IntegerField(required=False, help_text="Days, weeks or months. For an interval, minutes.")
    weekdays = _numbers(0, 6, "0 is Monday.")
    monthdays = _numbers(1, 31, "In a shorter month, 31 is its last day.")
    until = DayField(required=False, allow_null=True)


def take_schedule(submitted: dict[str, Any], *, person: Person, current: Reminder | None = None) -> dict[str, Any]:
    """Takes the schedule's fields out of `submitted`, and gives the `schedule` and `anchors` that services take."""
    names = ("repeat", "times", "anchors", "start", "every", "weekdays", "monthdays", "until")
    given = {name: submitted.pop(name) for name in names if name in submitted}
    if not given:
        return {}
    kept = {name: getattr(current, name) for name in names} if current else {}
    if "times" in given:
        kept.pop("anchors", None)
    if given.get("repeat", kept.get("repeat")) != kept.get("repeat"):
        kept = {name: value for name, value in kept.items() if name not in ("every", "start")}
    values = kept | given
    repeat, anchors, start = Repeat(values["repeat"]), values.get("anchors", []), values.get("start")
    times = tuple(map(routine_of(person=person).time_of, anchors) if anchors else values.get("times", ()))
    is_for_tomorrow = repeat is Repeat.ONCE and bool(times) and max(times) <= person.now().time()
    schedule = Schedule(
        repeat=repeat,
        times=times,
        start=start or person.today() + timedelta(days=is_for_tomorrow),
        every=values.get("every", 0 if repeat is Repeat.INTERVAL else 1),
        weekdays=tuple(values.get("weekdays") or ([start.weekday()] if start else ())),
        monthdays=tuple(values.get("monthdays") or ([start.day] if start else ())),
        until=None if repeat is Repeat.ONCE else values.get("until"),
    )
    return {"schedule": schedule, "anchors": anchors}
