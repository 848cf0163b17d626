from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.services.profile import update_profile
from frontend.forms.profile import PersonForm
from frontend.views.page import PersonFormPage

_STEPS = {
    1: (_("Nice to meet you"), ["name", "tone", "weight_unit", "height_unit"]),
    2: (_("A little about you"), ["birth_date", "sex", "height_cm", "weight_kg"]),
    3: (_("Your health"), ["conditions", "allergies", "medicines", "goals"]),
}


class WelcomePage(PersonFormPage):
    """Each step is saved by itself, so the rest can be skipped at any point."""

    template_name = "frontend/welcome.html"
    form_class = PersonForm

    def setup(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().setup(request, *args, **kwargs)
        self.step: int = kwargs["step"]
        if self.step not in _STEPS:
            raise Http404
        self.title, self.field_names = _STEPS[self.step]

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"names": self.field_names}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | {"title": self.title, "step": self.step, "steps": list(_STEPS)}

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        update_profile(actor=self.actor, person=self.actor.person, welcomed=True)
        return redirect("home") if "skip" in request.POST else super().post(request, *args, **kwargs)

    def get_success_url(self) -> str:
        return reverse("welcome", args=[self.step + 1]) if self.step + 1 in _STEPS else reverse("home")
