"""How the site proves itself to push services. Its key pair is generated from the site's encryption key."""

import time
from email.utils import parseaddr

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.http import urlsafe_base64_encode

from inference.encryption import key_for
from inference.guard import parse_url

_VALID_FOR_S = 12 * 3600


def public_key() -> str:
    return urlsafe_base64_encode(_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def vapid_headers(endpoint: str) -> dict[str, str]:
    from py_vapid import Vapid

    url = parse_url(endpoint)
    claims = {"aud": f"{url.scheme}://{url.netloc.decode()}", "sub": _contact(), "exp": int(time.time()) + _VALID_FOR_S}
    return dict(Vapid(_key(), conf={"no-strict": True}).sign(claims))


def _key() -> ec.EllipticCurvePrivateKey:
    # 31 bytes always lie below the curve's order.
    return ec.derive_private_key(int.from_bytes(key_for("vapid")[:31]) + 1, ec.SECP256R1())


def _contact() -> str:
    """Apple refuses `localhost` here, but an iPhone subscribes only on a site with an HTTPS address."""
    site = parse_url(settings.SITE_URL)
    if site.scheme == "https":
        return f"https://{site.raw_host.decode()}"
    return f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"
