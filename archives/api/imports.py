from datetime import UTC, datetime, timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.mixins import ActorMixin
from archives.services.indexing import index_messages
from archives.tasks import schedule_indexing
from chat.limits import MAX_MESSAGE_CHARS, MAX_TITLE_CHARS
from chat.models import Message
from chat.services.threads import import_thread
from records.labs.withholding import withhold_if_report

_MOST_MESSAGES = 20_000
_INDEXED_AT_ONCE = 200
_EARLIEST = datetime(1970, 1, 1, tzinfo=UTC)


class ImportedMessageSerializer(serializers.Serializer[Any]):
    role = serializers.ChoiceField(Message.Role.values)
    text = serializers.CharField(max_length=MAX_MESSAGE_CHARS)
    at = serializers.DateTimeField(default=timezone.now, help_text="With no offset, it is in your time zone.")

    def validate_at(self, at: datetime) -> datetime:
        if not _EARLIEST <= at <= timezone.now() + timedelta(days=1):
            raise serializers.ValidationError(_("A message cannot be from the future, or from before 1970."))
        return at


class ThreadImportSerializer(serializers.Serializer[Any]):
    title = serializers.CharField(max_length=MAX_TITLE_CHARS, default="", allow_blank=True)
    messages = serializers.ListField(child=ImportedMessageSerializer(), allow_empty=False, max_length=_MOST_MESSAGES)


class ImportedThreadSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    messages = serializers.ListField(child=serializers.UUIDField(), help_text="The new ids, in the order given.")


class ThreadImportApi(ActorMixin):
    throttle_scope = "thread_imports"

    @extend_schema(request=ThreadImportSerializer, responses={201: ImportedThreadSerializer})
    def post(self, request: Request) -> Response:
        """Bring in an earlier conversation. It is stored and indexed, and not answered."""
        submitted = ThreadImportSerializer(data=request.data)
        submitted.is_valid(raise_exception=True)
        messages = [Message(**fields) for fields in submitted.validated_data["messages"]]
        for message in messages:
            withhold_if_report(message)
        thread = import_thread(user=self.actor, title=submitted.validated_data["title"], messages=messages)
        if len(messages) <= _INDEXED_AT_ONCE:
            index_messages(user=self.actor)
        schedule_indexing()
        imported = {"id": thread.pk, "messages": [message.pk for message in messages]}
        return Response(imported, status=status.HTTP_201_CREATED)
