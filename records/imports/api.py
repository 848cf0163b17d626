from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, serializers, status
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.mixins import PERSON_PARAMETER
from accounts.models import Role
from records.api.base import RecordApi
from records.display import name_of
from records.imports import wording
from records.imports.models import Import
from records.imports.progress import percent_done
from records.imports.selectors import access_import
from records.imports.services import jobs


class TooLargeError(exceptions.APIException):
    status_code = status.HTTP_413_REQUEST_ENTITY_TOO_LARGE
    default_code = "too_large"


class ImportUploadSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(allow_empty_file=True)


class ImportAnswerSerializer(serializers.Serializer[Any]):
    answers = serializers.DictField(child=serializers.CharField(), help_text="An option's value by each field's name.")


class ImportSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    name = serializers.CharField()
    created_at = serializers.DateTimeField()
    status = serializers.CharField(help_text=", ".join(Import.Status.values))
    progress = serializers.SerializerMethodField()
    added = serializers.IntegerField()
    duplicates = serializers.IntegerField()
    skipped = serializers.IntegerField()
    detail = serializers.CharField()
    metrics = serializers.SerializerMethodField()
    reasons = serializers.SerializerMethodField()
    question = serializers.JSONField(allow_null=True)

    def get_progress(self, job: Import) -> int:
        """In percent."""
        return percent_done(job)

    def get_metrics(self, job: Import) -> list[dict[str, Any]]:
        """What was added: `metric`, `label`, `count`, `from` and `to`."""
        return [one | {"label": name_of(one["metric"])} for one in job.metrics]

    def get_reasons(self, job: Import) -> list[dict[str, Any]]:
        """What was skipped: `reason`, `label`, `count` and `examples`."""
        return [*map(wording.described, job.reasons)]


@extend_schema(parameters=[PERSON_PARAMETER])
class ImportListApi(RecordApi):
    parser_classes = [MultiPartParser]

    @extend_schema(responses=ImportSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Newest first."""
        jobs.end_abandoned(self.person.imports.all())
        page = self.paginate_queryset(self.person.imports.order_by("-created_at"))
        return self.get_paginated_response(ImportSerializer(page, many=True).data)

    @extend_schema(request=ImportUploadSerializer, responses={202: ImportSerializer})
    def post(self, request: Request) -> Response:
        """Upload an export or a sheet of up to 4 GB, then poll until it is `done`, `needs_input` or `failed`."""
        person = self.person
        if int(request.META.get("CONTENT_LENGTH") or 0) > jobs.MAX_UPLOAD_BYTES:
            size = {"size": jobs.MAX_UPLOAD_BYTES // 2**30}
            raise TooLargeError(_("A file can hold up to %(size)d GB. Please upload it as a zip.") % size)
        upload = self.read(ImportUploadSerializer, request.data)["file"]
        job = jobs.start_import(actor=self.actor, person=person, upload=upload)
        return Response(ImportSerializer(job).data, status=status.HTTP_202_ACCEPTED)


class ImportApi(RecordApi):
    serializer_class = ImportSerializer

    def get(self, request: Request, import_id: UUID) -> Response:
        job = access_import(self.actor, import_id, role=Role.VIEW)
        # The sweep would see to it, if a worker were left to run it.
        if job.status == Import.Status.RUNNING:
            jobs.end_abandoned(Import.objects.filter(pk=job.pk))
            job.refresh_from_db()
        return Response(ImportSerializer(job).data)


class ImportAnswerApi(RecordApi):
    @extend_schema(request=ImportAnswerSerializer, responses={202: ImportSerializer})
    def post(self, request: Request, import_id: UUID) -> Response:
        """Answer the `question` of an import that `needs_input`, which then runs again."""
        job = access_import(self.actor, import_id, role=Role.MANAGE)
        job = jobs.answer_import(job=job, **self.read(ImportAnswerSerializer, request.data, job.person))
        return Response(ImportSerializer(job).data, status=status.HTTP_202_ACCEPTED)


class ImportUndoApi(RecordApi):
    @extend_schema(request=None, responses=ImportSerializer)
    def post(self, request: Request, import_id: UUID) -> Response:
        """Remove all that an import added, or call off one that is waiting."""
        job = jobs.undo_import(actor=self.actor, job=access_import(self.actor, import_id, role=Role.MANAGE))
        return Response(ImportSerializer(job).data)
