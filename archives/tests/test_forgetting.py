from archives.models import Archive, Memory, Passage
from archives.tests.steps import bring_in, memories, recalled, remembered, settle, write_day
from chat.models import Thread


def everything_known(api, q):
    routes = ("recall", "memories", "archives")
    return str([api.get(f"/api/v1/{route}", {"q": q} if route == "recall" else {}).json() for route in routes]).lower()


def test_it_forgets_a_memory_everywhere_and_for_good(api):
    first = bring_in(api, "I'm allergic to penicillin", "Noted.", "My knee hurts", "Rest it.", days_ago=3)
    bring_in(api, "Which antibiotics exist?", "Several, though penicillin is not for you.", days_ago=1)
    Thread.objects.update(summary="Allergic to penicillin.", summary_position=2)
    assert "penicillin" in write_day(api, days_ago=3).json()["summary"] + str(write_day(api, days_ago=3).json())

    assert api.delete(f"/api/v1/memories/{memories(api, q='penicillin')[0]['id']}").status_code == 204
    settle()
    for private in (True, False):  # Which reads the thread afresh.
        assert "penicillin" not in everything_known(api, "penicillin allergy antibiotics knee")
        api.patch(f"/api/v1/threads/{first['id']}", {"private": private})
    settle()
    assert remembered(api) == ["My knee hurts"]
    assert set(Thread.objects.values_list("summary", flat=True)) == {""}
    assert "penicillin" not in str(write_day(api, days_ago=3).json())


def test_it_does_not_bring_back_what_a_forgotten_fact_had_replaced(api):
    bring_in(api, "I drink coffee every day", days_ago=9)
    bring_in(api, "I have given up coffee")
    api.delete(f"/api/v1/memories/{memories(api)[0]['id']}")
    assert "coffee" not in everything_known(api, "coffee")


def test_it_keeps_another_memory_from_the_same_message(api):
    bring_in(api, "I have asthma. I live in Leeds.")
    api.delete(f"/api/v1/memories/{memories(api, q='asthma')[0]['id']}")
    assert recalled(api, "Leeds") == ["I live in Leeds"]
    assert "asthma" not in everything_known(api, "asthma Leeds")


def test_it_removes_all_that_came_from_a_deleted_thread(api):
    thread = bring_in(api, "I have gout", "I am sorry.", days_ago=2)
    write_day(api, days_ago=2)
    api.delete(f"/api/v1/threads/{thread['id']}")
    assert (Memory.objects.count(), Passage.objects.count(), Archive.objects.count()) == (0, 0, 0)


def test_it_keeps_what_was_also_said_in_another_thread_in_the_words_used_there(api):
    first = bring_in(api, "I have gout, caught on holiday", days_ago=2)
    bring_in(api, "I have gout")
    api.delete(f"/api/v1/threads/{first['id']}")
    assert remembered(api) == ["I have gout"]


def test_it_lets_an_older_fact_stand_again_when_the_newer_ones_thread_goes(api):
    bring_in(api, "I live in Leeds", days_ago=9)
    bring_in(api, "I moved to York", days_ago=5)
    api.delete(f"/api/v1/threads/{bring_in(api, 'I moved to Bath')['id']}")
    (memory,) = memories(api)
    assert (memory["text"], [old["text"] for old in memory["history"]]) == ("I moved to York", ["I live in Leeds"])
    assert recalled(api, "York", "memory") == ["I moved to York"]


def test_it_holds_nothing_from_a_thread_while_it_is_private(api):
    url = f"/api/v1/threads/{bring_in(api, 'I have gout')['id']}"
    write_day(api)
    assert api.patch(url, {"private": True}).json()["private"] is True
    settle()
    assert "gout" not in everything_known(api, "gout")
    api.patch(url, {"private": False})
    settle()
    assert remembered(api) == ["I have gout"]


def test_it_forgets_everything_and_keeps_the_conversations(api):
    thread = bring_in(api, "I have gout", "I am sorry.")
    api.post("/api/v1/memories", {"text": "Gout runs in the family"})
    write_day(api)
    assert api.post("/api/v1/memories/forget-all").status_code == 204
    assert "gout" not in everything_known(api, "gout")
    assert len(api.get(f"/api/v1/threads/{thread['id']}/messages").json()["results"]) == 2


def test_it_goes_with_the_account(api, owner):
    bring_in(api, "I have gout")
    write_day(api)
    owner.delete()
    assert (Memory.objects.count(), Passage.objects.count(), Archive.objects.count()) == (0, 0, 0)
