"""The first administrator is created through a link that only the server's operator sees."""

from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.core.exceptions import PermissionDenied
from django.db import connection, transaction
from django.urls import reverse

from accounts.consent import CONSENT_VERSION
from accounts.models import AuditEntry, Consent, User
from accounts.services.audit import audit
from accounts.services.signup import create_account

_CREATED = "administrator.created"
_LIFETIME = timedelta(hours=24)


def administrator_link() -> str | None:
    """None once there is an administrator."""
    if _has_administrator():
        return None
    return f"{settings.SITE_URL}{reverse('create_administrator', args=[_signer().sign('new')])}"


def link_is_valid(key: str) -> bool:
    try:
        _signer().unsign(key, max_age=_LIFETIME)
    except signing.BadSignature:
        return False
    return not _has_administrator()


@transaction.atomic
def create_administrator(*, key: str, **account: str) -> User:
    # There is no row to lock yet, and two requests with one link must not both succeed.
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [_CREATED])
    if not link_is_valid(key):
        raise PermissionDenied
    user = create_account(**account)
    user.is_staff = user.is_superuser = True
    user.save(update_fields=["is_staff", "is_superuser"])
    Consent.objects.create(user=user, version=CONSENT_VERSION)
    audit(actor=user, action=_CREATED)
    return user


def _has_administrator() -> bool:
    return User.objects.filter(is_superuser=True, is_staff=True, is_active=True).exists()


def _signer() -> signing.TimestampSigner:
    # The count keeps a used link dead even after its administrator has gone.
    return signing.TimestampSigner(salt=f"{_CREATED}.{AuditEntry.objects.filter(action=_CREATED).count()}", sep=".")
