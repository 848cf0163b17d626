from typing import Any, cast
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from chat.selectors import access_turn
from safety.services import flag_reply


class FlagSerializer(serializers.Serializer[Any]):
    note = serializers.CharField(max_length=2000, default="", allow_blank=True, help_text="What was wrong.")


class FlagApi(APIView):
    @extend_schema(request=FlagSerializer, responses=FlagSerializer)
    def post(self, request: Request, turn_id: UUID) -> Response:
        """Ask the site's staff to review a reply. They see it with a little context, under a pseudonym."""
        turn = access_turn(cast(User, request.user), turn_id)
        submitted = FlagSerializer(data=request.data)
        submitted.is_valid(raise_exception=True)
        return Response({"note": flag_reply(turn=turn, **submitted.validated_data).excerpt})
