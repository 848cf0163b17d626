"""Where HealthMate departs from django-allauth's defaults."""

import base64
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.mfa.adapter import DefaultMFAAdapter
from cryptography.fernet import Fernet
from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from accounts.models import User


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def get_reauthentication_methods(self, user: User) -> list[dict[str, Any]]:
        """With a second factor set up, the password alone must not reveal recovery codes or replace the factor."""
        methods: list[dict[str, Any]] = super().get_reauthentication_methods(user)
        return [method for method in methods if method["id"] == "mfa_reauthenticate"] or methods

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        # allauth's key includes the Host header, which would give a guesser a fresh count for each spelling.
        return credentials.get("email") or credentials.get("username", "")


class MFAAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    def encrypt(self, text: str) -> str:
        return _cipher().encrypt(text.encode()).decode()

    def decrypt(self, encrypted_text: str) -> str:
        return _cipher().decrypt(encrypted_text).decode()


def _cipher() -> Fernet:
    key = salted_hmac("second factor", "", secret=settings.ENCRYPTION_KEY, algorithm="sha256").digest()
    return Fernet(base64.urlsafe_b64encode(key))
