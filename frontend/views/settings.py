from typing import Any

from django.contrib import messages
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.consent import CONSENT_NOTICE
from accounts.languages import speaking
from frontend.forms.profile import PersonForm
from frontend.navigation import SETTINGS_SECTIONS
from frontend.views.page import Page, PersonFormPage
from inference.selectors import model_status


class SettingsPage(Page):
    template_name = "frontend/settings/index.html"
    extra_context = {"groups": SETTINGS_SECTIONS}


class PrivacyPage(Page):
    template_name = "frontend/settings/privacy.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(notice=CONSENT_NOTICE, model=model_status(user=self.actor), **kwargs)


class _PersonSettingsPage(PersonFormPage):
    template_name = "frontend/settings/person.html"
    form_class = PersonForm
    title: StrOrPromise
    cards: dict[StrOrPromise, list[str]]

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"names": [name for names in self.cards.values() for name in names]}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context = super().get_context_data(**kwargs)
        cards = {title: [context["form"][name] for name in names] for title, names in self.cards.items()}
        return context | {"title": self.title, "cards": cards}

    def get_success_url(self) -> str:
        with speaking(self.actor.person):  # The language may just have changed.
            messages.success(self.request, gettext("Saved"))
        return self.request.get_full_path()


class ProfilePage(_PersonSettingsPage):
    title = _("Profile")
    cards = {
        _("About you"): ["name", "tone", "birth_date", "sex", "height_cm", "weight_kg"],
        _("Your health"): ["conditions", "allergies", "medicines", "goals"],
        _("Daily life"): ["diet", "exercise", "sleep", "smoking", "drinking"],
    }


class RegionPage(_PersonSettingsPage):
    template_name = "frontend/settings/region.html"
    title = _("Language and units")
    cards = {
        _("Language and place"): ["language", "timezone", "country"],
        _("Units"): ["weight_unit", "height_unit", "glucose_unit", "temperature_unit", "water_unit"],
    }
