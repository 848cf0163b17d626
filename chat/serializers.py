from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from chat.models import Message, Receipt, Thread, Turn


class ThreadSerializer(serializers.ModelSerializer[Thread]):
    class Meta:
        model = Thread
        fields = ["id", "title", "private", "updated_at"]
        read_only_fields = ["updated_at"]


class ReceiptSerializer(serializers.Serializer[Receipt]):
    id = serializers.UUIDField()
    kind = serializers.CharField()
    text = serializers.CharField()
    state = serializers.ChoiceField(Receipt.State.values)


class ProblemSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    detail = serializers.CharField()


class TurnSerializer(serializers.Serializer[Turn]):
    id = serializers.UUIDField()
    thread = serializers.UUIDField(source="thread_id")
    message = serializers.UUIDField(source="message_id")
    status = serializers.ChoiceField(Turn.Status.values)
    reply = serializers.CharField(source="reply_text")
    mode = serializers.ChoiceField(Turn.Mode.values)
    triage = serializers.CharField(help_text="`none`, `high_risk`, `emergency` or `crisis`.")
    blocked = serializers.BooleanField(help_text="The output check replaced some text.")
    notice = serializers.SerializerMethodField()
    receipts = ReceiptSerializer(source="message.receipts", many=True)
    figures = serializers.ListField(child=serializers.DictField(), help_text="The first answers the question.")
    sources = serializers.ListField(child=serializers.DictField(), help_text="Each has a `title` and a `url`.")
    searches = serializers.ListField(child=serializers.CharField(), help_text="Queries sent to a search engine.")
    calls = serializers.ListField(child=serializers.DictField(), help_text="Each has a `label` and a `number`.")
    memories = serializers.ListField(child=serializers.DictField(), help_text="Each has a `kind` and an `id`.")
    face = serializers.CharField(help_text="`calm`, `glad` or `caring`, after how the user seems to feel.")
    error = serializers.SerializerMethodField()

    def get_notice(self, turn: Turn) -> str | None:
        return turn.notice or None

    @extend_schema_field(ProblemSerializer(allow_null=True))
    def get_error(self, turn: Turn) -> dict[str, str] | None:
        return {"code": turn.error_code, "detail": turn.error_detail} if turn.error_code else None


class MessageSerializer(serializers.Serializer[Message]):
    id = serializers.UUIDField()
    role = serializers.ChoiceField(Message.Role.values)
    text = serializers.CharField()
    at = serializers.DateTimeField()
    turn = serializers.SerializerMethodField(
        help_text="On a reply, the turn that wrote it. On a user's message, its latest turn while that has no reply."
    )

    @extend_schema_field(TurnSerializer(allow_null=True))
    def get_turn(self, message: Message) -> dict[str, Any] | None:
        turn: Turn | None
        if message.role == Message.Role.ASSISTANT:
            turn = getattr(message, "written_in", None)
        else:
            turn = next((latest for latest in list(message.turns.all())[-1:] if latest.reply_id is None), None)
        return describe_turn(turn) if turn else None


# Building a serializer's fields costs more than using them, and this one holds no state.
_turns = TurnSerializer()


def describe_turn(turn: Turn) -> dict[str, Any]:
    return _turns.to_representation(turn)
