import base64
import hashlib

from cryptography.fernet import Fernet
from django.conf import settings


def key_for(purpose: str) -> bytes:
    """32 bytes that are the same on every host of the site, and of no use for any other purpose."""
    return hashlib.sha256(f"{purpose}:{settings.ENCRYPTION_KEY}".encode()).digest()


def cipher_for(purpose: str) -> Fernet:
    return Fernet(base64.urlsafe_b64encode(key_for(purpose)))
