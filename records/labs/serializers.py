from dataclasses import asdict
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.urls import reverse
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from records.labs import limits
from records.labs.models import LabReport, LabResult
from records.labs.reading.rows import Row
from records.labs.reading.units import plain
from records.labs.reading.values import has_unclear_comma


class LabRowSerializer(serializers.ModelSerializer[LabResult]):
    class Meta:
        model = LabResult
        fields = ["name", "value", "unit", "range", "flag"]

    def validate_value(self, value: str) -> str:
        if has_unclear_comma(plain(value)):
            problem = _("The comma in “%(value)s” could be a decimal point. Please use a point, or leave it out.")
            raise serializers.ValidationError(problem % {"value": value})
        return value


class LabSubmissionSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(required=False, help_text="A PDF, JPEG, PNG or WebP file.")
    text = serializers.CharField(required=False, max_length=limits.MAX_TEXT_CHARS)

    def validate_file(self, file: UploadedFile) -> UploadedFile:
        if (file.size or 0) > limits.MAX_UPLOAD_MB * 2**20:
            raise serializers.ValidationError(
                _("A lab report can be up to %(size)d MB.") % {"size": limits.MAX_UPLOAD_MB}
            )
        return file

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if len(attrs) != 1:
            raise serializers.ValidationError(_("Send either a file or the report's text."))
        return attrs


class LabConfirmationSerializer(serializers.Serializer[Any]):
    date = serializers.DateField(help_text="When the sample was taken.")
    rows = serializers.ListField(child=LabRowSerializer(), min_length=1, max_length=limits.MAX_ROWS)

    def validate_rows(self, rows: list[dict[str, str]]) -> list[Row]:
        return [Row(**row) for row in rows]


class LabReportSummarySerializer(serializers.ModelSerializer[LabReport]):
    problem = serializers.SerializerMethodField(help_text="Why it could not be read, fit to show.")
    row_count = serializers.SerializerMethodField()

    class Meta:
        model = LabReport
        fields = ["id", "state", "problem", "date", "created_at", "row_count"]

    def get_problem(self, report: LabReport) -> str:
        problems = {
            "unknown_kind": _("This file cannot be opened. Please use a PDF, or a photo in JPEG, PNG or WebP."),
            "locked": _("This PDF has a password. Please save a copy without one, or take a screenshot."),
            "too_many_pages": _("A lab report can have up to %(pages)d pages.") % {"pages": limits.MAX_PAGES},
            "too_many_pixels": _("A photo can have up to %(size)d megapixels.") % {"size": limits.MAX_MEGAPIXELS},
            "too_hard": _("This file was too much to read. Please try a screenshot of each page, or paste its text."),
            "interrupted": _("Reading was interrupted on our side. Please add the report again."),
        }
        return problems.get(report.problem, "")

    def get_row_count(self, report: LabReport) -> int:
        return len(report.draft.get("rows") or report.results.all())


class LabReportSerializer(LabReportSummarySerializer):
    rows = serializers.SerializerMethodField()
    rows_left_out = serializers.IntegerField(source="draft.rows_left_out", default=0)
    possible_dates = serializers.ListField(
        source="draft.possible_dates",
        default=list,
        child=serializers.DateField(),
        help_text="If day and month are unclear.",
    )
    pages = serializers.SerializerMethodField(help_text="Where the pictures of the original are.")

    class Meta(LabReportSummarySerializer.Meta):
        fields = [*LabReportSummarySerializer.Meta.fields, "rows", "rows_left_out", "possible_dates", "pages", "text"]

    @extend_schema_field(LabRowSerializer(many=True))
    def get_rows(self, report: LabReport) -> Any:
        return report.draft.get("rows") or LabRowSerializer(report.results.all(), many=True).data

    def get_pages(self, report: LabReport) -> list[str]:
        return [reverse("lab-page", args=[report.pk, page.number]) for page in report.pages.all()]


class LabHistorySerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    name = serializers.CharField(source="latest.name")
    about = serializers.CharField(help_text="What the test measures, if it is a common one.")
    results = serializers.SerializerMethodField(help_text="Oldest first, each as its report gave it.")
    chart = serializers.DictField(allow_null=True, help_text="In the shape of /chart, from two numbers on.")

    def get_results(self, history: Any) -> list[dict[str, Any]]:
        return [asdict(result) for result in history.results]
