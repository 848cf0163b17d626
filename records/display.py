"""Readings as a person reads them: in the active language, and in the units that they chose."""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from datetime import date, datetime
from decimal import Decimal

from django.utils.dateformat import format as format_date
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from accounts.languages import active_language
from accounts.models import Person
from language.clock import DayPart
from language.periods import Period
from records.metrics import Context, Metric
from records.series import Selection
from records.subjects import PRESSURE
from records.units import Unit, UnitChoices, for_display, from_stored

_NAMES = {
    PRESSURE: gettext_lazy("Blood pressure"),
    Metric.BP_SYSTOLIC: gettext_lazy("Systolic pressure"),
    Metric.BP_DIASTOLIC: gettext_lazy("Diastolic pressure"),
    Metric.HEART_RATE: gettext_lazy("Heart rate"),
    Metric.RESTING_HEART_RATE: gettext_lazy("Resting heart rate"),
    Metric.HRV: gettext_lazy("Heart rate variability"),
    Metric.WEIGHT: gettext_lazy("Weight"),
    Metric.HEIGHT: gettext_lazy("Height"),
    Metric.BODY_FAT: gettext_lazy("Body fat"),
    Metric.SPO2: gettext_lazy("Blood oxygen"),
    Metric.TEMPERATURE: gettext_lazy("Temperature"),
    Metric.GLUCOSE: gettext_lazy("Glucose"),
    Metric.SLEEP: gettext_lazy("Sleep"),
    Metric.SLEEP_DEEP: gettext_lazy("Deep sleep"),
    Metric.SLEEP_REM: gettext_lazy("REM sleep"),
    Metric.SLEEP_LIGHT: gettext_lazy("Light sleep"),
    Metric.EXERCISE: gettext_lazy("Exercise"),
    Metric.STEPS: gettext_lazy("Steps"),
    Metric.WATER: gettext_lazy("Water"),
    Metric.MOOD: gettext_lazy("Mood"),
    Metric.PAIN: gettext_lazy("Pain"),
    Context.FASTING: gettext_lazy("fasting"),
    Context.BEFORE_MEAL: gettext_lazy("before a meal"),
    Context.AFTER_MEAL: gettext_lazy("after a meal"),
    Context.BEDTIME: gettext_lazy("at bedtime"),
    Context.NAP: gettext_lazy("nap"),
    Context.WALKING: gettext_lazy("walking"),
    Context.RUNNING: gettext_lazy("running"),
    Context.CYCLING: gettext_lazy("cycling"),
    Context.SWIMMING: gettext_lazy("swimming"),
    Context.HIKING: gettext_lazy("hiking"),
    Context.YOGA: gettext_lazy("yoga"),
    Context.TAI_CHI: gettext_lazy("tai chi"),
    Context.DANCING: gettext_lazy("dancing"),
    Context.STRENGTH: gettext_lazy("strength training"),
    Context.BALL_GAMES: gettext_lazy("ball games"),
}
_UNIT_NAMES = {
    Unit.BPM: pgettext_lazy("unit", "bpm"),
    Unit.JIN: pgettext_lazy("unit", "jin"),
    Unit.MINUTE: pgettext_lazy("unit", "min"),
    Unit.HOUR: pgettext_lazy("unit", "h"),
    Unit.COUNT: pgettext_lazy("unit", "steps"),
    Unit.FL_OZ: pgettext_lazy("unit", "fl oz"),
    Unit.SCALE: pgettext_lazy("unit", "points"),
}
_PARTS = {
    DayPart.SMALL_HOURS: gettext_lazy("in the small hours"),
    DayPart.MORNING: gettext_lazy("in the morning"),
    DayPart.NOON: gettext_lazy("around noon"),
    DayPart.AFTERNOON: gettext_lazy("in the afternoon"),
    DayPart.EVENING: gettext_lazy("in the evening"),
    DayPart.NIGHT: gettext_lazy("at night"),
}
_WEEKDAY_SETS = {frozenset(range(5)): gettext_lazy("on weekdays"), frozenset({5, 6}): gettext_lazy("at weekends")}


def units_of(person: Person) -> UnitChoices:
    return UnitChoices(**{field.name: getattr(person, field.name) for field in fields(UnitChoices)})


def shown_unit(metric: Metric, person: Person) -> Unit:
    return units_of(person).shown_for(metric.unit)


def name_of(subject: str, context: str | None = "") -> str:
    """Of a subject, a metric or a context."""
    if context:
        return _("%(name)s (%(context)s)") % {"name": _NAMES[subject], "context": _NAMES[context]}
    return str(_NAMES[subject])


