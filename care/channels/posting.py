"""The one way that a channel reaches the network: through the URL guard, with a deadline and no redirect."""

import json
import time
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import httpx2
from django import db
from django.conf import settings
from django.utils.translation import gettext as _

from care.channels.base import SendError
from care.channels.text import headline
from inference.guard import UrlRefusedError, is_allowed
from inference.selectors import allowed_hosts
from inference.transport import client_for, watched_by

_DEADLINE_S = 10
_MAX_ANSWER_BYTES = 16_384
_MAX_WAIT_S = 3600
_REASON_FIELDS = ("errmsg", "msg", "message", "description", "error", "reason")


@dataclass(frozen=True)
class Answer:
    """A provider's answer, with the attributes that Apprise and pywebpush read."""

    status_code: int
    headers: httpx2.Headers
    content: bytes

    @property
    def text(self) -> str:
        return self.content.decode(errors="replace")

    @property
    def body(self) -> dict[str, Any]:
        """Empty unless it is a JSON object."""
        try:
            parsed = json.loads(self.content)
        except (ValueError, RecursionError):
            return {}
        return parsed if isinstance(parsed, dict) else {}

    def refusal(self, *, may_pass: bool = False, wait: timedelta = timedelta()) -> SendError:
        body = self.body
        code = body.get("errcode") or body.get("code")
        reason = next((body[name] for name in _REASON_FIELDS if isinstance(body.get(name), str)), "")
        words = f"{code if isinstance(code, int) else f'HTTP {self.status_code}'} {reason}"
        printable = "".join(character if character.isprintable() else " " for character in words)
        asked = self.headers.get("Retry-After", "")
        asked_s = min(int(asked[:9]), _MAX_WAIT_S) if asked.isdecimal() else 0
        return SendError(
            _("The service refused the message: %(reason)s") % {"reason": headline(printable, max_chars=300)},
            may_pass=may_pass or self.status_code in (408, 429) or self.status_code >= 500,
            wait=max(wait, timedelta(seconds=asked_s)),
        )


def may_call(url: str) -> bool:
    return settings.OUTBOUND or is_allowed(url, allowed_hosts())


def release_database() -> None:
    """Back to the pool, before the wait for a provider."""
    if not db.connection.in_atomic_block:
        db.connection.close()


def post(url: str, *, headers: Mapping[str, str] | None = None, **body: Any) -> Answer:
    """`body` is httpx's `json`, `data` or `content`. Raises SendError if no answer comes."""
    client = client_for(url, trusted=is_allowed(url, allowed_hosts()))
    release_database()
    deadline = time.monotonic() + _DEADLINE_S

    def watch_the_time() -> None:
        if time.monotonic() > deadline:
            raise TimeoutError

    try:
        with watched_by(watch_the_time), client.stream("POST", url, headers=headers, **body) as response:
            return Answer(response.status_code, response.headers, next(response.iter_raw(_MAX_ANSWER_BYTES), b""))
    except UrlRefusedError as refusal:
        raise SendError(refusal.messages[0], may_pass=refusal.code == "unknown_host") from None
    except (httpx2.HTTPError, TimeoutError):
        raise SendError(_("The service could not be reached, or did not answer in time."), may_pass=True) from None
