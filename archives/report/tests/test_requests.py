from datetime import date

import pytest

from archives.report.requests import question_in, report_request_in

TODAY = date(2026, 5, 20)


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("make a report for my doctor for the last 3 months", 90),
        ("Can you give me a PDF for my GP covering the last 30 days?", 30),
        ("doctor's report", 90),
        ("I'm seeing my cardiologist tomorrow, please prepare a summary", 90),
        ("Health report since May 1", 20),
        ("my doctor wants a report of my blood pressure for the last month", 30),
        ("I need something to take to my doctor", 90),
        ("I'm seeing the cardiologist tomorrow, can you print out my numbers?", 90),
        ("给医生做个报告", 90),
        ("给我的医生做个报告", 90),
        ("医生要看我的血糖记录", 90),
        ("去医院要带的材料给我准备一下", 90),
        ("幫我生成最近30天的就診報告", 30),
        ("明天去复诊，帮我把最近两周的血压整理成报告给大夫看", 14),
    ],
)
def test_it_understands_a_wish_for_the_report(text, days):
    request = report_request_in(text, today=TODAY)
    assert (request.complete, request.period.last, (TODAY - request.period.first).days + 1) == (True, TODAY, days)


def test_it_leaves_the_rest_of_a_message_to_be_answered():
    assert not report_request_in("Make a report for my doctor. Should I fast before going?", today=TODAY).complete


@pytest.mark.parametrize(
    "text",
    [
        "My doctor's report says my cholesterol is high",
        "Should I report this to my doctor?",
        "Remind me to print the report for my doctor",
        "Don't make a report for my doctor",
        "The doctor will send me a report",
        "the report from my doctor",
        "I need something to take for my headache",
        "Should I show my readings to a doctor?",
        "我昨天把记录给医生看了",
        "医生给我的报告看不懂",
        "医生说报告没问题",
        "我明天去医院拿报告给医生看",
    ],
)
def test_it_is_not_misled_by_other_talk_of_reports(text):
    assert report_request_in(text, today=TODAY) is None


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("question for my doctor: Is 150/95 too high?", "Is 150/95 too high?"),
        ("Add a question for the doctor - can I stop Metformin", "can I stop Metformin"),
        ("I want to ask my GP about the swelling", "about the swelling"),
        ("Add “can I fly” to my questions for the doctor", "can I fly"),
        ("我想问医生这个药能不能减量", "这个药能不能减量"),
        ("下次複診要問醫生：可以游泳嗎？", "可以游泳嗎？"),
        ("Save this question for my next appointment: is it safe to fly", "is it safe to fly"),
        ("记一个问题问医生：能不能停药", "能不能停药"),
        ("给医生的问题：要不要复查", "要不要复查"),
        ("remind me to ask the doctor about my knee", None),
        ("提醒我问医生要不要复查", None),
        ("What should I ask my doctor?", None),
        ("我要问医生什么问题？", None),
        ("这个要问医生吗", None),
        ("我想问医生……", None),
    ],
)
def test_it_reads_a_question_for_the_doctor(text, question):
    assert question_in(text) == question
