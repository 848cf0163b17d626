import pytest

from care.tests.calls import listed, post

pytestmark = pytest.mark.usefixtures("wall_clock")

# The messages of one thread with no model, and a part of the last reply.
THREADS = {
    "hello": "Save a reading",
    "你好": "很高兴见到您",
    "你能干啥": "记录数值",
    "I am allergic to quince | what am I allergic to?": "quince",
    "ok thanks love": "Take care",
    "记一下血压": "血压128/82",
    "BP 152/94 | is that bad?": "above the reference range",
    "BP 195/125 | is that bad?": "follow the advice above",
    "这个要紧吗": "问问医生",
    "how was my blood pressure this month? | is it going down?": "to tell a trend",
    "ive got a bit of a headache": "your doctor's report",
    "doctor wants me under 135/85": "not saved that target",
    "硝苯地平还剩20片": "还没有保存",
    "ask the doctor about my ankles": "in your report",
    "下次问问大夫脚肿是咋回事": "报告",
    "BP 151/93 | hello | oops that first reading should be 141/93": "as a new reading",
}


def test_it_answers_everyday_words_with_no_model(say, api):
    missed = {}
    for messages, expected in THREADS.items():
        thread = post(api, "/threads", title="A chat")["id"]
        *_earlier, turn = (say(text, thread=thread) for text in messages.split(" | "))
        if expected not in turn["reply"] or turn["sources"]:
            missed[messages] = turn["reply"]
    assert missed == {}


def test_it_keeps_each_time_of_day_with_the_reading_before_it(say, api):
    say("yesterday it was 148 over 90 in the morning and 141/88 at night")
    rows = sorted((one["time"], one["value"]) for one in listed(api, "/readings") if one["metric"] == "bp_systolic")
    assert [(time < "12:00", value) for time, value in rows] == [(True, 148), (False, 141)]
