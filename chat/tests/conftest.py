import pytest

from chat.services.turns import open_turn


@pytest.fixture
def turn(owner):
    return open_turn(user=owner, thread=None, text="我最近晚上经常失眠, 100% of nights", language="en")
