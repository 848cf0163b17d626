from typing import Any

from django.http import HttpResponseBase
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, extend_schema
from rest_framework import status
from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.mixins import ActorMixin
from agent.alarms import URGENT
from agent.api.delivery import EventStreamRenderer, event_stream, wait_for_ending
from agent.completions.chores import answer_chore
from agent.completions.conversations import turn_for
from agent.completions.replies import Reply, error_body
from agent.completions.requests import MODEL, CompletionSerializer, Said
from agent.intake import storable
from chat.models import Message, Turn
from safety.triage import assess

_TAGS = ["OpenAI protocol"]
_EXAMPLE = {"model": MODEL, "messages": [{"role": "user", "content": "How can I sleep better?"}]}
_KEY = OpenApiParameter("Idempotency-Key", str, "header", description="Tells a repeated request from a new one.")
# A provider has had its retries already, and the SDK would otherwise ask for them twice more.
_WORTH_RETRYING = ("unavailable", "interrupted", "internal")


class _OpenAiApi(ActorMixin):
    def handle_exception(self, exc: Exception) -> Response:
        response = super().handle_exception(exc)
        ours = response.data
        field = next(iter(ours.get("fields", ())), None)
        param = {"message": "messages", "non_field_errors": None}.get(field or "", field)
        response.data |= error_body(status=response.status_code, code=ours["code"], detail=ours["detail"], param=param)
        return response

    def describe_model(self) -> dict[str, Any]:
        return {"id": MODEL, "object": "model", "created": int(self.actor.date_joined.timestamp()), "owned_by": MODEL}


class ModelListApi(_OpenAiApi):
    @extend_schema(tags=_TAGS, operation_id="models_list", responses={200: dict})
    def get(self, request: Request) -> Response:
        """The one model, `healthmate`."""
        return Response({"object": "list", "data": [self.describe_model()]})


class ModelApi(_OpenAiApi):
    @extend_schema(tags=_TAGS, responses={200: dict})
    def get(self, request: Request, model: str) -> Response:
        if model != MODEL:
            raise _no_such_model()
        return Response(self.describe_model())


class CompletionApi(_OpenAiApi):
    renderer_classes = [JSONRenderer, EventStreamRenderer]
    # The rate is checked after triage, so that it never stands between a person and emergency advice.
    throttle_classes = []

    @extend_schema(
        tags=_TAGS,
        request=CompletionSerializer,
        parameters=[_KEY],
        responses={(200, "application/json"): dict, (200, "text/event-stream"): str},
        examples=[OpenApiExample("A first message", _EXAMPLE, request_only=True)],
    )
    def post(self, request: Request) -> HttpResponseBase:
        """Answer the last message, as `POST /chat` would. The member `healthmate` of the answer is the turn."""
        submitted = CompletionSerializer(data=request.data)
        submitted.is_valid(raise_exception=True)
        given = submitted.validated_data
        messages = _without_placeholder(given["messages"])
        conversation = [said for said in messages if said.role in Message.Role.values]
        reply = Reply(
            person=self.actor.person,
            include_usage=bool((given.get("stream_options") or {}).get("include_usage")),
            had_attachment=any(said.had_attachment for said in conversation[-1:]),
        )
        if (text := answer_chore(messages, person=self.actor.person)) is not None:
            return event_stream(reply.stream_text(text)) if given.get("stream") else Response(reply.of_text(text))

        _check(conversation, model=given["model"] or MODEL)
        turn = turn_for(
            user=self.actor,
            conversation=conversation,
            is_resent=request.headers.get("X-Stainless-Retry-Count", "0") != "0",
            idempotency_key=request.headers.get("Idempotency-Key", ""),
        )
        return event_stream(reply.stream_turn(turn)) if given.get("stream") else _whole(reply, turn)


def _without_placeholder(messages: list[Said]) -> list[Said]:
    """A client may send along the empty reply that it is about to fill."""
    *earlier, last = messages
    return earlier if earlier and last.role == Message.Role.ASSISTANT and not last.text.strip() else messages


def _check(conversation: list[Said], *, model: str) -> None:
    if not conversation or conversation[-1].role != Message.Role.USER:
        raise ValidationError({"messages": _("The last message must be the user's.")})
    asked = conversation[-1]
    if asked.had_attachment and not asked.text.strip():
        raise ValidationError({"messages": _("HealthMate reads only text here. Add lab reports on its Trends page.")})
    if model != MODEL and assess(storable(asked.text)).level not in URGENT:
        raise _no_such_model()


def _whole(reply: Reply, turn: Turn) -> Response:
    last = wait_for_ending(turn)
    body = reply.of_turn(turn, last)
    if last["type"] == "done":
        return Response(body)
    code = status.HTTP_503_SERVICE_UNAVAILABLE if "result" in last else status.HTTP_404_NOT_FOUND
    return Response(body, status=code, headers={"X-Should-Retry": str(last["code"] in _WORTH_RETRYING).lower()})


def _no_such_model() -> NotFound:
    return NotFound(_("The only model here is “healthmate”."), "model_not_found")
