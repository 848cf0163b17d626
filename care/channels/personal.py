"""Channels whose requests Apprise words. We choose the plugin and the server; no user gives an Apprise URL."""

import sys
from abc import abstractmethod
from collections.abc import Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar
from urllib.parse import urlsplit

from django.conf import settings

from care.channels.base import Config, Message, Sender
from care.channels.posting import Answer, may_call, post
from care.channels.text import cut, headline, inert

if TYPE_CHECKING:
    from apprise import NotifyBase


@dataclass
class _Exchange:
    server: str
    answer: Answer | None = None


_exchange: ContextVar[_Exchange] = ContextVar("exchange")


class _GuardedRequests:
    """Takes the place of `requests` in a plugin's module, since Apprise accepts no session. It can only post."""

    class codes:  # noqa: N801
        ok = 200

    class RequestException(Exception):  # noqa: N818
        """Never raised, so that our SendError passes through the plugin with its reason."""

    @staticmethod
    def post(url: str, *, data: Any, headers: Mapping[str, str] | None = None, **options: Any) -> Answer:
        exchange = _exchange.get()
        body = {"data" if isinstance(data, dict) else "content": data}
        exchange.answer = post(exchange.server + urlsplit(url).path, headers=headers, **body)
        if exchange.answer.status_code != 200 or not exchange.answer.body:
            raise exchange.answer.refusal()
        return exchange.answer


class AppriseSender(Sender):
    kind: ClassVar[str]

    @abstractmethod
    def plugin(self, config: Config, message: Message) -> "NotifyBase":
        """It imports Apprise, which most processes never need."""

    def server(self, config: Config) -> str:
        return str(settings.CHANNEL_URLS[self.kind])

    def body(self, text: str, url: str) -> str:
        return f"{text}\n{url}"

    def title(self, text: str) -> str:
        # WeChat shows only the title until the message is opened, and ServerChan takes 32 characters.
        return headline(text, max_chars=32)

    def is_available(self) -> bool:
        return may_call(self.server({}))

    def send(self, config: Config, message: Message) -> None:
        plugin, exchange = self.plugin(config, message), _Exchange(self.server(config))
        vars(sys.modules[type(plugin).__module__])["requests"] = _GuardedRequests
        _exchange.set(exchange)
        text = cut(inert(message.text), max_bytes=2000)
        if not plugin.send(body=self.body(text, message.url), title=self.title(text)):
            assert exchange.answer
            raise exchange.answer.refusal()
