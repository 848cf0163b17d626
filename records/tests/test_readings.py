import csv
from datetime import UTC, datetime, timedelta
from io import StringIO

import pytest

from records.metrics import Metric

READINGS = "/api/v1/readings"


def test_it_stores_every_metric(log, get):
    for metric in Metric:
        log(metric, int(metric.lowest + metric.highest) // 2)
    assert {row["metric"] for row in get("readings")["results"]} == set(Metric)
    assert len(get("readings/latest")["results"]) == len(get("metrics")["results"]) == len(Metric) - 1


def test_it_shows_kilograms_whatever_unit_was_sent(log, get):
    log("weight", 70, days_ago=2)
    log("weight", 154.3, unit="Lbs.")
    assert [row["display"]["text"] for row in get("readings")["results"]] == ["70.0 kg", "70.0 kg"]
    chart = get("chart", metric="weight")
    assert chart["unit"] == "kg"
    assert [(point["value"], point["text"]) for point in chart["series"][0]["points"]] == [(70, "70.0 kg")] * 2


def test_it_shows_pounds_everywhere_once_chosen(api, log, get, choose):
    choose(weight_unit="lb")
    row = log("weight", 180, unit="lb")
    edited = api.patch(f"{READINGS}/{row['id']}", {"value": 180, "unit": "lb", "note": "new scales"}).json()
    assert (edited["value"], edited["display"]["value"], edited["display"]["text"]) == (81.6466, 180, "180 lb")
    assert get("chart", metric="weight")["series"][0]["points"][0]["value"] == 180
    assert get("stats", metric="weight", stat="mean")["text"] == "180 lb"
    assert ",180,,lb," in api.get(f"{READINGS}/csv").content.decode()


def test_it_keeps_the_exact_value_when_a_form_returns_the_rounded_one(api, log, choose):
    choose(weight_unit="st")
    row = log("weight", 158, unit="lb")
    assert row["display"]["text"] == "11 st 4 lb"
    saved = api.patch(f"{READINGS}/{row['id']}", {"value": row["display"]["value"], "unit": "st"}).json()
    assert saved["value"] == row["value"]


@pytest.mark.parametrize(
    ("zone", "utc_now", "local"),
    [
        ("America/Los_Angeles", datetime(2026, 5, 7, 6, 30, tzinfo=UTC), "2026-05-06T23:30"),
        ("Asia/Shanghai", datetime(2026, 5, 5, 16, 30, tzinfo=UTC), "2026-05-06T00:30"),
    ],
)
def test_it_takes_today_near_midnight(log, get, choose, monkeypatch, zone, utc_now, local):
    choose(timezone=zone)
    monkeypatch.setattr("django.utils.timezone.now", lambda: utc_now)
    for at in (local, "2026-05-06", "2026/5/6", "2026年5月6日", utc_now.isoformat()):
        assert log("weight", 70, at=at)["date"] == "2026-05-06"
    assert len(get("readings", from_="2026-05-06", to="2026-05-06")["results"]) == 5
    assert {point["date"] for point in get("chart", metric="weight")["series"][0]["points"]} == {"2026-05-06"}


@pytest.mark.parametrize("typed", ["36.5", "36,5", " ３６．５ "])
def test_it_reads_a_value_as_typed(log, typed):
    assert log(" Temperature", typed)["value"] == 36.5


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"value": 7000}, "between 1.0 kg and 450.0 kg"),
        ({"value": -70}, "between"),
        ({"value": True}, "number"),
        ({"value": "NaN"}, "number"),
        ({"value": 1e300}, "number"),
        ({"unit": "mmHg"}, "kg, lb"),
        ({"at": "9999-12-31T23:59-12:00"}, "future"),
        ({"at": "0001-01-01"}, "too long ago"),
        ({"at": "5/6/2026"}, "year first"),
        ({"at": "2026-02-30"}, "year first"),
        ({"metric": "luck"}, "weight"),
        ({"note": "a\0b"}, "Null"),
    ],
)
def test_it_names_the_bad_row_and_stores_nothing(api, get, change, reason):
    good = {"metric": "weight", "value": 70}
    response = api.post(READINGS, [good, good | change])
    assert response.status_code == 400
    assert reason in response.json()["fields"][f"1.{next(iter(change))}"][0]
    assert get("readings")["results"] == []


def test_it_refuses_tomorrow(api, owner):
    at = owner.person.now() + timedelta(days=1)
    assert "future" in api.post(READINGS, {"metric": "weight", "value": 70, "at": at}).json()["detail"]


@pytest.mark.parametrize("body", [[], [{}] * 10_001, "70", [None], [[]]])
def test_it_refuses_a_body_that_is_no_list_of_readings(api, body):
    assert api.post(READINGS, body).status_code == 400


def test_it_pairs_halves_sent_apart_and_moves_and_deletes_them_together(api, log, get):
    lower = log("bp_diastolic", 85)
    upper = log("bp_systolic", 135)
    assert (upper["partner"]["id"], upper["display"]["text"]) == (lower["id"], "135/85 mmHg")

    api.patch(f"{READINGS}/{upper['id']}", {"partner_value": 80, "at": "2026-01-02 07:30"})
    assert [(row["value"], row["date"]) for row in get("readings")["results"]] == [
        (135, "2026-01-02"),
        (80, "2026-01-02"),
    ]
    assert get("stats", metric="bp_diastolic", stat="count")["value"] == 1

    assert api.delete(f"{READINGS}/{lower['id']}").status_code == 204
    assert get("readings")["results"] == []
    assert get("stats", metric="bp_systolic", stat="count")["value"] == 0


