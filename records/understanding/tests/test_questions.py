import pytest

from records.understanding import read_follow_up, read_question
from records.understanding.tests.tables import NOW, rounded, rows
from records.units import UnitChoices

TODAY = NOW.date()


def in_short(question):
    if question is None:
        return "none"
    periods = [period for period in (question.period, question.baseline) if period]
    parts = [
        question.ask,
        "bp" if len(question.metrics) == 2 else question.metrics[0],
        *(f"{(each.first - TODAY).days if each.first else ''}..{(each.last - TODAY).days}" for each in periods),
        question.compare_by if question.compare_by != "mean" else "",
        question.factor,
        *(f"{threshold.comparison}{rounded(threshold.value)}" for threshold in question.thresholds),
        question.context,
        question.day_part,
        "".join(map(str, sorted(question.weekdays or ()))),
        question.other_part,
        "".join(map(str, sorted(question.other_weekdays or ()))),
        "?" if question.unread else "+" if question.rest else "",
    ]
    return " ".join(part for part in parts if part)


@pytest.mark.parametrize(("text", "query"), rows("questions.txt"))
def test_it_reads_a_question_as_a_query(text, query):
    assert in_short(read_question(text, today=TODAY, units=UnitChoices())) == query


def test_it_reads_a_bare_limit_in_the_persons_unit():
    question = read_question("how many days was my weight over 180", today=TODAY, units=UnitChoices(weight_unit="lb"))
    assert in_short(question) == "count_days weight >81.6"


@pytest.mark.parametrize(
    "text",
    [
        "what was my average blood pressure on holiday",
        "my average sleep when I drink wine",
        "average steps on rainy days this month",
        "我住院期间血压平均多少",
        "我换药之前的平均血压",
        "what were my highest and lowest weights",
        "how many days was my sugar high",
        "what was my best blood pressure",
        "what does my HRV mean?",
        "what was my pulse at 3pm yesterday",
        "average of my last 5 glucose readings",
        "how many days in a row did I walk 10000 steps",
    ],
)
def test_it_is_never_confident_past_a_qualifier_that_it_did_not_understand(text):
    question = read_question(text, today=TODAY, units=UnitChoices())
    assert question is None or not question.complete


@pytest.mark.parametrize(
    ("before", "text", "query"),
    [
        ("average sleep this week", "and last week?", "mean sleep -11..-5"),
        ("这周平均睡多久", "上周呢", "mean sleep -11..-5"),
        ("这周平均睡多久", "那血压呢", "mean bp -4..0"),
        ("average sleep this week", "and the highest?", "max sleep -4..0"),
        ("average sleep this week", "yesterday?", "day_value sleep -1..-1"),
        ("平均空腹血糖", "餐后呢", "mean glucose after_meal"),
        ("how many days was my bp over 140/90 this month", "and my pulse?", "none"),
        ("average sleep this week", "what about my mum?", "none"),
        ("average sleep this week", "and fever today", "none"),
        ("这周平均睡多久", "今天头疼呢", "none"),
    ],
)
def test_it_changes_one_thing_in_the_question_before(before, text, query):
    asked = read_question(before, today=TODAY, units=UnitChoices())
    assert in_short(read_follow_up(text, before=asked, today=TODAY)) == query
