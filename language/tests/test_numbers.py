from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from language.durations import duration_at
from language.numbers import number_at, parse_number
from language.script import fold
from language.spans import find_all


def found(reader, text):
    return [span.value for span in find_all(reader, fold(text))]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("一百四", "140"),
        ("一百零四", "104"),
        ("两万三", "23000"),
        ("1万2", "12000"),
        ("1.5万", "15000"),
        ("十二万", "120000"),
        ("六点五", "6.5"),
        ("幺三五", "135"),
        ("一百四十九十", "140 90"),
        ("70千克", "70"),
        ("one thirty five over eighty", "135 80"),
        ("ninety-eight point six", "98.6"),
        ("twelve thousand five hundred and ten", "12510"),
        ("8k", "8000"),
        ("8kg", "8"),
        ("12,000", "12000"),
        ("36,5", "36.5"),
        ("135/85,120/80", "135 85 120 80"),
        ("１３５", "135"),
        ("7½", "7.5"),
        (".5", "0.5"),
        ("someone often", ""),
    ],
)
def test_it_reads_numbers_as_people_write_them(text, values):
    assert found(number_at, text) == [Decimal(value) for value in values.split()]


def in_chinese(number):
    text = ""
    for digit, size in zip(f"{number:05}", ("万", "千", "百", "十", ""), strict=True):
        if digit != "0":
            text += "零一二三四五六七八九"[int(digit)] + size
        elif text and not text.endswith("零"):
            text += "零"
    return text.rstrip("零")


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.integers(1, 99999))
def test_it_reads_any_number_in_chinese_or_in_groups(number):
    assert parse_number(in_chinese(number)) == parse_number(f"{number:,}") == number


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("六个半小时", 390),
        ("7小时20分", 440),
        ("半个钟头", 30),
        ("一刻钟", 15),
        ("7h30", 450),
        ("7 hrs 15 mins", 435),
        ("an hour and a half", 90),
        ("half an hour", 30),
        ("a 30-minute walk", 30),
        ("from 11pm to 6:30", 450),
    ],
)
def test_it_reads_durations(text, minutes):
    assert found(duration_at, text) == [minutes]


@settings(derandomize=True, deadline=None)
@given(st.integers(1, 23), st.integers(10, 59))
def test_it_reads_hours_and_minutes_in_every_spelling(hours, minutes):
    chinese = f"{in_chinese(hours)}个小时{in_chinese(minutes)}分钟"
    for text in (f"{hours}h{minutes}", f"{hours} hours and {minutes} minutes", chinese):
        assert found(duration_at, text) == [hours * 60 + minutes]