def unit_name(unit: Unit) -> str:
    return str(_UNIT_NAMES.get(unit, unit))


def amount_text(metric: Metric, values: Sequence[Decimal], unit: Unit, *, difference: bool = False) -> str:
    """Stored values in words: "135/85 mmHg", "6 h 30 min", "11 st 4 lb"."""
    if (
        difference
        and unit is not Unit.STONE
        and max(exact := [from_stored(one, unit, difference=True) for one in values]) < 10
    ):
        # Rounded like a reading, a slope of 0.4 mmHg a week would be nothing at all.
        return _with_unit("/".join(f"{float(number):.2g}" for number in exact), unit)
    if unit is Unit.MINUTE:
        return _duration(int(for_display(values[0], unit)))
    if unit is Unit.STONE:
        stones, pounds = divmod(for_display(values[0], Unit.LB), 14)
        return f"{stones} st {pounds.normalize():f} lb" if stones else f"{pounds} lb"
    if unit is Unit.INCH and not difference:
        feet, inches = divmod(for_display(values[0], unit), 12)
        return f"{feet} ft {inches.normalize():f} in"
    pattern = ",.1f" if unit in (Unit.KG, Unit.MMOL_L, Unit.CELSIUS, Unit.FAHRENHEIT) else ",f"
    numbers = "/".join(format(for_display(value, unit, difference=difference), pattern) for value in values)
    if unit is Unit.SCALE and not difference:
        return f"{numbers}/{metric.highest}"
    return _with_unit(numbers, unit)


def _with_unit(numbers: str, unit: Unit) -> str:
    return f"{numbers}%" if unit is Unit.PERCENT else f"{numbers} {unit_name(unit)}"


def _duration(total_minutes: int) -> str:
    hours, minutes = divmod(total_minutes, 60)
    parts = [f"{hours} {unit_name(Unit.HOUR)}"] if hours else []
    return " ".join([*parts, f"{minutes} {unit_name(Unit.MINUTE)}"] if minutes or not hours else parts)


def listed(items: Iterable[str]) -> str:
    return ("，" if active_language() == "zh" else ", ").join(items)


def joined(sentences: Iterable[str]) -> str:
    return ("" if active_language() == "zh" else " ").join(filter(None, sentences))


def reading_text(
    metric: Metric, values: Sequence[Decimal], local: datetime, context: str | None, *, person: Person
) -> str:
    """As on a receipt: "Blood pressure 135/85 mmHg, today 08:10"."""
    name = name_of(PRESSURE if len(values) > 1 else metric, context)
    amount = amount_text(metric, values, shown_unit(metric, person))
    return listed([f"{name} {amount}", moment_text(metric, local, today=person.today())])


def day_text(day: date, *, today: date) -> str:
    if day == today:
        return _("today")
    return _("yesterday") if (today - day).days == 1 else date_text(day, today=today)


def date_text(day: date, *, today: date) -> str:
    pattern = pgettext("date format", "j M") if day.year == today.year else pgettext("date format", "j M Y")
    return format_date(day, pattern)


def moment_text(metric: Metric | None, local: datetime, *, today: date) -> str:
    """What adds up within a day is shown without its hour."""
    day = day_text(local.date(), today=today)
    return day if metric and metric.adds_up else f"{day} {local:%H:%M}"


def limits_of(selection: Selection) -> list[str]:
    """What narrows it, beside its period and a named context."""
    limits = [_("no meal noted")] if selection.context == "" else []
    limits += [str(_PARTS[selection.part])] if selection.part else []
    return [*limits, _weekdays_text(selection.weekdays)] if selection.weekdays else limits


def _weekdays_text(weekdays: frozenset[int]) -> str:
    if weekdays in _WEEKDAY_SETS:
        return str(_WEEKDAY_SETS[weekdays])
    return _("on %(days)s") % {"days": listed(str(WEEKDAYS_ABBR[weekday]) for weekday in sorted(weekdays))}


def period_text(period: Period | None, *, today: date) -> str:
    if period is None or (period.first is None and period.last >= today):
        return _("all your records")
    if period.first is None:
        return _("up to %(day)s") % {"day": date_text(period.last, today=today)}
    if period.is_one_day:
        return day_text(period.last, today=today)
    return _("%(first)s to %(last)s") % {
        "first": date_text(period.first, today=today),
        "last": day_text(period.last, today=today),
    }
