from collections.abc import AsyncIterator
from tempfile import TemporaryFile
from typing import IO, Any

from asgiref.sync import sync_to_async
from django.contrib import messages
from django.contrib.auth import logout
from django.core.handlers.asgi import ASGIRequest
from django.db import connection
from django.http import FileResponse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.mixins import ActorMixin
from archives.api.downloads import DownloadApi
from archives.export.deletion import delete_account
from archives.export.writing import write_export

_CHUNK_BYTES = 2**18


class AccountDeletionSerializer(serializers.Serializer[Any]):
    password = serializers.CharField(max_length=1000, trim_whitespace=False)


@method_decorator(never_cache, name="dispatch")
class ExportApi(DownloadApi, ActorMixin):
    throttle_scope = "exports"

    @extend_schema(tags=["your data"], responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request) -> FileResponse:
        """All your data as JSON, CSV and FHIR R4, in a zip that `POST /imports` restores."""
        # Written out first, so that a failure is an error and not half a zip. The response closes the file.
        file = TemporaryFile()  # noqa: SIM115
        write_export(user=self.actor, output=file)
        file.seek(0)
        response = FileResponse(file, as_attachment=True, filename=f"healthmate-{self.actor.person.today()}.zip")
        if isinstance(request._request, ASGIRequest):
            # Under ASGI, Django would read a plain file into memory whole. A slow download needs no database either.
            response.streaming_content = _chunks(file)
            connection.close()
        return response


class AccountDeletionApi(ActorMixin):
    throttle_scope = "deletions"

    @extend_schema(tags=["your data"], request=AccountDeletionSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Delete your account and all that it holds, with the records that only you keep. It cannot be undone."""
        submitted = AccountDeletionSerializer(data=request.data)
        submitted.is_valid(raise_exception=True)
        delete_account(user=self.actor, password=submitted.validated_data["password"])
        if request.auth is None:
            logout(request._request)
            messages.success(request._request, _("Your account and its data have been deleted."))
        return Response(status=status.HTTP_204_NO_CONTENT)


async def _chunks(file: IO[bytes]) -> AsyncIterator[bytes]:
    while chunk := await sync_to_async(file.read)(_CHUNK_BYTES):
        yield chunk
