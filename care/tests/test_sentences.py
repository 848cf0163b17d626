from datetime import datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from care.understanding.adjustments import read_adjustment
from care.understanding.doses import read_dose_reports
from care.understanding.labels import read_label
from care.understanding.medicines import read_medicine_question, read_news
from care.understanding.requests import read_requests
from care.understanding.timing import Gap

NOW = datetime(2027, 3, 10, 10, 5, tzinfo=ZoneInfo("Asia/Shanghai"))  # A Wednesday.


def in_brief(text):
    [request] = read_requests(text, now=NOW)
    schedule = request.plan.schedule
    days = schedule.weekdays or schedule.monthdays or ([f"{schedule.start:%m-%d}"] if schedule.repeat == "once" else [])
    parts = [schedule.repeat, *([f"/{schedule.every}"] * (schedule.every > 1)), *days]
    parts += [f"{clock:%H:%M}" for clock in schedule.times] + (
        [f"until {schedule.until:%m-%d}"] if schedule.until else []
    )
    return f"{' '.join(map(str, parts))}: {request.title}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("每天早上八点和晚上八点提醒我吃药", "daily 08:00 20:00: 吃药"),
        ("周一到周五每天下午三点提醒我走走", "weekly 0 1 2 3 4 15:00: 走走"),
        ("每周一早上九点 哦不 十点提醒我称体重", "weekly 0 10:00: 称体重"),
        ("明天早上八点提醒我下午三点去医院", "once 03-11 08:00: 下午三点去医院"),
        ("今晚十二点提醒我停药", "once 03-11 00:00: 停药"),
        ("每月1号和15号上午9点提醒我开药", "monthly 1 15 09:00: 开药"),
        ("每隔八小时提醒我吃头孢，连续五天", "interval /480 18:05 until 03-14: 吃头孢"),
        ("不要忘记每天早晚七点提醒我滴眼药水", "daily 07:00 19:00: 滴眼药水"),
        ("remind me Mon and Thu at 7pm", "weekly 0 3 19:00: "),
        ("remind me in 20 minutes to check the oven", "once 03-10 10:25: Check the oven"),
        ("remind me at 9am every other day for two weeks to take iron", "daily /2 09:00 until 03-24: Take iron"),
        ("remind me at 9am tomorrow about my 3pm scan", "once 03-11 09:00: My 3pm scan"),
        ("I go to bed at 10, remind me at 9:30 every night to floss", "daily 21:30: Floss"),
        ("remind me to drink every 4 hours from 8am to 8pm", "daily 08:00 12:00 16:00 20:00: Drink"),
        ("聽日朝早八點提我食藥", "once 03-11 08:00: 食藥"),
        ("天天早起六点招呼俺吃药", "daily 06:00: 吃药"),
        ("I'd like to be reminded at 9pm daily to floss", "daily 21:00: Floss"),
        ("I need reminders on Mondays at 6:45am for dialysis", "weekly 0 06:45: Dialysis"),
        ("could you wake me at 6am tomorrow", "once 03-11 06:00: "),
        ("remind me on 2 March at 2pm to renew", "once 03-02 14:00: Renew"),
        ("Remind me, at 8-30 p.m., to take my pills.", "once 03-10 20:30: Take my pills"),
        ("remind me at 8 p m to stretch", "once 03-10 20:00: Stretch"),
        ("美天早上8点办题醒我吃要。", "daily 08:30: 吃药"),
        ("每周135晚上7.30提醒我量血鸭。", "weekly 0 2 4 19:30: 量血压"),
        ("明天早上8点提醒我9点办手续", "once 03-11 08:00: 9点办手续"),
    ],
)
def test_it_reads_a_request(text, expected):
    assert in_brief(text) == expected


@pytest.mark.parametrize(
    ("text", "gap", "answer", "times"),
    [
        ("提醒我明天去医院", Gap.TIME, "九点", ["09:00"]),
        ("每天八点提醒我吃药", Gap.HALF_OF_DAY, "晚上", ["20:00"]),
        ("remind me every morning to stretch", Gap.TIME, "7", ["07:00"]),
        ("remind me daily at 8 to take my pills", Gap.HALF_OF_DAY, "both", ["08:00", "20:00"]),
        ("remind me twice a day at 8am to take my pills", Gap.MORE_TIMES, "9pm", ["08:00", "21:00"]),
        ("remind me today at 9am to call", Gap.PASSED, "tomorrow", ["09:00"]),
        ("remind me on 4/5 at 9am to call", Gap.DAY, "5 April", ["09:00"]),
        ("remind me weekly at 9am to weigh", Gap.DAY, "Monday", ["09:00"]),
    ],
)
def test_it_asks_about_an_unclear_time_and_takes_a_short_answer(text, gap, answer, times):
    [request] = read_requests(text, now=NOW)
    assert request.plan is gap
    assert request.answered("my knee has hurt since 9pm", now=NOW) is None
    assert [f"{clock:%H:%M}" for clock in request.answered(answer, now=NOW).plan.schedule.times] == times


