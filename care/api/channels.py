from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.conf import settings
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.mixins import ActorMixin
from care.channels.base import Sender, SendError
from care.channels.kinds import PUSH, SENDERS
from care.models import Channel
from care.selectors.channels import access_channel, channels_of
from care.services.channel_codes import confirm_channel, send_code
from care.services.channels import add_channel, remove_channel, send_test, set_hide_details

# A browser adds itself, through `POST /push/subscription`.
_ADDED_BY_HAND = [kind for kind in SENDERS if kind != PUSH]


class ChannelSerializer(serializers.ModelSerializer[Channel]):
    name = serializers.SerializerMethodField()

    class Meta:
        model = Channel
        fields = [
            *("id", "kind", "name", "label", "hide_details", "confirmed"),
            *("last_sent_at", "last_error", "last_error_at"),
        ]

    def get_name(self, channel: Channel) -> str:
        return str(SENDERS[channel.kind].name)


class ChannelListSerializer(serializers.Serializer[Any]):
    results = ChannelSerializer(many=True)
    next = serializers.URLField(allow_null=True)


class NewChannelSerializer(serializers.Serializer[None]):
    kind = serializers.ChoiceField(_ADDED_BY_HAND)
    config = serializers.DictField(help_text="The fields that `GET /channels/kinds` lists. Never given back.")
    hide_details = serializers.BooleanField(required=False)


class HideDetailsSerializer(serializers.Serializer[None]):
    hide_details = serializers.BooleanField()


class ChannelCodeSerializer(serializers.Serializer[None]):
    code = serializers.CharField(max_length=40)


class SendOutcomeSerializer(serializers.Serializer[Any]):
    ok = serializers.BooleanField()
    detail = serializers.CharField()


@extend_schema(tags=["channels"])
class KindListApi(ActorMixin):
    @extend_schema(responses={200: dict})
    def get(self, request: Request) -> Response:
        """The kinds of channel, with their fields. `outbound` is false if the site calls no outside service."""
        kinds = [_describe(kind, SENDERS[kind]) for kind in _ADDED_BY_HAND]
        return Response({"results": kinds, "next": None, "outbound": settings.OUTBOUND})


@extend_schema(tags=["channels"])
class ChannelListApi(ActorMixin):
    @property
    def throttle_scope(self) -> str | None:
        return "channels" if self.request.method == "POST" else None

    @extend_schema(responses=ChannelListSerializer, operation_id="channels_list")
    def get(self, request: Request) -> Response:
        """Where your notifications go besides the inbox."""
        return Response(ChannelListSerializer({"results": channels_of(user=self.actor), "next": None}).data)

    @extend_schema(request=NewChannelSerializer, responses={201: ChannelSerializer})
    def post(self, request: Request) -> Response:
        """An email address gets a code, and nothing else until `confirm`. `last_error` says if that failed."""
        submitted = NewChannelSerializer(data=request.data)
        submitted.is_valid(raise_exception=True)
        channel = add_channel(user=self.actor, **submitted.validated_data)
        if not channel.confirmed:
            _outcome(send_code, channel)
        return Response(ChannelSerializer(access_channel(self.actor, channel.pk)).data, status.HTTP_201_CREATED)


@extend_schema(tags=["channels"])
class ChannelApi(ActorMixin):
    @extend_schema(request=HideDetailsSerializer, responses=ChannelSerializer)
    def patch(self, request: Request, channel_id: UUID) -> Response:
        channel = access_channel(self.actor, channel_id)
        submitted = HideDetailsSerializer(data=request.data)
        submitted.is_valid(raise_exception=True)
        set_hide_details(channel=channel, **submitted.validated_data)
        return Response(ChannelSerializer(channel).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, channel_id: UUID) -> Response:
        remove_channel(channel=access_channel(self.actor, channel_id))
        return Response(status=status.HTTP_204_NO_CONTENT)


@extend_schema(tags=["channels"])
class TestApi(ActorMixin):
    throttle_scope = "channels"

    @extend_schema(request=None, responses=SendOutcomeSerializer)
    def post(self, request: Request, channel_id: UUID) -> Response:
        """Send a test now, or a new code to a channel that is not yet confirmed. A failure is a 200."""
        channel = access_channel(self.actor, channel_id)
        return Response(_outcome(send_test if channel.confirmed else send_code, channel))


@extend_schema(tags=["channels"])
class ConfirmApi(ActorMixin):
    @extend_schema(request=ChannelCodeSerializer, responses=ChannelSerializer)
    def post(self, request: Request, channel_id: UUID) -> Response:
        channel = access_channel(self.actor, channel_id)
        submitted = ChannelCodeSerializer(data=request.data)
        submitted.is_valid(raise_exception=True)
        confirm_channel(channel=channel, **submitted.validated_data)
        return Response(ChannelSerializer(channel).data)


def _outcome(send: Callable[..., None], channel: Channel) -> dict[str, Any]:
    try:
        send(channel=channel)
    except SendError as error:
        return {"ok": False, "detail": error.detail}
    return {"ok": True, "detail": _("Sent. Check that it has arrived.")}


def _describe(kind: str, sender: Sender) -> dict[str, Any]:
    fields = [
        {"name": name, "label": field.label, "required": field.required, "type": field.style.get("input_type", "text")}
        for name, field in sender.fields().fields.items()
    ]
    return {
        "kind": kind,
        "name": sender.name,
        "instructions": sender.instructions,
        "available": sender.is_available(),
        "hide_details": sender.hides_details,
        "fields": sorted(fields, key=lambda field: not field["required"]),
    }
