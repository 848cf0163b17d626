from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.languages import speaking
from accounts.models import Alert
from accounts.services.family import add_person
from accounts.services.profile import update_profile
from agent.context import TurnContext
from agent.direct import answer_directly
from agent.family.retelling import Retelling
from care.services.carer_alerts import alert_carers
from chat.events import EventWriter
from chat.services.turns import open_turn
from language.script import detect_language
from records.models import Reading

A = "/api/v1"


@pytest.fixture
def family(owner, mum):
    for name, relation in (("Lily", "daughter"), ("Tom", "son"), ("王小明", "son")):
        add_person(actor=owner, name=name, relation=relation)


@pytest.fixture
def talk(owner):
    """One thread through the direct path, with no worker. Gives the last reply, and whether it was whole."""

    def send(*messages):
        thread = None
        for text in messages:
            turn = open_turn(user=owner, thread=thread, text=text, language=detect_language(text, default="en"))
            thread = turn.thread
            with speaking(owner.person, language=turn.language):
                answers = answer_directly(TurnContext(turn, EventWriter.start(turn)))
        return "\n\n".join(one.text for one in answers), bool(answers) and answers[-1].complete

    return send


def stored():
    rows = Reading.objects.exclude(metric="bp_diastolic").select_related("person")
    return sorted(f"{row.person.name or 'me'} {row.value.normalize():f}" for row in rows)


# The messages of one thread, and the readings that are stored at its end.
THREADS = {
    "Mum's pressure was 150/90": ["Mum 150"],
    "我妈血压150/90": ["Mum 150"],
    "my mother weighs 58 kg": ["Mum 58"],
    "给妈妈量了血压，高压150低压90，心率70": ["Mum 150", "Mum 70"],
    "150/90 for my mum": ["Mum 150"],
    "血压150/90，是我妈的": ["Mum 150"],
    "I took mum's blood pressure, 150/90": ["Mum 150"],
    "Mum: bp 150/90": ["Mum 150"],
    "Lily temp 37.2": ["Lily 37.2"],
    "小明今天体温37.2": ["王小明 37.2"],
    "My BP 120/80, mum's 150/90": ["Mum 150", "me 120"],
    "BP 120/80, mum's BP 150/90": ["Mum 150", "me 120"],
    "我血压120/80，我妈150/90": ["Mum 150", "me 120"],
    "Mum's pulse 88, Lily's pulse 95": ["Lily 95", "Mum 88"],
    "walked 5000 steps with mum": ["me 5000"],
    "Mum bought me a cuff, BP 130/80": ["me 130"],
    "After talking to mum BP 150/90": [],
    "Mum came round for dinner. BP 135/85": [],
    "Mum had dinner, glucose 7.8": ["Mum 7.8"],
    "我妈来看我们了，血压150/90": [],
    "我妈来看我们了，血压150/90 | 是": ["Mum 150"],
    "Mum came to see me, BP 150/90 | mine": ["me 150"],
    "我妈来看我们了，我血压150/90": ["me 150"],
    "我妈给我量的血压，125/80": ["me 125"],
    "用我妈的血压计量了130/80": [],
    "BP 150/90 | sorry, that was mum's": ["Mum 150"],
    "我妈血压150/90 | 不对，是我的": ["me 150"],
    "Dad's BP 150/90": [],
    "my friend's mum has BP 150/90": [],
    "同事的妈妈血压150/90": [],
    "他妈血压150/90": [],
    "If mum's BP is 150/90 is that bad?": [],
    "Remind me to give mum 500 ml water at 8pm": [],
    "Mum's BP 150/90 | no, 155/90": ["Mum 155"],
    "Mum's BP 150/90 | her pulse was 70": ["Mum 150", "Mum 70"],
    "Mum's BP 150/90 | my pulse is 70": ["Mum 150", "me 70"],
    "我妈体重120 | 斤": ["Mum 60"],
    "Mum's BP 150/90 | pulse 70 | yes": ["Mum 150", "Mum 70"],
    "Mum's BP 150/90 | pulse 70 | mine": ["Mum 150", "me 70"],
    "Mum is visiting, BP 130/80 | it's mine": ["me 130"],
    "Mum is visiting, BP 130/80 | not mum's, mine": ["me 130"],
    "Mum is visiting, BP 130/80 | no": [],
    "my son's temperature is 37.2 | Tom": ["Tom 37.2"],
    "儿子体温37.2 | 是小明的": ["王小明 37.2"],
    "她血压150/90 | 我妈": ["Mum 150"],
    "her BP is 150/90 | yes | Lily's": ["Lily 150"],
}


