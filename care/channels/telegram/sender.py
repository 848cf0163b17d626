import html
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from care.channels.base import CodeField, Config, Message, last_characters
from care.channels.personal import AppriseSender

if TYPE_CHECKING:
    from apprise import NotifyBase


class _Fields(serializers.Serializer[Any]):
    token = CodeField(r"\d+:[\w-]+", secret=True, label=_("Bot token"))
    chat = CodeField(r"-?\d{1,20}", label=_("Chat ID, a number"))


class Telegram(AppriseSender):
    kind = "telegram"
    name = "Telegram"
    instructions = _("Make a bot with @BotFather and press Start in its chat. Your chat ID is your Telegram user ID.")
    fields = _Fields
    destination = ("token", "chat")

    def label(self, config: Config) -> str:
        return last_characters(config["chat"])

    def body(self, text: str, url: str) -> str:
        """Apprise always sends to Telegram as HTML."""
        return html.escape(super().body(text, url), quote=False)

    def plugin(self, config: Config, message: Message) -> "NotifyBase":
        from apprise.plugins.telegram import NotifyTelegram

        return NotifyTelegram(bot_token=config["token"], targets=[config["chat"]], detect_owner=False)
