"""What clients send, by REST and by socket alike."""

from typing import Any

from rest_framework import serializers

from chat.limits import MAX_KEY_CHARS, MAX_MESSAGE_CHARS


class UncheckedTextField(serializers.CharField):
    """Blank, overlong and broken text is refused later, once triage has seen it."""

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_blank=True, trim_whitespace=False, **options)
        self.validators = []


class SendSerializer(serializers.Serializer[Any]):
    message = UncheckedTextField(help_text=f"Up to {MAX_MESSAGE_CHARS:,} characters.")
    thread = serializers.UUIDField(
        source="thread_id", required=False, allow_null=True, help_text="Leave it out to start a conversation."
    )
    key = serializers.CharField(
        max_length=MAX_KEY_CHARS,
        required=False,
        allow_null=True,
        allow_blank=True,
        help_text="Any unique text. The same key gives the same turn, so a request can be repeated safely.",
    )

    def validate_key(self, key: str | None) -> str:
        return key or ""


class CursorSerializer(serializers.Serializer[Any]):
    after = serializers.IntegerField(min_value=0, max_value=10**9, default=0, help_text="The last `seq` received.")


class TurnFrameSerializer(CursorSerializer):
    turn = serializers.UUIDField()
