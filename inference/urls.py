from django.urls import path
from rest_framework.routers import SimpleRouter

from inference.api import ConnectionApi, ModelStatusApi

router = SimpleRouter(trailing_slash=False, use_regex_path=False)
router.register("connections", ConnectionApi, basename="connection")

urlpatterns = [*router.urls, path("model-status", ModelStatusApi.as_view(), name="model-status")]
