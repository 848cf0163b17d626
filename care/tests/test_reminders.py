from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from care.models import Dose, Notification
from care.services import sweep as sweeping
from care.tests.calls import daily, listed, post

pytestmark = pytest.mark.usefixtures("wall_clock")


def move_to(api, zone):
    api.patch("/api/v1/profile", {"timezone": zone})


def sent(kind=None):
    notifications = Notification.objects.filter(**{"kind": kind} if kind else {}).order_by("at")
    return [f"{one.at:%m-%d %H:%M}" for one in notifications]


def test_it_creates_a_reminder_and_delivers_it_once(api, wall_clock):
    made = post(api, "/reminders", title="Stretch", repeat="once", times=["08:00"], date="2027-03-11")
    assert (made["next_at"], made["times"], made["is_dose"]) == ("2027-03-11T08:00:00Z", ["08:00"], False)
    wall_clock.sweep_at("2027-03-11 07:59:59")
    assert listed(api, "/notifications") == []
    for _again in range(2):
        wall_clock.sweep_at("2027-03-11 08:00:04")
    [notification] = listed(api, "/notifications")
    assert (notification["text"], notification["late"], notification["read"]) == ("Reminder: Stretch", False, False)
    assert listed(api, "/reminders") == []
    assert api.post(f"/api/v1/notifications/{notification['id']}/read").status_code == 204
    assert listed(api, "/notifications?unread=true") == []


@pytest.mark.parametrize("typed", ["20:00", "8pm", "8 P.M.", "20.00", "２０：００", "晚上八点", "2000"])
def test_it_reads_a_time_however_it_is_typed(api, typed):
    assert post(api, "/reminders", title="Walk", repeat="Daily", times=[typed, "20:00"])["times"] == ["20:00"]


@pytest.mark.parametrize(
    ("fields", "culprit"),
    [
        (daily("25:00"), "times.0"),
        (daily("8"), "times.0"),
        (daily(), "times"),
        ({"repeat": "weekly", "times": ["08:00"]}, "weekdays"),
        ({"repeat": "weekly", "times": ["08:00"], "weekdays": [7]}, "weekdays.0"),
        ({"repeat": "interval", "times": ["08:00"], "every": 1}, "every"),
        ({"repeat": "once", "times": ["08:00"], "date": "2027-03-01"}, "non_field_errors"),
        (daily("08:00") | {"until": "2027-03-01"}, "until"),
        (daily("08:00") | {"title": " "}, "title"),
    ],
)
def test_it_names_what_is_wrong_with_a_schedule(api, fields, culprit):
    assert list(post(api, "/reminders", expecting=[400], **{"title": "Walk"} | fields)["fields"]) == [culprit]


def test_it_keeps_a_weekly_time_across_summer_time(api, wall_clock):
    move_to(api, "Europe/Stockholm")
    wall_clock.set("2027-03-22 12:00")
    post(api, "/reminders", title="Weigh", repeat="weekly", times=["20:00"], weekdays=[0])
    wall_clock.run_until("2027-03-22 22:00", step_minutes=60)
    wall_clock.set("2027-03-29 12:00")
    wall_clock.run_until("2027-03-29 22:00", step_minutes=60)
    assert sent() == ["03-22 19:00", "03-29 18:00"]


@pytest.mark.parametrize(
    ("eve", "day", "expected"),
    [("03-27", "03-28", ["03-28 01:00", "03-28 06:00"]), ("10-30", "10-31", ["10-31 00:30", "10-31 07:00"])],
)
def test_it_fires_once_when_the_clocks_skip_or_repeat_an_hour(api, owner, wall_clock, eve, day, expected):
    wall_clock.set(f"2027-{eve} 22:00")
    api.force_login(owner)
    move_to(api, "Europe/Berlin")
    post(api, "/reminders", title="Turn over", **daily("02:30", "08:00"))
    wall_clock.run_until(f"2027-{day} 10:00")
    assert sent() == expected


