import re
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from care.channels.base import CodeField, Config, Message, last_characters
from care.channels.personal import AppriseSender

if TYPE_CHECKING:
    from apprise import NotifyBase

_MARKDOWN_MARKS = re.compile(r"[\\`*_{}()#+\-.!|~=&$]")


class _Fields(serializers.Serializer[Any]):
    key = CodeField(r"SCT[A-Za-z0-9]{8,}", secret=True, label=_("SendKey, which starts with SCT"))


class ServerChan(AppriseSender):
    kind = "serverchan"
    name = _("WeChat, through ServerChan")
    instructions = _("Sign in at sct.ftqq.com with WeChat, and copy your SendKey.")
    fields = _Fields
    destination = ("key",)

    def label(self, config: Config) -> str:
        return last_characters(config["key"])

    def body(self, text: str, url: str) -> str:
        """ServerChan always reads Markdown."""
        escaped = _MARKDOWN_MARKS.sub(r"\\\g<0>", text)
        return "\n\n".join([*escaped.splitlines(), f"<{url}>"])

    def plugin(self, config: Config, message: Message) -> "NotifyBase":
        from apprise.plugins.serverchan import NotifyServerChan

        return NotifyServerChan(token=config["key"])
