"""What a user does to get in."""

from allauth.mfa.totp.internal import auth as totp
from rest_framework.test import APIClient

PASSWORD = "correct horse battery"
TOTP_SECRET = "JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP"


def bearer(token):
    return APIClient(HTTP_AUTHORIZATION=f"Bearer {token}")


def totp_code(secret=TOTP_SECRET):
    return totp.format_hotp_value(totp.hotp_value(secret, sorted(totp.yield_hotp_counters_from_time())[1]))


def add_second_factor(user):
    return totp.TOTP.activate(user, TOTP_SECRET).instance


def sign_in(client, login, password=PASSWORD):
    return client.post("/accounts/login/", {"login": login, "password": password})
