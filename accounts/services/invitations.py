import hashlib
import unicodedata
from datetime import timedelta

from django.conf import settings
from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from accounts.models import Invitation, User
from accounts.services.audit import audit

_LIFETIME = timedelta(days=14)
# A code may be read out over the phone, so it has no 0, 1, I, L or O.
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"


def invite(*, actor: User | None, note: str = "") -> str:
    """A sign-up link, which ends in the code."""
    code = "-".join(get_random_string(4, _ALPHABET) for _group in range(3))
    invitation = Invitation(note=note, digest=_digest(code), expires_at=timezone.now() + _LIFETIME)
    invitation.full_clean()
    invitation.save()
    audit(actor=actor, action="invitation.created", invitation=invitation.pk)
    return f"{settings.SITE_URL}{reverse('account_signup')}?invitation={code}"


def use_invitation(*, code: str) -> None:
    now = timezone.now()
    if not Invitation.objects.filter(digest=_digest(code), used_at=None, expires_at__gt=now).update(used_at=now):
        problem = _("You need an invitation code that is unused and has not expired. Ask whoever runs this site.")
        raise ValidationError({"invitation": problem})


def _digest(code: str) -> str:
    typed = unicodedata.normalize("NFKC", code).rpartition("=")[2].upper()
    return hashlib.sha256("".join(filter(str.isalnum, typed)).encode()).hexdigest()
