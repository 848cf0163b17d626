from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.mixins import ActorMixin
from care.api.doses import DoseSerializer
from care.models import Notification
from care.selectors.notifications import access_notification, notifications_of
from care.services.notifications import mark_read


class NotificationSerializer(serializers.ModelSerializer[Notification]):
    doses = DoseSerializer(many=True)
    read = serializers.SerializerMethodField()

    class Meta:
        model = Notification
        fields = ["id", "person", "kind", "text", "link", "doses", "late", "at", "read"]

    def get_read(self, notification: Notification) -> bool:
        return notification.read_at is not None


class InboxQuery(serializers.Serializer[None]):
    unread = serializers.BooleanField(default=False)


class NotificationListApi(ActorMixin, GenericAPIView[Notification]):
    @extend_schema(parameters=[InboxQuery], responses=NotificationSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your inbox, newest first."""
        query = InboxQuery(data=request.query_params)
        query.is_valid(raise_exception=True)
        inbox = notifications_of(user=self.actor)
        page = self.paginate_queryset(inbox.filter(read_at=None) if query.validated_data["unread"] else inbox)
        return self.get_paginated_response(NotificationSerializer(page, many=True).data)


class ReadAllApi(ActorMixin):
    @extend_schema(request=None, responses={204: None}, operation_id="notifications_read_all")
    def post(self, request: Request) -> Response:
        mark_read(user=self.actor)
        return Response(status=status.HTTP_204_NO_CONTENT)


class ReadApi(ActorMixin):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, notification_id: UUID) -> Response:
        mark_read(user=self.actor, ids=[access_notification(self.actor, notification_id).pk])
        return Response(status=status.HTTP_204_NO_CONTENT)
