from typing import Any, cast
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from chat.limits import MAX_TITLE_CHARS
from chat.models import Message, Thread
from chat.selectors import access_thread, messages_with_turns, threads_of
from chat.serializers import MessageSerializer, ThreadSerializer
from chat.services.threads import delete_thread, rename_thread, set_privacy, start_thread


class ThreadSearchSerializer(serializers.Serializer[Any]):
    q = serializers.CharField(max_length=100, default="", allow_blank=True, help_text="Words to find.")


class ThreadChangeSerializer(serializers.Serializer[Any]):
    title = serializers.CharField(max_length=MAX_TITLE_CHARS, required=False)
    private = serializers.BooleanField(required=False, help_text="Nothing said in it is remembered outside it.")


class MessageOrderSerializer(serializers.Serializer[Any]):
    order = serializers.ChoiceField(["oldest", "newest"], default="oldest")


class ThreadListApi(GenericAPIView[Thread]):
    serializer_class = ThreadSerializer

    @extend_schema(parameters=[ThreadSearchSerializer], responses=ThreadSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your conversations, newest first."""
        search = ThreadSearchSerializer(data=request.query_params)
        search.is_valid(raise_exception=True)
        page = self.paginate_queryset(threads_of(user=cast(User, request.user), search=search.validated_data["q"]))
        return self.get_paginated_response(ThreadSerializer(page, many=True).data)

    def post(self, request: Request) -> Response:
        """Start an empty conversation."""
        submitted = ThreadSerializer(data=request.data)
        submitted.is_valid(raise_exception=True)
        thread = start_thread(user=cast(User, request.user), **submitted.validated_data)
        return Response(ThreadSerializer(thread).data, status=status.HTTP_201_CREATED)


class ThreadApi(APIView):
    serializer_class = ThreadSerializer

    def get(self, request: Request, thread_id: UUID) -> Response:
        return Response(ThreadSerializer(access_thread(cast(User, request.user), thread_id)).data)

    @extend_schema(request=ThreadChangeSerializer)
    def patch(self, request: Request, thread_id: UUID) -> Response:
        """Rename a conversation, or make it private."""
        thread = access_thread(cast(User, request.user), thread_id)
        submitted = ThreadChangeSerializer(data=request.data)
        submitted.is_valid(raise_exception=True)
        if "title" in submitted.validated_data:
            rename_thread(thread=thread, title=submitted.validated_data["title"])
        set_privacy(thread=thread, private=submitted.validated_data.get("private", thread.private))
        return Response(ThreadSerializer(thread).data)

    def delete(self, request: Request, thread_id: UUID) -> Response:
        """Delete a conversation and all that was remembered from it. What it wrote to your records stays."""
        delete_thread(thread=access_thread(cast(User, request.user), thread_id))
        return Response(status=status.HTTP_204_NO_CONTENT)


class MessageListApi(GenericAPIView[Message]):
    serializer_class = MessageSerializer

    @extend_schema(parameters=[MessageOrderSerializer], responses=MessageSerializer(many=True))
    def get(self, request: Request, thread_id: UUID) -> Response:
        """The messages of a conversation, oldest first unless `order=newest`."""
        messages = messages_with_turns(thread=access_thread(cast(User, request.user), thread_id))
        query = MessageOrderSerializer(data=request.query_params)
        query.is_valid(raise_exception=True)
        page = self.paginate_queryset(messages.reverse() if query.validated_data["order"] == "newest" else messages)
        return self.get_paginated_response(self.get_serializer(page, many=True).data)
