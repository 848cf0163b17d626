from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone

from chat.limits import MAX_MESSAGE_CHARS
from chat.selectors import access_thread, threads_of
from frontend.views.page import Page

_STILL_TALKING = timedelta(hours=6)


class HomeView(Page):
    """Leads back into a recent conversation, so that visiting another page never loses a reply."""

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.actor.person.welcomed:
            return redirect("welcome", step=1)
        recent = threads_of(user=self.actor).filter(updated_at__gte=timezone.now() - _STILL_TALKING).first()
        return redirect("chat-page", thread_id=recent.pk) if recent else redirect("chat-page")


class ChatPage(Page):
    template_name = "frontend/chat.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        thread_id = kwargs.get("thread_id")
        thread = access_thread(self.actor, thread_id) if thread_id else None
        setup = {
            "user": self.actor.pk,
            "thread": thread and thread.pk,
            "isPrivate": thread and thread.private,
            "name": self.actor.person.name,
            "limit": MAX_MESSAGE_CHARS,
            "modelsUrl": reverse("settings-models"),
        }
        return super().get_context_data(setup=setup, **kwargs)
