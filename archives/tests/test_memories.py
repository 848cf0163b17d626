from datetime import UTC, datetime

import pytest

from archives.services.compaction import compact_memories
from archives.state import mark_followed_up, state_of
from archives.tests.steps import bring_in, memories, recalled, remembered


def test_it_quotes_the_message_that_a_memory_came_from_and_takes_nothing_from_a_reply(api):
    thread = bring_in(api, "Hello. I take metformin, 500 mg twice a day.", "I have diabetes and I love tea.")
    (memory,) = memories(api)
    assert (memory["type"], memory["tags"], memory["numbers"]) == ("fact", ["metformin"], [500])
    (source,) = memory["sources"]
    assert source["quote"] == "I take metformin, 500 mg twice a day"
    assert (source["thread"], source["message"]) == (thread["id"], thread["messages"][0])


def test_it_dates_a_memory_in_the_users_own_zone(api):
    api.patch("/api/v1/profile", {"timezone": "Asia/Shanghai"})
    bring_in(api, "我昨天开始吃二甲双胍", at=datetime(2026, 3, 9, 17, tzinfo=UTC))
    assert memories(api)[0]["date"] == "2026-03-09"


@pytest.mark.parametrize("order", [1, -1])
def test_it_keeps_the_newer_fact_with_its_history_in_whatever_order_they_arrive(api, order):
    for text, days_ago in [("I drink coffee every day", 30), ("I have given up coffee", 2)][::order]:
        bring_in(api, text, days_ago=days_ago)
    (memory,) = memories(api)
    assert (memory["text"], memory["history"][0]["text"]) == ("I have given up coffee", "I drink coffee every day")
    assert recalled(api, "coffee", "memory") == ["I have given up coffee"]


def test_it_lets_no_fact_replace_one_about_another_person_or_matter(api):
    for text in ("I take metformin and aspirin", "My mum takes aspirin", "I stopped aspirin"):
        bring_in(api, text)
    assert len(memories(api)) == 3


@pytest.mark.parametrize("listed", ["I'm allergic to peanuts, kiwi and latex", "我对花生和猕猴桃过敏"])
def test_it_never_loses_one_allergy_to_a_word_on_another(api, listed):
    for text in ("I'm allergic to peanuts", listed, "I am not allergic to peanuts"):
        bring_in(api, text)
    assert listed in remembered(api)


def test_it_merges_a_repeat_in_either_language(api):
    for text in ("I'm allergic to penicillin", "i am allergic to Penicillin!", "我对青霉素过敏"):
        bring_in(api, text)
    assert [len(memory["sources"]) for memory in memories(api)] == [3]


def test_it_adds_edits_and_pins_by_hand(api):
    bring_in(api, "I enjoy long walks")
    added = api.post("/api/v1/memories", {"text": "The spare key is with Alice"})
    assert (added.status_code, added.json()["sources"]) == (201, [])
    api.patch(f"/api/v1/memories/{added.json()['id']}", {"text": "The spare key is with Bob", "pinned": True})
    assert remembered(api) == ["The spare key is with Bob", "I enjoy long walks"]
    assert (recalled(api, "Bob"), recalled(api, "Alice")) == (["The spare key is with Bob"], [])


@pytest.mark.parametrize("body", [{}, {"text": " "}, {"text": "x" * 1001}, {"text": "a\0"}, {"text": "a", "type": "b"}])
def test_it_refuses_an_unusable_memory(api, body):
    assert api.post("/api/v1/memories", body).status_code == 400


def test_it_filters_by_type_tag_and_number(api):
    for text in ("My headache is 7 out of 10", "我头疼，大概3分", "I have a cough", "I live in Leeds"):
        bring_in(api, text)
    assert len(remembered(api, type="symptom")) == 3
    assert len(remembered(api, q="头痛")) == 2
    assert remembered(api, q="headache", at_most=5) == ["我头疼，大概3分"]


def test_it_compacts_old_episodes_and_loses_no_source(api, owner):
    for day, text in ((3, "I had a headache"), (4, "I had a bad headache"), (20, "I fell in the garden")):
        bring_in(api, text, at=datetime(2025, 2, day, tzinfo=UTC))
    bring_in(api, "I have a cough")
    for _again in range(2):
        compact_memories(user=owner)
    _cough, summary = memories(api)
    assert (summary["date"], summary["last_date"]) == ("2025-02-01", "2025-02-28")
    assert summary["text"] == "I had a bad headache (2 mentions)\nI fell in the garden"
    assert [len(episode["sources"]) for episode in summary["episodes"]] == [1, 1, 1]

    api.delete(f"/api/v1/memories/{summary['episodes'][2]['id']}")
    assert remembered(api)[1] == "I had a bad headache (2 mentions)"
    assert recalled(api, "garden") == []


def test_it_keeps_a_concern_open_until_it_is_said_to_be_over(api, owner):
    bring_in(api, "I have a headache. My knee hurts. My mum has a cough.", days_ago=3)
    bring_in(api, "头不疼了", days_ago=1)
    state = state_of(user=owner)
    assert [concern.text for concern in state.open_concerns] == ["My knee hurts"]
    mark_followed_up(*state.to_ask_about)
    assert state_of(user=owner).to_ask_about == []


def test_it_takes_in_nothing_said_while_memory_is_off(api):
    assert api.patch("/api/v1/memories/settings", {"enabled": False}).json() == {"enabled": False}
    bring_in(api, "I have asthma")
    assert api.post("/api/v1/memories", {"text": "I like tea"}).status_code == 400
    api.patch("/api/v1/memories/settings", {"enabled": True})
    bring_in(api, "I have gout")
    assert (remembered(api), recalled(api, "asthma")) == (["I have gout"], [])


def test_it_shows_an_outsider_nothing(api, outsider_api, anonymous_api):
    bring_in(api, "I have asthma")
    api.post("/api/v1/archives", {})
    url = f"/api/v1/memories/{memories(api)[0]['id']}"
    assert {call(url).status_code for call in (outsider_api.get, outsider_api.patch, outsider_api.delete)} == {404}
    assert memories(outsider_api) == recalled(outsider_api, "asthma") == []
    assert outsider_api.get("/api/v1/archives", {"q": "asthma"}).json()["results"] == []
    assert outsider_api.get("/api/v1/archives/review").json()["changes"] == []
    outsider_api.post("/api/v1/memories/forget-all")
    outsider_api.patch("/api/v1/memories/settings", {"enabled": False})
    assert (remembered(api), api.get("/api/v1/memories/settings").json()) == (["I have asthma"], {"enabled": True})
    for route in ("recall", "memories", "memories/settings", "memories/forget-all", "archives", "threads/import"):
        assert anonymous_api.post(f"/api/v1/{route}").status_code == 401
