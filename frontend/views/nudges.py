from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from agent.checkins.services import access_nudge, open_nudge
from frontend.views.page import Page


class NudgeView(Page):
    """Where a nudge's notification leads, from the inbox or from any channel."""

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        thread = open_nudge(nudge=access_nudge(self.actor, kwargs["nudge_id"]))
        return redirect("chat-page", thread_id=thread.pk)
