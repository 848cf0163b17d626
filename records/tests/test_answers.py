import pytest

from accounts.languages import speaking
from records.answers import answer_question
from records.demo import add_demo_readings
from records.display import units_of
from records.metrics import BLOOD_PRESSURE, Metric
from records.understanding import read_question
from records.understanding.results import Ask, Question


@pytest.fixture
def ask(owner):
    def answer(text):
        question = read_question(text, today=owner.person.today(), units=units_of(owner.person))
        with speaking(owner.person):
            return answer_question(person=owner.person, question=question)

    return answer


def test_it_gives_the_latest_pressure_as_a_pair(log, ask):
    log("blood_pressure", (150, 95), clock="20:00")
    log("blood_pressure", (120, 80), clock="07:00")
    answer = ask("what is my latest blood pressure?")
    assert answer.text == "Blood pressure: your latest is 150/95 mmHg (yesterday 20:00)."
    assert [figure["value"] for figure in answer.figures] == [150, 95]


def test_it_counts_a_day_or_a_reading_once_when_either_half_passes(log, ask):
    for days_ago, clock, pair in ((1, "08:00", (150, 95)), (1, "20:00", (130, 92)), (2, "08:00", (140, 90))):
        log("blood_pressure", pair, days_ago, clock)
    assert ask("how many days was my blood pressure over 140/90?").figures[0]["value"] == 1
    assert ask("how many times was my blood pressure over 140/90?").figures[0]["value"] == 2


def test_it_compares_two_periods(log, ask):
    log("weight", 70, at="2026-03-05")
    log("weight", 68.5, at="2026-04-05")
    answer = ask("compare my weight in March 2026 and April 2026")
    assert [figure["value"] for figure in answer.figures] == [-1.5, 68.5, 70]
    assert "1.5 kg lower" in answer.text


def test_it_finds_a_slope_that_one_stray_reading_cannot_tilt(log, ask):
    for days_ago in range(1, 5):
        log("weight", 70 + days_ago / 10, days_ago)
    assert "too few" in ask("what is my weight trend?").text
    for days_ago in range(5, 21):
        log("weight", 17 if days_ago == 19 else 70 + days_ago / 10, days_ago)
    answer = ask("what is my weight trend?")
    assert (answer.figures[0]["value"], answer.figures[0]["unit"]) == (-0.7, "kg/week")
    assert "falling by about 0.7 kg a week" in answer.text


def test_it_relates_exercise_to_the_night_that_followed(log, ask):
    for days_ago in range(2, 10):
        log("sleep", 450 if days_ago < 5 else 400, days_ago - 1)
        if days_ago < 5:
            log("exercise", 30, days_ago)
    answer = ask("do I sleep better on days I exercise?")
    assert (answer.figures[0]["value"], answer.figures[0]["count"]) == (50, 8)
    assert all(words in answer.text for words in ("3 days", "other 5 days", "50 min higher", "causes"))


def test_it_states_each_kind_of_glucose_apart(log, ask):
    log("glucose", 5, context="fasting")
    log("glucose", 9, context="after_meal")
    assert [(one["context"], one["value"]) for one in ask("what is my average glucose?").figures] == [
        (None, 7),
        ("fasting", 5),
        ("after_meal", 9),
    ]
    assert ask("what is my average fasting glucose?").figures[0]["value"] == 5


def test_it_gives_a_spread_in_fahrenheit_without_the_offset(log, ask, choose):
    choose(temperature_unit="F")
    for value in (36, 37, 38):
        log("temperature", value)
    assert "1.8 °F" in ask("standard deviation of my temperature").text


@pytest.mark.parametrize("has_readings", [False, True])
def test_it_answers_every_kind_of_question_in_chinese(owner, has_readings):
    if has_readings:
        add_demo_readings(user=owner)
    for kind in Ask:
        for metrics in (BLOOD_PRESSURE, (Metric.SLEEP,), (Metric.GLUCOSE,)):
            with speaking(owner.person, language="zh"):
                question = Question(ask=kind, metrics=metrics, factor=Metric.STEPS)
                answer = answer_question(person=owner.person, question=question)
            assert not any(map(str.islower, answer.text.replace("mmHg", "").replace("mmol", ""))), answer.text
            assert ("chart" in answer.figures[0]) == has_readings


def test_it_invents_a_demo_whose_pressure_is_coming_down(owner, ask):
    add_demo_readings(user=owner)
    assert "falling" in ask("what is my blood pressure trend?").text
    assert set(owner.person.readings.values_list("note", flat=True)) == {"Fictional"}


@pytest.mark.parametrize(
    ("question", "values"),
    [
        ("Is my pulse higher at weekends?", [15, 85, 70]),
        ("is my pulse higher in the morning or the evening?", [-10, 70, 80]),
    ],
)
def test_it_compares_times_and_links_each_side_to_its_own_rows(log, ask, api, question, values):
    for at, value in (("2026-03-06T08:00", 70), ("2026-03-06T20:00", 70), ("2026-03-07T20:00", 90)):
        log("heart_rate", value, at=at)
    log("heart_rate", 80, at="2026-03-08T14:00")
    figures = ask(question).figures
    assert [figure["value"] for figure in figures] == values
    for figure in figures:
        query = figure["link"].removeprefix("/trends")
        assert len(api.get(f"/api/v1/readings{query}").json()["results"]) == figure["count"]
        assert len(api.get(f"/api/v1/readings/csv{query}").content.splitlines()) == figure["count"] + 1


def test_it_links_glucose_with_no_context_to_those_rows_alone(log, ask, api):
    log("glucose", 5, context="fasting")
    log("glucose", 7)
    query = ask("what is my average glucose?").figures[-1]["link"].removeprefix("/trends")
    assert [row["value"] for row in api.get(f"/api/v1/readings{query}").json()["results"]] == [7]
