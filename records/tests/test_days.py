from decimal import Decimal

import pytest

from records.models import Reading

DAY = "/api/v1/readings/days/2024-05-06"


def steps(api):
    return api.get("/api/v1/stats?metric=steps&stat=sum").json()["value"]


def test_it_replaces_a_day_that_is_sent_again(api):
    for count in (4000, 8412, "8,412"):
        assert api.put(DAY, {"steps": count, "sleep": "7.5 h", "weight": "154 lb"}).status_code == 200
    assert dict(Reading.objects.values_list("metric", "value")) == {
        "steps": 8412,
        "sleep": 450,
        "weight": Decimal("69.8532"),
    }
    api.put("/api/v1/readings/days/today", {"steps": 100})
    assert steps(api) == 8512


def test_it_adds_only_what_the_day_does_not_have_and_leaves_other_readings_alone(api):
    typed = api.post("/api/v1/readings", {"metric": "steps", "value": 3000, "at": "2024-05-06"}).json()
    api.put(DAY, {"steps": 8000})
    assert steps(api) == 8000
    api.put(DAY, {"steps": 2000})
    assert (steps(api), str(Reading.objects.get().pk)) == (3000, typed["id"])


def test_it_skips_what_the_device_did_not_measure(api):
    api.put(DAY, {"steps": 8000})
    assert api.put(DAY, {"steps": 0, "sleep": "", "hrv": None, "resting_heart_rate": "0"}).json()["results"] == []
    assert steps(api) == 8000


@pytest.mark.parametrize(
    "wrong", [{"stepz": 1}, {"sleep": 27000}, {"sleep": "7 kg"}, {"hrv": []}, {"bp_systolic": 120}]
)
def test_it_stores_nothing_of_a_day_with_a_mistake(api, wrong):
    assert api.put(DAY, {"steps": 8000} | wrong).status_code == 400
    assert not Reading.objects.exists()


@pytest.mark.parametrize("day", ["tomorrow", "2999-01-01", "0001-01-01", "2024-02-30"])
def test_it_refuses_a_day_that_cannot_be(api, day):
    assert api.put(f"/api/v1/readings/days/{day}", {"steps": 8000}).status_code == 400


def test_it_gives_advice_for_a_dangerous_value(api):
    assert api.put("/api/v1/readings/days/today", {"spo2": 82}).json()["triage"] == "emergency"


def test_it_keeps_an_outsider_to_their_own_days(api, owner, outsider_api):
    api.put(DAY, {"steps": 8000})
    assert outsider_api.put(f"{DAY}?person={owner.person.pk}", {"steps": 1}).status_code == 404
    outsider_api.put(DAY, {"steps": 1})
    assert steps(api) == 8000
