"""What no record may hold, with the reason in words that a person can act on."""

from datetime import datetime, timedelta
from decimal import Decimal

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Person
from records.display import amount_text, name_of, shown_unit
from records.metrics import Metric
from records.models import MAX_NOTE_CHARS

EARLIEST_YEAR = 1900
# A device's clock may run a little ahead of ours.
_CLOCK_SKEW = timedelta(minutes=5)


def possible_range_text(metric: Metric, person: Person) -> str:
    unit = shown_unit(metric, person)
    return _("%(name)s must be between %(lowest)s and %(highest)s.") % {
        "name": name_of(metric),
        "lowest": amount_text(metric, [metric.lowest], unit),
        "highest": amount_text(metric, [metric.highest], unit),
    }


def check_value(metric: Metric, value: Decimal, *, person: Person, field: str = "value") -> None:
    if not metric.is_possible(value):
        raise ValidationError({field: possible_range_text(metric, person)})


def check_pressure(systolic: Decimal, diastolic: Decimal, *, field: str = "value") -> None:
    if systolic <= diastolic:
        raise ValidationError({field: _("The systolic (upper) pressure must be higher than the diastolic.")})


def check_time(at: datetime, *, person: Person) -> None:
    if at.year < EARLIEST_YEAR:
        raise ValidationError({"at": _("That date is too long ago. Please check the year.")})
    now = person.now()
    if at > now + _CLOCK_SKEW and (at.year > now.year + 1 or at.astimezone(person.zone).date() > now.date()):
        raise ValidationError({"at": _("That date is in the future.")})


def check_note(note: str, *, field: str = "note") -> None:
    if len(note) > MAX_NOTE_CHARS:
        raise ValidationError({field: _("Please keep this to %(count)d characters.") % {"count": MAX_NOTE_CHARS}})
