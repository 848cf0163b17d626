"""Values, dates and names as people and devices really send them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any

from django.utils.dateparse import parse_date, parse_datetime
from django.utils.translation import gettext as _
from rest_framework import serializers

from language.clock import DayPart
from language.numbers import number_at
from language.periods import Period
from language.script import fold
from records.metrics import Context, Metric
from records.series import NO_CONTEXT, Selection
from records.services.checks import EARLIEST_YEAR
from records.subjects import PRESSURE
from records.units import Unit, UnknownUnitError, parse_unit, units_for

_LARGEST = 10**9
_LONGEST_TEXT = 60
_LATEST_YEAR = 2999
_YEAR_FIRST = re.compile(r"^(\d{4}) ?[-/.年] ?(\d{1,2}) ?[-/.月] ?(\d{1,2})[日号]? *")


class NumberField(serializers.FloatField):
    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, str):
            text = fold(data[:_LONGEST_TEXT]).strip()
            number = number_at(text, 0) if text else None
            data = number.value if number and number.end == len(text) else None
        if isinstance(data, bool) or not isinstance(data, int | float | Decimal) or not -_LARGEST < data < _LARGEST:
            raise serializers.ValidationError(_("Give a number, such as 72 or 36.5."))
        return Decimal(str(data))


class NameField(serializers.ChoiceField):
    def __init__(self, names: Iterable[str], **kwargs: Any) -> None:
        super().__init__([str(name) for name in names], **kwargs)

    def to_internal_value(self, data: Any) -> Any:
        name = re.sub("[ -]", "_", str(data).strip().lower())
        if name not in self.choices and not (self.allow_blank and not name):
            raise serializers.ValidationError(_("Use one of: %(names)s.") % {"names": ", ".join(self.choices)})
        return name


def _iso(data: Any) -> str:
    text = fold(str(data)[:_LONGEST_TEXT]).strip().upper()
    dated = _YEAR_FIRST.sub(lambda match: f"{match[1]}-{match[2]:0>2}-{match[3]:0>2} ", text)
    return dated.replace(" T", "T").strip()


class DayField(serializers.DateField):
    def to_internal_value(self, data: Any) -> date:
        with suppress(ValueError):
            if (day := parse_date(_iso(data))) and EARLIEST_YEAR <= day.year <= _LATEST_YEAR:
                return day
        raise serializers.ValidationError(_("Give a date with the year first, such as 2026-05-06."))


class MomentField(serializers.DateTimeField):
    """Without an offset, a time on the person's own clock. A bare date is its noon, or now if that is sooner."""

    def to_internal_value(self, data: Any) -> datetime:
        person, text = self.context["person"], _iso(data)
        with suppress(ValueError):
            if day := parse_date(text):
                noon = datetime.combine(day, time(12), person.zone)
                return min(noon, person.now()) if day == person.today() else noon
            if moment := parse_datetime(text):
                return moment if moment.tzinfo else moment.replace(tzinfo=person.zone)
        raise serializers.ValidationError(_("Give a date and time with the year first, such as 2026-05-06 07:30."))


def unit_named(spelling: str | None, metric: Metric) -> Unit:
    try:
        return parse_unit(spelling, stored_as=metric.unit) if spelling else metric.unit
    except UnknownUnitError:
        problem = _("That is not a unit for this measurement. Use one of: %(names)s.")
        raise serializers.ValidationError({"unit": problem % {"names": ", ".join(units_for(metric.unit))}}) from None


def unit_field() -> serializers.CharField:
    help_text = "By default, the stored unit."
    return serializers.CharField(required=False, allow_blank=True, allow_null=True, max_length=40, help_text=help_text)


class PeriodQuery(serializers.Serializer[Any]):
    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {"from": DayField(required=False), "to": DayField(required=False)}

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        first, last = attrs.get("from"), attrs.get("to")
        if first and last and first > last:
            raise serializers.ValidationError({"from": _("The first date is after the last.")})
        period = Period(first, last or self.context["person"].today()) if first or last else None
        part = DayPart(attrs["part"]) if attrs.get("part") else None
        context = "" if attrs.get("context") == NO_CONTEXT else attrs.get("context") or None
        weekdays = frozenset(map(int, attrs.get("weekdays", ""))) or None
        return attrs | {"selection": Selection(period=period, context=context, part=part, weekdays=weekdays)}


class ReadingQuery(PeriodQuery):
    metric = NameField([*Metric, PRESSURE], required=False, allow_blank=True)
    part = NameField(DayPart, required=False, allow_blank=True, help_text="Only readings from this part of the day.")
    weekdays = serializers.RegexField(
        r"^[0-6]{1,7}$", required=False, allow_blank=True, help_text="Only these days, with 0 for Monday: `56`."
    )

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {"context": NameField([*Context, NO_CONTEXT], required=False, allow_blank=True)}
