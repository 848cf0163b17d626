import base64
import hmac
import time

from django.utils.translation import gettext_lazy as _

from care.channels.base import Config, Message
from care.channels.posting import post
from care.channels.robots import GuardedRobotFields, Robot, WebhookField

# Likeliest on the hour and the half hour, which is when reminders fall.
_THROTTLED = 11232


class _Fields(GuardedRobotFields):
    url = WebhookField(kind="feishu", route=r"/open-apis/bot/v2/hook/[\w-]+")


class Feishu(Robot):
    kind = "feishu"
    name = _("Feishu robot")
    instructions = _("Add a robot in the group's settings, and copy its webhook address. The whole group reads it.")
    fields = _Fields

    def send(self, config: Config, message: Message) -> None:
        signature = _signature(config["secret"]) if "secret" in config else {}
        content = {"text": self.content(config, message)}
        answer = post(config["url"], json={"msg_type": "text", "content": content, **signature})
        if (code := answer.body.get("code")) != 0:
            raise answer.refusal(may_pass=code == _THROTTLED)


def _signature(secret: str) -> dict[str, str]:
    """Unlike DingTalk's, it counts in seconds and signs an empty message."""
    timestamp_s = int(time.time())
    digest = hmac.digest(f"{timestamp_s}\n{secret}".encode(), b"", "sha256")
    return {"timestamp": str(timestamp_s), "sign": base64.b64encode(digest).decode()}
