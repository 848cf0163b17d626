import pytest

from accounts.languages import speaking
from agent.tools.query_readings import ReadingQuery, _question
from records.metrics import Metric
from records.subjects import SUBJECTS, metrics_of


def rows(api):
    return [row["display"]["text"] for row in api.get("/api/v1/readings").json()["results"]]


def last_tool_result(provider):
    return provider.requests[-1]["messages"][-1]["content"]


SAMPLES = {
    "blood_pressure": "128/82",
    "heart_rate": "72",
    "resting_heart_rate": "61",
    "hrv": "45",
    "weight": "154 lb",
    "height": "171 cm",
    "body_fat": "24%",
    "spo2": "97",
    "temperature": "36.6",
    "glucose": "5.8",
    "sleep": "7.5 hours",
    "sleep_deep": "80 minutes",
    "sleep_rem": "90 minutes",
    "sleep_light": "250 minutes",
    "exercise": "35 minutes",
    "steps": "8200",
    "water": "600 ml",
    "mood": "4",
    "pain": "3",
}


@pytest.mark.parametrize("opening", ["The gizmo flashed", "家里那个玩意儿上面闪着一行字"])
def test_it_lets_the_model_log_every_metric(say, api, provider, opening):
    assert set(SAMPLES) == set(SUBJECTS)
    for metric, value in SAMPLES.items():
        provider.call("log_reading", {"metric": metric, "value": value, "when": "2026-05-06T08:00:00"}).say("Good.")
        assert len(say(f"{opening} {value.replace('/', ' and then ')}")["receipts"]) == 1, last_tool_result(provider)
        assert api.get("/api/v1/readings", {"metric": metric}).json()["results"][0]["date"] == "2026-05-06", metric


@pytest.mark.parametrize(
    ("message", "entry"),
    [
        ("I feel a little heavy", {"metric": "weight", "value": "70 kg"}),
        ("The gizmo flashed 154 lb", {"metric": "weight", "value": "154 kg"}),
        ("My mum's gizmo flashed 150/95", {"metric": "blood_pressure", "value": "150/95"}),
        ("体重140，怎么减肥？", {"metric": "weight", "value": "140斤"}),
        ("The gizmo flashed 72", {"metric": "heart_rate", "value": "72", "when": "whenever"}),
        ("The gizmo flashed 72", {"metric": "heart_rate", "value": "72", "when": "2999-01-01"}),
        ("I am hungry", {"metric": "lunch", "value": "rice"}),
    ],
)
def test_it_refuses_what_the_user_did_not_say_of_themselves(say, api, provider, message, entry):
    provider.call("log_reading", entry)
    assert say(message)["receipts"] == []
    assert last_tool_result(provider).startswith("Failed")


def test_it_waits_for_a_tap_before_storing_what_reads_like_a_goal(say, api, provider):
    provider.call("log_reading", {"metric": "weight", "value": "65 kg"})
    assert say("Ideally it would be 65 kg")["receipts"][0]["state"] == "waiting"
    assert rows(api) == []


def test_it_takes_a_number_from_the_message_that_the_model_asked_about(say, api, provider):
    provider.say("What was it measuring?").call("log_reading", {"metric": "spo2", "value": "84"})
    turn = say("That finger clip thing", thread=say("The gizmo flashed 84")["thread"])
    assert (turn["triage"], rows(api)) == ("emergency", ["84%"])


def test_it_corrects_and_deletes_an_older_reading(say, api, provider):
    api.post("/api/v1/readings", {"metric": "weight", "value": 71, "at": "2026-05-06", "note": "hotel"})
    entry = {"metric": "weight", "when": "2026-05-06"}
    provider.call("log_reading", entry | {"value": "70 kg", "action": "correct"})
    say("The hotel gizmo really flashed 70 kg")
    assert rows(api) == ["70.0 kg"]

    provider.call("log_reading", entry | {"action": "delete"})
    receipt = f"/api/v1/receipts/{say('Get rid of the hotel one')['receipts'][0]['id']}"
    assert rows(api) == ["70.0 kg"]
    api.post(f"{receipt}/confirm")
    assert rows(api) == []
    api.post(f"{receipt}/undo")
    assert [row["note"] for row in api.get("/api/v1/readings").json()["results"]] == ["hotel"]


def test_it_lets_the_model_note_a_meal(say, api, provider):
    provider.call("log_reading", {"metric": "dinner", "value": "lasagne"})
    assert say("Lasagne, and what a treat")["receipts"][0]["kind"] == "meal"


@pytest.mark.parametrize(
    ("query", "value"),
    [
        ({"stat": "mean", "period": "2026-05-01 to 2026-05-02"}, 390),
        ({"stat": "days_below", "against": "7 hours"}, 1),
        ({"stat": "compare", "period": "2026-05-02", "against": "2026-05-01"}, 60),
        ({"stat": "relation", "period": "last_30_days", "against": "exercise"}, None),
    ],
)
def test_it_computes_a_figure_for_the_model(say, api, provider, query, value):
    nights = [{"metric": "sleep", "value": 300 + 60 * day, "at": f"2026-05-0{day}"} for day in (1, 2)]
    api.post("/api/v1/readings", nights)
    provider.call("query_readings", {"metric": "sleep", **query})
    assert say("Cast your eye over those nights")["figures"][0]["value"] == value


@pytest.mark.parametrize("subject", sorted({*SUBJECTS, *Metric}))
def test_it_knows_every_metric_by_the_name_that_the_model_is_given(owner, subject):
    with speaking(owner.person):
        assert _question(ReadingQuery(metric=subject, stat="mean"), owner.person).metrics == metrics_of(subject)
