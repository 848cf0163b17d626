import pytest

from care.tests.calls import daily, listed, post

pytestmark = pytest.mark.usefixtures("wall_clock")


@pytest.fixture
def talk(say, api):
    """Says things in one thread."""
    thread = post(api, "/threads", title="A chat")["id"]
    return lambda text: say(text, thread=thread)


def tap(api, turn, action):
    for receipt in turn["receipts"]:
        post(api, f"/receipts/{receipt['id']}/{action}")


def schedules(api):
    return [reminder["schedule_text"] for reminder in listed(api, "/reminders")]


def medicines(api):
    return api.get("/api/v1/profile").json()["medicines"]


def test_it_sets_a_reminder_with_no_model_and_gives_the_next_time(talk, api):
    turn = talk("每天早上八点和晚上八点提醒我吃药")
    assert turn["mode"] == "direct"
    assert [receipt["text"] for receipt in turn["receipts"]] == ["提醒：“吃药”，每天 08:00、20:00。下次：今天 08:00"]
    assert talk("每天早晚八点提醒我吃药")["receipts"] == []
    tap(api, turn, "undo")
    assert schedules(api) == []


def test_it_asks_until_the_time_is_clear(talk, api):
    assert "What time" in talk("remind me every day to take my pills")["reply"]
    assert "morning or in the evening" in talk("8")["reply"]
    assert schedules(api) == []
    talk("pm")
    assert schedules(api) == ["every day at 20:00"]


def test_it_stores_a_reading_beside_a_reminder_but_none_from_it(talk, api):
    turn = talk("BP 150/95, remind me tomorrow at 8am to drink 500 ml of water")
    assert [receipt["kind"] for receipt in turn["receipts"]] == ["reminder", "reading"]
    assert {one["metric"] for one in listed(api, "/readings")} == {"bp_systolic", "bp_diastolic"}


def test_it_moves_pauses_and_cancels_with_undo(talk, api):
    post(api, "/reminders", title="Take my pills", **daily("08:00", "20:00"))
    post(api, "/reminders", title="Walk", **daily("16:00"))
    before = schedules(api)
    assert "Which one" in talk("cancel my reminder")["reply"]
    cancelled = talk("the walk")
    assert schedules(api) == before[:1]
    tap(api, cancelled, "undo")
    moved = talk("move my 8pm reminder to 9:30")
    assert schedules(api)[0] == "every day at 08:00, 21:30"
    tap(api, moved, "undo")
    assert schedules(api) == before
    talk("skip the walk reminder today")
    assert listed(api, "/reminders")[1]["next_text"] == "tomorrow 16:00"
    talk("暂停所有提醒")
    assert talk("what reminders do I have?")["reply"].count("paused") == 2


def test_it_marks_a_dose_warns_of_a_second_and_undoes(talk, api, wall_clock):
    post(api, "/medicines", name="二甲双胍", stock=11, schedule=daily("08:00", "20:00"))
    wall_clock.sweep_at("2027-03-10 08:00")
    assert talk("十分钟后再提醒我")["receipts"][0]["kind"] == "dose"
    taken, again = talk("吃过药了"), talk("吃过药了")
    assert ("重复服药" in again["reply"], again["receipts"]) == (True, [])
    assert [dose["state"] for dose in listed(api, "/doses")] == ["taken", "due"]
    assert listed(api, "/medicines")[0]["stock"] == 10
    tap(api, taken, "undo")
    assert listed(api, "/medicines")[0]["stock"] == 11


def test_it_does_not_take_the_evening_dose_for_a_morning_one(talk, api, wall_clock):
    wall_clock.set("2027-03-10 11:00")
    post(api, "/medicines", name="Metformin", schedule=daily("08:00", "20:00"))
    talk("I took my metformin")
    assert [(dose["time"], dose["state"]) for dose in listed(api, "/doses")] == [("11:00", "taken"), ("20:00", "due")]


def test_it_changes_a_medicine_only_after_a_tap(talk, api):
    api.patch("/api/v1/profile", {"allergies": ["penicillin"]})
    started = talk("I started taking amoxicillin 250 mg yesterday")
    assert ("same group" in started["reply"], medicines(api)) == (True, [])
    tap(api, started, "confirm")
    assert listed(api, "/medicines")[0]["started_on"] == "2027-03-09"
    for text, after in (("my doctor raised my amoxicillin to 500 mg", ["amoxicillin 500 mg"]), ("阿莫西林停了", [])):
        turn = talk(text)
        tap(api, turn, "confirm")
        assert medicines(api) == after
        tap(api, turn, "undo")
        assert (medicines(api), len(listed(api, "/medicines")[0]["history"])) == (["amoxicillin 250 mg"], 1)


def test_it_computes_what_was_taken_and_what_changed(talk, api):
    old = post(api, "/medicines", name="Aspirin", started_on="2026-11-03")
    post(api, f"/medicines/{old['id']}/stop", on="2027-01-20")
    post(api, "/medicines", name="Amlodipine", started_on="2027-02-15")
    for day, pressure in ((10, 150), (11, 152), (12, 148), (20, 130), (21, 134), (22, 132)):
        halves = {"bp_systolic": pressure, "bp_diastolic": 85}
        api.post("/api/v1/readings", [{"metric": m, "value": v, "at": f"2027-02-{day}"} for m, v in halves.items()])
    january = talk("what was I taking in January?")["reply"]
    assert "Aspirin (3 Nov 2026 to 20 Jan)" in january
    assert "Amlodipine" not in january
    turn = talk("did my pressure change after I started it?")
    assert "averaged 150/85 mmHg in the month before (3 readings), and 132/85 mmHg" in turn["reply"]
    assert (turn["mode"], turn["figures"][0]["value"]) == ("direct", -18)


