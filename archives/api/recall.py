from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.mixins import ActorMixin
from archives.models import Passage
from archives.search.recall import Query, recall
from archives.selectors import passages_named, pending_count
from chat.selectors import access_turn


class RecallQuerySerializer(serializers.Serializer[Any]):
    q = serializers.CharField(max_length=2000, help_text="Words or a question. It may name a time, as in “last May”.")
    limit = serializers.IntegerField(min_value=1, max_value=1000, default=10)


class HitSerializer(serializers.Serializer[Passage]):
    kind = serializers.ChoiceField(["message", "memory", "archive"])
    id = serializers.UUIDField(source="source.pk")
    text = serializers.CharField(source="source.text")
    at = serializers.DateTimeField()
    date = serializers.DateField()
    thread = serializers.UUIDField(source="thread_id", allow_null=True)


class HitsSerializer(serializers.Serializer[Any]):
    results = HitSerializer(many=True)


class RecalledSerializer(HitsSerializer):
    pending = serializers.IntegerField(help_text="How much is not yet indexed.")


class RecallApi(ActorMixin):
    @extend_schema(parameters=[RecallQuerySerializer], responses=RecalledSerializer)
    def get(self, request: Request) -> Response:
        """Search your messages, memories and journal, in either language. The best match comes first."""
        asked = RecallQuerySerializer(data=request.query_params)
        asked.is_valid(raise_exception=True)
        # Counted first, so that 0 means these results are complete.
        pending = pending_count(self.actor)
        query = Query.read(asked.validated_data["q"], today=self.actor.person.today())
        results = recall(user=self.actor, query=query, limit=asked.validated_data["limit"])
        return Response(RecalledSerializer({"results": results, "pending": pending}).data)


class TurnMemoriesApi(ActorMixin):
    @extend_schema(responses=HitsSerializer)
    def get(self, request: Request, turn_id: UUID) -> Response:
        """What a reply was given from memory, without what has since been forgotten."""
        ids = (given["id"] for given in access_turn(self.actor, turn_id).memories)
        return Response(HitsSerializer({"results": passages_named(user=self.actor, ids=ids)}).data)
