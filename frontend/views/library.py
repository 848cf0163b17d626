from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _
from django.views.generic.edit import FormMixin, ProcessFormView

from frontend.views.page import Page
from knowledge.models import Passage
from knowledge.selectors import topic_in
from knowledge.web.choice import switch_web_search, wants_web_search


class TopicPage(Page):
    template_name = "frontend/topic.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        topic = topic_in(kwargs["key"], language=get_language()[:2])
        passages = topic.passages.filter(position__gt=Passage.NAMES).order_by("position").values_list("text", flat=True)
        return super().get_context_data(topic=topic, passages=passages, **kwargs)


class WebSearchForm(forms.Form):
    enabled = forms.BooleanField(label=_("Let HealthMate search the web"), required=False)


class WebSearchPage(Page, FormMixin[WebSearchForm], ProcessFormView):
    template_name = "frontend/settings/search.html"
    form_class = WebSearchForm

    def get_initial(self) -> dict[str, Any]:
        return {"enabled": wants_web_search(self.actor)}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(site_allows=settings.OUTBOUND, **kwargs)

    def get_success_url(self) -> str:
        return self.request.path

    def form_valid(self, form: WebSearchForm) -> HttpResponse:
        switch_web_search(user=self.actor, enabled=form.cleaned_data["enabled"])
        messages.success(self.request, gettext("Saved"))
        return super().form_valid(form)
