import base64
import hashlib
import hmac
import time

import pytest

SECRET = "qwertyuiop1234567890"


def feishu(call):
    timestamp = call.json.get("timestamp", "0")
    digest = hmac.new(f"{timestamp}\n{SECRET}".encode(), digestmod=hashlib.sha256).digest()
    if call.json.get("sign") != base64.b64encode(digest).decode() or abs(int(timestamp) - time.time()) > 3600:
        return 200, {"code": 19021, "msg": "sign match fail"}
    if call.json["msg_type"] != "text" or len(call.content) > 20_000:
        return 200, {"code": 9499, "msg": "Bad Request"}
    return 200, {"code": 0, "msg": "success"}


@pytest.fixture
def add_robot(service, add_channel):
    service.rules = feishu
    return lambda secret: add_channel("feishu", url=f"{service.url}/open-apis/bot/v2/hook/abc-123", secret=secret)


def test_it_signs_and_mentions_nobody(service, add_robot, deliver):
    add_robot(SECRET)
    assert deliver('<at user_id="all">所有人</at>' + "药" * 9000).sent_at
    assert "<" not in service.calls[0].json["content"]["text"]


def test_it_works_once_a_wrong_secret_is_corrected(add_robot, deliver):
    add_robot("wrong")
    assert "19021" in deliver().channel.last_error
    add_robot(SECRET)
    assert deliver().channel.last_error == ""


def test_it_tries_again_when_throttled_on_the_hour(service, add_robot, deliver, sweep_deliveries):
    add_robot(SECRET)
    service.answer_next(200, {"code": 11232, "msg": "frequency limited"})
    delivery = deliver()
    sweep_deliveries(later=True)
    delivery.refresh_from_db()
    assert (delivery.attempts, bool(delivery.sent_at)) == (2, True)
