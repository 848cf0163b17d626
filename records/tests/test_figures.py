import statistics
from datetime import timedelta

import pytest

from records.subjects import SUBJECTS


@pytest.mark.parametrize(
    ("stat", "compute"),
    [
        ("mean", statistics.mean),
        ("median", statistics.median),
        ("min", min),
        ("max", max),
        ("sum", sum),
        ("std", statistics.stdev),
        ("count", len),
    ],
)
def test_it_totals_each_day_only_for_what_adds_up(log, get, stat, compute):
    for days_ago, value in ((1, 100), (1, 61), (2, 70), (9, 83)):
        log("water", value, days_ago)
        log("heart_rate", value, days_ago)
    assert get("stats", metric="water", stat=stat)["value"] == pytest.approx(compute([161, 70, 83]), abs=1e-4)
    assert get("stats", metric="heart_rate", stat=stat)["value"] == pytest.approx(compute([100, 61, 70, 83]), abs=1e-4)


def test_it_includes_both_end_dates(log, get):
    for day, value in enumerate((60, 70, 80, 90), start=1):
        log("weight", value, at=f"2026-03-0{day} 23:59")
    figure = get("stats", metric="weight", stat="mean", from_="2026-03-02", to="2026-03-03")
    assert (figure["value"], figure["count"], figure["unit"]) == (75, 2, "kg")
    assert figure["link"] == "/trends?metric=weight&from=2026-03-02&to=2026-03-03"


def test_it_gives_no_value_where_there_is_none(log, get):
    assert get("stats", metric="steps", stat="mean")["value"] is None
    for subject in SUBJECTS:
        assert get("chart", metric=subject)["series"][0]["points"] == []
    log("steps", 150_000)
    assert get("stats", metric="steps", stat="std")["value"] is None


@pytest.mark.parametrize("query", ["stat=mode", "stat=mean&from=2026-05-02&to=2026-05-01", "stat=mean&to=9999-12-31"])
def test_it_refuses_a_query_that_makes_no_sense(api, query):
    assert api.get(f"/api/v1/stats?metric=weight&{query}").status_code == 400


def test_it_keeps_kinds_of_glucose_apart_and_shows_the_meal(api, log, get):
    api.post("/api/v1/meals", {"kind": "lunch", "food": "饺子", "at": "2026-05-06 12:00"})
    assert log("glucose", 7, at="2026-05-06 07:00", context="fasting")["standing"] == "above"
    after = log("glucose", 7.4, at="2026-05-06 14:00", context="after meal")
    assert (after["standing"], after["meal"]["food"]) == ("within", "饺子")

    assert get("stats", metric="glucose", stat="mean", context="fasting")["value"] == 7
    assert [one["value"] for one in get("stats", metric="glucose", stat="mean")["by_context"]] == [7, 7.4]
    lines = get("chart", metric="glucose")["series"]
    assert [(line["band"]["high"], line["points"][0]["meal"]) for line in lines] == [(6.1, None), (7.8, "饺子")]


def test_it_edits_and_deletes_a_meal(api, get):
    meal = api.post("/api/v1/meals", {"kind": "Lunch", "food": "rice"}).json()
    api.patch(f"/api/v1/meals/{meal['id']}", {"food": "noodles"})
    assert [(one["kind"], one["food"]) for one in get("meals")["results"]] == [("lunch", "noodles")]
    api.delete(f"/api/v1/meals/{meal['id']}")
    assert get("meals")["results"] == []


def test_it_prefers_the_doctors_target_to_the_guideline(api, log, get):
    def band():
        return get("chart", metric="blood_pressure")["series"][0]["band"]

    log("blood_pressure", (132, 78))
    assert "ESH 2023" in band()["source"]
    target = api.post("/api/v1/targets", {"metric": "bp_systolic", "high": 130}).json()
    assert (band()["high"], band()["is_target"]) == (130, True)
    assert get("readings")["results"][0]["standing"] == "above"
    api.delete(f"/api/v1/targets/{target['id']}")
    assert get("readings")["results"][0]["standing"] == "within"
    assert api.post("/api/v1/targets", {"metric": "bp_systolic", "low": 140, "high": 130}).status_code == 400


def test_it_holds_a_child_to_no_adult_band(owner, log, choose):
    choose(birth_date=owner.person.today() - timedelta(days=2000))
    assert log("heart_rate", 105)["standing"] is None


def test_it_tells_morning_from_evening_by_the_clock_of_the_time(log, get, choose):
    choose(timezone="Asia/Shanghai")
    log("blood_pressure", (140, 90), days_ago=2, clock="07:00")
    log("blood_pressure", (120, 80), days_ago=2, clock="21:00")
    choose(timezone="America/New_York")
    averages = get("chart", metric="blood_pressure")["averages"]
    assert [one["text"] for one in averages] == ["130/85 mmHg", "140/90 mmHg", "120/80 mmHg"]
    assert [one["value"] for one in get("chart", metric="blood_pressure", part="evening")["series"][0]["points"]] == [
        120
    ]


@pytest.mark.parametrize(("days", "bucket"), [(7, "reading"), (90, "day"), (365, "week"), (1500, "month")])
def test_it_buckets_a_long_range_and_loses_nothing(api, owner, get, days, bucket):
    today = owner.person.today()
    rows = [{"metric": "weight", "value": 60 + day % 7, "at": today - timedelta(days=day)} for day in range(days)]
    api.post("/api/v1/readings", rows)
    chart = get("chart", metric="weight")
    points = chart["series"][0]["points"]
    assert (chart["bucket"], sum(point["count"] for point in points)) == (bucket, days)
    assert (min(point["low"] for point in points), max(point["high"] for point in points)) == (60, 66)


def test_it_says_whether_a_band_includes_its_upper_limit(api, get):
    api.post("/api/v1/targets", {"metric": "weight", "high": 70})
    assert get("chart", metric="weight")["series"][0]["band"]["text"] == "at most 70.0 kg"
    assert get("chart", metric="blood_pressure")["series"][0]["band"]["text"] == "90 mmHg to under 135 mmHg"
