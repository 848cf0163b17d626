from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import connection, transaction

from chat.events import EventWriter, events_so_far
from chat.models import Message, Turn
from chat.services.threads import lock_thread, start_thread
from chat.services.turns import open_turn, save_ending


def titles(api, query=""):
    return [thread["title"] for thread in api.get("/api/v1/threads", {"q": query}).json()["results"]]


def test_it_starts_renames_and_lists_threads_newest_first(api):
    first = api.post("/api/v1/threads", {}).json()
    api.post("/api/v1/threads", {"title": "Second"})
    assert api.patch(f"/api/v1/threads/{first['id']}", {"title": " First "}).json()["title"] == "First"
    assert titles(api) == ["Second", "First"]


@pytest.mark.parametrize("title", ["", "a" * 101, "a\x00"])
def test_it_refuses_a_bad_title(api, turn, title):
    response = api.patch(f"/api/v1/threads/{turn.thread_id}", {"title": title})
    assert (response.status_code, list(response.json()["fields"])) == (400, ["title"])


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Hello\n  there", "Hello there"),
        ("I slept badly last night. It was warm and the street was very loud.", "I slept badly last night."),
        ("walking " * 20, "walking walking walking walking walking walking…"),
        ("散步" * 30, "散步" * 10 + "…"),
    ],
)
def test_it_titles_a_thread_from_its_first_message(owner, text, title):
    assert open_turn(user=owner, thread=None, text=text, language="en").thread.title == title


@pytest.mark.parametrize(("query", "found"), [("失眠", 1), ("NIGHTS 失眠", 1), ("100%", 1), ("1%0", 0), ("头疼", 0)])
def test_it_searches_messages_in_either_language(api, turn, query, found):
    assert len(titles(api, query)) == found


def test_it_refuses_a_nul_in_a_search(api):
    assert api.get("/api/v1/threads?q=%00").status_code == 400


def test_it_pages_messages_from_either_end_with_a_fixed_number_of_queries(
    api, owner, turn, django_assert_max_num_queries
):
    for number in range(5):
        later = open_turn(user=owner, thread=turn.thread, text=f"Q{number}", language="en")
        save_ending(turn=later, status=Turn.Status.DONE, text=f"A{number}")
    url = f"/api/v1/threads/{turn.thread_id}/messages"
    with django_assert_max_num_queries(9):
        whole = api.get(url).json()
    assert (len(whole["results"]), whole["next"]) == (11, None)
    assert [message["turn"] and message["turn"]["status"] for message in whole["results"][:3]] == [
        "queued",
        None,
        "done",
    ]
    page = api.get(url, {"order": "newest", "limit": 2}).json()
    assert [message["text"] for message in page["results"] + api.get(page["next"]).json()["results"]] == [
        "A4",
        "Q4",
        "A3",
        "Q3",
    ]


def test_it_deletes_a_thread_with_its_messages_and_events(api, turn):
    EventWriter.start(turn)
    assert api.delete(f"/api/v1/threads/{turn.thread_id}").status_code == 204
    assert not Message.objects.exists()
    assert events_so_far(turn.pk) == []


def test_it_hides_threads_from_outsiders(outsider_api, anonymous_api, turn):
    url = f"/api/v1/threads/{turn.thread_id}"
    for method, route in [("get", url), ("patch", url), ("delete", url), ("get", f"{url}/messages")]:
        assert getattr(outsider_api, method)(route).status_code == 404
        assert getattr(anonymous_api, method)(route).status_code == 401
    assert titles(outsider_api) == titles(outsider_api, "失眠") == []
    assert anonymous_api.get("/api/v1/threads").status_code == anonymous_api.post("/api/v1/threads").status_code == 401


def test_it_lets_others_point_at_a_locked_thread(transactional_db, owner):
    """Memory does so while it holds the very reply that Retry, with this lock, goes on to replace."""
    thread = start_thread(user=owner)

    def point_at_it():
        with closing(connection), transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET LOCAL lock_timeout = '5s'")
            Message.objects.create(thread=thread, position=1, role=Message.Role.USER, text="Hello")

    with ThreadPoolExecutor() as pool, transaction.atomic():
        lock_thread(thread=thread)
        pool.submit(point_at_it).result()
    assert thread.messages.count() == 1
