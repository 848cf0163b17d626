from typing import Any, cast

from django.contrib.auth.mixins import LoginRequiredMixin
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.generic import TemplateView
from django.views.generic.edit import FormMixin, ProcessFormView

from accounts.models import User
from frontend.forms.profile import PersonForm


@method_decorator([never_cache, ensure_csrf_cookie], name="dispatch")
class Page(LoginRequiredMixin, TemplateView):
    """A signed-in page. The browser keeps no copy of it, and its scripts can call the API."""

    @property
    def actor(self) -> User:
        return cast(User, self.request.user)


class PersonFormPage(Page, FormMixin[PersonForm], ProcessFormView):
    """A page that edits part of the user's own profile."""

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"actor": self.actor, "person": self.actor.person}

    def form_valid(self, form: PersonForm) -> Any:
        return super().form_valid(form) if form.save() else self.form_invalid(form)
