from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.mixins import ActorMixin
from voice.diary.reports import diary_report
from voice.diary.services import give_consent, withdraw_consent


class VoicePointSerializer(serializers.Serializer[Any]):
    date = serializers.DateField()
    value = serializers.FloatField(help_text="The median of the day's recordings.")
    text = serializers.CharField()


class VoiceFeatureSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    meaning = serializers.CharField()
    unit_label = serializers.CharField()
    usual = serializers.FloatField(allow_null=True)
    band = serializers.DictField(child=serializers.FloatField(), allow_null=True, help_text="`low` and `high`.")
    lately = serializers.FloatField(allow_null=True)
    changed = serializers.BooleanField()
    verdict = serializers.CharField()
    points = VoicePointSerializer(many=True, help_text="The last 90 days.")


class VoiceTrendSerializer(serializers.Serializer[Any]):
    language = serializers.CharField()
    status = serializers.CharField(help_text="`learning`, `too_few_lately`, `usual` or `changed`.")
    summary = serializers.CharField()
    well_days = serializers.IntegerField()
    well_days_needed = serializers.IntegerField()
    features = VoiceFeatureSerializer(many=True)


class LeftOutClipSerializer(serializers.Serializer[Any]):
    at = serializers.DateTimeField()
    reason = serializers.CharField(help_text="`short`, `noisy` or `clipped`.")
    label = serializers.CharField()  # type: ignore[assignment]
    advice = serializers.CharField()


class VoiceDiarySerializer(serializers.Serializer[Any]):
    enabled = serializers.BooleanField(help_text="True gives consent. False withdraws it, and deletes every feature.")
    available = serializers.BooleanField(read_only=True, help_text="Whether this site has Praat.")
    notice = serializers.ListField(child=serializers.CharField(), read_only=True, help_text="What is consented to.")
    summary = serializers.CharField(read_only=True)
    voices = VoiceTrendSerializer(many=True, read_only=True, help_text="One for each language, the most spoken first.")
    left_out = LeftOutClipSerializer(many=True, read_only=True, help_text="The latest 20 of the last 30 days.")


class VoiceDiaryApi(ActorMixin):
    serializer_class = VoiceDiarySerializer

    def get(self, request: Request) -> Response:
        """Your own voice diary. It is never shared, so it takes no `person`."""
        return Response(VoiceDiarySerializer(diary_report(user=self.actor)).data)

    def patch(self, request: Request) -> Response:
        submitted = VoiceDiarySerializer(data=request.data)
        submitted.is_valid(raise_exception=True)
        (give_consent if submitted.validated_data["enabled"] else withdraw_consent)(user=self.actor)
        return self.get(request)
