from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from archives.understanding.clauses import passage_around
from archives.understanding.feelings import feeling_in
from archives.understanding.requests import to_forget, to_remember
from archives.understanding.statements import statements_in

FRIDAY = date(2026, 3, 13)


def read(text):
    return statements_in(text, today=FRIDAY)


@pytest.mark.parametrize(
    ("text", "kind", "matters", "ends", "about"),
    [
        ("我对青霉素过敏", "fact", "allergy:penicillin", False, ""),
        ("我對青黴素過敏。", "fact", "allergy:penicillin", False, ""),
        ("By the way, I’m allergic to penicillin.", "fact", "allergy:penicillin", False, ""),
        ("I have a peanut allergy", "fact", "allergy:peanut", False, ""),
        ("I am not allergic to penicillin", "fact", "allergy:penicillin", True, ""),
        ("我妈对花生过敏", "fact", "allergy:peanut", False, "mother"),
        ("My dad has diabetes", "fact", "illness:diabetes", False, "father"),
        ("我有高血压", "fact", "illness:hypertension", False, ""),
        ("I was diagnosed with asthma in May", "fact", "illness:asthma", False, ""),
        ("I take metformin, 500 mg twice a day", "fact", "drug:metformin", False, ""),
        ("我昨天开始吃二甲双胍", "fact", "drug:metformin", False, ""),
        ("我把二甲双胍停了", "fact", "drug:metformin", True, ""),
        ("I drink coffee every day", "fact", "habit:coffee", False, ""),
        ("I have given up coffee", "fact", "habit:coffee", True, ""),
        ("我每天喝咖啡", "fact", "habit:coffee", False, ""),
        ("我戒烟了", "fact", "habit:smoking", True, ""),
        ("I don't like spicy food", "preference", "liking:spici-food", True, ""),
        ("我最近晚上经常失眠", "symptom", "", False, ""),
        ("I had a headache last Tuesday", "symptom", "", False, ""),
        ("My headache is gone", "symptom", "", True, ""),
        ("头不疼了", "symptom", "", True, ""),
        ("我老伴昨天摔了一跤", "event", "", False, "spouse"),
        ("我下周二去医院复查", "plan", "", False, ""),
        ("I feel lonely", "mood", "", False, ""),
    ],
)
def test_it_reads_a_plain_statement(text, kind, matters, ends, about):
    (found,) = read(text)
    assert (found.kind, ",".join(found.matters), found.ends, found.about) == (kind, matters, ends, about)
    assert found.text in text


@pytest.mark.parametrize(
    "text",
    [
        *("好的", "谢谢", "嗯", "你记得我什么？", "我对青霉素过敏吗", "Am I allergic to penicillin?", "ok thanks"),
        *("What if I have diabetes", "If I take aspirin, I get worried", "I might have asthma", "I have no headache"),
        *("我没有高血压", "如果我对花生过敏", "高血压是什么", "Tell me about headaches", "I love it", "BP 128/82"),
        *(
            "I have a question about diabetes",
            "I don't have diabetes",
            "我想了解糖尿病",
            "Headaches are common",
            "吃布洛芬伤胃",
            "有糖尿病的人要注意饮食",
            "我今天不疼",
            "I have been tested for cancer",
        ),
    ],
)
def test_it_takes_nothing_from_questions_suppositions_and_small_talk(text):
    assert read(text) == []


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("I had a headache last Tuesday", date(2026, 3, 10)),
        ("我昨天开始吃二甲双胍", date(2026, 3, 12)),
        ("I have a dentist appointment on Monday", date(2026, 3, 16)),
        ("我最近经常失眠", None),
    ],
)
def test_it_dates_what_happened(text, day):
    assert read(text)[0].day == day


def test_it_finds_a_statement_beside_a_question():
    assert [found.text for found in read("我对青霉素过敏，能吃阿莫西林吗？")] == ["我对青霉素过敏"]


def test_it_widens_a_quote_to_its_clause_and_refuses_one_that_is_not_stated():
    text = "Well, I am not fond of fish. Do I have gout?"
    assert passage_around("FOND of fish", text) == "I am not fond of fish"
    assert passage_around("I have gout", text) is passage_around("I like fish", text) is None


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Remember that my locker is 42.", "my locker is 42."),
        ("please remember I hate needles", "I hate needles"),
        ("请记住：我女儿叫小雨", "我女儿叫小雨"),
        ("Remember to take my pills at 8", None),
        ("记住了吗", None),
        ("I can't remember that name", None),
    ],
)
def test_it_knows_a_request_to_remember(text, words):
    assert to_remember(text) == words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        *((text, "") for text in ("Forget that.", "please forget what I just said", "忘掉刚才说的", "把这个忘了吧")),
        *((text, "") for text in ("Please delete that memory", "把这条记忆删掉")),
        ("Erase your memory of my gout", "my gout"),
        ("删除关于痛风的记忆", "痛风"),
        ("请把我吸烟的记忆删掉吧", "我吸烟"),
        *((text, None) for text in ("Delete that reading", "Can anaesthetic erase the memory of an operation?")),
        ("Forget that I smoke", "I smoke"),
        ("忘掉我对青霉素过敏", "我对青霉素过敏"),
        *(
            (text, None)
            for text in ("forget it", "I forget my pills", "我忘了吃药", "忘记吃药了", "Don't forget that I smoke")
        ),
    ],
)
def test_it_knows_a_request_to_forget(text, words):
    assert to_forget(text) == words


@pytest.mark.parametrize(
    ("text", "feeling"),
    [
        ("I feel great", 2),
        ("I'm not happy", -1),
        ("I'm not worried", 0),
        ("今天不太开心", -1),
        ("我很绝望", -2),
        ("hi", 0),
    ],
)
def test_it_judges_a_feeling(text, feeling):
    assert feeling_in(text) == feeling


PIECES = [
    "I ",
    "我",
    "my mum ",
    "am allergic to ",
    "对",
    "过敏",
    "take ",
    "aspirin",
    "头疼",
    ", ",
    "。",
    "?",
    " yesterday",
    "9",
]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12).map("".join))
def test_it_only_ever_keeps_the_writers_own_words(text):
    assert all(found.text in text for found in read(text))
