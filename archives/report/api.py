from typing import Any
from uuid import UUID

from csp.constants import SELF
from csp.decorators import csp_replace
from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.mixins import PERSON_PARAMETER, ActorMixin
from accounts.languages import speaking
from accounts.models import Person, User
from accounts.services.audit import audit
from archives.api.downloads import DownloadApi
from archives.models import DoctorQuestion, ReportLink
from archives.report.links import LONGEST_DAYS, access_link, links_of, make_link, open_link, revoke_link
from archives.report.questions import access_question, add_question, questions_of
from language.periods import Period
from records.api.base import RecordApi
from records.api.fields import PeriodQuery

_PDF = {(200, "application/pdf"): OpenApiTypes.BINARY}
# Some browsers show a PDF through a plug-in, which the site's policy would otherwise block.
_shows_a_pdf = method_decorator([never_cache, csp_replace({"object-src": [SELF]})], name="dispatch")


class ReportQuery(PeriodQuery):
    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        attrs = super().validate({"to": self.context["person"].today()} | attrs)
        return attrs | {"period": attrs["selection"].period}


class NewReportLinkSerializer(ReportQuery):
    days = serializers.IntegerField(min_value=1, max_value=LONGEST_DAYS, default=7, help_text="How long it works.")


class ReportLinkSerializer(serializers.ModelSerializer[ReportLink]):
    url = serializers.URLField(required=False, help_text="Given once, when it is made.")
    qr_code = serializers.CharField(required=False, help_text="The same address as a picture, in a data URI.")

    class Meta:
        model = ReportLink
        fields = ["id", "created_at", "expires_at", "last_opened_at", "url", "qr_code"]

    def get_fields(self) -> dict[str, Any]:
        period = {
            "from": serializers.DateField(source="first", allow_null=True),
            "to": serializers.DateField(source="last"),
        }
        return super().get_fields() | period


class DoctorQuestionSerializer(serializers.ModelSerializer[DoctorQuestion]):
    class Meta:
        model = DoctorQuestion
        fields = ["id", "text", "private", "created_at"]
        read_only_fields = ["private", "created_at"]


@_shows_a_pdf
@extend_schema(tags=["report"], parameters=[PERSON_PARAMETER])
class ReportApi(DownloadApi, RecordApi):
    throttle_scope = "reports"

    @extend_schema(parameters=[ReportQuery], responses=_PDF)
    def get(self, request: Request) -> HttpResponse:
        """At most two pages for a doctor. By default it runs from the first record to today."""
        period = self.read(ReportQuery, request.query_params)["period"]
        audit(actor=self.actor, action="report.made", person=self.person)
        return _pdf_response(reader=self.actor, person=self.person, period=period)


@_shows_a_pdf
class SharedReportApi(DownloadApi):
    authentication_classes = ()
    permission_classes = ()
    throttle_scope = "reports"

    @extend_schema(tags=["report"], responses=_PDF)
    def get(self, request: Request, secret: str) -> HttpResponse:
        """What a link opens. It needs no account, and a link that no longer works gives a page that says so."""
        if (link := open_link(secret=secret)) is None:
            return render(request._request, "archives/dead_report_link.html", status=status.HTTP_404_NOT_FOUND)
        with speaking(link.person, language=link.language):
            return _pdf_response(reader=link.made_by, person=link.person, period=Period(link.first, link.last))


@extend_schema(tags=["report"], parameters=[PERSON_PARAMETER])
class ReportLinkListApi(RecordApi):
    @extend_schema(responses=ReportLinkSerializer(many=True))
    def get(self, request: Request) -> Response:
        links = self.paginate_queryset(links_of(actor=self.actor).filter(person=self.person))
        return self.get_paginated_response(ReportLinkSerializer(links, many=True).data)

    @extend_schema(request=NewReportLinkSerializer, responses={201: ReportLinkSerializer})
    def post(self, request: Request) -> Response:
        """Make an address that shows this report to anyone who has it, until it expires or is revoked."""
        import segno

        wanted = self.read(NewReportLinkSerializer, request.data)
        link, secret = make_link(actor=self.actor, person=self.person, period=wanted["period"], days=wanted["days"])
        url = settings.SITE_URL + reverse("report-shared", args=[secret])
        once = {"url": url, "qr_code": segno.make(url).svg_data_uri(omitsize=True)}
        return Response({**ReportLinkSerializer(link).data, **once}, status.HTTP_201_CREATED)


class ReportLinkApi(ActorMixin):
    @extend_schema(tags=["report"], responses={204: None})
    def delete(self, request: Request, link_id: UUID) -> Response:
        revoke_link(actor=self.actor, link=access_link(self.actor, link_id))
        return Response(status=status.HTTP_204_NO_CONTENT)


@extend_schema(tags=["report"], parameters=[PERSON_PARAMETER])
class QuestionListApi(RecordApi):
    @extend_schema(responses=DoctorQuestionSerializer(many=True))
    def get(self, request: Request) -> Response:
        questions = self.paginate_queryset(questions_of(reader=self.actor, person=self.person))
        return self.get_paginated_response(DoctorQuestionSerializer(questions, many=True).data)

    @extend_schema(request=DoctorQuestionSerializer, responses={201: DoctorQuestionSerializer})
    def post(self, request: Request) -> Response:
        text = self.read(DoctorQuestionSerializer, request.data)["text"]
        question = add_question(actor=self.actor, person=self.person, text=text)
        return Response(DoctorQuestionSerializer(question).data, status.HTTP_201_CREATED)


class QuestionApi(ActorMixin):
    @extend_schema(tags=["report"], responses={204: None})
    def delete(self, request: Request, question_id: UUID) -> Response:
        access_question(self.actor, question_id).delete()
        return Response(status=status.HTTP_204_NO_CONTENT)


def _pdf_response(*, reader: User, person: Person, period: Period) -> HttpResponse:
    from archives.report.pdf import report_pdf

    headers = {
        "Content-Disposition": f'inline; filename="health-report-{period.last}.pdf"',
        "X-Robots-Tag": "noindex",
    }
    return HttpResponse(report_pdf(reader=reader, person=person, period=period), "application/pdf", headers=headers)
