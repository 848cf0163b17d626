import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from agent.intake import send_message
from agent.tests.clients import deltas, read_events, stream
from chat.events import discard_events
from chat.limits import MAX_MESSAGE_CHARS
from chat.models import Message, Turn


def texts(api, thread):
    return [message["text"] for message in api.get(f"/api/v1/threads/{thread}/messages").json()["results"]]


def test_it_answers_and_stores_both_messages(say, api, provider):
    provider.say("Good morning! How did you sleep?")
    turn = say("Good morning")
    assert turn == turn | {
        "reply": "Good morning! How did you sleep?",
        "mode": "model",
        "triage": "none",
        "blocked": False,
        "notice": None,
        "receipts": [],
        "figures": [],
        "sources": [],
    }
    assert texts(api, turn["thread"]) == ["Good morning", "Good morning! How did you sleep?"]
    assert api.get(f"/api/v1/turns/{turn['id']}").json() == turn


def test_it_streams_whole_sentences_that_add_up_to_the_reply(worker, api, provider):
    provider.say("\nWalk 2.5 km a day. 很好！Then rest.\n\n- slowly\n")
    events = stream(api, "Any tips for my walks?")
    assert [event["seq"] for event in events] == list(range(1, len(events) + 1))
    assert (events[0]["type"], events[-1]["type"]) == ("started", "done")
    assert deltas(events) == ["Walk 2.5 km a day.", " 很好！", "Then rest.", "\n\n- slowly"]
    assert "".join(deltas(events)) == events[-1]["result"]["reply"]


def test_it_resumes_after_the_last_event_seen(say, api, provider):
    provider.say("One. Two. Three.")
    turn = say("Count for me please")
    events = read_events(api.get(f"/api/v1/turns/{turn['id']}/events", HTTP_LAST_EVENT_ID="2"))
    assert [event["seq"] for event in events] == [3, 4, 5]
    assert deltas(events) == [" Two.", " Three."]


def test_it_gives_the_stored_reply_once_the_stream_is_gone(say, api, provider):
    provider.say("One. Two.")
    turn = say("Count for me please")
    discard_events([turn["id"]])
    events = read_events(api.get(f"/api/v1/turns/{turn['id']}/events?after=2"))
    assert [(event["type"], event["seq"]) for event in events] == [("reset", 3), ("delta", 4), ("done", 5)]
    assert deltas(events) == ["One. Two."]


def test_it_withdraws_thoughts_that_had_no_opening_tag(worker, api, provider):
    provider.say("They want a tip. Be brief. </think>Try a walk.")
    events = stream(api, "A tip for today, please")
    after_reset = events[[event["type"] for event in events].index("reset") :]
    assert deltas(after_reset) == [events[-1]["result"]["reply"]] == ["Try a walk."]


def test_it_gives_the_same_turn_for_the_same_key(say, provider):
    assert say("Hello there", key="k1") == say("Hello there", key="k1")
    assert len(provider.requests) == 1


def test_it_makes_one_turn_of_simultaneous_sends(worker, owner, say, provider):
    def send(_attempt):
        try:
            return send_message(user=owner, message="Hello", key="k").pk
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(send, range(4)))) == 1
    say("Hello", key="k")
    assert (owner.threads.count(), Message.objects.filter(role="user").count()) == (1, 1)


def test_it_keeps_keys_apart_between_users(say, outsider_api, provider):
    mine = say("Hello", key="k")
    assert outsider_api.post("/api/v1/chat", {"message": "Hi", "key": "k"}).json()["id"] != mine["id"]


def test_it_says_so_in_basic_mode_in_the_language_of_the_message(say):
    assert say("Tell me a story please")["mode"] == "basic"
    assert "基础模式" in say("给我讲个故事吧")["reply"]


def test_it_keeps_the_message_when_the_provider_fails_and_retries(worker, api, provider):
    provider.fail(401).say("Here I am.")
    response = api.post("/api/v1/chat", {"message": "Are you there?"})
    problem = response.json()
    assert (response.status_code, problem["code"]) == (503, "bad_key")
    assert "administrator" in problem["detail"]
    [message] = api.get(f"/api/v1/threads/{problem['thread']}/messages").json()["results"]
    assert (message["text"], message["turn"]["error"]["code"]) == ("Are you there?", "bad_key")

    retried = api.post(f"/api/v1/turns/{problem['turn']}/retry").json()
    assert api.post(f"/api/v1/turns/{problem['turn']}/retry").json() == retried
    assert texts(api, problem["thread"]) == ["Are you there?", "Here I am."]