def test_it_puts_each_reading_in_the_right_record(family, talk):
    found = {}
    for thread in THREADS:
        Reading.objects.all().delete()
        talk(*thread.split(" | "))
        found[thread] = stored()
    assert found == THREADS


def test_it_asks_when_a_word_does_not_fit_the_profile(owner, talk):
    wife = add_person(actor=owner, name="Sarah", relation="spouse").person
    update_profile(actor=owner, person=wife, sex="female")
    assert "Is this about Sarah?" in talk("Hubby's BP 144/92")[0]
    talk("my wife's BP is 118/76")
    assert stored() == ["Sarah 118"]


def test_it_judges_a_relatives_reading_when_asked_how_bad_it_is(mum, talk):
    assert "高于参考范围" in talk("我妈血压158/92", "高吗")[0]


def test_it_tells_a_relatives_allergies_and_medicines(owner, mum, talk):
    update_profile(actor=owner, person=mum, allergies=["Penicillin"], medicines=["Ramipril 5 mg"])
    assert "Penicillin" in talk("is mum allergic to anything")[0]
    assert "Penicillin" in talk("我妈对什么过敏")[0]
    assert "Ramipril" in talk("what's mum on")[0]
    assert "添加药物：缬沙坦80mg，每天早上一片" in talk("我妈每天早上吃一片缬沙坦80mg")[0]


WORDS = [
    "my",
    "mum",
    "'s",
    "her",
    "Lily",
    "I",
    "me",
    "BP",
    "150/90",
    ",",
    "for",
    "with",
    "我",
    "妈",
    "的",
    "她",
    "小明",
    "？",
]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(WORDS), max_size=10), st.sampled_from([" ", ""]))
def test_it_retells_any_message_with_its_numbers_unchanged(words, space):
    text = space.join(words)
    retelling = Retelling(text, now=datetime(2027, 3, 10, 9, tzinfo=UTC), names=["lily", "小明"])
    mentions = retelling.mentions
    for retold in (retelling.as_told_by(mentions), retelling.as_asked_by(mentions), retelling.as_told_by_the_speaker()):
        assert retold.count("150/90") == text.count("150/90")
    assert retelling.is_sure_of(mentions) or retelling.numbers_of(mentions)


def test_it_asks_when_it_is_unclear_whose_it_is(family, talk):
    for message in (
        "my son's temp is 37.2",
        "Mum is visiting, BP 130/80",
        "her BP is 150/90",
        "陪妈妈去医院，血压150/90",
    ):
        reply, is_whole = talk(message)
        assert is_whole, message
        assert "?" in reply or "？" in reply, message
    assert stored() == []


def test_it_answers_from_her_record(api, mum, talk):
    api.post(f"{A}/readings", {"metric": "weight", "value": 80})
    api.post(f"{A}/readings?person={mum.pk}", {"metric": "weight", "value": 58})
    for thread in (
        ["What is mum's average weight this week?"],
        ["Show me my mother's latest weight"],
        ["我妈最近七天平均体重多少？"],
        ["What was mum's average weight this week?", "and the highest?"],
    ):
        reply, is_whole = talk(*thread)
        assert is_whole, thread
        assert "58" in reply, thread
        assert "Mum" in reply
        assert "your" not in reply.lower()
    assert "80" in talk("What is mum's weight?", "What is my weight?")[0]


def test_it_keeps_her_reminders_and_doses_apart_from_the_users(wall_clock, api, owner, mum, talk):
    for message in ("Remind mum to take her pills every day at 8am", "每天晚上九点提醒我妈泡脚"):
        assert talk(message)[1]
    talk("Remind mum to walk", "every day at 4pm")
    talk("Remind me to call mum every day at 7pm")
    talk("每天下午三点提醒我给妈妈打电话")
    assert (mum.reminders.count(), owner.person.reminders.count()) == (3, 2)
    assert "call mum" not in talk("List mum's reminders")[0]

    wall_clock.sweep_at("2027-03-10 08:05")
    talk("Took mum's pills")
    assert mum.doses.get().state == "due"
    assert "Taken" in talk("Mum took her pills")[0]
    assert mum.doses.get().state == "taken"
    assert not owner.person.doses.exists()


def test_it_keeps_the_words_of_a_chat_out_of_a_shared_record(outsider, share_with, talk):
    talk("BP 130/80, feeling dizzy")
    assert "dizzy" in Reading.objects.first().note
    Reading.objects.all().delete()
    share_with(outsider)
    talk("BP 130/80, feeling dizzy")
    assert [reading.note for reading in Reading.objects.all()] == ["", ""]


