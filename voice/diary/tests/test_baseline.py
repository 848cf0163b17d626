from datetime import date

import numpy as np
import pytest

from archives.tests.steps import bring_in
from care.tests.test_plans import log
from voice.diary.baseline import Days, is_worth_a_question
from voice.diary.tests.steps import DIARY, TIRED, USUAL, change_voice, talk
from voice.diary.wellness import says_well


def voices(api):
    return api.get(DIARY).json()["voices"]


def test_it_learns_only_from_days_said_to_be_well(owner, api):
    talk(owner, days=12)
    log(owner, "mood", [4, 5, 3, 2, 4])
    bring_in(api, "I feel great today!", days_ago=8)
    bring_in(api, "I have a sore throat", days_ago=1)
    bring_in(api, "I feel great today!", days_ago=20)
    assert [(voice["status"], voice["well_days"]) for voice in voices(api)] == [("learning", 3)]


@pytest.mark.parametrize(
    ("days", "change", "status"),
    [
        (5, TIRED, "changed"),
        (5, {"jitter_percent": 2.8, "hnr_db": 9}, "changed"),
        (2, TIRED, "usual"),
        (5, {"pitch_range_semitones": 11, "syllables_per_second": 5}, "usual"),
        (5, {"energy_db": -40, "hnr_db": 8, "shimmer_percent": 14, "f1_hz": 650}, "usual"),
    ],
    ids=["tired", "hoarse", "brief", "lively", "another microphone"],
)
def test_it_tells_a_lasting_change_from_others(owner, api, days, change, status):
    change_voice(owner, days=days, to=change)
    assert voices(api)[0]["status"] == status


def test_it_never_compares_one_language_with_another(owner, api):
    change_voice(owner, to=TIRED | {"language": "zh"})
    assert [(voice["language"], voice["status"]) for voice in voices(api)] == [("en", "usual"), ("zh", "learning")]


@pytest.mark.parametrize(("tired_days", "questions"), [(range(30, 100), 1), ([*range(30, 40), *range(80, 90)], 2)])
def test_it_asks_once_for_each_change(tired_days, questions):
    ordinals = np.arange(1, 100)
    is_tired = np.isin(ordinals, tired_days)
    values = {name: np.where(is_tired, TIRED.get(name, usual), usual) for name, usual in USUAL.items()}
    days, asked = Days(ordinals, ~is_tired, values, mfcc=np.zeros((99, 12))), [None]
    for today in map(date.fromordinal, ordinals):
        if is_worth_a_question(days, today=today, asked_on=asked[-1]):
            asked.append(today)
    assert len(asked[1:]) == questions


@pytest.mark.parametrize(
    ("verdict", "texts"),
    [
        (
            True,
            [
                "I feel well",
                "Feeling really good today, BP 120/80",
                "I’m fine thanks",
                "今天感觉很好",
                "我今天精神不錯！",
                "我挺好的",
            ],
        ),
        (False, ["I don't feel well", "I feel good but tired", "今天感觉不太好", "有点累"]),
        (
            None,
            [
                "My wife feels well",
                "Do I feel good?",
                "I felt great last week",
                "Fine",
                "好的",
                "我妈身体很好",
                "身体好吗",
            ],
        ),
    ],
)
def test_it_reads_plain_words(verdict, texts):
    assert [text for text in texts if says_well(text) is not verdict] == []


def test_it_takes_a_bare_word_in_answer_to_a_greeting():
    assert says_well("Fine, thanks", is_answer=True)
    assert says_well("挺好的", is_answer=True)
