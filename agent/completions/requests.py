"""What an OpenAI client sends. Whatever would steer the model (instructions, tools, sampling) is ignored."""

import re
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

MODEL = "healthmate"
_MOST_MESSAGES = 5000
_INSTRUCTING = ("system", "developer")
_ROLES = ("user", "assistant", *_INSTRUCTING, "tool", "function")
_QUERY_TAG = re.compile("</?user_query>")
_PART = {"type": "object", "properties": {"type": {"type": "string"}, "text": {"type": "string"}}, "required": ["type"]}
_MESSAGE = {
    "type": "object",
    "required": ["role"],
    "properties": {
        "role": {"type": "string", "enum": list(_ROLES)},
        "content": {"oneOf": [{"type": "string", "nullable": True}, {"type": "array", "items": _PART}]},
    },
}


@dataclass(frozen=True)
class Said:
    role: str
    text: str
    # It came with a picture, a file or a document's text, which is left out.
    had_attachment: bool = False

    @property
    def instructs(self) -> bool:
        return self.role in _INSTRUCTING


@extend_schema_field(_MESSAGE)
class MessageField(serializers.Field[Said, Any, Any, Any]):
    """Blank, overlong and broken text is refused later, once triage has seen it."""

    def to_internal_value(self, data: Any) -> Said:
        if not isinstance(data, dict) or data.get("role") not in _ROLES:
            raise serializers.ValidationError(_("Give each message a role: %(names)s.") % {"names": ", ".join(_ROLES)})
        content = "" if data.get("content") is None else data["content"]
        parts = [{"type": "text", "text": content}] if isinstance(content, str) else content
        if not isinstance(parts, list) or not all(map(_is_part, parts)):
            raise serializers.ValidationError(_("A message's content is text, or a list of parts."))
        texts = [part["text"] for part in parts if part["type"] == "text"]
        whole = "\n".join(texts)
        own = _without_documents(whole)
        return Said(data["role"], own, had_attachment=len(texts) < len(parts) or own != whole)


class StreamOptionsSerializer(serializers.Serializer[Any]):
    include_usage = serializers.BooleanField(required=False, allow_null=True)


class CompletionSerializer(serializers.Serializer[Any]):
    model = serializers.CharField(default=MODEL, max_length=200, allow_blank=True, allow_null=True)
    messages = serializers.ListField(child=MessageField(), allow_empty=False, max_length=_MOST_MESSAGES)
    stream = serializers.BooleanField(required=False, allow_null=True)
    stream_options = StreamOptionsSerializer(required=False, allow_null=True)


def _is_part(part: Any) -> bool:
    return isinstance(part, dict) and "type" in part and (part["type"] != "text" or isinstance(part.get("text"), str))


def _without_documents(text: str) -> str:
    """Open WebUI puts passages of an attached file before the user's words. Their numbers are not the user's."""
    if text.startswith("### Task:") and "<context>" in text and "<chat_history>" not in text:
        return _QUERY_TAG.sub("", text.rpartition("</context>")[2]).strip()
    return text
