import base64
import hmac
import time
from datetime import timedelta
from urllib.parse import urlencode

from django.utils.translation import gettext_lazy as _

from care.channels.base import Config, Message
from care.channels.posting import post
from care.channels.robots import GuardedRobotFields, Robot, WebhookField

_BUSY = -1
_TOO_OFTEN = (130101, 410100)
_BLOCKED_FOR = timedelta(minutes=10)


class _Fields(GuardedRobotFields):
    url = WebhookField(kind="dingtalk", route=r"/robot/send\?access_token=[\w-]+")


class DingTalk(Robot):
    kind = "dingtalk"
    name = _("DingTalk robot")
    instructions = _("Add a robot in the group's settings, and copy its webhook address. The whole group reads it.")
    fields = _Fields

    def send(self, config: Config, message: Message) -> None:
        url = f"{config['url']}&{_signature(config['secret'])}" if "secret" in config else config["url"]
        answer = post(url, json={"msgtype": "text", "text": {"content": self.content(config, message)}})
        code = answer.body.get("errcode")
        if code in _TOO_OFTEN:
            raise answer.refusal(may_pass=True, wait=_BLOCKED_FOR)
        if code != 0:
            raise answer.refusal(may_pass=code == _BUSY)


def _signature(secret: str) -> str:
    timestamp_ms = int(time.time() * 1000)
    digest = hmac.digest(secret.encode(), f"{timestamp_ms}\n{secret}".encode(), "sha256")
    return urlencode({"timestamp": timestamp_ms, "sign": base64.b64encode(digest)})
