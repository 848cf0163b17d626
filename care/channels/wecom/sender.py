from typing import Any

from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from care.channels.base import Config, Message
from care.channels.posting import post
from care.channels.robots import Robot, WebhookField

_BUSY, _TOO_OFTEN = -1, 45009


class _Fields(serializers.Serializer[Any]):
    url = WebhookField(kind="wecom", route=r"/cgi-bin/webhook/send\?key=[\w-]+")


class WeCom(Robot):
    kind = "wecom"
    name = _("WeCom robot")
    instructions = _("Add a robot in the group's settings, and copy its webhook address. The whole group reads it.")
    fields = _Fields

    def send(self, config: Config, message: Message) -> None:
        answer = post(config["url"], json={"msgtype": "text", "text": {"content": self.content(config, message)}})
        if (code := answer.body.get("errcode")) != 0:
            raise answer.refusal(may_pass=code in (_BUSY, _TOO_OFTEN))
