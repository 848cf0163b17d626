from typing import Any, cast

from django import db
from django.contrib.auth.base_user import AbstractBaseUser
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView
from rest_framework.viewsets import ModelViewSet

from inference.endpoints import Endpoint, endpoint_of
from inference.errors import ProviderError
from inference.models import Connection
from inference.probes import list_models, try_endpoint
from inference.providers import PRESETS
from inference.selectors import access_connection, allowed_hosts, connections_of, model_status
from inference.serializers import (
    ConnectionChoiceSerializer,
    ConnectionSerializer,
    DraftSerializer,
    ModelNamesSerializer,
    ModelStatusSerializer,
    PresetsSerializer,
    TrialSerializer,
)
from inference.services import choose_connection, revise_connection, save_connection


@extend_schema(tags=["models"])
class ConnectionApi(ModelViewSet[Connection]):
    """The user's own models. A new one is put to use unless `is_active` is false."""

    queryset = Connection.objects.none()  # Tells the schema the type of the id.
    serializer_class = ConnectionSerializer
    lookup_value_converter = "uuid"
    throttle_scope: str | None = None

    @property
    def user(self) -> AbstractBaseUser:
        return cast(AbstractBaseUser, self.request.user)

    def get_queryset(self) -> QuerySet[Connection]:
        return connections_of(user=self.user)

    def get_object(self) -> Connection:
        return access_connection(self.user, self.kwargs["pk"])

    def perform_create(self, serializer: serializers.BaseSerializer[Connection]) -> None:
        connection = Connection(owner_id=self.user.pk, is_active=True)
        serializer.instance = save_connection(connection, **serializer.validated_data)

    def perform_update(self, serializer: serializers.BaseSerializer[Connection]) -> None:
        save_connection(cast(Connection, serializer.instance), **serializer.validated_data)

    @extend_schema(responses=PresetsSerializer)
    @action(detail=False)
    def presets(self, request: Request) -> Response:
        """What to suggest for each kind of provider."""
        return Response(PresetsSerializer({"results": PRESETS.values(), "next": None}).data)

    @extend_schema(request=ConnectionChoiceSerializer, responses=ModelStatusSerializer)
    @action(detail=False, methods=["put"])
    def active(self, request: Request) -> Response:
        """Choose the model that answers from now on."""
        chosen = self._submitted(ConnectionChoiceSerializer)["connection"]
        choose_connection(user=self.user, connection=chosen and access_connection(self.user, chosen))
        return Response(ModelStatusSerializer(model_status(user=self.user)).data)

    @extend_schema(request=DraftSerializer, responses=ModelNamesSerializer)
    @action(detail=False, methods=["post"], throttle_scope="connections")
    def models(self, request: Request) -> Response:
        """Ask a provider for its models, saving nothing. The provider's failure is a 503."""
        try:
            return Response({"results": list_models(self._drafted_endpoint()), "next": None})
        except ProviderError as error:
            return Response({"code": error.code, "detail": error.detail}, status.HTTP_503_SERVICE_UNAVAILABLE)

    @extend_schema(request=DraftSerializer, responses=TrialSerializer)
    @action(detail=False, methods=["post"], throttle_scope="connections")
    def test(self, request: Request) -> Response:
        """Ask the model for one tool call, sending no health data and saving nothing. A failed test is a 200."""
        endpoint = self._drafted_endpoint()
        if not endpoint.model:
            raise serializers.ValidationError({"model": [_("Choose a model.")]})
        return Response(TrialSerializer(try_endpoint(endpoint)).data)

    def _submitted(self, serializer_class: type[serializers.BaseSerializer[Any]]) -> dict[str, Any]:
        serializer = serializer_class(data=self.request.data)
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)

    def _drafted_endpoint(self) -> Endpoint:
        changes = self._submitted(DraftSerializer)
        saved = changes.pop("connection", None)
        draft = access_connection(self.user, saved) if saved else Connection(owner_id=self.user.pk)
        revise_connection(draft, **changes)
        endpoint = endpoint_of(draft, allowed_hosts=allowed_hosts())
        if not db.connection.in_atomic_block:
            db.connection.close()  # Back to the pool, before the wait for the provider.
        return endpoint


class ModelStatusApi(APIView):
    @extend_schema(tags=["models"], responses=ModelStatusSerializer)
    def get(self, request: Request) -> Response:
        """Which model answers the user now, where their words go, and how far the local model has come."""
        return Response(ModelStatusSerializer(model_status(user=cast(AbstractBaseUser, request.user))).data)
