"""The queries of a turn and of the main pages, for the demo account, which has some of everything."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from rest_framework.test import APIClient

from agent.demo import create_demo_account
from agent.intake import send_message
from agent.runner import run_turn
from agent.tasks import run_turn_task
from archives.tests.steps import settle


@pytest.fixture
def user(transactional_db, wall_clock):
    user, _password = create_demo_account(language="en")
    settle()
    return type(user).objects.select_related("person").get(pk=user.pk)


def queries_of(action):
    with CaptureQueriesContext(connection) as captured:
        action()
    return sum(not str(query["sql"]).startswith(("BEGIN", "COMMIT", "SAVEPOINT", "RELEASE")) for query in captured)


def test_it_pins_the_queries_of_a_turn(user, provider, monkeypatch):
    queued = []
    monkeypatch.setattr(run_turn_task, "apply_async", lambda kwargs, **options: queued.append(kwargs))
    thread = user.threads.earliest("title")

    def in_web_and_worker(message):
        in_web = queries_of(lambda: send_message(user=user, message=message, thread_id=thread.pk, key=message))
        return in_web, queries_of(lambda: run_turn(**queued.pop()))

    expected = {"Good morning!": (8, 22), "Is swimming good for the heart?": (8, 23), "Pulse 72": (8, 19)}
    assert {message: in_web_and_worker(message) for message in expected} == expected


def test_it_pins_the_queries_of_the_main_pages(user):
    browser = APIClient()
    browser.force_login(user)
    today = user.person.today()
    month = f"metric=blood_pressure&from={today - timedelta(days=29)}"
    calls = {
        f"/chat/{user.threads.earliest('title').pk}": [
            "/threads",
            f"/threads/{user.threads.earliest('title').pk}/messages",
        ],
        "/today": ["/readings/latest", "/metrics", "/doses", "/plans", "/notifications"],
        "/trends": ["/metrics", "/readings/latest", f"/chart?{month}", f"/readings?{month}"],
        "/care": ["/medicines", "/reminders", "/plans", "/routine"],
        "/journal": [f"/archives?year={today.year}&month={today.month}", "/memories"],
    }

    def load(page):
        for path in (page, *(f"/api/v1{call}" for call in calls[page])):
            assert browser.get(path).status_code == 200, path

    counts = {page.split("/")[1]: queries_of(lambda page=page: load(page)) for page in calls}
    assert counts == {"chat": 17, "today": 34, "trends": 29, "care": 29, "journal": 19}
