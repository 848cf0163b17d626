from django.urls import path

from care.api import notifications

urlpatterns = [
    path("notifications", notifications.NotificationListApi.as_view(), name="notification-list"),
    path("notifications/read", notifications.ReadAllApi.as_view(), name="notification-read-all"),
    path("notifications/<uuid:notification_id>/read", notifications.ReadApi.as_view(), name="notification-read"),
]
