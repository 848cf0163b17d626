"""What a phone automation sends: one flat object, since that is all that such an app builds easily."""

import re
from dataclasses import asdict
from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.mixins import PERSON_PARAMETER
from records.api.base import RecordApi
from records.api.fields import DayField, NumberField, unit_named
from records.api.serializers import ReadingSerializer, describe_readings
from records.danger import alert_for
from records.metrics import BLOOD_PRESSURE, Metric
from records.services.checks import possible_range_text
from records.services.days import record_day
from records.units import to_stored

_DAYS_AGO = {"today": 0, "yesterday": 1}
_DAY = OpenApiParameter("day", str, "path", description="`today`, `yesterday` or a date.")
_EXAMPLE = OpenApiExample("A watch's day", {"steps": 8412, "sleep": "7.5 h"}, request_only=True)
_WITH_UNIT = re.compile(r"([\d.,]{1,20}) ?([^\d.,].{0,20})")


@extend_schema_field({"oneOf": [{"type": "number", "nullable": True}, {"type": "string"}]})
class AmountField(NumberField):
    """A number, or text that may end in a unit. None for the blank or 0 of a day when the device was not worn."""

    def to_internal_value(self, data: Any) -> Any:
        metric, spelling = Metric(self.field_name or ""), None
        if isinstance(data, str):
            if not (data := data.strip()):
                return None
            if both := _WITH_UNIT.fullmatch(data):
                data, spelling = both.groups()
        if (number := super().to_internal_value(data)) == 0 and metric is not Metric.PAIN:
            return None
        value = to_stored(number, unit_named(spelling, metric))
        if not metric.is_possible(value):
            raise serializers.ValidationError(possible_range_text(metric, self.context["person"]))
        return value


class DeviceDaySerializer(serializers.Serializer[Any]):
    def get_fields(self) -> dict[str, Any]:
        # A blood pressure is a pair with a time of its own.
        metrics = [metric for metric in Metric if metric not in BLOOD_PRESSURE]
        return {str(metric): AmountField(required=False, allow_null=True) for metric in metrics}

    def validate(self, attrs: dict[str, Any]) -> dict[Metric, Decimal]:
        # Nobody watches an automation, so a misspelt name must fail on the day when it is set up.
        if not self.initial_data or self.initial_data.keys() - self.fields.keys():
            raise serializers.ValidationError(_("Use one of: %(names)s.") % {"names": ", ".join(self.fields)})
        return {Metric(name): value for name, value in attrs.items() if value is not None}


class RecordedDaySerializer(serializers.Serializer[Any]):
    results = ReadingSerializer(many=True)
    next = serializers.URLField(allow_null=True)
    triage = serializers.CharField()
    advice = serializers.CharField(allow_null=True, help_text="Markdown, to be shown at once.")
    calls = serializers.ListField(child=serializers.DictField())


class ReadingDayApi(RecordApi):
    @extend_schema(
        parameters=[PERSON_PARAMETER, _DAY],
        request=DeviceDaySerializer,
        responses=RecordedDaySerializer,
        examples=[_EXAMPLE],
    )
    def put(self, request: Request, day: str) -> Response:
        """A device's figures for a day, by metric. Sending the day again replaces them."""
        person, values = self.person, self.read(DeviceDaySerializer, request.data)
        readings = record_day(actor=self.actor, person=person, day=self._date(day), values=values)
        rows = describe_readings(readings, person=person)
        return Response({"results": rows, "next": None} | asdict(alert_for(readings, person=person)))

    def _date(self, day: str) -> date:
        if day in _DAYS_AGO:
            return self.person.today() - timedelta(days=_DAYS_AGO[day])
        return DayField().to_internal_value(day)
