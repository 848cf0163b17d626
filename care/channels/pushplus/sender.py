from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from care.channels.base import CodeField, Config, Message, last_characters
from care.channels.personal import AppriseSender

if TYPE_CHECKING:
    from apprise import NotifyBase


class _Fields(serializers.Serializer[Any]):
    token = CodeField(r"[\w-]{32,64}", secret=True, label=_("Token"))


class PushPlus(AppriseSender):
    kind = "pushplus"
    name = _("WeChat, through PushPlus")
    instructions = _("Sign in at pushplus.plus with WeChat, and copy your token.")
    fields = _Fields
    destination = ("token",)

    def label(self, config: Config) -> str:
        return last_characters(config["token"])

    def plugin(self, config: Config, message: Message) -> "NotifyBase":
        from apprise.plugins.pushplus import NotifyPushplus

        return NotifyPushplus(token=config["token"], format="text")
