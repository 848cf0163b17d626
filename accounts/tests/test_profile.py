import json
from datetime import date
from decimal import Decimal

import pytest
from django.core.exceptions import ValidationError
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.models import Person
from accounts.profile_input import read_value
from accounts.services.profile import PROFILE_FIELDS, update_profile
from accounts.signals import profile_changed

URL = "/api/v1/profile"


def change(user, **changes):
    return update_profile(actor=user, person=user.person, **changes)


def test_it_saves_the_profile_and_computes_bmi(api):
    api.patch(URL, {"height_cm": 175, "weight_kg": 70.123456789, "allergies": ["青霉素"]})
    profile = api.get(URL).json()
    assert (profile["height_cm"], profile["weight_kg"], profile["bmi"]) == (175, 70.1235, 22.9)
    assert profile["allergies"] == ["青霉素"]


def test_it_takes_back_the_profile_that_it_gave(api):
    profile = api.patch(URL, {"birth_date": "1950-03-28", "height_cm": 160.02, "welcomed": True}).json()
    assert api.patch(URL, profile).json() == profile


@pytest.mark.parametrize(
    ("field", "typed", "stored"),
    [
        ("timezone", " america/new york", "America/New_York"),
        ("country", "cn", "CN"),
        ("country", "UK", "GB"),
        ("country", "Germany", "DE"),
        ("language", "zh-CN", "zh"),
        ("language", "ZH_hans", "zh"),
        ("sex", "Female", "female"),
        ("sex", "女", "female"),
        ("sex", None, ""),
        ("glucose_unit", "MG/DL", "mg/dL"),
        ("temperature_unit", "℉", "F"),
        ("weight_unit", "斤", "jin"),
        ("weight_kg", "７２,5", 72.5),
        ("weight_kg", "", None),
        ("birth_date", "1950年3月8日", "1950-03-08"),
        ("birth_date", "1950/3/8", "1950-03-08"),
        ("birth_date", "25/3/1950", "1950-03-25"),
        ("birth_date", "3/25/1950", "1950-03-25"),
        ("birth_date", "19500308", "1950-03-08"),
        ("birth_date", "8th March, 1950", "1950-03-08"),
        ("allergies", [" Tree  nuts", "tree nuts", "", "pollen"], ["Tree nuts", "pollen"]),
    ],
)
def test_it_reads_values_as_people_type_them(api, field, typed, stored):
    assert api.patch(URL, {field: typed}).json()[field] == stored


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        ("height_cm", 1.75, "centimetres"),
        ("height_cm", 17500, "centimetres"),
        ("height_cm", 0, "centimetres"),
        ("height_cm", "NaN", "number"),
        ("height_cm", 1e300, "number"),
        ("height_cm", True, "number"),
        ("weight_kg", -70, "kilograms"),
        ("birth_date", "2999-01-01", "future"),
        ("birth_date", "1066-10-14", "long ago"),
        ("birth_date", "02/03/1950", "year first"),
        ("birth_date", "1950-02-30", "real date"),
        ("timezone", "Mars/Olympus", "Unknown time zone"),
        ("country", "Atlantis", "Unknown country"),
        ("language", "fr", "en, zh"),
        ("name", "a\x00", "NUL"),
        ("name", "\ud800", "cannot be stored"),
        ("allergies", ["a\x00"], "NUL"),
        ("allergies", "nuts", "list"),
        ("allergies", ["x" * 201], "200"),
        ("allergies", [str(number) for number in range(101)], "100"),
        ("allergy", ["nuts"], "no such field"),
        ("person", "x", "no such field"),
        ("user", "x", "no such field"),
    ],
)
def test_it_names_the_cause_and_saves_nothing(api, field, typed, cause):
    response = api.patch(URL, json.dumps({"diet": "vegan", field: typed}), content_type="application/json")
    assert response.status_code == 400
    assert cause in response.json()["fields"][field][0]
    assert Person.objects.get().diet == ""


def test_it_refuses_a_body_that_is_no_object(api):
    assert api.patch(URL, ["height_cm"]).status_code == 400


_scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.from_regex(r"[0-9 ,./e-]{1,12}")


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.sampled_from(list(PROFILE_FIELDS.values())), _scalars | st.lists(_scalars, max_size=3))
def test_it_refuses_any_value_or_reads_it_to_a_fixed_point(field, typed):
    try:
        value = read_value(field, typed)
    except ValidationError:
        return
    assert read_value(field, value) == value


@pytest.mark.parametrize("method", ["get", "patch"])
def test_it_gives_an_outsider_a_404(api, outsider_api, owner, method):
    assert getattr(api, method)(f"{URL}?person={owner.person.pk}").status_code == 200
    for person in [owner.person.pk, "nonsense", "", "%00"]:
        assert getattr(outsider_api, method)(f"{URL}?person={person}").status_code == 404


def test_it_moves_the_country_with_the_zone_unless_it_was_set_apart(owner):
    assert change(owner, timezone="Asia/Shanghai").country == "CN"
    assert change(owner, timezone="Europe/Oslo").country == "NO"
    assert change(owner, timezone="UTC").country == "NO"
    assert change(owner, timezone="Europe/London", country="IE").country == "IE"
    assert change(owner, timezone="Asia/Tokyo").country == "IE"
    assert change(owner, country="").country == "JP"


def test_it_keeps_a_change_made_meanwhile(owner):
    stale = owner.person
    Person.objects.update(diet="vegan", name="Li")
    update_profile(actor=owner, person=stale, name="", birth_date=date(1950, 3, 8))
    assert Person.objects.values_list("diet", "name").get() == ("vegan", "")


def test_it_signals_only_what_changed(owner):
    heard = []

    def listen(actor, person, changed, **kwargs):
        heard.append((actor, person.weight_kg, changed))

    profile_changed.connect(listen)
    change(owner, weight_kg=70.1, tone="warm")
    change(owner, weight_kg=70.1)
    profile_changed.disconnect(listen)
    assert heard == [(owner, Decimal("70.1"), ["weight_kg"])]
