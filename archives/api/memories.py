from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.mixins import ActorMixin
from accounts.services.audit import audit
from archives.models import Memory, Mention
from archives.selectors import access_memory, memories_of, memory_is_on, with_sources
from archives.services.forgetting import forget, forget_everything
from archives.services.indexing import switch_memory
from archives.services.memories import add_memory, edit_memory
from archives.tasks import schedule_indexing
from archives.understanding.statements import MAX_STATEMENT_CHARS


class SourceSerializer(serializers.Serializer[Mention]):
    quote = serializers.CharField()
    message = serializers.UUIDField(source="message_id")
    thread = serializers.UUIDField(source="message.thread_id")
    at = serializers.DateTimeField(source="message.at")


class EarlierSerializer(serializers.Serializer[Memory]):
    text = serializers.CharField()
    date = serializers.DateField()


class EpisodeSerializer(serializers.ModelSerializer[Memory]):
    type = serializers.ChoiceField(Memory.Kind.choices, source="kind")
    sources = SourceSerializer(source="mentions", many=True, help_text="Newest first. Empty if it was added by hand.")

    class Meta:
        model = Memory
        fields = ["id", "type", "text", "date", "about", "tags", "numbers", "pinned", "sources"]


class MemorySerializer(EpisodeSerializer):
    history = EarlierSerializer(source="earlier", many=True, help_text="What this took the place of.")
    episodes = EpisodeSerializer(many=True, help_text="What a summary was written from.")

    class Meta(EpisodeSerializer.Meta):
        fields = [*EpisodeSerializer.Meta.fields, "last_date", "history", "episodes"]


class MemoryInputSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(max_length=MAX_STATEMENT_CHARS)
    type = serializers.ChoiceField([*Memory.LASTING, *Memory.EPISODES], source="kind", required=False)
    pinned = serializers.BooleanField(required=False, help_text="Every reply is given a pinned memory.")


class MemoryFilterSerializer(serializers.Serializer[Any]):
    q = serializers.CharField(source="topic", max_length=100, required=False, help_text="A tag, or words to find.")
    type = serializers.ChoiceField(Memory.Kind.values, source="kind", required=False)
    at_least = serializers.FloatField(required=False, help_text="It holds a number this large.")
    at_most = serializers.FloatField(required=False)


class MemorySwitchSerializer(serializers.Serializer[Any]):
    enabled = serializers.BooleanField(
        help_text="While it is off, nothing is remembered and no reply is given memories."
    )


def _described(memory: Memory) -> dict[str, Any]:
    return MemorySerializer(with_sources(Memory.objects.all()).get(pk=memory.pk)).data


class MemoryListApi(ActorMixin, GenericAPIView[Memory]):
    serializer_class = MemorySerializer

    @extend_schema(parameters=[MemoryFilterSerializer], responses=MemorySerializer(many=True))
    def get(self, request: Request) -> Response:
        """What is remembered, pinned first and then the newest. Unfiltered, old episodes are within their summary."""
        filters = MemoryFilterSerializer(data=request.query_params)
        filters.is_valid(raise_exception=True)
        memories = memories_of(user=self.actor, **filters.validated_data)
        if not filters.validated_data:
            memories = memories.exclude(summary__isnull=False, pinned=False)
        return self.get_paginated_response(
            MemorySerializer(self.paginate_queryset(with_sources(memories)), many=True).data
        )

    @extend_schema(request=MemoryInputSerializer, responses={201: MemorySerializer})
    def post(self, request: Request) -> Response:
        """Add a memory. One that is known already is not added again."""
        submitted = MemoryInputSerializer(data=request.data)
        submitted.is_valid(raise_exception=True)
        memory = add_memory(user=self.actor, **submitted.validated_data)
        schedule_indexing()
        return Response(_described(memory), status=status.HTTP_201_CREATED)


class MemoryApi(ActorMixin):
    serializer_class = MemorySerializer

    def get(self, request: Request, memory_id: UUID) -> Response:
        return Response(_described(access_memory(self.actor, memory_id)))

    @extend_schema(request=MemoryInputSerializer)
    def patch(self, request: Request, memory_id: UUID) -> Response:
        """Reword or pin a memory."""
        memory = access_memory(self.actor, memory_id)
        submitted = MemoryInputSerializer(data=request.data, partial=True)
        submitted.is_valid(raise_exception=True)
        return Response(_described(edit_memory(memory=memory, **submitted.validated_data)))

    def delete(self, request: Request, memory_id: UUID) -> Response:
        """Forget a memory, its history, and the messages that said or repeated it."""
        forget(user=self.actor, memories=[access_memory(self.actor, memory_id)])
        audit(actor=self.actor, action="memory.delete", memory=str(memory_id))
        return Response(status=status.HTTP_204_NO_CONTENT)


class MemorySwitchApi(ActorMixin):
    serializer_class = MemorySwitchSerializer

    def get(self, request: Request) -> Response:
        return Response({"enabled": memory_is_on(self.actor)})

    def patch(self, request: Request) -> Response:
        """Switch memory on or off. What is remembered already is kept."""
        submitted = MemorySwitchSerializer(data=request.data)
        submitted.is_valid(raise_exception=True)
        switch_memory(user=self.actor, **submitted.validated_data)
        return Response(submitted.data)


class ForgetEverythingApi(ActorMixin):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request) -> Response:
        """Forget every memory and every message so far. Conversations, readings and the profile stay."""
        forget_everything(user=self.actor)
        audit(actor=self.actor, action="memory.delete_all")
        return Response(status=status.HTTP_204_NO_CONTENT)