def test_it_does_not_ask_a_traveller_again_for_todays_dose(api, wall_clock):
    move_to(api, "Asia/Shanghai")
    post(api, "/reminders", title="Take my pills", **daily("21:00"))
    wall_clock.sweep_at("2027-03-10 13:00")
    post(api, f"/doses/{listed(api, '/doses')[0]['id']}/take")
    move_to(api, "Europe/London")
    [reminder] = listed(api, "/reminders")
    assert (reminder["timezone"], reminder["next_text"]) == ("Europe/London", "tomorrow 21:00")
    wall_clock.run_until("2027-03-11 20:00", step_minutes=60)
    assert sent() == ["03-10 13:00"]


def test_it_keeps_a_pinned_reminder_on_home_time(api):
    move_to(api, "Asia/Shanghai")
    post(api, "/reminders", title="Take my pills", pinned=True, **daily("21:00"))
    move_to(api, "Europe/London")
    [reminder] = listed(api, "/reminders")
    assert reminder["schedule_text"] == "every day at 21:00, Asia/Shanghai time"
    assert reminder["next_text"] == "today 13:00"


def test_it_sends_late_an_occurrence_that_travel_jumped_over(api, wall_clock):
    post(api, "/reminders", title="Walk", **daily("09:00"))
    move_to(api, "Asia/Shanghai")
    wall_clock.sweep_at("2027-03-10 06:00:05")
    assert [one["late"] for one in listed(api, "/notifications")] == [True]
    assert listed(api, "/reminders")[0]["next_text"] == "tomorrow 09:00"


@pytest.mark.parametrize(
    ("moved_at", "expected"), [("15:00", ["03-10 17:50"]), ("16:10", ["03-10 16:00", "03-10 17:50"])]
)
def test_it_makes_one_dose_of_a_moved_reminder(api, wall_clock, moved_at, expected):
    reminder = post(api, "/reminders", title="Take my pills", **daily("16:00"))
    wall_clock.set("2027-03-10 14:50")
    wall_clock.run_until(f"2027-03-10 {moved_at}", step_minutes=10)
    api.patch(f"/api/v1/reminders/{reminder['id']}", {"times": ["17:50"]})
    wall_clock.run_until("2027-03-10 18:00", step_minutes=10)
    assert sent() == expected
    assert [dose["time"] for dose in listed(api, "/doses")] == ["17:50"]


def test_it_does_not_ask_for_a_dose_taken_before_its_time_moved(api, wall_clock):
    reminder = post(api, "/reminders", title="Take my pills", **daily("16:00"))
    post(api, f"/doses/{listed(api, '/doses')[0]['id']}/take")
    api.patch(f"/api/v1/reminders/{reminder['id']}", {"times": ["17:50"]})
    wall_clock.sweep_at("2027-03-10 17:50")
    assert (sent(), [dose["state"] for dose in listed(api, "/doses")]) == ([], ["taken"])


def test_it_sends_only_the_last_missed_occurrence_after_downtime(api, wall_clock):
    post(api, "/reminders", title="Take my pills", **daily("08:00", "20:00"))
    wall_clock.sweep_at("2027-03-12 09:00")
    [notification] = listed(api, "/notifications")
    assert notification["text"] == "Time for: Take my pills (Late: this was due today 08:00.)"
    assert api.get("/api/v1/adherence").json()["unmarked"] == 5


def test_it_sends_nothing_while_paused_and_replays_nothing(api, wall_clock):
    path = f"/api/v1/reminders/{post(api, '/reminders', title='Walk', **daily('08:00'))['id']}"
    assert api.patch(path, {"paused": True}).json()["next_at"] is None
    wall_clock.sweep_at("2027-03-12 09:00")
    assert api.patch(path, {"paused": False}).json()["next_text"] == "tomorrow 08:00"
    wall_clock.sweep_at("2027-03-12 09:01")
    assert sent() == []


