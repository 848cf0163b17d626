import json
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from archives.journal import writing
from archives.models import Archive, DueDay, Memory
from archives.services.forgetting import forget
from archives.tasks import journal_task
from archives.tests.steps import bring_in, write_day
from care.models import Dose


@pytest.fixture
def clock(monkeypatch):
    return lambda *parts: monkeypatch.setattr(timezone, "now", lambda: datetime(*parts, tzinfo=UTC))


def days(api, **filters):
    return [archive["date"] for archive in api.get("/api/v1/archives", filters).json()["results"]]


def record(api, metric, value, *, days_ago=0):
    reading = {"metric": metric, "value": value, "at": timezone.now() - timedelta(days=days_ago)}
    assert api.post("/api/v1/readings", reading).status_code == 201


def test_it_writes_a_factual_archive_with_no_model(api):
    bring_in(api, "I have a headache. I feel sad.", "You might have a tumour.")
    record(api, "steps", 3000)
    record(api, "steps", 2000)
    archive = write_day(api).json()
    assert (archive["mood"], archive["concerns"]) == ("low", ["I have a headache"])
    assert sorted(archive["key_points"]) == ["I feel sad", "I have a headache"]
    assert [(reading["label"], reading["text"]) for reading in archive["readings"]] == [("Steps", "5,000 steps")]
    assert archive["recommendations"]
    assert "tumour" not in str(archive)


def test_it_writes_a_day_of_readings_alone(api):
    record(api, "weight", 70, days_ago=40)
    response = write_day(api, days_ago=40)
    assert (response.status_code, response.json()["summary"]) == (201, "Recorded: Weight.")


def test_it_lists_the_doses_taken_and_skipped(api, owner, outsider):
    now = timezone.now()
    for user, title, state in (
        *[(owner, "Metformin", "taken")] * 2,
        (owner, "Aspirin", "skipped"),
        (owner, "Statin", "due"),
        (outsider, "Warfarin", "taken"),
    ):
        Dose.objects.create(person=user.person, title=title, state=state, due_at=now, date=now.date(), time=now.time())
    assert [(one["label"], one["text"], one["count"]) for one in write_day(api).json()["readings"]] == [
        ("Doses taken", "Metformin × 2", 2),
        ("Doses skipped", "Aspirin", 1),
    ]


@pytest.mark.parametrize("days_ago", [3, -3])
def test_it_refuses_an_empty_or_future_day(api, days_ago):
    assert (write_day(api, days_ago).status_code, days(api)) == (400, [])


def test_it_keeps_only_the_checked_words_of_a_model(api, provider):
    bring_in(api, "I have a headache")
    answer = {
        "summary": "You had a headache.",
        "key_points": ["It lasted 9 hours.", "A quiet day.", 7],
        "mood": "Okay",
        "recommendations": ["Take 800 mg of ibuprofen every four hours.", "Rest in a dark room."],
    }
    provider.say(f"```json\n{json.dumps(answer)}\n```")
    archive = write_day(api).json()
    assert (archive["summary"], archive["mood"], archive["by_model"]) == ("You had a headache.", "okay", True)
    assert (archive["key_points"], archive["recommendations"]) == (["A quiet day."], ["Rest in a dark room."])


@pytest.mark.parametrize("answer", ["{}", "Sure!", '{"summary": "You definitely have a brain tumour."}', None])
def test_it_falls_back_on_the_facts_when_the_model_is_of_no_use(api, provider, answer):
    bring_in(api, "I have a headache")
    provider.say(answer) if answer else provider.fail(401)
    archive = write_day(api).json()
    assert (archive["by_model"], archive["key_points"]) == (False, ["I have a headache"])


def test_it_drops_what_a_model_was_writing_during_a_forgetting(api, owner, provider, monkeypatch):
    bring_in(api, "I have gout", "Oh.", "The roses are out")
    provider.say('{"summary": "You spoke of gout."}')
    narrate = writing.narrate

    def slowly(*args, **kwargs):
        forget(user=owner, memories=Memory.objects.all())
        return narrate(*args, **kwargs)

    monkeypatch.setattr(writing, "narrate", slowly)
    assert "gout" not in str(write_day(api).json())


def test_it_closes_each_day_after_the_persons_own_midnight_and_catches_up(api, owner, clock):
    api.patch("/api/v1/profile", {"timezone": "Asia/Shanghai"})
    clock(2026, 3, 9, 15, 50)
    record(api, "weight", 70)
    journal_task()
    assert days(api) == []
    clock(2026, 3, 9, 16, 1)
    journal_task()
    assert days(api) == ["2026-03-09"]

    clock(2026, 3, 12, 4)
    record(api, "weight", 71)
    clock(2026, 6, 1, 4)
    for _again in range(2):
        journal_task()
    assert (Archive.objects.count(), DueDay.objects.count()) == (2, 0)


def test_it_refreshes_today_once_the_conversation_is_quiet(api, clock):
    clock(2026, 3, 9, 10, 0)
    bring_in(api, "I have a cough")
    clock(2026, 3, 9, 10, 8)
    bring_in(api, "My knee hurts")
    clock(2026, 3, 9, 10, 12)
    journal_task()
    assert days(api) == []
    clock(2026, 3, 9, 10, 19)
    journal_task()
    assert Archive.objects.get().concerns == ["I have a cough", "My knee hurts"]


def test_it_searches_by_keyword_year_and_month(api):
    for day, said in (
        ("2025-02-03", ["你好", "试试太极拳"]),
        ("2026-02-04", ["Headaches again"]),
        ("2026-03-05", ["Hi"]),
    ):
        bring_in(api, *said, at=f"{day}T12:00Z")
        api.post("/api/v1/archives", {"date": day})
    assert (days(api, q="太极"), days(api, q="headache"), days(api, q="%")) == (["2025-02-03"], ["2026-02-04"], [])
    assert (days(api, month=2), days(api, year=2026, month=2)) == (["2026-02-04", "2025-02-03"], ["2026-02-04"])
    assert api.get("/api/v1/archives", {"month": 13}).status_code == 400


def test_it_reviews_the_week_with_computed_figures(api):
    for value, days_ago in ((70, 0), (71, 6), (72, 7), (99, 14)):
        record(api, "weight", value, days_ago=days_ago)
    for days_ago in (1, 8, 9):
        bring_in(api, "I have a headache", days_ago=days_ago)
    changes = api.get("/api/v1/archives/review").json()["changes"]
    assert [(change["now"], change["before"], change["change"]) for change in changes] == [
        ("70.5 kg", "72.0 kg", "Down 1.5 kg"),
        ("1 day", "2 days", "Down 1 day"),
    ]
