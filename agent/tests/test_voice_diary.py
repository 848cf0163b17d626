import pytest

from agent.direct.voice_diary import asks_only_about_voice
from agent.tests.test_nudges import live, switch_on
from archives.services.indexing import index_messages
from archives.tests.steps import bring_in
from care.tests.test_plans import log
from voice.diary.tests.steps import DIARY, change_voice


def sleep_less(user):
    log(user, "sleep", [420, 430, 440] * 10 + [280, 290, 300] * 3)


@pytest.fixture
def no_greetings(api):
    switch_on(api, morning=False)


def test_it_asks_one_gentle_question_and_withdraws_it_with_consent(owner, api, no_greetings):
    change_voice(owner)
    (nudge,) = live(owner, slots=3)
    assert "a little tired" in nudge.notification.text
    assert "tired" not in nudge.notification.discreet_text
    api.patch(DIARY, {"enabled": False})
    assert not owner.notifications.exists()


def test_it_keeps_to_the_switch(owner, api):
    change_voice(owner)
    switch_on(api, morning=False, drift=False)
    assert live(owner, slots=2) == []


@pytest.mark.parametrize("events", [(change_voice, sleep_less), (sleep_less, change_voice)])
def test_it_checks_in_once_for_a_tired_voice_and_short_nights(owner, no_greetings, events):
    for happen in events:
        happen(owner)
        assert len(live(owner, slots=2)) == 1


def test_it_names_both_when_they_come_together(owner, api, no_greetings):
    sleep_less(owner)
    change_voice(owner)
    bring_in(api, "I can't sleep", days_ago=2)
    index_messages(user=owner)
    (nudge,) = live(owner, slots=3)
    assert "tired lately, and your nights have been shorter" in nudge.notification.text


def test_it_answers_with_no_model(say, owner):
    assert "Trends" in say("How has my voice been?")["reply"]
    change_voice(owner)
    assert "Slower than usual: 3.2 syllables a second" in say("how has my voice been lately")["reply"]
    assert "比平时慢" in say("我最近声音怎么样")["reply"]


def test_it_offers_the_tool_only_with_the_diary_on(say, owner, provider):
    say("Good morning to you")
    assert "read_voice_diary" not in str(provider.requests[0]["tools"])
    change_voice(owner)
    provider.call("read_voice_diary", {})
    say("My daughter says that I talk differently now")
    assert provider.requests[1]["tools"][-1]["function"]["name"] == "read_voice_diary"
    assert "Slower than usual" in provider.requests[2]["messages"][-1]["content"]


def test_it_knows_a_question_that_is_only_about_the_voice():
    whole = ["Has my voice changed?", "do I sound tired", "Show me my voice diary", "How's my voice this week?"]
    whole += [
        "我的声音有变化吗？",
        "我最近说话声音有没有什么变化",
        "看看我的声音日记",
        "我的聲音還好嗎",
        "我声音是不是变哑了",
    ]
    others = [
        "Change your voice",
        "I lost my voice",
        "How is my voice, and my weight?",
        "你的声音怎么样",
        "我的声音哑了",
        "我妈声音怎么样",
    ]
    assert [text for text in whole + others if asks_only_about_voice(text)] == whole
