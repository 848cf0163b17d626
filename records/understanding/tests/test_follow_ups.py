import pytest

from records.understanding import read_statement, resolve_doubt
from records.understanding.results import DoubtKind, Previous
from records.understanding.tests.tables import NOW, in_short
from records.units import UnitChoices

UNITS = UnitChoices()


def read(text, after=""):
    previous = Previous(readings=read_statement(after, now=NOW, units=UNITS).readings)
    return read_statement(text, now=NOW, units=UNITS, previous=previous)


@pytest.mark.parametrize(
    ("first", "correction", "result"),
    [
        ("bp 135/85 pulse 72", "no, 125", "125/85 hr=72"),
        ("bp 135/85 pulse 72", "不对，是125", "125/85 hr=72"),
        ("bp 135/85 pulse 72", "低压是88", "135/88 hr=72"),
        ("bp 135/85 pulse 72", "sorry 125/82", "125/82 hr=72"),
        ("bp 135/85 pulse 72", "oops pulse was 76", "135/85 hr=76"),
        ("bp 135/85 pulse 72", "不是85，是80", "135/80 hr=72"),
        ("bp 135/85 pulse 72", "that was yesterday", "135/85@-1 hr=72@-1"),
        ("体重140公斤", "不对，是斤", "kg=70"),
        ("154 lb", "I meant 145", "kg=65.8"),
        ("slept 7.5 hours", "no, 7", "sleep=420"),
    ],
)
def test_it_corrects_the_last_readings(first, correction, result):
    statement = read(correction, after=first)
    replaced = {change.old: change.new for change in statement.corrections}
    assert in_short(replaced.get(reading, reading) for reading in read(first).readings) == result
    assert statement.complete
    assert not statement.readings


@pytest.mark.parametrize(
    "text",
    [
        "no thanks",
        "125",
        "no, 110",
        "血压140/90",
        "高压150",
        "no, that was my wife's",
        "sorry, weight 70kg",
        "不，我70岁",
    ],
)
def test_it_corrects_nothing_when_unsure(text):
    assert not read(text, after="bp 135/85 pulse 72").corrections


@pytest.mark.parametrize(
    ("text", "kind", "answer", "stored"),
    [
        ("体重140", DoubtKind.WHICH_UNIT, "斤", "kg=70"),
        ("体重140", DoubtKind.WHICH_UNIT, "不是公斤，是斤", "kg=70"),
        ("yesterday my weight was 176", DoubtKind.WHICH_UNIT, "pounds", "kg=79.8@-1"),
        ("血糖65", DoubtKind.WHICH_UNIT, "6.5", "glu=6.5"),
        ("weight 70 bananas", DoubtKind.UNKNOWN_UNIT, "kg", "kg=70"),
        ("3 glasses of water", DoubtKind.UNKNOWN_UNIT, "about a litre", "water=1000"),
        ("喝了三杯水", DoubtKind.UNKNOWN_UNIT, "一杯250毫升", "water=750"),
        ("mood 8/10", DoubtKind.UNKNOWN_UNIT, "4", "mood=4"),
        ("slept 20 hours", DoubtKind.UNLIKELY_VALUE, "yes", "sleep=1200"),
        ("睡了七个多小时", DoubtKind.VAGUE_VALUE, "七个半小时", "sleep=450"),
        ("睡了七个多小时", DoubtKind.VAGUE_VALUE, "7个半", "sleep=450"),
        ("temp 370", DoubtKind.IMPOSSIBLE_VALUE, "sorry, 37", "t=37"),
        ("bp 80/120", DoubtKind.IMPOSSIBLE_VALUE, "120/80", "120/80"),
        ("高压150", DoubtKind.HALF_A_PRESSURE, "90", "150/90"),
        ("低压90", DoubtKind.HALF_A_PRESSURE, "高压150", "150/90"),
        ("明天血压130/80", DoubtKind.FUTURE_DATE, "昨天", "130/80@-1"),
        ("bp 130/80 on 12/11", DoubtKind.WHICH_DAY, "December", "130/80@-14"),
    ],
)
def test_it_asks_instead_of_guessing_and_takes_the_answer(text, kind, answer, stored):
    statement = read(text)
    assert not statement.readings
    assert [doubt.kind for doubt in statement.doubts] == [kind]
    assert in_short(resolve_doubt(statement.doubts[0], answer, now=NOW, units=UNITS).readings) == stored


@pytest.mark.parametrize("answer", ["今天天气不错", "血压130/80", "好的", "一斤是多少克？", "cm", ""])
def test_it_does_not_take_another_subject_for_an_answer(answer):
    assert resolve_doubt(read("体重140").doubts[0], answer, now=NOW, units=UNITS) is None


def test_it_keeps_a_doubtful_correction_a_correction():
    (doubt,) = read("no, 370", after="temp 36.5").doubts
    statement = resolve_doubt(doubt, "37", now=NOW, units=UNITS)
    assert in_short(change.new for change in statement.corrections) == "t=37"
    assert not statement.readings
