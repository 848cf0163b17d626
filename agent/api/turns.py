from typing import cast
from uuid import UUID

from django.http import HttpResponseBase
from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from agent.api.delivery import EventStreamRenderer, deliver, stream_events
from agent.api.frames import CursorSerializer, SendSerializer
from agent.intake import continue_turn, retry_turn, send_message
from chat.selectors import access_turn
from chat.serializers import ProblemSerializer, TurnSerializer, describe_turn
from chat.services.turns import stop_turn

_EVENTS = {(200, "text/event-stream"): str}
_TURN_OR_EVENTS = {(200, "application/json"): TurnSerializer, (503, "application/json"): ProblemSerializer, **_EVENTS}
# Left to itself, the API page would offer a made-up thread, which is a 404.
_FIRST_MESSAGE = OpenApiExample("A first message", {"message": "How can I sleep better?"}, request_only=True)


class _StreamableApi(APIView):
    renderer_classes = [JSONRenderer, EventStreamRenderer]


class ChatApi(_StreamableApi):
    # The rate is checked after triage, so that it never stands between a person and emergency advice.
    throttle_classes = []

    @extend_schema(request=SendSerializer, responses=_TURN_OR_EVENTS, examples=[_FIRST_MESSAGE])
    def post(self, request: Request) -> HttpResponseBase:
        """Send a message and wait for the reply. With `Accept: text/event-stream`, get its events as they happen."""
        submitted = SendSerializer(data=request.data)
        submitted.is_valid(raise_exception=True)
        return deliver(request, send_message(user=cast(User, request.user), **submitted.validated_data))


class TurnApi(APIView):
    @extend_schema(responses=TurnSerializer)
    def get(self, request: Request, turn_id: UUID) -> Response:
        return Response(describe_turn(access_turn(cast(User, request.user), turn_id)))


class TurnEventsApi(_StreamableApi):
    @extend_schema(parameters=[CursorSerializer], responses=_EVENTS)
    def get(self, request: Request, turn_id: UUID) -> HttpResponseBase:
        """The turn's events past `after` or the `Last-Event-ID` header, to the last."""
        turn = access_turn(cast(User, request.user), turn_id)
        resumed_at = request.headers.get("Last-Event-ID")
        cursor = CursorSerializer(data={"after": resumed_at} if resumed_at else request.query_params)
        cursor.is_valid(raise_exception=True)
        return stream_events(turn, after=cursor.validated_data["after"])


class StopApi(APIView):
    @extend_schema(request=None, responses=TurnSerializer)
    def post(self, request: Request, turn_id: UUID) -> HttpResponseBase:
        """Stop the reply. What was shown so far is kept."""
        turn = access_turn(cast(User, request.user), turn_id)
        stop_turn(turn=turn)
        return deliver(request, turn)


class RetryApi(_StreamableApi):
    @extend_schema(request=None, responses=_TURN_OR_EVENTS)
    def post(self, request: Request, turn_id: UUID) -> HttpResponseBase:
        """A new turn on the same message. It repeats no write."""
        return deliver(request, retry_turn(turn=access_turn(cast(User, request.user), turn_id)))


class ContinueApi(_StreamableApi):
    @extend_schema(request=None, responses=_TURN_OR_EVENTS)
    def post(self, request: Request, turn_id: UUID) -> HttpResponseBase:
        """After a false alarm, a new turn that answers the same message."""
        return deliver(request, continue_turn(turn=access_turn(cast(User, request.user), turn_id)))
