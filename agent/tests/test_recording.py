import pytest


def stored(api, **query):
    return [(row["metric"], row["value"]) for row in api.get("/api/v1/readings", query).json()["results"]]


def undo(api, turn):
    return api.post(f"/api/v1/receipts/{turn['receipts'][0]['id']}/undo")


PRESSURE = [("bp_systolic", 135), ("bp_diastolic", 85)]


def test_it_stores_a_pressure_with_one_receipt_and_no_model(say, api, provider):
    turn = say("bp 135/85 yesterday at 8:10am")
    assert (turn["mode"], provider.requests, stored(api)) == ("direct", [], PRESSURE)
    assert [receipt["text"] for receipt in turn["receipts"]] == ["Blood pressure 135/85 mmHg, yesterday 08:10"]
    assert "above the reference range (ESH 2023" in turn["reply"]
    undo(api, turn)
    assert stored(api) == []


def test_it_answers_in_chinese(say, api):
    turn = say("昨晚睡了六个半小时，午饭吃了饺子")
    assert turn["receipts"][0]["text"] == "睡眠 6 小时 30 分钟，今天"
    assert not any(letter.isascii() and letter.isalpha() for letter in turn["reply"])
    assert api.get("/api/v1/meals").json()["results"][0]["food"] == "饺子"


def test_it_corrects_and_undoes_the_correction(say, api):
    thread = say("bp 135/85")["thread"]
    correction = say("no, 125", thread=thread)
    assert stored(api) == [("bp_systolic", 125), ("bp_diastolic", 85)]
    again = say("no, 125/80", thread=thread)
    assert undo(api, correction).status_code == 409
    undo(api, again)
    undo(api, correction)
    assert stored(api) == PRESSURE


def test_it_asks_about_a_doubtful_unit_and_takes_the_short_answer(say, api):
    asked = say("体重140")
    assert (asked["receipts"], stored(api)) == ([], [])
    assert "斤" in asked["reply"]
    answered = say("斤", thread=asked["thread"])
    assert api.get("/api/v1/profile").json()["weight_kg"] == 70
    undo(api, answered)
    assert api.get("/api/v1/profile").json()["weight_kg"] is None


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        ("my weight is 7000 kg", "between"),
        ("bp 80/120", "higher than"),
        ("my mum's bp was 150/95", "yours alone"),
    ],
)
def test_it_says_why_it_stored_nothing(say, api, message, reason):
    assert reason in say(message)["reply"]
    assert stored(api) == []


def test_it_stores_a_dangerous_value_after_the_advice_and_once(say, api):
    turn = say("glucose 2.4")
    assert (turn["mode"], len(turn["receipts"])) == ("safety", 1)
    assert api.post(f"/api/v1/turns/{turn['id']}/continue").json()["mode"] == "basic"
    assert stored(api) == [("glucose", 2.4)]


def test_it_triages_a_value_that_only_a_correction_gives(say):
    turn = say("no, 2.4", thread=say("glucose 5.4")["thread"])
    assert (turn["triage"], turn["receipts"][0]["kind"]) == ("emergency", "correction")


def test_it_tells_the_model_what_was_stored_and_lets_nothing_be_stored_twice(say, api, provider):
    entry = {"metric": "blood_pressure", "value": "135/85", "when": "yesterday"}
    provider.call("log_reading", entry).say("I have saved it.")
    turn = say("BP 135/85, should I worry?", key="once")
    assert "do not save again: Blood pressure 135/85" in provider.requests[0]["messages"][0]["content"]
    assert turn["reply"] == "I have saved it."
    say("BP 135/85, should I worry?", key="once")
    api.post(f"/api/v1/turns/{turn['id']}/retry")
    for message in ("Tell me more", "My bp is 135/85 so what should I cook?"):
        provider.call("log_reading", entry | {"when": ""})
        assert say(message, thread=turn["thread"])["receipts"] == []
    assert stored(api) == PRESSURE


def test_it_adds_a_second_drink_but_not_the_same_night_again(say, api):
    thread = say("slept 7 hours, drank 250 ml of water")["thread"]
    assert "500 mL in all" in say("slept 7 hours, drank 250 ml of water", thread=thread)["reply"]
    assert sorted(stored(api)) == [("sleep", 420), ("water", 250), ("water", 250)]


def test_it_keeps_the_reading_when_the_provider_fails(say, api, provider):
    provider.fail(401)
    assert say("BP 135/85, should I worry?")["mode"] == "basic"
    assert stored(api) == PRESSURE


def test_it_answers_with_a_figure_a_chart_and_a_link(say):
    say("slept 7 hours last night")
    turn = say("How much did I sleep on average in the last 7 days?")
    figure = turn["figures"][0]
    assert (turn["mode"], figure["value"], figure["unit"], figure["count"]) == ("direct", 420, "min", 1)
    assert figure["link"] == f"/trends?metric=sleep&from={figure['from']}&to={figure['to']}"
    assert figure["chart"]["series"][0]["points"][0]["value"] == 7


def test_it_knows_the_latest_pressure_however_long_ago_it_was_said(say, provider):
    say("bp 150/95")
    assert "150/95" in say("What is my latest blood pressure?")["reply"]
    say("Tell me a story")
    assert "150/95" in provider.requests[0]["messages"][0]["content"]


def test_it_stores_a_reading_and_answers_the_question_beside_it(say):
    say("bp 130/85 yesterday")
    turn = say("BP 150/95, what is my average?")
    assert (turn["mode"], len(turn["receipts"])) == ("direct", 1)
    assert [figure["value"] for figure in turn["figures"]] == [140, 90]


def test_it_takes_a_follow_up_only_straight_after_its_question(say):
    thread = say("8000 steps yesterday, and 5000 steps today")["thread"]
    assert say("How many steps today?", thread=thread)["figures"][0]["value"] == 5000
    assert say("and yesterday?", thread=thread)["figures"][0]["value"] == 8000
    say("Tell me a story", thread=thread)
    assert say("and today?", thread=thread)["figures"] == []


def test_it_gives_a_likely_figure_in_basic_mode_and_names_what_it_left_out(say):
    say("8000 steps yesterday")
    turn = say("what on earth did my steps blooming well average in the last 7 days")
    assert (turn["mode"], turn["figures"][0]["value"]) == ("basic", 8000)
    assert "“blooming”" in turn["reply"]
    assert say("my average steps on rainy days in the last 7 days")["figures"] == []
