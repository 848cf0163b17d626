from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.mixins import ActorMixin
from care.api.channels import ChannelSerializer
from care.channels.kinds import PUSH, SENDERS
from care.channels.push.sender import payload_of
from care.channels.push.vapid import public_key
from care.services.devices import register_device
from care.services.push_buttons import ACTIONS, press_button


class PushSubscriptionSerializer(serializers.Serializer[None]):
    endpoint = serializers.CharField()
    keys = serializers.DictField(child=serializers.CharField(), help_text="`p256dh` and `auth`.")
    device = serializers.CharField(default="")
    hide_details = serializers.BooleanField(default=False, help_text="For a device that is new.")


class PushOfferSerializer(serializers.Serializer[dict[str, object]]):
    available = serializers.BooleanField()
    key = serializers.CharField(help_text="The site's public VAPID key.")


class PushButtonSerializer(serializers.Serializer[None]):
    ticket = serializers.CharField(max_length=2000)
    action = serializers.ChoiceField(ACTIONS)


@extend_schema(tags=["channels"])
class SubscriptionApi(ActorMixin):
    @extend_schema(responses=PushOfferSerializer)
    def get(self, request: Request) -> Response:
        """What a browser needs to subscribe."""
        return Response({"available": SENDERS[PUSH].is_available(), "key": public_key()})

    @extend_schema(request=PushSubscriptionSerializer, responses=ChannelSerializer)
    def put(self, request: Request) -> Response:
        """Register this browser's subscription. It is safe to repeat, and ends when this session signs out."""
        submitted = PushSubscriptionSerializer(data=request.data)
        submitted.is_valid(raise_exception=True)
        given = submitted.validated_data
        channel = register_device(
            user=self.actor,
            session=None if request.auth else request.session,
            config=given["keys"] | {"endpoint": given["endpoint"], "device": given["device"]},
            hide_details=given["hide_details"],
        )
        return Response(ChannelSerializer(channel).data)


@extend_schema(tags=["channels"])
class ButtonApi(APIView):
    authentication_classes = []
    permission_classes = [AllowAny]

    @extend_schema(request=PushButtonSerializer, responses={200: dict})
    def post(self, request: Request) -> Response:
        """Press a button of a push, with the ticket that came in it. The answer is the notification to show next."""
        submitted = PushButtonSerializer(data=request.data)
        submitted.is_valid(raise_exception=True)
        return Response(payload_of(press_button(**submitted.validated_data)))
