from datetime import datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from records.metrics import Metric
from records.understanding import read_question, read_statement, resolve_doubt
from records.understanding.lexicon import lexicon_for
from records.understanding.results import Previous
from records.understanding.tests.tables import NOW, in_short, rows
from records.units import Unit, UnitChoices


def read(text, now=NOW, weight_kg=None, **units):
    return read_statement(text, now=now, units=UnitChoices(**units), previous=Previous(weight_kg=weight_kg))


@pytest.mark.parametrize(("text", "stored"), rows("statements.txt"))
def test_it_stores_what_the_speaker_measured(text, stored):
    assert sorted(in_short(read(text).readings).split()) == sorted(stored.split())


@pytest.mark.parametrize(
    ("text", "complete"),
    [
        ("你好，今天血压130/80，谢谢", True),
        ("can you log my weight, 71.2kg please", True),
        ("空腹血糖6.1，餐后2小时8.2", True),
        ("Went to bed at 11pm and woke up at 6:45am", True),
        ("BP 150/95, should I worry?", False),
        ("血压150/95，头有点晕", False),
        ("bp 150/95 and headache", False),
        ("血压130/80，提醒我晚上吃药", False),
        ("午饭吃了饺子胃难受", False),
        ("mum's was 150/90, mine 120/80", False),
        ("早上吃了鸡蛋摔倒了", False),
        ("for lunch I had fish and collapsed", False),
        ("血压150/95，还好吧", False),
        ("ran 5k in 28 minutes", True),
        ("hello", False),
    ],
)
def test_it_says_whether_it_understood_the_whole_message(text, complete):
    assert read(text).complete is complete


@pytest.mark.parametrize(
    ("text", "contexts"),
    [
        ("早上空腹6.3，早饭后两小时9.1", ["fasting", "after_meal"]),
        ("sugar 6.2 fasting 8.9 after lunch", ["fasting", "after_meal"]),
        ("血糖6.1，空腹", ["fasting"]),
        ("午饭吃了一碗面条，两小时后血糖9.6", ["after_meal"]),
        ("血糖6.1", [None]),
        ("swam 20 minutes then 30 mins of yoga", ["swimming", "yoga"]),
        ("中午眯了20分钟", ["nap"]),
    ],
)
def test_it_keeps_the_context(text, contexts):
    assert [reading.context for reading in read(text).readings] == contexts


def test_it_keeps_the_value_as_said_its_time_and_a_note():
    (reading,) = read("Yesterday at 7:30am 154.3 lb, felt dizzy").readings
    assert (reading.said_value, reading.said_unit, round(reading.value, 1)) == (Decimal("154.3"), Unit.LB, 70)
    assert (reading.at, reading.time_said) == (NOW.replace(day=24, hour=7, minute=30), True)
    assert reading.note == "felt dizzy"


@pytest.mark.parametrize("zone", ["America/Los_Angeles", "Asia/Shanghai"])
@pytest.mark.parametrize("hour", [0, 23])
def test_it_keeps_today_on_the_speakers_date_around_midnight(zone, hour):
    now = datetime(2027, 3, 14, hour, 30, tzinfo=ZoneInfo(zone))
    readings = read("this morning bp 130/80, and slept 7 hours last night", now=now).readings
    assert [(reading.day, reading.at <= now) for reading in readings] == [(now.date(), True)] * 3


@pytest.mark.parametrize(
    ("text", "meal"),
    [
        ("午饭吃了饺子", ("lunch", "饺子")),
        ("早上吃了两个包子一碗粥", ("breakfast", "两个包子一碗粥")),
        ("had Weetabix and a banana for breakfast", ("breakfast", "Weetabix and a banana")),
        ("Lunch was a chicken salad", ("lunch", "a chicken salad")),
        ("早上吃了氨氯地平", None),
        ("午饭吃什么好", None),
        ("我妈午饭吃了饺子", None),
        ("晚饭吃得太多了", None),
        ("I had lunch with Mary", None),
    ],
)
def test_it_notes_meals(text, meal):
    assert [(found.kind, found.food) for found in read(text).meals] == ([meal] if meal else [])


def test_it_reports_other_peoples_readings_apart():
    statement = read("老伴血糖9.1，我的5.4")
    assert in_short(statement.readings) == "glu=5.4"
    assert [(other.relation, other.said_as, other.reading.value) for other in statement.others] == [
        ("spouse", "老伴", Decimal("9.1"))
    ]


@pytest.mark.parametrize(
    ("text", "known", "stored"),
    [
        ("体重140", {"weight_kg": Decimal(69)}, "kg=70"),
        ("体重140", {"weight_kg": Decimal(138)}, "kg=140"),
        ("体重140", {"weight_unit": "jin"}, "kg=70"),
        ("weight 180", {"weight_unit": "lb"}, "kg=81.6"),
        ("血糖126", {"glucose_unit": "mg/dL"}, "glu=7"),
        ("water 16", {"water_unit": "floz"}, "water=473.2"),
        ("体重140公斤", {"weight_kg": Decimal(69)}, ""),
    ],
)
def test_it_reads_a_bare_number_by_the_persons_units_and_last_weight(text, known, stored):
    assert in_short(read(text, **known).readings) == stored


_PIECES = st.one_of(
    st.sampled_from(sorted(lexicon_for("statements").roles)),
    st.sampled_from(sorted(lexicon_for("questions").roles)),
    st.sampled_from(
        ["bp", "slept", "血糖", "weight", "昨晚", "7am", "十点半", "at 7", "135/85", "上周", "to", "no", "/"]
    ),
    st.integers(0, 400).map(str),
    st.text("0123456789一二三十百千万点半.,:/", max_size=6),
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(_PIECES, max_size=10), st.sampled_from(["", " "]))
def test_it_stores_only_possible_values_in_the_past_whatever_is_typed(pieces, gap):
    text, units = gap.join(pieces), UnitChoices()
    previous = Previous(readings=read("bp 135/85, 70kg").readings)
    statement = read_statement(text, now=NOW, units=units, previous=previous)
    answer = resolve_doubt(read("体重140").doubts[0], text, now=NOW, units=units)
    read_question(text, today=NOW.date(), units=units)
    readings = [*statement.readings, *(answer.readings if answer else ())]
    for reading in (*readings, *(correction.new for correction in statement.corrections)):
        assert reading.metric.is_possible(reading.value)
        assert reading.at <= NOW
    metrics = [reading.metric for reading in readings]
    assert metrics.count(Metric.BP_SYSTOLIC) == metrics.count(Metric.BP_DIASTOLIC)


def test_it_finds_a_reading_at_the_end_of_a_long_letter():
    assert in_short(read("The garden is lovely. " * 900 + "My BP is 150/95.").readings) == "150/95"