@pytest.mark.parametrize(
    "text",
    [
        "I take my pills at 8am",
        "The reminder at 8am was useful",
        "Do you remind me at 8pm every day?",
        "remind me what I weighed at 7am",
        "谢谢你早上八点提醒我",
        "老伴每天七点叫我起床",
        "八点的提醒我收到了",
        "叫我老王就行",
        "headaches wake me up at 3am every night",
        "血压计提示我早上7点血压偏高",
    ],
)
def test_it_makes_nothing_of_a_mere_mention(text):
    assert read_requests(text, now=NOW) == []


@pytest.mark.parametrize(
    ("text", "answer", "amount"),
    [
        ("吃过药了", "TAKEN", None),
        ("早上的降压药已经吃了", "TAKEN", None),
        ("二甲双胍吃了一片半", "TAKEN", Decimal("1.5")),
        ("刚打了8个单位胰岛素", "TAKEN", 8),
        ("I've just taken my evening pills", "TAKEN", None),
        ("took my lunch pills with food", "TAKEN", None),
        ("took .5 aspirin", "TAKEN", Decimal("0.5")),
        ("I took metformin 500 mg", "TAKEN", None),
        ("skipping my pills tonight", "SKIPPED", None),
        ("今天的药不吃了", "SKIPPED", None),
        ("snooze for 20 minutes", "SNOOZED", None),
        ("十分钟后再提醒我", "SNOOZED", None),
    ],
)
def test_it_reads_a_dose(text, answer, amount):
    [report], rest = read_dose_reports(text, now=NOW, names=[])
    assert (report.answer.name, report.amount, rest) == (answer, amount, "")


@pytest.mark.parametrize(
    "text",
    [
        "我妈吃过药了",
        "还没吃过药",
        "我吃过药了吗",
        "吃过饭了",
        "if I took two pills",
        "I haven't taken my pills",
        "I had a cold",
        "I had lunch",
        "I skipped breakfast",
        "I took metformin before",
        "I've used all my insulin",
        "我妈今天头晕，吃了阿司匹林",
        "I took my pills, no wait I didn't",
    ],
)
def test_it_takes_no_dose_from_other_talk(text):
    assert read_dose_reports(text, now=NOW, names=[])[0] == []


@pytest.mark.parametrize(
    "text",
    [
        "should I stop metformin?",
        "I stopped smoking",
        "my mum started taking aspirin",
        "I take a walk daily",
        "我开始吃素了",
        "我想停用二甲双胍",
        "我爸有糖尿病，在吃二甲双胍",
    ],
)
def test_it_takes_no_medicine_from_other_talk(text):
    assert read_news(text, today=NOW.date(), names=[])[0] == []


@pytest.mark.parametrize(
    ("text", "expected", "rest"),
    [
        ("血压150/95半小时后提醒我再量", "once 03-10 10:35: 量", "血压150/95"),
        ("BP 150/95, remind me in 30 minutes", "once 03-10 10:35: ", "bp 150/95,"),
        ("my weight is 80 kg remind me at 8pm to walk", "once 03-10 20:00: Walk", "my weight is 80 kg"),
        ("remind me at 8pm to see if my sugar is 7", "once 03-10 20:00: See if my sugar is 7", ""),
    ],
)
def test_it_leaves_a_reading_beside_a_request_to_be_stored(text, expected, rest):
    assert (in_brief(text), read_requests(text, now=NOW)[0].rest) == (expected, rest)


@pytest.mark.parametrize("text", ["吃过药了血压150/95", "I took my pills and my BP is 150/95"])
def test_it_finds_a_dose_that_runs_into_a_reading(text):
    [report], rest = read_dose_reports(text, now=NOW, names=[])
    assert (report.answer.name, rest.endswith("150/95")) == ("TAKEN", True)


def test_it_is_unsure_whether_finished_means_taken():
    assert read_dose_reports("阿司匹林吃完了", now=NOW, names=[])[0][0].is_bare


@pytest.mark.parametrize(
    "text",
    [
        "don't cancel my reminder",
        "别删吃药提醒",
        "if I go away, will you stop the reminders?",
        "cancel all my reminders except the insulin",
        "should I stop my reminders?",
        "my glucose alarm won't stop",
        "thanks for the reminder, I'll stop smoking",
    ],
)
def test_it_changes_no_reminder_for_other_talk(text):
    assert read_adjustment(text, now=NOW) is None


def test_it_keeps_a_day_or_a_new_time_that_another_clause_gives():
    assert read_adjustment("明天去旅游，不用提醒我吃药", now=NOW).when.said
    assert read_adjustment("取消八点的提醒，改成九点", now=NOW).action.name == "MOVE"


WORDS = "remind me|提醒我|every|每|at|8|31|0|99|12:30|pm|点|半|隔|周|一|天|月|号|"
WORDS += "for|in|hours|days|to|mon|-|,|no|until|move|took|片|/| "


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split("|")), max_size=9), st.sampled_from(["", " "]))
def test_it_survives_any_jumble_and_never_plans_the_past(words, joint):
    text = joint.join(words)
    read_adjustment(text, now=NOW)
    read_dose_reports(text, now=NOW, names=["a(b"])
    read_medicine_question(text, today=NOW.date(), names=[])
    read_news(text, today=NOW.date(), names=[])
    read_label(text)
    for request in read_requests(f"remind me {text}", now=NOW):
        assert isinstance(request.plan, Gap) or request.plan.schedule.start >= NOW.date()
