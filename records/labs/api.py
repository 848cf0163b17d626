from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import status
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.throttling import BaseThrottle

from accounts.api.mixins import PERSON_PARAMETER
from accounts.models import Role
from records.api.base import RecordApi
from records.labs.histories import histories_of
from records.labs.selectors import access_report
from records.labs.serializers import (
    LabConfirmationSerializer,
    LabHistorySerializer,
    LabReportSerializer,
    LabReportSummarySerializer,
    LabSubmissionSerializer,
)
from records.labs.services import confirm_report, delete_report, submit_file, submit_text


@extend_schema(parameters=[PERSON_PARAMETER])
class LabReportListApi(RecordApi):
    parser_classes = [*RecordApi.parser_classes, MultiPartParser]

    def get_throttles(self) -> list[BaseThrottle]:
        self.throttle_scope = "lab_reports" if self.request.method == "POST" else None
        return super().get_throttles()

    @extend_schema(responses=LabReportSummarySerializer(many=True))
    def get(self, request: Request) -> Response:
        """Lab reports, the latest added first."""
        page = self.paginate_queryset(self.person.lab_reports.prefetch_related("results").order_by("-created_at"))
        return self.get_paginated_response(LabReportSummarySerializer(page, many=True).data)

    @extend_schema(request=LabSubmissionSerializer, responses={201: LabReportSerializer})
    def post(self, request: Request) -> Response:
        """Have a file or a text read. It becomes a draft; no result is saved until that is confirmed."""
        submitted = self.read(LabSubmissionSerializer, request.data)
        submit = submit_file if "file" in submitted else submit_text
        return Response(LabReportSerializer(submit(person=self.person, **submitted)).data, status.HTTP_201_CREATED)


class LabReportApi(RecordApi):
    serializer_class = LabReportSerializer

    def get(self, request: Request, report_id: UUID) -> Response:
        """A report with its rows."""
        return Response(LabReportSerializer(access_report(self.actor, report_id, role=Role.VIEW)).data)

    @extend_schema(request=LabConfirmationSerializer)
    def put(self, request: Request, report_id: UUID) -> Response:
        """Confirm a draft, or correct a confirmed report. These rows become its results."""
        report = access_report(self.actor, report_id, role=Role.MANAGE)
        submitted = self.read(LabConfirmationSerializer, request.data, report.person)
        return Response(LabReportSerializer(confirm_report(report=report, **submitted)).data)

    def delete(self, request: Request, report_id: UUID) -> Response:
        """Remove a report, its results and its original."""
        delete_report(report=access_report(self.actor, report_id, role=Role.MANAGE))
        return Response(status=status.HTTP_204_NO_CONTENT)


class LabPageApi(RecordApi):
    @extend_schema(responses={(200, "image/jpeg"): OpenApiTypes.BINARY})
    def get(self, request: Request, report_id: UUID, number: int) -> HttpResponse:
        """A picture of one page of the original."""
        page = get_object_or_404(access_report(self.actor, report_id, role=Role.VIEW).pages, number=number)
        with page.image.open("rb") as file:
            picture = file.read()
        return HttpResponse(picture, content_type="image/jpeg", headers={"Cache-Control": "private, no-store"})


@extend_schema(parameters=[PERSON_PARAMETER])
class LabHistoryListApi(RecordApi):
    @extend_schema(responses=inline_serializer("LabHistories", {"results": LabHistorySerializer(many=True)}))
    def get(self, request: Request) -> Response:
        """Every test that has a confirmed result, with its history."""
        return Response({"results": LabHistorySerializer(histories_of(self.person), many=True).data})
