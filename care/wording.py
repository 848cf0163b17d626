"""Schedules, moments and medicines in words."""

import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time
from decimal import Decimal

from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.languages import active_language
from accounts.models import Person
from care.models import Dose, Medicine, Reminder
from care.models.medicines import MAX_LINE_CHARS
from care.models.reminders import Anchor
from care.recurrence import Repeat, Schedule
from care.selectors.medicines import days_of_stock
from records.display import date_text, day_text, joined, listed

_TAKE = re.compile(r"^(?:take (?:my |the )?|(?:吃|服用)(?![药完了]))(?=\w\w)", re.IGNORECASE)


def series(items: Iterable[object]) -> str:
    return ("、" if active_language() == "zh" else ", ").join(map(str, items))


def clock_text(clock: time | datetime) -> str:
    return f"{clock:%H:%M}"


def amount_text(amount: Decimal, unit: str = "") -> str:
    return f"{amount.normalize():f} {unit}".strip()


def moment_text(at: datetime, person: Person) -> str:
    """On the person's own clock: "tomorrow 08:00"."""
    local, today = at.astimezone(person.zone), person.today()
    return f"{_day_ahead(local.date(), today)} {clock_text(local)}"


def schedule_text(schedule: Schedule, *, today: date, anchors: Sequence[str] = ()) -> str:
    """Such as "every day at 08:00, 20:00"."""
    times = [clock_text(clock) for clock in schedule.times]
    if len(anchors) == len(times):
        times = [f"{clock} ({Anchor(anchor).label})" for clock, anchor in zip(times, anchors, strict=True)]
    if schedule.repeat is Repeat.INTERVAL:
        text = _interval_text(schedule.every)
    else:
        text = _("%(days)s at %(times)s") % {"days": _days_text(schedule, today), "times": series(times)}
    if schedule.until and schedule.repeat is not Repeat.ONCE:
        return _("%(schedule)s, until %(day)s") % {"schedule": text, "day": date_text(schedule.until, today=today)}
    return text


def reminder_schedule_text(reminder: Reminder) -> str:
    """It names the clock whenever that is not the person's own."""
    text = schedule_text(reminder.schedule, today=reminder.person.today(), anchors=reminder.anchors)
    if reminder.timezone == reminder.person.timezone or reminder.repeat == Repeat.INTERVAL:
        return text
    return _("%(schedule)s, %(zone)s time") % {"schedule": text, "zone": reminder.timezone}


def medicine_title(medicine: Medicine) -> str:
    return f"{medicine.name} {medicine.strength}".strip()[:MAX_LINE_CHARS]


def medicine_summary(medicine: Medicine, reminders: Iterable[Reminder] = ()) -> str:
    """Its reminders stand in for directions, where it has none."""
    details = [
        amount_text(medicine.amount, medicine.unit) if medicine.amount else "",
        medicine.directions,
        _("dose varies") if medicine.dose_varies else "",
        _("as needed") if medicine.as_needed and not medicine.directions else "",
        _("for %(purpose)s") % {"purpose": medicine.purpose} if medicine.purpose else "",
    ]
    parts = [medicine.as_typed] if medicine.as_typed else [medicine_title(medicine), *details]
    if not medicine.directions:
        today = medicine.person.today()
        repeating = [reminder for reminder in reminders if reminder.repeat != Repeat.ONCE]
        parts += [schedule_text(reminder.schedule, today=today, anchors=reminder.anchors) for reminder in repeating]
    return listed(filter(None, parts))[:MAX_LINE_CHARS]


def stock_text(medicine: Medicine) -> str:
    days = days_of_stock(medicine)
    words = {"name": medicine.name, "left": amount_text(medicine.stock or Decimal(0), medicine.unit), "days": days}
    if not days:
        return _("%(name)s: %(left)s left.") % words
    return (
        ngettext("%(name)s: %(left)s left, about %(days)d day.", "%(name)s: %(left)s left, about %(days)d days.", days)
        % words
    )


def dose_text(dose: Dose) -> str:
    """A reminder called "Take my aspirin" gives "Taken: aspirin"."""
    name = _TAKE.sub("", dose.title) if dose.medicine_id else dose.title
    return f"{name} ({moment_text(dose.due_at, dose.person)})"


def bullets(heading: str, lines: Iterable[str], *, numbered: bool = False) -> str:
    items = (f"{f'{number}.' if numbered else '-'} {line}" for number, line in enumerate(lines, start=1))
    return f"{heading}\n\n" + "\n".join(items)


def _day_ahead(day: date, today: date) -> str:
    if (day - today).days == 1:
        return _("tomorrow")
    return (
        day_text(day, today=today)
        if day <= today
        else _("%(weekday)s %(date)s") % {"weekday": _weekday(day.weekday()), "date": date_text(day, today=today)}
    )


def _weekday(number: int) -> str:
    return str(WEEKDAYS_ABBR[number]).replace("星期", "周")


def _days_text(schedule: Schedule, today: date) -> str:
    count = schedule.every
    match schedule.repeat:
        case Repeat.DAILY:
            return _("every day") if count == 1 else _("every %(count)d days") % {"count": count}
        case Repeat.WEEKLY:
            words = {"count": count, "days": series(_weekday(day) for day in sorted(schedule.weekdays))}
            return (_("every %(days)s") if count == 1 else _("every %(count)d weeks on %(days)s")) % words
        case Repeat.MONTHLY:
            words = {"count": count, "days": series(schedule.monthdays)}
            return (
                _("day %(days)s of every month") if count == 1 else _("day %(days)s of every %(count)d months")
            ) % words
    return _day_ahead(schedule.start, today)


def _interval_text(minutes: int) -> str:
    if minutes % 60:
        return _("every %(count)d minutes") % {"count": minutes}
    return ngettext("every %(count)d hour", "every %(count)d hours", minutes // 60) % {"count": minutes // 60}


def forgotten_dose_text(doses: Sequence[Dose]) -> str:
    """Nothing is marked: an unmarked dose counts as missed, and may still be taken."""
    advice = _(
        "That happens to everyone. Do not take a double dose to make up for it. "
        "The leaflet or a pharmacist can say whether to take it late."
    )
    missed = series(dose_text(dose) for dose in doses if dose.state == Dose.State.DUE)
    return joined(
        [advice, missed and _("Until it is marked as taken, this counts as missed: %(doses)s.") % {"doses": missed}]
    )
