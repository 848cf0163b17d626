import json
from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any

from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.utils.http import urlsafe_base64_decode
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from care.channels.base import CodeField, Config, GoneError, Message, Sender
from care.channels.posting import Answer, post
from care.channels.push.vapid import vapid_headers
from care.channels.text import cut
from inference.guard import check_url, is_allowed, parse_url
from inference.selectors import allowed_hosts

# How long the push service keeps a message for a phone that is off.
_TTL_S = 4 * 3600


class _Fields(serializers.Serializer[Any]):
    endpoint = serializers.CharField(max_length=2000)
    p256dh = CodeField(r"[\w-]{87}=?")
    auth = CodeField(r"[\w-]{22}={0,2}")
    device = serializers.CharField(max_length=60, required=False)

    def validate_endpoint(self, url: str) -> str:
        if parse_url(url).scheme != "https" and not is_allowed(url, allowed_hosts()):
            raise serializers.ValidationError(gettext("A push address starts with https://."))
        check_url(url, allowed_hosts=allowed_hosts())
        return url

    def validate_p256dh(self, key: str) -> str:
        try:
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_base64_decode(key))
        except ValueError:
            self.fields["p256dh"].fail("invalid")
        return key


class Push(Sender):
    name = _("Phone or browser")
    fields = _Fields
    destination = ("endpoint",)
    # Each has its own buttons.
    merges = False

    def label(self, config: Config) -> str:
        return config.get("device", "")

    def is_available(self) -> bool:
        return bool(settings.OUTBOUND)

    def send(self, config: Config, message: Message) -> None:
        from pywebpush import WebPusher  # It loads aiohttp.

        subscription = {"endpoint": config["endpoint"], "keys": {"p256dh": config["p256dh"], "auth": config["auth"]}}
        pusher = WebPusher(subscription, requests_session=SimpleNamespace(post=_guarded_post))
        headers = {"Urgency": "high", **vapid_headers(config["endpoint"])}
        answer = pusher.send(json.dumps(payload_of(message), ensure_ascii=False), headers, ttl=_TTL_S)
        if answer.status_code in (404, 410):
            raise GoneError(gettext("This device no longer takes notifications. Turn them on there again."))
        if not 200 <= answer.status_code < 300:
            raise answer.refusal()


def payload_of(message: Message) -> dict[str, Any]:
    """What the service worker shows. It stays under 3 kB."""
    return {"text": cut(message.text, max_bytes=1000), "link": message.link, **message.extras}


def _guarded_post(url: str, *, data: bytes, headers: Mapping[str, str], **options: Any) -> Answer:
    return post(url, headers=headers, content=data)
