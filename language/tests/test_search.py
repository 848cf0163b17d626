import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from language.search import search_tokens


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("失眠", "我最近晚上经常失眠"),
        ("头痛", "昨天頭痛得厲害"),
        ("药", "我忘了吃药"),
        ("过敏", "对青霉素过敏"),
        ("headaches", "A bad HEADACHE today"),
        ("sleeping", "I slept badly"),
        ("hba1c", "我的ＨｂＡ１ｃ是7.5"),
        ("7.5", "我的HbA1c是7.5。"),
        ("mom", "Mum’s birthday"),
    ],
)
def test_it_finds_a_word_however_it_is_written(query, text):
    assert set() < set(search_tokens(query)) <= set(search_tokens(text))


def test_it_drops_fillers():
    assert search_tokens("What didn't I do? 我的是什么呢") == []


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text())
def test_it_gives_only_plain_tokens(text):
    assert all(re.fullmatch(r"[\w.]+", token) for token in search_tokens(text))
