from typing import Any

from django.urls import reverse

from frontend.views.chat import ChatPage


class CompanionPage(ChatPage):
    """The same conversation as the chat's, with only the face and its last words on show."""

    template_name = "frontend/companion.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context = super().get_context_data(**kwargs)
        context["setup"]["settingsUrl"] = reverse("settings")
        return context
