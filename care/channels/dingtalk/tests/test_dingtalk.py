import base64
import hashlib
import hmac
import time
from datetime import timedelta

import pytest
from django.utils import timezone

SECRET = "SEC0123456789abcdef"


def dingtalk(call):
    timestamp = call.query.get("timestamp", "0")
    digest = hmac.new(SECRET.encode(), f"{timestamp}\n{SECRET}".encode(), hashlib.sha256).digest()
    if call.query.get("sign") != base64.b64encode(digest).decode() or abs(int(timestamp) / 1000 - time.time()) > 3600:
        return 200, {"errcode": 310000, "errmsg": "sign not match"}
    if "家人" not in call.json["text"]["content"]:
        return 200, {"errcode": 310000, "errmsg": "keywords not in content"}
    return 200, {"errcode": 0, "errmsg": "ok"}


@pytest.fixture
def add_robot(service, add_channel):
    service.rules = dingtalk
    return lambda **more: add_channel("dingtalk", url=f"{service.url}/robot/send?access_token=abc123", **more)


def test_it_signs_and_says_the_keyword(service, add_robot, deliver):
    add_robot(secret=SECRET, keyword="家人")
    assert deliver("吃药").sent_at
    assert service.calls[0].json == {"msgtype": "text", "text": {"content": "家人 吃药\nhttp://127.0.0.1:8000/today"}}


@pytest.mark.parametrize(("given", "reason"), [({"secret": ""}, "sign not"), ({"secret": SECRET}, "keywords not")])
def test_it_shows_a_refusal_and_does_not_repeat_it(add_robot, deliver, given, reason):
    add_robot(**given)
    delivery = deliver()
    assert (delivery.sent_at, delivery.due_at) == (None, None)
    assert f"310000 {reason}" in delivery.channel.last_error


def test_it_sits_out_a_block(service, add_robot, deliver):
    add_robot(secret=SECRET, keyword="家人")
    service.answer_next(200, {"errcode": 130101, "errmsg": "send too fast"})
    delivery = deliver()
    assert delivery.due_at
    assert delivery.channel.free_at > timezone.now() + timedelta(minutes=9)