def test_it_keeps_what_was_shown_of_a_reply_that_was_cut_until_retry_replaces_it(worker, api, provider):
    provider.cut("First this. And then th").say("All of it.")
    last = stream(api, "Tell me two things")[-1]
    assert (last["type"], last["result"]["reply"]) == ("error", "First this.")
    assert texts(api, last["result"]["thread"])[1:] == ["First this."]
    api.post(f"/api/v1/turns/{last['turn']}/retry")
    assert texts(api, last["result"]["thread"])[1:] == ["All of it."]
    assert "First this" not in json.dumps(provider.requests[-1])


def test_it_fails_rather_than_giving_an_empty_reply(worker, api, provider):
    provider.say("  ")
    assert api.post("/api/v1/chat", {"message": "Hello"}).status_code == 503


def test_it_turns_an_image_into_a_link(say, provider):
    provider.say("Look ![here](https://example.com/x.png) now.")
    assert say("Show me https://example.com/x.png")["reply"] == "Look [here](https://example.com/x.png) now."


def test_it_stops_over_rest_and_refuses_to_retry_a_running_turn(worker, api, owner, provider):
    provider.hang()
    turn = send_message(user=owner, message="Hello")
    assert api.post(f"/api/v1/turns/{turn.pk}/retry").status_code == 409
    assert api.post(f"/api/v1/turns/{turn.pk}/stop").json()["status"] == "stopped"


def test_it_fails_clearly_with_redis_down(worker, api, redis_down):
    response = api.post("/api/v1/chat", {"message": "Hello"})
    assert (response.status_code, response.json()["code"]) == (503, "unavailable")
    assert Message.objects.get().text == "Hello"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"message": " \n"}, "empty"),
        ({"message": "a" * (MAX_MESSAGE_CHARS + 1)}, "20,000"),
        ({"message": "a " * 500_000}, "20,000"),
        ({"message": "a\x00b"}, "NUL"),
        ({"message": "a\ud800"}, "broken"),
        ({"message": ["a"]}, "message"),
        ({"message": "a", "thread": "7"}, "thread"),
        ({"message": "a", "key": "\x00"}, "key"),
        ({}, "message"),
        ([], "dictionary"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_it_refuses_bad_input_with_the_cause(api, body, cause):
    response = api.post("/api/v1/chat", json.dumps(body), content_type="application/json")
    assert response.status_code == 400
    assert cause in response.json()["detail"]
    assert set(response.json()) == {"code", "detail", "fields"}
    assert not Turn.objects.exists()


@pytest.mark.parametrize("body", [b"{", b"\xff\xfe", b"[" * 100_000], ids=["cut", "binary", "deep"])
def test_it_refuses_malformed_json(api, body):
    assert api.post("/api/v1/chat", body, content_type="application/json").status_code == 400


def test_it_limits_each_users_rate_unless_limits_are_off(say, api, outsider_api, settings):
    settings.TURNS_PER_MINUTE = 1
    say("Hello")
    refused = api.post("/api/v1/chat", {"message": "Hello"})
    assert (refused.status_code, refused.json()["code"]) == (429, "throttled")
    assert refused["Retry-After"] == "60"
    assert outsider_api.post("/api/v1/chat", {"message": "Hello"}).status_code == 200
    settings.RATE_LIMITS = False
    say("Hello")


def test_it_hides_a_turn_from_outsiders(say, outsider_api, anonymous_api):
    turn = say("Hello")
    routes = [("get", ""), ("get", "/events"), ("post", "/stop"), ("post", "/retry"), ("post", "/continue")]
    for method, route in routes:
        assert getattr(outsider_api, method)(f"/api/v1/turns/{turn['id']}{route}").status_code == 404
        assert getattr(anonymous_api, method)(f"/api/v1/turns/{turn['id']}{route}").status_code == 401
    assert outsider_api.post("/api/v1/chat", {"message": "Hi", "thread": turn["thread"]}).status_code == 404
    assert anonymous_api.post("/api/v1/chat", {"message": "Hi"}).status_code == 401


def test_it_keeps_each_event_on_one_line(worker, api, provider):
    provider.say("One\u2028two.")
    assert stream(api, "Talk to me")[-1]["result"]["reply"] == "One\u2028two."