def test_it_keeps_two_pressures_of_one_minute_apart(log, get):
    log("blood_pressure", (135, 85))
    log("blood_pressure", (128, 82))
    rows = get("readings", metric="blood_pressure")["results"]
    assert [row["display"]["text"] for row in rows] == ["128/82 mmHg", "135/85 mmHg"]


def test_it_refuses_a_pressure_that_is_upside_down(api, get):
    response = api.post(READINGS, [{"metric": "bp_systolic", "value": 85}, {"metric": "bp_diastolic", "value": 135}])
    assert list(response.json()["fields"]) == ["1.value"]
    assert get("readings")["results"] == []


def test_it_keeps_the_profile_on_the_latest_weight(api, log, get):
    log("height", 175)
    latest = log("weight", 70)
    older = log("weight", 80, days_ago=30)
    assert (get("profile")["weight_kg"], get("profile")["bmi"]) == (70, 22.9)
    api.patch(f"{READINGS}/{latest['id']}", {"value": 71})
    assert get("profile")["weight_kg"] == 71
    api.delete(f"{READINGS}/{latest['id']}")
    assert get("profile")["weight_kg"] == 80
    api.delete(f"{READINGS}/{older['id']}")
    assert get("profile")["bmi"] is None


def test_it_records_what_is_typed_into_the_profile_once(get, choose):
    choose(weight_kg=70, height_cm=175)
    choose(weight_kg=70, name="Lin")
    assert {row["metric"]: row["value"] for row in get("readings")["results"]} == {"weight": 70, "height": 175}
    assert len(get("readings")["results"]) == 2


@pytest.mark.parametrize(
    ("metric", "value", "fields", "level"),
    [
        ("blood_pressure", (128, 82), {}, "none"),
        ("blood_pressure", (195, 100), {}, "high_risk"),
        ("blood_pressure", (150, 125), {}, "high_risk"),
        ("blood_pressure", (195, 125), {"note": "头疼得厉害"}, "emergency"),
        ("glucose", 5.5, {}, "none"),
        ("glucose", 3.5, {}, "high_risk"),
        ("glucose", 45, {"unit": "mg/dL"}, "emergency"),
        ("glucose", 40, {}, "emergency"),
        ("spo2", 85, {}, "emergency"),
        ("heart_rate", 35, {}, "high_risk"),
        ("resting_heart_rate", 170, {}, "emergency"),
        ("temperature", 107, {"unit": "F"}, "emergency"),
    ],
)
def test_it_triages_what_a_form_sends(log, choose, metric, value, fields, level):
    choose(timezone="Asia/Shanghai")
    answer = log(metric, value, days_ago=None, **fields)
    assert answer["triage"] == level
    assert bool(answer["advice"]) == ("120" in [call["number"] for call in answer["calls"]]) == (level != "none")


def test_it_raises_no_alarm_over_an_old_value(log):
    assert log("glucose", 2.5, days_ago=3)["triage"] == "high_risk"
    assert log("glucose", 2.5, days_ago=30)["triage"] == "none"


def test_it_writes_a_spreadsheet_that_keeps_text_as_text(api, log):
    note = '饭后, 说"头晕"\n第二行'
    log("blood_pressure", (128, 82), at="2026-05-06 07:30", note=note)
    log("weight", 70, at="2026-05-07", note="=1+1")
    content = api.get(f"{READINGS}/csv").content
    assert content.startswith(b"\xef\xbb\xbf")
    _header, pressure, weight = csv.reader(StringIO(content.decode("utf-8-sig")))
    assert pressure == ["2026-05-06", "07:30:00", "Blood pressure", "128", "82", "mmHg", "", note]
    assert weight[-1] == "'=1+1"


def test_it_hides_everything_from_an_outsider(api, outsider_api, anonymous_api, owner, log):
    reading = log("weight", 70)
    meal = api.post("/api/v1/meals", {"kind": "lunch", "food": "rice"}).json()
    target = api.post("/api/v1/targets", {"metric": "weight", "high": 68}).json()
    for method in (outsider_api.get, outsider_api.patch, outsider_api.delete):
        assert method(f"{READINGS}/{reading['id']}").status_code == 404
    for method in (outsider_api.patch, outsider_api.delete):
        assert method(f"/api/v1/meals/{meal['id']}").status_code == 404
    assert outsider_api.delete(f"/api/v1/targets/{target['id']}").status_code == 404
    query = f"?person={owner.person.pk}&metric=weight&stat=mean"
    for route in ("readings", "readings/latest", "readings/csv", "metrics", "stats", "chart", "meals", "targets"):
        assert api.get(f"/api/v1/{route}{query}").status_code == 200
        assert outsider_api.get(f"/api/v1/{route}{query}").status_code == 404
        assert anonymous_api.get(f"/api/v1/{route}").status_code == 401
    for route in ("readings", "meals", "targets"):
        assert outsider_api.post(f"/api/v1/{route}{query}", {}).status_code == 404
        assert outsider_api.get(f"/api/v1/{route}").json()["results"] == []


def test_it_advises_sugar_for_a_low_glucose_and_a_doctor_for_a_very_low_pressure(log):
    assert "15 minutes" in log("glucose", 3.4, days_ago=None)["advice"]
    for pair in ((72, 45), (45, 30)):
        assert log("blood_pressure", pair, days_ago=None)["triage"] == "high_risk"