def test_it_refuses_a_viewers_write_and_notes_their_look(owner, outsider, share_with, talk):
    share_with(owner, person=outsider.person, name="Dad", relation="father")
    for message in ("Dad's BP 150/90", "Remind dad to walk every day at 4pm"):
        assert "not change it" in talk(message)[0]
    assert stored() == []
    talk("What is dad's average pulse?")
    assert outsider.person.visits.get().visitor == owner


def test_it_names_her_on_a_receipt_that_undoes_only_within_the_role(say, api, owner, outsider, mum, share_with):
    turn = say("Mum's pressure was 150/90")
    (receipt,) = turn["receipts"]
    assert turn["mode"] == "direct"
    assert receipt["text"].startswith("[Mum] Blood pressure 150/90")
    assert api.post(f"{A}/receipts/{receipt['id']}/undo").status_code == 200
    assert stored() == []

    (receipt,) = say("我妈血压150/90")["receipts"]
    (figure, *_others) = say("What is mum's average blood pressure?")["figures"]
    assert figure["link"].endswith(f"&person={mum.pk}")
    share_with(outsider, "manage", person=mum)
    api.delete(f"{A}/shares/{owner.shares.get().pk}")
    assert api.post(f"{A}/receipts/{receipt['id']}/undo").status_code == 409
    assert stored() == ["Mum 150"]


def test_it_resolves_the_models_label_in_code(say, api, owner, provider):
    def offers_about():
        return "about" in provider.requests[-1]["tools"][0]["function"]["parameters"]["properties"]

    provider.say("Hello.")
    say("Tell me a story")
    assert not offers_about()

    add_person(actor=owner, name="Lily", relation="daughter")
    message, call = "Lily's gizmo flashed 128 and then 82", {"metric": "blood_pressure", "value": "128/82"}
    for about in ({"about": "dad"}, {}):
        provider.call("log_reading", call | about).say("Hm.")
        assert say(message)["receipts"] == []
    assert offers_about()
    provider.call("log_reading", call | {"about": "my daughter"}).say("Please confirm.")
    (receipt,) = say(message)["receipts"]
    assert (receipt["state"], stored()) == ("waiting", [])
    api.post(f"{A}/receipts/{receipt['id']}/confirm")
    assert stored() == ["Lily 128"]


def test_it_waits_for_a_tap_where_a_carer_may_have_written_to_the_model(say, outsider, share_with, provider):
    share_with(outsider, "manage")
    provider.call("update_profile", {"field": "allergies", "value": "latex"}).say("Please confirm.")
    assert [one["state"] for one in say("Tell me a story")["receipts"]] == ["waiting"]
    assert [one["state"] for one in say("BP 120/80")["receipts"]] == ["done"]


def test_it_gives_emergency_advice_with_redis_down_and_tells_the_carer_later(
    transactional_db, api, outsider, mum, share_with, redis_down
):
    share_with(outsider, alerts=[Alert.EMERGENCY])
    turn = api.post(f"{A}/chat", {"message": "Mum has crushing chest pain and is sweating, her BP is 190/110"}).json()
    assert turn["mode"] == "safety"
    assert stored() == ["Mum 190"]
    alert_carers()
    assert "chest" not in outsider.notifications.get().text


def test_it_tells_how_she_is_and_says_what_did_not_reach_her_record(mum, talk):
    talk("Mum's BP 150/90")
    for question in ("How is Mum doing?", "how's my mum", "我妈最近怎么样"):
        assert "150/90" in talk(question)[0], question
    assert f"/settings/profile?person={mum.pk}" in talk("Mum is allergic to penicillin")[0]
    assert f"/care?person={mum.pk}" in talk("Help Mum walk more")[0]


def test_it_takes_a_chats_words_off_the_readings_when_sharing_starts(api, owner, outsider, share_with, talk):
    def notes():
        return set(Reading.objects.values_list("note", flat=True)) - {""}

    api.post(f"{A}/readings", {"metric": "weight", "value": 80, "note": "new scales"})
    talk("BP 150/90, feeling dizzy")
    assert len(notes()) == 2
    api.delete(f"{A}/threads/{owner.threads.get().pk}")
    assert notes() == {"new scales"}
    talk("BP 152/90, feeling dizzy")
    assert len(notes()) == 2
    share_with(outsider)
    assert notes() == {"new scales"}


def test_it_keeps_the_subject_of_the_question_before(mum, talk):
    talk("Mum's BP yesterday morning 150/90", "Mum's BP last night 130/80")
    assert "150" in talk("Mum's average blood pressure?", "what was the highest?")[0]
    assert "130" in talk("我妈平均血压多少", "早上高还是晚上高？")[0]
