from django.urls import path

from agent.api import nudges, turns
from agent.completions import api as completions

urlpatterns = [
    path("chat", turns.ChatApi.as_view(), name="chat-send"),
    path("chat/completions", completions.CompletionApi.as_view(), name="chat-completions"),
    path("models", completions.ModelListApi.as_view(), name="model-list"),
    path("models/<str:model>", completions.ModelApi.as_view(), name="model-detail"),
    path("turns/<uuid:turn_id>", turns.TurnApi.as_view(), name="turn-detail"),
    path("turns/<uuid:turn_id>/events", turns.TurnEventsApi.as_view(), name="turn-events"),
    path("turns/<uuid:turn_id>/stop", turns.StopApi.as_view(), name="turn-stop"),
    path("turns/<uuid:turn_id>/retry", turns.RetryApi.as_view(), name="turn-retry"),
    path("turns/<uuid:turn_id>/continue", turns.ContinueApi.as_view(), name="turn-continue"),
    path("nudges/settings", nudges.NudgeSettingsApi.as_view(), name="nudge-settings"),
    path("nudges/<uuid:nudge_id>/open", nudges.OpenNudgeApi.as_view(), name="nudge-open"),
]
