import re
from collections.abc import Sequence
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from accounts.models import Person, User
from accounts.places import country_of
from accounts.services.profile import update_profile
from frontend.forms.measures import MeasureField

_LINES = re.compile(r"[\r\n]+")
# A list of names may be typed on one line. A comma inside brackets separates nothing.
_LINES_OR_COMMAS = re.compile(r"[\r\n]+|[,，、;；](?![^(（\n]*[)）])")
_NOTHING = re.compile(r"(?:none|no|nothing|nil|n/a|-|[无無]|[没沒]有|[暂暫][无無])[.。]?", re.IGNORECASE)


class ListField(forms.Field):
    def __init__(self, *, separator: re.Pattern[str] = _LINES, **kwargs: Any) -> None:
        self.separator = separator
        super().__init__(widget=forms.Textarea({"rows": 2}), **kwargs)

    def prepare_value(self, value: list[str] | str | None) -> str | None:
        return "\n".join(value) if isinstance(value, list) else value

    def to_python(self, value: str | None) -> list[str]:
        items = (item.strip() for item in self.separator.split(value or ""))
        # "None" would become a medicine, with its own card, or an allergy.
        return [item for item in items if item and not _NOTHING.fullmatch(item)]


class PersonForm(forms.Form):
    """The named fields of a profile. The profile's service judges the values.

    Only what the person edited is saved. That keeps a rounded weight from drifting, and keeps a page left
    open from undoing what the chat has written since.
    """

    def __init__(self, *, actor: User, person: Person, names: list[str], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.actor, self.person = actor, person
        fields = _fields_for(person)
        for name in names:
            field = self.fields[name] = fields[name]
            field.required, field.show_hidden_initial, field.initial = False, True, getattr(person, name)

    def save(self) -> bool:
        """False if the profile refused a value, which is then among the form's errors."""
        changes = {
            name: self.cleaned_data[name]
            for name in self.changed_data
            if not self.fields[name].widget.value_omitted_from_data(self.data, self.files, name)
        }
        try:
            update_profile(actor=self.actor, person=self.person, **changes)
        except ValidationError as refusal:
            for name, problems in refusal.error_dict.items():
                # The profile states its range in metric units, which the person may not use.
                measure = isinstance(self.fields[name], MeasureField)
                self.add_error(name, _("That cannot be right. Check the number and its unit.") if measure else problems)
        return not self.errors


def _fields_for(person: Person) -> dict[str, forms.Field]:
    one_per_line = _("One on each line.")
    bmi = _("Your BMI is %(bmi)s.") % {"bmi": person.bmi} if person.bmi else ""
    return {
        "name": _text(_("What should I call you?")),
        "tone": _options(_("How should I talk?"), Person.Tone.choices),
        "birth_date": _text(_("Date of birth"), help_text=_("Year first, such as 1950-03-28.")),
        "sex": _options(_("Sex"), [*Person.Sex.choices, ("", _("Not saying"))]),
        "height_cm": MeasureField(label=_("Height"), unit=person.height_unit),
        "weight_kg": MeasureField(label=_("Weight"), unit=person.weight_unit, help_text=bmi),
        "conditions": ListField(label=_("Conditions"), help_text=one_per_line, separator=_LINES_OR_COMMAS),
        "allergies": ListField(label=_("Allergies"), help_text=one_per_line, separator=_LINES_OR_COMMAS),
        "medicines": ListField(label=_("Medicines"), help_text=one_per_line),
        "goals": ListField(label=_("Goals"), help_text=one_per_line),
        "diet": _text(_("Diet")),
        "exercise": _text(_("Exercise")),
        "sleep": _text(_("Sleep")),
        "smoking": _text(_("Smoking")),
        "drinking": _text(_("Drinking")),
        "language": _options(_("Language"), Person.Language.choices),
        "timezone": forms.ChoiceField(
            label=_("Time zone"), choices=[(zone, zone) for zone in sorted({*_zones(), person.timezone})]
        ),
        # js/settings/region.js names the countries, in the page's language.
        "country": forms.ChoiceField(
            label=_("Country or region"),
            help_text=_("This decides which emergency number you are shown."),
            choices=[(code, code) for code in {"", person.country, *map(country_of, _zones())}],
        ),
        "weight_unit": _options(_("Weight in"), Person.WeightUnit.choices),
        "height_unit": _options(_("Height in"), Person.HeightUnit.choices),
        "glucose_unit": _options(_("Blood glucose in"), Person.GlucoseUnit.choices),
        "temperature_unit": _options(_("Temperature in"), Person.TemperatureUnit.choices),
        "water_unit": _options(_("Water in"), Person.WaterUnit.choices),
    }


def _text(label: str, help_text: str = "") -> forms.Field:
    return forms.CharField(label=label, help_text=help_text)


def _options(label: str, choices: Sequence[tuple[str, StrOrPromise]]) -> forms.Field:
    return forms.ChoiceField(label=label, choices=choices, widget=forms.RadioSelect)


@cache
def _zones() -> set[str]:
    return {zone for zone in available_timezones() if "/" in zone and country_of(zone)} | {"UTC"}
