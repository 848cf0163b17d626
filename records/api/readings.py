from dataclasses import asdict
from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.mixins import PERSON_PARAMETER
from accounts.models import Role
from language.periods import Period
from records.api.base import RecordApi
from records.api.fields import ReadingQuery, unit_named
from records.api.serializers import (
    NewReadingSerializer,
    ReadingChangeSerializer,
    ReadingSerializer,
    RecordedSerializer,
    describe_readings,
    stored_unless_unchanged,
)
from records.danger import alert_for
from records.figures import figure_of
from records.metrics import Metric
from records.selectors import ONE_ROW_PER_PAIR, access_reading, latest_readings, readings_of
from records.series import Selection
from records.services.readings import delete_reading, edit_reading, record_readings
from records.spreadsheet import readings_as_csv
from records.statistics import Stat

MAX_ROWS = 10_000


@extend_schema(parameters=[PERSON_PARAMETER])
class ReadingListApi(RecordApi):
    @extend_schema(parameters=[ReadingQuery], responses=ReadingSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Newest first. `metric=blood_pressure` gives one row for each pair."""
        query = self.read(ReadingQuery, request.query_params)
        readings = readings_of(person=self.person, subject=query.get("metric", ""), selection=query["selection"])
        page = self.paginate_queryset(readings.prefetch_related("partner")) or []
        return self.get_paginated_response(describe_readings(page, person=self.person))

    @extend_schema(request=NewReadingSerializer, responses={201: RecordedSerializer})
    def post(self, request: Request) -> Response:
        """Store one reading, or a list of up to 10,000: all or none. A list's rows come back under `results`."""
        person, is_list = self.person, isinstance(request.data, list)
        if is_list and not 0 < len(request.data) <= MAX_ROWS:
            raise serializers.ValidationError(_("A list holds from 1 to %(count)d readings.") % {"count": MAX_ROWS})
        submitted = self.read(NewReadingSerializer, request.data, many=is_list)
        readings = record_readings(actor=self.actor, person=person, readings=submitted if is_list else [submitted])
        rows = describe_readings(readings, person=person)
        alert = alert_for([half for reading in readings for half in reading.with_partner], person=person)
        body = {"results": rows, "next": None} if is_list else rows[0]
        return Response(body | asdict(alert), status=status.HTTP_201_CREATED)


class ReadingApi(RecordApi):
    serializer_class = ReadingSerializer

    def get(self, request: Request, reading_id: UUID) -> Response:
        reading = access_reading(self.actor, reading_id, role=Role.VIEW)
        return Response(describe_readings([reading], person=reading.person)[0])

    @extend_schema(request=ReadingChangeSerializer, responses=RecordedSerializer)
    def patch(self, request: Request, reading_id: UUID) -> Response:
        """Change the fields given. Both halves of a blood pressure move together."""
        reading = access_reading(self.actor, reading_id, role=Role.MANAGE)
        person, partner = reading.person, reading.partner
        changes = self.read(ReadingChangeSerializer, request.data, person)
        unit = unit_named(changes.get("unit"), Metric(reading.metric))
        reading = edit_reading(
            actor=self.actor,
            reading=reading,
            value=stored_unless_unchanged(changes.get("value"), unit, reading.value),
            partner_value=stored_unless_unchanged(
                changes.get("partner_value"), unit, partner.value if partner else None
            ),
            at=changes.get("at"),
            **{name: changes[name] or "" for name in ("context", "note") if name in changes},
        )
        alert = alert_for(reading.with_partner, person=person)
        return Response(describe_readings([reading], person=person)[0] | asdict(alert))

    def delete(self, request: Request, reading_id: UUID) -> Response:
        """Delete a reading, or both halves of a blood pressure."""
        delete_reading(actor=self.actor, reading=access_reading(self.actor, reading_id, role=Role.MANAGE))
        return Response(status=status.HTTP_204_NO_CONTENT)


class LatestReadingsApi(RecordApi):
    @extend_schema(parameters=[PERSON_PARAMETER], responses=ReadingSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The newest reading of each kind. One that adds up also has its day's `total`, as a figure."""
        person = self.person
        rows = describe_readings(latest_readings(person=person), person=person)
        for row in rows:
            day = Selection(period=Period(row["date"], row["date"]))
            metric = row["metric"]
            total = figure_of(person=person, metric=metric, stat=Stat.SUM, selection=day) if metric.adds_up else None
            row["total"] = total and total.as_json(person)
        return Response({"results": rows, "next": None})


class ReadingCsvApi(RecordApi):
    @extend_schema(parameters=[PERSON_PARAMETER, ReadingQuery], responses={(200, "text/csv"): str})
    def get(self, request: Request) -> HttpResponse:
        """The readings as a spreadsheet, oldest first, in the person's language and units."""
        query = self.read(ReadingQuery, request.query_params)
        subject, selection = query.get("metric", ""), query["selection"]
        readings = readings_of(person=self.person, subject=subject, selection=selection)
        sheet = readings_as_csv(
            (readings if subject else readings.filter(ONE_ROW_PER_PAIR)).reverse(), person=self.person
        )
        disposition = f'attachment; filename="healthmate-{subject or "readings"}.csv"'
        return HttpResponse(sheet, content_type="text/csv; charset=utf-8", headers={"Content-Disposition": disposition})
