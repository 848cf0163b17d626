"""What the group robots of WeCom, DingTalk and Feishu have in common."""

import re
import unicodedata
from datetime import timedelta
from typing import Any, ClassVar

from django.conf import settings
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from care.channels.base import CodeField, Config, Message, Sender, last_characters
from care.channels.posting import may_call
from care.channels.text import cut, inert


class WebhookField(serializers.CharField):
    """A robot's address, which must be at its provider. `route` matches all that follows the host."""

    def __init__(self, *, kind: str, route: str) -> None:
        super().__init__(label=_("Webhook address"), max_length=500, style={"input_type": "password"})
        self._kind, self._route = kind, route

    def to_internal_value(self, data: Any) -> str:
        base = settings.CHANNEL_URLS[self._kind]
        pasted = "".join(unicodedata.normalize("NFKC", super().to_internal_value(data)).split())
        host = re.escape(base.partition("://")[2])
        if match := re.fullmatch(rf"(?i:(?:https?://)?{host})({self._route})", pasted, re.ASCII):
            return base + match[1]
        problem = gettext("Paste the robot's whole webhook address. It starts with %(start)s.")
        raise serializers.ValidationError(problem % {"start": base})


class GuardedRobotFields(serializers.Serializer[Any]):
    """DingTalk and Feishu let a robot demand a signature or a keyword."""

    secret = CodeField(r"[\w-]+", secret=True, label=_("Signing secret, if the robot has one"), required=False)
    keyword = serializers.CharField(label=_("Keyword, if the robot has one"), max_length=30, required=False)


class Robot(Sender):
    kind: ClassVar[str]
    destination = ("url",)
    # A whole group reads the message.
    hides_details = True
    # WeCom and DingTalk take 20 messages a minute.
    pace = timedelta(seconds=4)

    def label(self, config: Config) -> str:
        return last_characters(config["url"])

    def is_available(self) -> bool:
        return may_call(settings.CHANNEL_URLS[self.kind])

    def content(self, config: Config, message: Message) -> str:
        """Within WeCom's 2,048 bytes, the least of the three limits."""
        text = inert(f"{config.get('keyword', '')} {message.text}".strip())
        ending = f"\n{message.url}"
        return cut(text, max_bytes=2048 - len(ending.encode())) + ending
