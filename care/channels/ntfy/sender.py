from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from care.channels.base import CodeField, Config, Message
from care.channels.personal import AppriseSender
from inference.guard import check_url, clean_base_url, parse_url
from inference.selectors import allowed_hosts

if TYPE_CHECKING:
    from apprise import NotifyBase


class _Fields(serializers.Serializer[Any]):
    topic = CodeField(r"[\w-]{1,64}", label=_("Topic"))
    server = serializers.CharField(label=_("Server, if you have your own"), max_length=500, required=False)
    token = CodeField(r"tk_\w+", secret=True, label=_("Access token, if the topic needs one"), required=False)

    def validate_server(self, text: str) -> str:
        server = clean_base_url(text)
        check_url(server, allowed_hosts=allowed_hosts())
        return server


class Ntfy(AppriseSender):
    kind = "ntfy"
    name = "ntfy"
    instructions = _("Subscribe to a topic in the ntfy app. Anyone who guesses its name can read it, so make it long.")
    fields = _Fields
    destination = ("server", "topic")
    hides_details = True

    def label(self, config: Config) -> str:
        return parse_url(self.server(config)).host

    def is_available(self) -> bool:
        """With outbound calls off, a server that the administrator allows will still do."""
        return settings.OUTBOUND or bool(allowed_hosts())

    def server(self, config: Config) -> str:
        return config.get("server") or super().server(config)

    def title(self, text: str) -> str:
        return "HealthMate"

    def body(self, text: str, url: str) -> str:
        return text

    def plugin(self, config: Config, message: Message) -> "NotifyBase":
        from apprise.plugins.ntfy import NotifyNtfy

        access = {"auth": "token", "token": config["token"]} if "token" in config else {}
        return NotifyNtfy(targets=[config["topic"]], click=message.url, include_image=False, format="text", **access)
