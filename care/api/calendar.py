from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.mixins import ActorMixin
from care.api.channels import HideDetailsSerializer
from care.models import CalendarFeed
from care.services.calendar import read_feed, renew_feed, revoke_feed, set_feed_details


class CalendarSerializer(serializers.Serializer[dict[str, object]]):
    on = serializers.BooleanField()
    hide_details = serializers.BooleanField()
    last_read_at = serializers.DateTimeField(allow_null=True)
    url = serializers.URLField(required=False, help_text="Given once, when it is made.")


@extend_schema(tags=["channels"])
class CalendarApi(ActorMixin):
    @extend_schema(responses=CalendarSerializer)
    def get(self, request: Request) -> Response:
        return Response(self._state())

    @extend_schema(request=None, responses={201: CalendarSerializer})
    def post(self, request: Request) -> Response:
        """Make a secret address for your reminders in iCalendar. An earlier one stops working."""
        url = settings.SITE_URL + reverse("calendar-feed", args=[renew_feed(user=self.actor)])
        return Response(self._state(url=url), status.HTTP_201_CREATED)

    @extend_schema(request=HideDetailsSerializer, responses=CalendarSerializer)
    def patch(self, request: Request) -> Response:
        submitted = HideDetailsSerializer(data=request.data)
        submitted.is_valid(raise_exception=True)
        set_feed_details(feed=get_object_or_404(CalendarFeed, user=self.actor), **submitted.validated_data)
        return Response(self._state())

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        revoke_feed(user=self.actor)
        return Response(status=status.HTTP_204_NO_CONTENT)

    def _state(self, **more: str) -> dict[str, object]:
        feed = CalendarFeed.objects.filter(user=self.actor).first()
        shown = feed or CalendarFeed()
        state = {"on": bool(feed), "hide_details": shown.hide_details, "last_read_at": shown.last_read_at}
        return CalendarSerializer({**state, **more}).data


@require_safe
@never_cache
def feed(request: HttpRequest, secret: str) -> HttpResponse:
    return HttpResponse(read_feed(secret=secret), "text/calendar; charset=utf-8", headers={"X-Robots-Tag": "noindex"})