def test_it_lets_a_model_pass_on_only_a_time_that_was_said(say, api, provider):
    provider.call("set_reminder", {"what": "Walk", "when": "every day 9am"}).say("When?")
    assert say("I keep meaning to walk more often")["receipts"] == []
    provider.call("set_reminder", {"what": "Walk", "when": "every day 5pm"}).say("Please confirm.")
    turn = say("a little push towards the park at 5pm each day would help")
    assert schedules(api) == []
    tap(api, turn, "confirm")
    assert schedules(api) == ["every day at 17:00"]


def test_it_drops_a_dose_that_a_model_invents_and_keeps_the_caution(say, api, provider):
    api.patch("/api/v1/profile", {"allergies": ["aspirin"]})
    provider.call("note_medicine", {"action": "takes", "medicine": "Advil 400 mg"}).say("I see.")
    turn = say("these days Advil is what gets me through")
    assert "same group" in turn["receipts"][0]["text"]
    tap(api, turn, "confirm")
    assert medicines(api) == ["Advil"]


def test_it_stores_a_reading_beside_a_change_to_a_reminder(talk, api):
    post(api, "/reminders", title="Walk", **daily("16:00"))
    turn = talk("cancel the walk reminder, BP 150/95")
    assert [receipt["kind"] for receipt in turn["receipts"]] == ["reminder_cancellation", "reading"]


def test_it_passes_over_one_of_a_days_times_and_keeps_the_other(talk, api):
    post(api, "/reminders", title="Take my pills", **daily("08:00", "20:00"))
    assert talk("skip the 8pm reminder today")["receipts"] == []
    talk("skip the 8am reminder today")
    assert listed(api, "/reminders")[0]["next_text"] == "today 20:00"


def test_it_overturns_no_answer_that_a_later_message_does_not_name(talk, api, wall_clock):
    for name, times in (("Aspirin", ["08:00"]), ("Metformin", ["08:00", "20:00"])):
        post(api, "/medicines", name=name, schedule=daily(*times))
    wall_clock.sweep_at("2027-03-10 08:00")
    for text in ("skipped aspirin", "I took my pills", "I'm not taking metformin today"):
        talk(text)
    assert [dose["state"] for dose in listed(api, "/doses")] == ["skipped", "taken", "skipped"]


def test_it_warns_before_and_after_a_scheduled_dose_that_follows_an_extra_one(talk, api, wall_clock):
    medicine = post(api, "/medicines", name="Amlodipine", schedule=daily("08:00", "20:00"))
    post(api, "/medicines", name="Aspirin", schedule=daily("20:00"))
    post(api, f"/medicines/{medicine['id']}/doses")
    wall_clock.sweep_at("2027-03-10 08:00")
    assert "double dose" in listed(api, "/notifications")[0]["text"]
    _extra, morning, *evening = listed(api, "/doses")
    assert "double dose" in morning["warning"]
    assert [dose["warning"] for dose in evening] == ["", ""]
    assert "double dose" in post(api, f"/doses/{morning['id']}/take")["warning"]
    post(api, f"/doses/{morning['id']}/undo")
    assert "double dose" in talk("I took my amlodipine")["reply"]


def test_it_answers_a_forgotten_dose_and_leaves_it_open(talk, api, wall_clock):
    post(api, "/medicines", name="Amlodipine", schedule=daily("08:00"))
    wall_clock.sweep_at("2027-03-10 11:00")
    for text in ("I forgot to take my pill this morning", "missed my amlodipine", "今天早上忘吃药了", "药忘了吃"):
        turn = talk(text)
        assert (turn["mode"], turn["receipts"]) == ("direct", []), text
        assert "Amlodipine" in turn["reply"], text


@pytest.mark.parametrize(
    ("first", "second", "others"),
    [
        ("remind me to take my amlodipine every morning at 8", "and the ramipril at 9pm", ["every day at 21:00"]),
        ("每天早上八点提醒我吃硝苯地平", "还有晚上9点吃阿托伐他汀", ["every day at 21:00"]),
        ("remind me to take my amlodipine every morning at 8", "and the news is on at 9pm", []),
    ],
)
def test_it_adds_a_second_dose_on_the_same_days(talk, api, first, second, others):
    talk(first)
    talk(second)
    assert sorted(schedules(api)) == ["every day at 08:00", *others]


def test_it_takes_a_first_reminder_for_no_change_of_medicine(talk, api, owner):
    post(api, "/medicines", name="Amlodipine", strength="5 mg")
    talk("remind me to take my amlodipine every morning at 8")
    (line,) = owner.person.medicine_records.get().changes.all()
    assert line.summary == "Amlodipine 5 mg, every day at 08:00"
    assert "- amlodipine (today 08:00)" in talk("did I take my pills today?")["reply"]
    assert "amlodipine" in talk("what have I got on today")["reply"]
