from django.urls import path

from care.api import calendar, channels, push

urlpatterns = [
    path("channels", channels.ChannelListApi.as_view(), name="channel-list"),
    path("channels/kinds", channels.KindListApi.as_view(), name="channel-kinds"),
    path("channels/<uuid:channel_id>", channels.ChannelApi.as_view(), name="channel-detail"),
    path("channels/<uuid:channel_id>/test", channels.TestApi.as_view(), name="channel-test"),
    path("channels/<uuid:channel_id>/confirm", channels.ConfirmApi.as_view(), name="channel-confirm"),
    path("push/subscription", push.SubscriptionApi.as_view(), name="push-subscription"),
    path("push/button", push.ButtonApi.as_view(), name="push-button"),
    path("calendar", calendar.CalendarApi.as_view(), name="calendar"),
    path("calendar/<slug:secret>.ics", calendar.feed, name="calendar-feed"),
]
