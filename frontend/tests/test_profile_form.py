from datetime import date
from decimal import Decimal
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.models import Person
from accounts.services.profile import update_profile
from frontend.forms.measures import MeasureField
from frontend.forms.profile import ListField
from frontend.views.settings import ProfilePage, RegionPage

PROFILE = "/settings/profile"


class FormValues(HTMLParser):
    """What a browser would submit from a page's inputs and text areas, untouched."""

    def __init__(self, response):
        super().__init__()
        self.values, self._textarea = {}, None
        self.feed(response.text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self._textarea = attrs["name"] if tag == "textarea" else None
        if tag == "input" and (attrs["type"] != "radio" or "checked" in attrs):
            self.values[attrs["name"]] = attrs.get("value", "")

    def handle_data(self, data):
        if self._textarea:
            self.values[self._textarea], self._textarea = data, None


def shown(api, path=PROFILE):
    return FormValues(api.get(path)).values


def submit(api, values, path=PROFILE):
    return api.post(path, values, format="multipart")


@pytest.fixture
def change(owner):
    return lambda **changes: update_profile(actor=owner, person=owner.person, **changes)


@pytest.fixture
def stored(owner):
    return lambda: Person.objects.get(user=owner)


def test_it_offers_every_field_of_a_person():
    offered = {name for page in (ProfilePage, RegionPage) for names in page.cards.values() for name in names}
    assert offered == {field.name for field in Person._meta.fields} - {"id", "user", "welcomed", "has_had_manager"}


def test_it_saves_what_people_really_type(api, stored, outsider):
    typed = {
        "birth_date": "1950年3月28日",
        "height_cm_cm": "１６２",
        "weight_kg_kg": "65,5",
        "allergies": "青霉素、花粉\r\nnuts (almond, pecan), latex",
        "medicines": "Metformin, twice a day",
    }
    assert submit(api, shown(api) | typed).status_code == 302

    person = stored()
    assert (person.birth_date, person.height_cm, person.weight_kg) == (date(1950, 3, 28), 162, Decimal("65.5"))
    assert person.allergies == ["青霉素", "花粉", "nuts (almond, pecan)", "latex"]
    assert person.medicines == ["Metformin, twice a day"]
    assert "Your BMI is 25.0." in api.get(PROFILE).text
    assert Person.objects.get(user=outsider).height_cm is None


@pytest.mark.parametrize("unit", ["kg", "lb", "jin", "st"])
def test_it_does_not_drift_when_saved_untouched(api, change, stored, unit):
    change(weight_kg="70.1234", height_cm="171.3", weight_unit=unit, height_unit="in", conditions=["Asthma, mild"])
    assert submit(api, shown(api)).status_code == 302
    person = stored()
    assert (person.weight_kg, person.height_cm) == (Decimal("70.1234"), Decimal("171.3"))
    assert person.conditions == ["Asthma, mild"]


@settings(derandomize=True, deadline=None)
@given(unit=st.sampled_from(["lb", "jin", "st", "in"]), large=st.integers(3, 40), tenths=st.integers(0, 119))
def test_it_gives_a_measure_back_as_it_was_typed(unit, large, tenths):
    field = MeasureField(unit=unit)
    typed = [str(large), f"{tenths / 10:g}"] if len(field.units) == 2 else [f"{large * 10 + tenths / 10:g}"]
    assert field.widget.decompress(round(field.clean(typed), 4)) == typed


def test_it_leaves_alone_what_changed_while_the_page_was_open(api, change, stored):
    change(weight_kg=70)
    page = shown(api)
    change(allergies=["quince"], tone="plain", weight_unit="lb")

    submit(api, page | {"name": "Ann"})

    person = stored()
    assert (person.name, person.allergies, person.tone, person.weight_kg) == ("Ann", ["quince"], "plain", 70)


def test_it_clears_a_field_that_was_emptied(api, change, stored):
    change(weight_kg=70, sex="male", goals=["Walk"])
    submit(api, shown(api) | {"weight_kg_kg": "", "sex": "", "goals": ""})
    assert (stored().weight_kg, stored().sex, stored().goals) == (None, "", [])


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"height_cm_cm": "1700"}, "That cannot be right."),
        ({"height_cm_cm": "tall"}, "Type just the number"),
        ({"birth_date": "02/03/1950"}, "with the year first"),
        ({"allergies": "nu\x00ts"}, "cannot be stored"),
    ],
)
def test_it_refuses_a_bad_value_and_loses_nothing(api, stored, typed, reason):
    response = submit(api, shown(api) | {"name": "Ann"} | typed)
    assert reason in response.text
    assert stored().name == ""

    submit(api, FormValues(response).values | dict.fromkeys(typed, ""))
    assert stored().name == "Ann"


def test_it_answers_in_the_language_just_chosen(api):
    submit(api, shown(api, "/settings/region") | {"language": "zh"}, "/settings/region")
    assert "已保存" in api.get("/settings/region").text


def test_it_takes_none_for_an_empty_list():
    assert [ListField().to_python(typed) for typed in ("None.", "无", "No-Spa")] == [[], [], ["No-Spa"]]
