import re

import pytest

from safety.phrases import TRIAGE
from safety.triage import Assessment, Level
from safety.triage.advice import advice_for, care_line, topics

DOSE = re.compile(r"\d\s*(mg|mcg|ml|units|tablets|毫克|片|粒)")


def numbers(level, topic, country, language="en"):
    advice = advice_for(Assessment(level, topic=topic), language=language, country=country)
    return [number for _, number in advice.calls]


@pytest.mark.parametrize(
    ("country", "ambulance", "helpline"), [("CN", "120", "12356"), ("US", "911", "988"), ("gb", "999", "116 123")]
)
def test_it_gives_the_numbers_of_the_users_country(country, ambulance, helpline):
    assert numbers(Level.EMERGENCY, "heart", country) == [ambulance]
    assert numbers(Level.CRISIS, "suicide", country) == [helpline, ambulance]
    assert numbers(Level.CRISIS, "attempt", country) == [ambulance, helpline]


@pytest.mark.parametrize("country", ["", None, "ZZ"])
def test_it_goes_by_language_when_the_country_is_unknown(country):
    assert numbers(Level.EMERGENCY, "heart", country, "zh") == ["120"]
    assert numbers(Level.EMERGENCY, "heart", country, "en") == ["911", "999", "112"]


@pytest.mark.parametrize("country", TRIAGE.read("advice/numbers.toml")["countries"])
def test_it_has_something_to_dial_in_every_listed_country(country):
    dialled = numbers(Level.CRISIS, "suicide", country)
    assert dialled
    assert all(re.fullmatch(r"\d[\d ]+", number) for number in dialled)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("level", [Level.EMERGENCY, Level.CRISIS])
def test_it_has_its_own_words_for_every_topic_and_names_no_dose(level, language):
    texts = {
        advice_for(Assessment(level, topic=topic), language=language, country="CN").text for topic in topics(level)
    }
    assert len(texts) == len(topics(level))
    assert all("120" in text and "{" not in text and not DOSE.search(text) for text in texts)


def test_it_gives_general_advice_for_an_unknown_topic():
    unknown, general = (Assessment(Level.EMERGENCY, topic=topic) for topic in ("made up", "general"))
    assert advice_for(unknown, language="en", country="US") == advice_for(general, language="en", country="US")


def test_it_says_whom_to_see_and_how_soon():
    assessment = Assessment(Level.HIGH_RISK, topic="today")
    assert "doctor or an urgent care clinic today" in care_line(assessment, language="en")
    assert "今天就去看医生" in care_line(assessment, language="zh")


def test_it_refuses_a_level_that_has_no_such_words():
    with pytest.raises(ValueError, match="emergency or a crisis"):
        advice_for(Assessment(Level.NONE), language="en", country="US")
    with pytest.raises(ValueError, match="high-risk"):
        care_line(Assessment(Level.CRISIS), language="en")
