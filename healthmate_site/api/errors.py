"""Every API error is `{"code", "detail"}`, plus `"fields"` on a 400."""

from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.core.exceptions import ValidationError as DjangoValidationError
from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views import defaults
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions, status
from rest_framework.response import Response
from rest_framework.serializers import as_serializer_error
from rest_framework.views import exception_handler


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, OperationalError):
        detail = _("HealthMate cannot reach its database. Please try again. In an emergency, call for help now.")
        return Response({"code": "unavailable", "detail": detail}, status=status.HTTP_503_SERVICE_UNAVAILABLE)
    if isinstance(error, RequestDataTooBig):
        detail = _("A request can hold up to %(size)d MB.") % {"size": settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20}
        return Response({"code": "too_large", "detail": detail}, status=status.HTTP_413_REQUEST_ENTITY_TOO_LARGE)
    if isinstance(error, DjangoValidationError):
        error = exceptions.ValidationError(as_serializer_error(error))
    elif isinstance(error, Http404):
        error = exceptions.NotFound()

    response = exception_handler(error, context)
    if response is None:
        return None
    if isinstance(error, exceptions.ValidationError):
        fields = {_sendable(name): [*map(_sendable, problems)] for name, problems in _flatten(error.detail)}
        detail = " ".join(_describe(name, problems) for name, problems in list(fields.items())[:3])
        response.data = {"code": "invalid", "detail": detail, "fields": fields}
    else:
        problem = response.data["detail"]
        response.data = {"code": problem.code, "detail": str(problem)}
        if response.status_code == status.HTTP_400_BAD_REQUEST:
            response.data["fields"] = {}
    return response


@csrf_exempt
def unknown_route(request: HttpRequest, path: str) -> JsonResponse:
    return JsonResponse({"code": "not_found", "detail": _("Not found.")}, status=status.HTTP_404_NOT_FOUND)


def server_error(request: HttpRequest) -> HttpResponse:
    if not request.path.startswith("/api/"):
        return defaults.server_error(request)
    detail = _("Something went wrong on our side. Please try again. In an emergency, call for help now.")
    return JsonResponse({"code": "internal", "detail": detail}, status=status.HTTP_500_INTERNAL_SERVER_ERROR)


def _flatten(detail: Any, path: str = "") -> Iterator[tuple[str, list[str]]]:
    """Nested problems get dotted names: the third row's value is `2.value`."""
    if isinstance(detail, list) and all(isinstance(item, str) for item in detail):
        if detail:
            yield path or "non_field_errors", [str(item) for item in detail]
    elif isinstance(detail, str):
        yield path, [detail]
    else:
        for key, inner in detail.items() if isinstance(detail, dict) else enumerate(detail):
            yield from _flatten(inner, f"{path}.{key}" if path else str(key))


def _sendable(text: str) -> str:
    """A problem may quote the input, and half a surrogate pair has no UTF-8."""
    return text.encode(errors="backslashreplace").decode()


def _describe(name: str, problems: list[str]) -> str:
    return problems[0] if name == "non_field_errors" else f"{name}: {problems[0]}"
