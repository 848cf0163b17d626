"""A turn as plain Markdown, for a reader who has none of our page's receipts, sources and notice."""

import re
from typing import Any
from urllib.parse import quote, urljoin

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from chat.events import Event
from chat.models import Receipt

_MARKUP = re.compile(r"[\\`*_\[\]<>]")


class GrowingText:
    """A turn's events as text that can only be added to, since the protocol cannot take any back."""

    def __init__(self) -> None:
        self._sent = ""
        self._reply = ""

    def addition(self, event: Event) -> str:
        if event["type"] == "reset":
            self._reply = ""
        elif event["type"] == "delta":
            self._reply += event["text"]
        # After a reset the same words often come again, as when a lost stream is replaced by the stored reply.
        if self._sent.startswith(self._reply) and event["type"] != "done":
            return ""
        sent, self._sent = self._sent, self._reply
        if self._reply.startswith(sent):
            return self._reply[len(sent) :]
        withdrawal = _("Please disregard the text above.")
        return f"\n\n---\n\n**{withdrawal}**\n\n{self._reply}"


def footer(turn: dict[str, Any], *, had_attachment: bool) -> str:
    paragraphs = [_receipts(turn), _sources(turn)]
    if turn["searches"]:
        paragraphs.append(_("Searched the web for: %(queries)s") % {"queries": _plain("; ".join(turn["searches"]))})
    if had_attachment:
        paragraphs.append(_("I read only your text here, not what was attached."))
    if turn["notice"]:
        paragraphs.append(f"*{turn['notice']}*")
    return "".join(f"\n\n{paragraph}" for paragraph in paragraphs if paragraph)


def _receipts(turn: dict[str, Any]) -> str:
    done, waiting = (
        [_plain(receipt["text"]) for receipt in turn["receipts"] if receipt["state"] == state]
        for state in (Receipt.State.DONE, Receipt.State.WAITING)
    )
    page = reverse("chat-page", args=[turn["thread"]])
    lines = [f"- ✓ {text}" for text in done if text not in _plain(turn["reply"])]
    lines += ["- " + _("Not done yet: %(what)s") % {"what": text} for text in waiting]
    label = _("Confirm in HealthMate") if waiting else _("Undo in HealthMate")
    return "\n".join([*lines, "", _link(label, page)]).strip() if done or waiting else ""


def _sources(turn: dict[str, Any]) -> str:
    cited = [source for source in turn["sources"] if f"[{source['number']}]" in turn["reply"]]
    return "\n".join(
        f"- [{source['number']}] {_link(source['title'], source['path'] or source['url'])} · {_plain(source['credit'])}"
        for source in cited or turn["sources"]
    )


def _link(label: str, address: str) -> str:
    return f"[{_plain(label)}]({quote(urljoin(settings.SITE_URL, address), safe='/:?#@!$&*+,;=%')})"


def _plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
