from datetime import datetime, time, timedelta
from decimal import Decimal

import pytest
from django.core.exceptions import ValidationError
from hypothesis import given, settings
from hypothesis import strategies as st

from care.models import Plan
from care.planning.proposals import propose_plan
from care.planning.wishes import read_wish
from records.metrics import Metric
from records.services.readings import NewReading, record_readings

PLANS = "/api/v1/plans"


def log(user, metric, values, *, ending_days_ago=1):
    """One value a day, oldest first."""
    person = user.person
    last = datetime.combine(person.today() - timedelta(days=ending_days_ago), time.min, person.zone)
    readings = [
        NewReading(metric=Metric(metric), value=Decimal(str(value)), at=last - timedelta(days=back))
        for back, value in enumerate(reversed(values))
    ]
    record_readings(actor=user, person=person, readings=readings)


def begun(api, days_ago, **wish):
    plan = Plan.objects.get(pk=api.post(PLANS, wish).json()["id"])
    Plan.objects.filter(pk=plan.pk).update(start=plan.start - timedelta(days=days_ago))
    return f"{PLANS}/{plan.pk}"


@pytest.mark.parametrize(
    ("text", "aim", "target"),
    [
        ("Help me walk more", "steps", None),
        ("帮我多走走", "steps", None),
        ("我想每天走一万步", "steps", 10000),
        ("I want to walk 30 minutes a day", "exercise", 30),
        ("I want to exercise 150 minutes a week", "exercise", 30),
        ("我想减5公斤", "weight", 5),
        ("我想瘦十斤", "weight", 5),
        ("Can you help me sleep better?", "sleep", None),
        ("I want to drink 8 glasses of water a day", "water", 2000),
        ("我想每天早晚量血压", "pressure", 2),
        ("Help me stretch every day", "habit", None),
        ("我想养成每天泡脚的习惯", "habit", None),
    ],
)
def test_it_reads_a_wish(text, aim, target):
    wish = read_wish(text)
    assert (wish.aim, wish.target, wish.complete) == (aim, target, True)


@pytest.mark.parametrize(
    "text",
    [
        "I need to sleep",
        "我想喝水",
        "I want to know how much I walk a day",
        "I need more sleeping pills",
        "I don't want to lose weight",
        "我妈想减肥",
        "I need to fast for my blood test",
        "I want to stop skipping breakfast",
    ],
)
def test_it_sees_no_wish_in_other_talk(text):
    assert read_wish(text) is None


_PIECES = [
    "I want to ",
    "我想",
    "lose ",
    "减",
    "walk ",
    "sleep ",
    "0",
    "5",
    "两",
    " kg",
    " a week",
    "天",
    "半",
    " times",
    "。",
]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(_PIECES), max_size=8).map("".join))
def test_it_reads_any_jumble_as_a_sound_wish_or_none(text):
    wish = read_wish(f"help me {text}")
    assert wish is None or wish.days_a_week in (None, *range(1, 8))


def test_it_refuses_what_is_unsafe_and_says_why(owner):
    person = owner.person
    person.height_cm, person.weight_kg = Decimal(170), Decimal(75)
    reasons = {
        "I want to lose 10 kg in a month": "too fast",
        "I want to lose 2 kg a week": "too fast",
        "我想减到45公斤": "below a healthy weight",
        "I'm 14 and I want to lose 5kg": "under 18",
        "我怀孕了，想减肥": "pregnancy",
        "I want to sleep 4 hours a night": "too little sleep",
        "我要每天喝8升水": "not safe",
        "I have heart failure and want to drink more water": "build up",
        "I want to walk 50000 steps a day": "not safe",
        "I want to exercise 5 hours a day": "recover",
        "我想辟谷七天": "fasting",
        "Help me skip my insulin every day": "your doctor",
        "Help me drink wine every night": "harm",
    }
    for text, reason in reasons.items():
        with pytest.raises(ValidationError, match=reason):
            propose_plan(person=person, wish=read_wish(text))


def test_it_proposes_a_small_step_from_the_baseline_and_saves_nothing(api, owner):
    log(owner, "steps", [3000, 3200, 25000, 2900, 3100])
    assert api.post(f"{PLANS}/proposal", {"aim": "steps"}).json()["summary"].startswith("Walk 4,000 steps a day")
    assert not Plan.objects.exists()


def test_it_counts_a_streak_from_readings_and_ticks(api, owner):
    url = begun(api, 5, aim="steps", target=5000)
    log(owner, "steps", [6000, 6000, 4999, 5000, 7000])
    plan = api.get(url).json()
    assert (plan["days_kept"], plan["streak"], plan["fraction"]) == (4, 2, 0)
    assert api.post(f"{url}/tick").json()["streak"] == 3
    assert api.post(f"{url}/tick", {"date": owner.person.today() - timedelta(days=3)}).json()["streak"] == 6
    assert api.post(f"{url}/tick", {"done": False}).json()["streak"] == 5
    assert api.post(f"{url}/tick", {"date": owner.person.today() + timedelta(days=1)}).status_code == 400


def test_it_counts_a_weekly_streak_in_weeks(api, owner):
    url = begun(api, 15, aim="exercise", target=20, days_a_week=3)
    log(owner, "exercise", [20, 0] * 7 + [30])
    assert api.get(url).json()["streak_text"] == "2 weeks in a row"


def test_it_follows_weight_and_cautions_once_the_goal_proves_too_low(api, owner):
    log(owner, "weight", [58], ending_days_ago=30)
    url = begun(api, 20, aim="weight", target="10", unit="斤")
    log(owner, "weight", [56.5])
    assert api.get(url).json()["text"] == "Latest 56.5 kg: down 1.5 kg, with 3.5 kg to go."
    api.patch("/api/v1/profile", {"height_cm": 175})
    assert "below a healthy weight" in api.get(url).json()["caution"]


def test_it_ends_resumes_and_replaces_a_plan_with_its_reminder(api, owner):
    url = begun(api, 0, aim="water")
    assert api.post(f"{url}/end").json()["active"] is False
    assert not owner.person.reminders.exists()
    assert api.post(f"{url}/resume").json()["active"] is True
    api.post(PLANS, {"aim": "water", "target": 1800})
    assert [plan["target"] for plan in api.get(PLANS).json()["results"]] == [1800]
    assert len(owner.person.reminders.get().times) == 3
    assert api.post(f"{url}/resume").status_code == 409


def test_it_refuses_bad_input(api):
    wishes = [{"aim": "steps", "target": 0}, {"aim": "habit"}, {"aim": "sleep", "target": 8, "unit": "kg"}, {}]
    assert {api.post(PLANS, wish).status_code for wish in wishes} == {400}


def test_it_gives_an_outsider_a_404(api, owner, outsider_api):
    url, theirs = begun(api, 0, aim="steps"), f"?person={owner.person.pk}"
    answers = [outsider_api.post(f"{url}/{action}") for action in ("end", "resume", "tick")]
    answers += [outsider_api.get(url), outsider_api.delete(url), outsider_api.get(PLANS + theirs)]
    answers += [outsider_api.post(path + theirs, {"aim": "steps"}) for path in (PLANS, f"{PLANS}/proposal")]
    assert {answer.status_code for answer in answers} == {404}
