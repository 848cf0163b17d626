from typing import Any

from rest_framework import serializers

from inference.local import State
from inference.models import Connection
from inference.providers import Provider


class ConnectionSerializer(serializers.ModelSerializer[Connection]):
    api_key = serializers.CharField(
        write_only=True,
        required=False,
        allow_blank=True,
        allow_null=True,
        max_length=2000,
        help_text="Never shown again. Empty keeps the saved key, null removes it, and a new `base_url` needs it again.",
    )
    has_key = serializers.SerializerMethodField()

    class Meta:
        model = Connection
        fields = [
            "id",
            "name",
            "provider",
            "base_url",
            "model",
            "api_key",
            "has_key",
            "context_tokens",
            "thinking",
            "is_active",
        ]
        # The provider's preset fills these in.
        extra_kwargs: dict[str, dict[str, Any]] = {
            name: {"required": False, "allow_blank": True} for name in ("name", "base_url", "model")
        }
        extra_kwargs["is_active"] = {"validators": []}  # Saving switches the others off.

    def get_has_key(self, connection: Connection) -> bool:
        return bool(connection.api_key)


class DraftSerializer(ConnectionSerializer):
    connection = serializers.UUIDField(
        required=False, allow_null=True, help_text="A saved connection, which supplies whatever is left out."
    )

    class Meta(ConnectionSerializer.Meta):
        fields = ["connection", "provider", "base_url", "model", "api_key", "thinking"]


class ConnectionChoiceSerializer(serializers.Serializer[Any]):
    connection = serializers.UUIDField(allow_null=True, help_text="Null chooses the site's default.")


class RegionSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    name = serializers.CharField()
    base_url = serializers.CharField()


class PresetSerializer(serializers.Serializer[Any]):
    provider = serializers.ChoiceField(Provider.choices)
    name = serializers.CharField()
    hint = serializers.CharField()
    base_url = serializers.CharField()
    model = serializers.CharField()
    context_tokens = serializers.IntegerField()
    needs_key = serializers.BooleanField()
    regions = RegionSerializer(many=True)


class PresetsSerializer(serializers.Serializer[Any]):
    results = PresetSerializer(many=True)
    next = serializers.URLField(allow_null=True)


class ModelNamesSerializer(serializers.Serializer[Any]):
    results = serializers.ListField(child=serializers.CharField())
    next = serializers.URLField(allow_null=True)


class TrialSerializer(serializers.Serializer[Any]):
    ok = serializers.BooleanField(help_text="The model answered.")
    calls_tools = serializers.BooleanField()
    code = serializers.CharField(help_text="`ok`, `no_tools`, or the code of the provider's failure.")
    detail = serializers.CharField()
    provider_message = serializers.CharField(help_text="The server's own words, if it refused.")
    elapsed_ms = serializers.IntegerField()


class LocalModelSerializer(serializers.Serializer[Any]):
    state = serializers.ChoiceField(State.choices)
    progress = serializers.FloatField(allow_null=True, help_text="From 0 to 1, while downloading or building.")
    detail = serializers.CharField()


class ModelStatusSerializer(serializers.Serializer[Any]):
    source = serializers.ChoiceField(["own", "site", "local", "none"], help_text="`none` is basic mode.")  # type: ignore[assignment]
    name = serializers.CharField()
    model = serializers.CharField()
    host = serializers.CharField()
    privacy = serializers.CharField(help_text="A sentence on where the user's words go.")
    local = LocalModelSerializer()
