from django.urls import path

from safety.api import FlagApi

urlpatterns = [path("turns/<uuid:turn_id>/flag", FlagApi.as_view(), name="turn-flag")]
