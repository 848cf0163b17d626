from collections.abc import AsyncIterator, Iterator
from typing import Any

from asgiref.sync import sync_to_async
from django.contrib import messages
from django.contrib.auth import logout
from django.core.handlers.asgi import ASGIRequest
from django.db import connection
from django.http import StreamingHttpResponse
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
from archives.export.writing import export_chunks


class AccountDeletionSerializer(serializers.Serializer[Any]):
    password = serializers.CharField(max_length=1000, trim_whitespace=False)


@method_decorator(never_cache, name="dispatch")
class ExportApi(DownloadApi, ActorMixin):
    throttle_scope = "exports"

    @extend_schema(tags=["your data"], responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request) -> StreamingHttpResponse:
        """All your data as JSON, CSV and FHIR R4, in a zip that `POST /imports` restores."""
        chunks, name = export_chunks(self.actor), f"healthmate-{self.actor.person.today()}.zip"
        return StreamingHttpResponse(
            _one_by_one(chunks) if isinstance(request._request, ASGIRequest) else chunks,
            content_type="application/zip",
            headers={"Content-Disposition": f'attachment; filename="{name}"'},
        )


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


async def _one_by_one(chunks: Iterator[bytes]) -> AsyncIterator[bytes]:
    """Under ASGI, Django would read a plain iterator to its end first."""

    @sync_to_async
    def take() -> bytes:
        try:
            return next(chunks, b"")
        finally:
            # A slow download must not keep a connection from the pool.
            connection.close()

    while chunk := await take():
        yield chunk