def test_it_moves_a_reminder_with_its_meal(api):
    made = post(api, "/reminders", title="Acarbose", repeat="daily", anchors=["before_lunch", "before_breakfast"])
    assert made["times"] == ["07:00", "11:30"]
    api.patch("/api/v1/routine", {"lunch": "13:00"})
    assert (
        listed(api, "/reminders")[0]["schedule_text"] == "every day at 07:00 (before breakfast), 12:30 (before lunch)"
    )


def test_it_loses_nothing_when_a_sweep_dies_midway(api, wall_clock, monkeypatch):
    post(api, "/reminders", title="Take my pills", **daily("08:00"))
    notify_all = sweeping.notify_all
    with monkeypatch.context() as patch:
        patch.setattr(sweeping, "notify_all", lambda notices: notify_all(notices) and 1 / 0)
        with pytest.raises(ZeroDivisionError):
            wall_clock.sweep_at("2027-03-10 08:00")
    assert sent() == []
    wall_clock.sweep_at("2027-03-10 08:00:10")
    assert (len(sent()), Dose.objects.count()) == (1, 1)


def test_it_fires_each_once_between_several_workers(transactional_db, api, wall_clock, monkeypatch):
    for number in range(24):
        post(api, "/reminders", title=f"Take pill {number}", **daily("08:00"))
    monkeypatch.setattr(sweeping, "_BATCH", 3)
    wall_clock.set("2027-03-10 08:00")

    def work(_number):
        try:
            sweeping.sweep()
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as workers:
        list(workers.map(work, range(4)))
    assert sorted(Notification.objects.values_list("text", flat=True)) == sorted(
        f"Time for: Take pill {n}" for n in range(24)
    )


def test_it_hides_everything_from_an_outsider(api, outsider_api, anonymous_api, owner, wall_clock):
    medicine = post(api, "/medicines", name="Aspirin", schedule=daily("08:00", "20:00"))
    wall_clock.sweep_at("2027-03-10 08:00")
    reminder, pill = f"reminders/{medicine['reminders'][0]['id']}", f"medicines/{medicine['id']}"
    calls = [(method, path) for method in ("get", "patch", "delete") for path in (reminder, pill)]
    calls += [("post", f"{pill}/{action}") for action in ("stop", "restart", "doses")]
    for dose in listed(api, "/doses"):
        calls += [("post", f"doses/{dose['id']}/{action}") for action in ("take", "skip", "snooze", "undo")]
    calls += [("post", f"notifications/{listed(api, '/notifications')[0]['id']}/read")]
    calls += [
        ("get", f"{path}?person={owner.person.pk}")
        for path in ("reminders", "medicines", "doses", "adherence", "routine")
    ]
    for method, path in calls:
        assert getattr(outsider_api, method)(f"/api/v1/{path}").status_code == 404, path
        assert getattr(anonymous_api, method)(f"/api/v1/{path}").status_code == 401, path
    post(outsider_api, "/reminders", expecting=[404], title="Mine", medicine=medicine["id"], **daily("09:00"))
    outsider_api.post("/api/v1/notifications/read")
    assert (listed(outsider_api, "/notifications"), len(listed(api, "/notifications?unread=true"))) == ([], 1)


def test_it_forgets_a_snoozed_dose_whose_time_is_removed(api, wall_clock):
    reminder = post(api, "/reminders", title="Take my pills", **daily("05:00", "16:00"))
    post(api, f"/doses/{listed(api, '/doses')[0]['id']}/snooze")
    api.patch(f"/api/v1/reminders/{reminder['id']}", {"times": ["05:00"]})
    wall_clock.sweep_at("2027-03-10 16:30")
    assert (sent(), listed(api, "/doses")) == ([], [])


def test_it_moves_a_dose_snoozed_in_advance_to_the_new_zone(api, wall_clock):
    post(api, "/reminders", title="Take my pills", **daily("16:00"))
    post(api, f"/doses/{listed(api, '/doses')[0]['id']}/snooze", minutes=20)
    move_to(api, "America/New_York")
    wall_clock.set("2027-03-10 15:30")
    wall_clock.run_until("2027-03-10 21:30")
    assert sent() == ["03-10 21:30"]
