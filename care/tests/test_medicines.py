from importlib import import_module

import pytest
from django.apps import apps
from django.http import Http404

from accounts.models import Person
from care.cautions import cautions_for
from care.models import Dose
from care.services.doses import reset_dose
from care.tests.calls import daily, listed, post

pytestmark = pytest.mark.usefixtures("wall_clock")


def set_list(api, *lines):
    return api.patch("/api/v1/profile", {"medicines": lines}).json()["medicines"]


def stock(api):
    return listed(api, "/medicines")[0]["stock"]


def history(api):
    return [[(line["date"], line["kind"]) for line in one["history"]] for one in listed(api, "/medicines?stopped=true")]


def test_it_turns_the_profiles_list_into_records_and_keeps_its_words(api, wall_clock):
    lines = ["metformin 500mg twice a day", "氨氯地平 5 毫克，每天早上", "the little white one", "500"]
    assert set_list(api, *lines) == lines
    found = [(one["name"], one["strength"], one["directions"]) for one in listed(api, "/medicines")]
    assert found[:3] == [("metformin", "500mg", "twice a day"), ("氨氯地平", "5 毫克", "每天早上"), (lines[2], "", "")]

    wall_clock.set("2027-03-12 09:00")
    assert set_list(api, "Aspirin", "Metformin 850 mg", *lines[2:]) == ["Aspirin", "Metformin 850 mg", *lines[2:]]
    assert history(api)[0] == [("2027-03-10", "listed"), ("2027-03-12", "changed")]
    assert history(api)[-1] == [("2027-03-10", "listed"), ("2027-03-12", "stopped")]


def test_it_makes_records_of_a_list_from_before_there_were_any(api, owner):
    Person.objects.update(medicines=["Aspirin 75 mg daily"])
    import_module("care.migrations.0003_medicines_from_profiles").make_records(apps, None)
    assert [(one["name"], one["summary"]) for one in listed(api, "/medicines")] == [("Aspirin", "Aspirin 75 mg daily")]


def test_it_mirrors_a_record_and_its_schedule_into_the_profile(api):
    medicine = post(api, "/medicines", name="Amlodipine", strength="5 mg", schedule=daily("08:00"))
    api.patch(f"/api/v1/reminders/{medicine['reminders'][0]['id']}", {"times": ["09:00"]})
    api.patch(f"/api/v1/medicines/{medicine['id']}", {"strength": "10 mg"})
    assert api.get("/api/v1/profile").json()["medicines"] == ["Amlodipine 10 mg, every day at 09:00"]
    assert listed(api, "/reminders")[0]["title"] == "Amlodipine 10 mg"


def test_it_stops_and_restarts_reminders_with_their_medicine(api, wall_clock):
    post(api, "/reminders", title="Take aspirin", **daily("08:00"))
    path = f"/medicines/{post(api, '/medicines', name='Aspirin', started_on='2027-01-05')['id']}"
    post(api, f"{path}/stop", expecting=[400], on="2027-01-01")
    post(api, f"{path}/stop", on="2027-02-01")
    wall_clock.sweep_at("2027-03-10 08:00")
    assert (listed(api, "/notifications"), api.get("/api/v1/profile").json()["medicines"]) == ([], [])
    post(api, f"{path}/restart")
    assert listed(api, "/reminders")[0]["next_text"] == "tomorrow 08:00"
    assert history(api) == [[("2027-01-05", "started"), ("2027-02-01", "stopped"), ("2027-03-10", "started")]]


def test_it_follows_up_once_and_only_on_what_is_unmarked(api, wall_clock):
    for name in ("Aspirin", "Metformin"):
        post(api, "/medicines", name=name, schedule=daily("08:00"))
    wall_clock.sweep_at("2027-03-10 08:00")
    post(api, f"/doses/{listed(api, '/notifications')[0]['doses'][0]['id']}/take")
    [left] = [dose["title"] for dose in listed(api, "/doses") if dose["state"] == "due"]
    wall_clock.run_until("2027-03-10 12:00")
    texts = [one["text"] for one in listed(api, "/notifications")]
    assert texts == [f"Not marked as taken yet: {left}", "Time for: Aspirin, Metformin"]


def test_it_asks_again_when_a_snooze_ends(api, wall_clock):
    post(api, "/medicines", name="Aspirin", schedule=daily("08:00"))
    wall_clock.sweep_at("2027-03-10 08:00")
    post(api, f"/doses/{listed(api, '/doses')[0]['id']}/snooze", minutes=45)
    wall_clock.set("2027-03-10 08:00:30")
    wall_clock.run_until("2027-03-10 11:00", step_minutes=15)
    kinds = [(one["at"][11:16], one["kind"]) for one in listed(api, "/notifications")]
    assert kinds[1:] == [("08:45", "dose"), ("08:00", "dose")]
    assert kinds[0][1] == "follow_up"


