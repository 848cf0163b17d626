from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from care.channels.base import CodeField, Config, Message, last_characters
from care.channels.personal import AppriseSender

if TYPE_CHECKING:
    from apprise import NotifyBase


class _Fields(serializers.Serializer[Any]):
    token = CodeField(r"AT_\w+", secret=True, label=_("App token, which starts with AT_"))
    uid = CodeField(r"UID_\w+", label=_("Your UID, which starts with UID_"))


class WxPusher(AppriseSender):
    kind = "wxpusher"
    name = _("WeChat, through WxPusher")
    instructions = _("Create an app at wxpusher.zjiecode.com, then follow it in WeChat to get your UID.")
    fields = _Fields
    destination = ("token", "uid")

    def label(self, config: Config) -> str:
        return last_characters(config["uid"])

    def plugin(self, config: Config, message: Message) -> "NotifyBase":
        from apprise.plugins.wxpusher import NotifyWxPusher

        return NotifyWxPusher(token=config["token"], targets=[config["uid"]], format="text")
