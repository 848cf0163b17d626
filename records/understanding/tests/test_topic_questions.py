from datetime import date

import pytest

from records.understanding import read_question
from records.units import UnitChoices


@pytest.mark.parametrize(
    ("text", "is_about_their_data"),
    [
        ("Tell me about walking", False),
        ("给我讲讲血压", False),
        ("Tell me about my sleep", True),
        ("tell me about sleep last week", True),
        ("说说我的血压", True),
    ],
)
def test_it_tells_a_topic_from_the_persons_own_readings(text, is_about_their_data):
    assert bool(read_question(text, today=date(2026, 3, 4), units=UnitChoices())) is is_about_their_data
