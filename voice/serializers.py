import math
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from voice.engines import ENGINES
from voice.models import VoiceSettings
from voice.recordings import MAX_BYTES, MAX_SECONDS


def _voice_field(language: str) -> serializers.ChoiceField:
    voices = [voice.id for engine in ENGINES.values() for voice in engine.voices if voice.language == language]
    return serializers.ChoiceField(voices, allow_blank=True, help_text="Blank, or another engine's, means the default.")


class RecordingSerializer(serializers.Serializer[Any]):
    audio = serializers.FileField(help_text=f"Up to {MAX_SECONDS} seconds and {MAX_BYTES // 2**20} MB.")


class TranscriptSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(help_text="Empty if nothing was heard.")
    language = serializers.CharField(help_text="`en` or `zh`.")


class ListeningStatusSerializer(serializers.Serializer[Any]):
    state = serializers.CharField(help_text="`idle`, `downloading`, `loading`, `ready`, `failed` or `off`.")
    progress = serializers.FloatField(allow_null=True)
    detail = serializers.CharField()
    max_seconds = serializers.IntegerField(default=MAX_SECONDS)
    max_bytes = serializers.IntegerField(default=MAX_BYTES)


class SentenceSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(max_length=2000, allow_blank=True, help_text="One sentence. Markdown is allowed.")


class UtteranceSerializer(serializers.Serializer[Any]):
    spoken = serializers.CharField(help_text="For the client's own voice. Empty if there is nothing to say.")
    language = serializers.CharField(help_text="`en` or `zh`.")


class _VoiceSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    language = serializers.CharField()


class _EngineSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    notice = serializers.CharField()
    available = serializers.BooleanField()
    voices = _VoiceSerializer(many=True)


class VoiceSettingsSerializer(serializers.ModelSerializer[VoiceSettings]):
    engine = serializers.ChoiceField(list(ENGINES))
    voice_en = _voice_field("en")
    voice_zh = _voice_field("zh")
    engines = _EngineSerializer(many=True, read_only=True)

    class Meta:
        model = VoiceSettings
        fields = ["engine", "voice_en", "voice_zh", "speed", "speak_replies", "engines"]

    def validate_engine(self, engine: str) -> str:
        # A form sends back the engine that it was given, which may have become unavailable since.
        if not ENGINES[engine].available and engine != getattr(self.instance, "engine", None):
            raise serializers.ValidationError(_("This site does not offer that voice."))
        return engine

    def validate_speed(self, speed: float) -> float:
        if math.isnan(speed):
            raise serializers.ValidationError(_("Choose a speed from 0.5 to 2."))
        return speed

    def to_representation(self, instance: VoiceSettings) -> dict[str, Any]:
        return super().to_representation(instance) | {
            "voice_en": instance.voice("en"),
            "voice_zh": instance.voice("zh"),
            "engines": _EngineSerializer(list(ENGINES.values()), many=True).data,
        }
