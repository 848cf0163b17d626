from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.mixins import ActorMixin
from agent.checkins.services import access_nudge, nudge_settings_of, open_nudge, set_nudges
from agent.checkins.timetable import slots_of
from care.api.fields import ClockField
from care.models import Nudge, NudgeSettings
from care.selectors.reminders import routine_of
from care.wording import clock_text
from chat.serializers import ThreadSerializer


class NudgeSettingsSerializer(serializers.ModelSerializer[NudgeSettings]):
    quiet_from = ClockField(help_text="The same time for both means no quiet hours.")
    quiet_until = ClockField()
    times = serializers.SerializerMethodField(help_text="When each kind is sent, after quiet hours and the cap.")

    class Meta:
        model = NudgeSettings
        fields = [*Nudge.Kind.values, "quiet_from", "quiet_until", "daily_cap", "times"]

    def get_times(self, settings: NudgeSettings) -> dict[str, list[str]]:
        slots = slots_of(settings, routine_of(person=settings.user.person))
        return {kind: sorted(clock_text(one.clock) for one in slots if kind in one.kinds) for kind in Nudge.Kind.values}


class NudgeSettingsApi(ActorMixin):
    serializer_class = NudgeSettingsSerializer

    def get(self, request: Request) -> Response:
        """When HealthMate may speak first. Reminders pay no heed to any of this."""
        return Response(NudgeSettingsSerializer(nudge_settings_of(user=self.actor)).data)

    def patch(self, request: Request) -> Response:
        submitted = NudgeSettingsSerializer(data=request.data, partial=True, context={"person": self.actor.person})
        submitted.is_valid(raise_exception=True)
        return Response(NudgeSettingsSerializer(set_nudges(user=self.actor, **submitted.validated_data)).data)


class OpenNudgeApi(ActorMixin):
    @extend_schema(request=None, responses=ThreadSerializer)
    def post(self, request: Request, nudge_id: UUID) -> Response:
        """The thread in which to reply. A nudge's id ends its notification's `link`."""
        return Response(ThreadSerializer(open_nudge(nudge=access_nudge(self.actor, nudge_id))).data)
