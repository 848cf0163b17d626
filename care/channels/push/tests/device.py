import json
import os

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_encode


class Device:
    """A browser's end of a subscription at a fake push service."""

    def __init__(self, service, name="phone"):
        self._service, self._key, self._auth = service, ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": urlsafe_base64_encode(point), "auth": urlsafe_base64_encode(self._auth)}
        self.subscription = {"endpoint": f"{service.url}/push/{name}", "keys": keys}
        service.rules = lambda call: (413 if len(call.content) > 3000 else 201, None)

    def last_push(self):
        return json.loads(
            http_ece.decrypt(self._service.calls[-1].content, private_key=self._key, auth_secret=self._auth)
        )
