from care.models import Plan
from care.planning.wishes import Aim, read_wish
from care.tests.test_plans import log


def settle(api, turn, action):
    return api.post(f"/api/v1/receipts/{turn['receipts'][0]['id']}/{action}")


def test_it_starts_a_plan_only_on_a_tap_and_undoes_it_with_its_reminder(say, api, owner):
    api.patch("/api/v1/profile", {"height_cm": 170, "weight_kg": 80})
    turn = say("我想减5公斤")
    assert (turn["mode"], [receipt["state"] for receipt in turn["receipts"]]) == ("direct", ["waiting"])
    assert "减重 5.0 kg" in turn["reply"]
    assert not Plan.objects.exists()
    assert settle(api, turn, "confirm").status_code == 200
    assert Plan.objects.get().reminder.next_at
    assert "最新 80.0 kg" in say("减肥计划进展如何？")["reply"]
    settle(api, turn, "undo")
    assert not Plan.objects.exists()
    assert not owner.person.reminders.exists()


def test_it_ticks_and_ends_a_plan_by_chat(say, api, owner):
    settle(api, say("Help me stretch every day"), "confirm")
    assert "Done for today" in say("I did my stretching today")["reply"]
    ending = say("Please cancel my stretching plan")
    assert not owner.person.reminders.exists()
    settle(api, ending, "undo")
    assert "Done for today" in say("How is my plan going?")["reply"]


def test_it_refuses_without_storing_a_reading_or_asking_the_model(say, owner, provider):
    for wish in ("I want to sleep only 4 hours a night", "我要每天喝8升水", "I want to walk 50000 steps a day"):
        turn = say(wish)
        assert (turn["mode"], turn["receipts"]) == ("direct", [])
    assert provider.requests == []


def test_it_recalls_a_pregnancy_from_earlier_in_the_thread(say):
    thread = say("I am 20 weeks pregnant")["thread"]
    turn = say("I want to lose 3 kg", thread=thread)
    assert "pregnancy" in turn["reply"]
    assert turn["receipts"] == []


def test_it_assesses_sleep_in_both_languages(say, owner):
    log(owner, "sleep", [450] * 7 + [300, 480, 300, 480, 300, 480, 390], ending_days_ago=0)
    turn = say("How was my sleep in the last 7 days?")
    assert (turn["figures"][0]["stat"], turn["figures"][0]["value"]) == ("mean", 390)
    for words in ("shorter than the 7 to 9 hours", "uneven, with nights varying by about 1 h 30 min", "1 h less"):
        assert words in turn["reply"]
    assert "一个小建议：每天在同一时间起床" in say("最近7天睡得怎么样？")["reply"]


def test_it_reads_the_wishes_of_someone_with_high_pressure():
    for text in ("I want to get my blood pressure down", "help me lower my BP", "我想把血压降下来", "帮我控制血压"):
        assert read_wish(text).aim is Aim.PRESSURE, text
    assert [read_wish(text).habit for text in ("Help me eat less salt", "帮我定个少吃盐的计划")] == [
        "eat less salt",
        "少吃盐",
    ]
    assert read_wish("I want to reduce my blood pressure pills") is None
    assert read_wish("我想每天多走走路").complete
