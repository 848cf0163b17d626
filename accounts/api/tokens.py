from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.mixins import ActorMixin
from accounts.models import Token
from accounts.selectors import access_token
from accounts.tokens import create_token, revoke_token


class TokenSerializer(serializers.ModelSerializer[Token]):
    class Meta:
        model = Token
        fields = ["id", "name", "scope", "created_at", "last_used_at"]


class NewTokenSerializer(TokenSerializer):
    token = serializers.CharField(read_only=True)

    class Meta(TokenSerializer.Meta):
        fields = [*TokenSerializer.Meta.fields, "token"]


class TokenListApi(ActorMixin, ListAPIView[Token]):
    """Your tokens, newest first, without their secrets."""

    serializer_class = TokenSerializer

    def get_queryset(self) -> QuerySet[Token]:
        return self.actor.tokens.all()

    @extend_schema(responses={201: NewTokenSerializer})
    def post(self, request: Request) -> Response:
        """Make a token. Its secret is shown in this answer only."""
        submitted = TokenSerializer(data=request.data)
        submitted.is_valid(raise_exception=True)
        token, raw = create_token(user=self.actor, **submitted.validated_data)
        return Response({**TokenSerializer(token).data, "token": raw}, status=status.HTTP_201_CREATED)


class TokenDetailApi(ActorMixin, APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: UUID) -> Response:
        """Revoke a token."""
        revoke_token(token=access_token(self.actor, pk))
        return Response(status=status.HTTP_204_NO_CONTENT)