def test_it_reads_half_a_pill_in_any_spelling(api):
    path = f"/medicines/{post(api, '/medicines', name='Aspirin', stock=10)['id']}/doses"
    for typed, left in ((".5", 9.5), ("半片", 9), ("1/2", 8.5), ("0,5", 8), ("½", 7.5), (0.5, 7)):
        post(api, path, amount=typed, again=True)
        assert stock(api) == left
    for typed in ("a few", "-1", 0, "1e9", True):
        post(api, path, expecting=[400], amount=typed, again=True)
    assert post(api, path, expecting=[409])["code"] == "double_dose"
    assert stock(api) == 7


def test_it_gives_a_pill_back_once(api):
    post(api, "/medicines", name="Aspirin", stock=11, schedule=daily("08:00"))
    path = f"/doses/{listed(api, '/doses')[0]['id']}"
    for action, left in (("take", 10), ("undo", 11), ("undo", 11), ("take", 10), ("skip", 11), ("take", 10)):
        post(api, f"{path}/{action}")
        assert stock(api) == left
    assert "double dose" in post(api, f"{path}/take", expecting=[409])["detail"]
    assert stock(api) == 10


def test_it_counts_a_varying_dose_only_by_what_was_given(api):
    post(api, "/medicines", name="Insulin", dose_varies=True, unit="units", stock=300, schedule=daily("07:00", "18:00"))
    morning, evening = listed(api, "/doses")
    post(api, f"/doses/{morning['id']}/take", amount="12 units")
    assert post(api, f"/doses/{evening['id']}/take")["amount"] is None
    assert (stock(api), listed(api, "/medicines")[0]["days_of_stock"]) == (288, 12)


def test_it_warns_once_when_a_week_of_stock_is_left(api, wall_clock):
    post(api, "/medicines", name="Aspirin", unit="tablets", stock=9, schedule=daily("08:00"))
    for day in (10, 11, 12, 13):
        wall_clock.sweep_at(f"2027-03-{day} 08:00")
        post(api, f"/doses/{listed(api, '/doses')[0]['id']}/{'skip' if day == 13 else 'take'}")
    [warning] = [one["text"] for one in listed(api, "/notifications") if one["kind"] == "refill"]
    assert warning == "Aspirin: 7 tablets left, about 7 days. It is time to get more."
    assert api.get("/api/v1/adherence").json() == {"due": 4, "taken": 3, "skipped": 1, "unmarked": 0, "percent": 75}


@pytest.mark.parametrize(
    ("name", "allergies", "others", "kinds"),
    [
        ("Amoxicillin", ["Penicillin"], [], ["allergy"]),
        ("阿莫西林胶囊", ["青霉素过敏"], [], ["allergy"]),
        ("頭孢克肟", ["penicillin"], [], ["allergy"]),
        ("Advil", ["阿司匹林"], [], ["allergy"]),
        ("Bactrim", ["sulfa drugs"], [], ["allergy"]),
        ("Zorblax", ["zorblax"], [], ["allergy", "unknown"]),
        ("感冒灵颗粒", [], ["Tylenol"], ["duplicate"]),
        ("Janumet", ["peanuts"], ["二甲双胍缓释片", "aspirin"], ["duplicate"]),
        ("Esomeprazole", [], ["omeprazole"], []),
        ("Metformin", ["penicillin"], ["aspirin"], []),
    ],
)
def test_it_cautions_by_ingredient_and_class(name, allergies, others, kinds):
    assert [one.kind for one in cautions_for(name, allergies=allergies, other_names=others)] == kinds


def test_it_gives_its_cautions_with_a_new_medicine(api):
    api.patch("/api/v1/profile", {"allergies": ["penicillin"]})
    [caution] = post(api, "/medicines", name="Augmentin")["cautions"]
    assert "same group (penicillins)" in caution["text"]


def test_it_gives_a_pill_back_once_when_two_undos_cross(api, owner):
    post(api, f"/medicines/{post(api, '/medicines', name='Aspirin', stock=11)['id']}/doses")
    first, second = Dose.objects.get(), Dose.objects.get()
    reset_dose(actor=owner, dose=first)
    with pytest.raises(Http404):
        reset_dose(actor=owner, dose=second)
    assert stock(api) == 11


def test_it_takes_an_old_dose_out_of_a_reminders_title(api):
    medicine = post(api, "/medicines", name="Metformin", strength="500 mg")
    post(api, "/reminders", title="Take metformin 500 mg", **daily("08:00"))
    post(api, "/reminders", title="Take metformin with dinner", **daily("18:00"))
    api.patch(f"/api/v1/medicines/{medicine['id']}", {"strength": "850 mg"})
    assert [one["title"] for one in listed(api, "/reminders")] == ["Metformin 850 mg", "Take metformin with dinner"]


def test_it_keeps_a_reminder_for_two_medicines_when_one_stops(api):
    post(api, "/reminders", title="Take aspirin and metformin", **daily("08:00"))
    medicine = post(api, "/medicines", name="Aspirin")
    post(api, "/reminders", title="Take aspirin and warfarin", **daily("20:00"))
    post(api, f"/medicines/{medicine['id']}/stop")
    assert [one["paused"] for one in listed(api, "/reminders")] == [False, False]
