from typing import Any, cast

from django.contrib.auth.mixins import LoginRequiredMixin
from django.http import Http404, HttpRequest
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.utils.functional import cached_property
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.generic import TemplateView
from django.views.generic.edit import FormMixin, ProcessFormView

from accounts.models import User
from frontend.forms.profile import PersonForm
from frontend.open_record import OpenRecord, open_record


@method_decorator([never_cache, ensure_csrf_cookie], name="dispatch")
class Page(LoginRequiredMixin, TemplateView):
    """A signed-in page. The browser keeps no copy of it, and its scripts can call the API."""

    @property
    def actor(self) -> User:
        return cast(User, self.request.user)

    @cached_property
    def record(self) -> OpenRecord:
        return open_record(self.request)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        timezone.activate(self.record.person.zone)  # Days and times are the person's. The middleware undoes this.
        return super().get_context_data(record=self.record, **kwargs)


class PersonFormPage(Page, FormMixin[PersonForm], ProcessFormView):
    """A page that edits part of the open record's profile."""

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"actor": self.actor, "person": self.record.person}

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not self.record.may_write:
            raise Http404
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: PersonForm) -> Any:
        return super().form_valid(form) if form.save() else self.form_invalid(form)
